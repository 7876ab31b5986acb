"""Suggested turns, and walking up to a target."""

import pytest

from referee.base.errors import Impossible
from referee.console import typed
from referee.dice.source import Dice, RollNeeded
from referee.engine.play import Play
from referee.engine.questions import ChoiceNeeded
from referee.slayers.book import creatures
from referee.slayers.game import SLAYERS
from referee.slayers.tactics import playing
from tests.slayers.asking import active, at_once


def suggested(gm):
    report = gm("suggest").report
    return report["to"] and tuple(report["to"]), report["action"], list(report["targets"])


@pytest.fixture
def ambush(plain):
    """The orc acts first. It has melee 10 and walks 3 m, and Ann's defense is 10."""
    at_once(plain, "set Orc initiative 20", "place Ann 10 5", "place Orc 6 5", "fight")
    return plain


def test_it_walks_up_attacks_and_passes_the_turn_on_as_one_step(ambush):
    before, head = ambush.state, ambush.table.position.head
    assert suggested(ambush) == ((9, 5), "Melee", ["Ann"])
    assert (ambush.state, ambush.table.position.head) == (before, head)
    ambush("play turn dice 8 3")
    assert (ambush.unit("Orc").at, ambush.unit("Ann").life, active(ambush)) == ((9, 5), 15, "Ann")
    ambush("undo")
    assert ambush.state == before


def test_its_odds_are_those_of_the_attack(ambush):
    chance = ambush("suggest").report["chance"]
    ambush("walk Orc 9 5")
    assert chance == ambush("odds attack Orc Ann").report["chance"]


def test_out_of_reach_it_runs_and_by_the_book_it_charges(ambush):
    ambush("place Orc 4 5")
    assert suggested(ambush) == ((9, 5), None, [])
    ambush("rules rulebook")
    assert suggested(ambush) == ((9, 5), "Unarmed", ["Ann"])
    assert ambush("play turn dice 8 19").report["success"]


@pytest.mark.parametrize("cover", ["draw wall 8 3 to 8 7", "hide Ann", "condition Ann invisible"])
def test_it_knows_nothing_of_a_hero_whom_it_cannot_see(ambush, cover):
    ambush(cover)
    assert suggested(ambush) == (None, None, [])
    at_once(ambush, "add hero Bob", "set Bob defense 19", "place Bob 6 1")
    assert suggested(ambush) == ((6, 2), "Melee", ["Bob"])


def test_an_archer_stays_and_shoots(ambush):
    at_once(ambush, "give Orc Longbow", "set Orc shoot 14", "place Orc 1 5")
    assert suggested(ambush) == (None, "Longbow", ["Ann"])


def test_whoever_cannot_act_only_passes_the_turn(ambush):
    ambush("condition Orc helpless", "play turn")
    assert (ambush.unit("Orc").at, active(ambush)) == ((6, 5), "Ann")
    assert "only for foes" in ambush.refused("play turn", Impossible)


def test_it_stops_for_real_dice_and_for_the_choice_of_a_hero(ambush):
    with pytest.raises(RollNeeded):
        ambush.table.perform(playing.play_turn, real="all")
    ambush("force learn Ann Dodge")
    with pytest.raises(ChoiceNeeded):
        ambush.table.perform(playing.play_turn, choices=())


def test_a_group_takes_one_step_and_leaves_the_fallen_alone(plain):
    at_once(plain, "rule group_like_foes on", "delete Orc", "place Ann 5 5", "add 3 Goblin at 7 5", "add hero Bob")
    at_once(plain, "place Bob 9 5", "set Ann initiative -5", "set Ann life 1", "set Bob life 1", "fight")
    head = plain.table.position.head
    plain("play group dice 5 20 5 20")
    assert [plain.unit(name).standing for name in ("Ann", "Bob")] == [False, False]
    assert plain.table.position.head == head + 1


def test_a_spider_webs_once_and_then_bites(detailed):
    at_once(detailed, "delete Orc", "place Ann 5 5", "add Monster spider at 9 5", "set Ann initiative 0", "fight")
    assert suggested(detailed)[1:] == ("Web", ["Ann"])
    detailed("play turn dice 9 19", "next")
    assert suggested(detailed)[0] is not None


@pytest.mark.parametrize("preset", ["jsdsh", "rulebook"])
def test_every_creature_of_the_book_plays_its_turns_without_a_refusal(new_gm, preset):
    gm = new_gm("slayers", preset)
    at_once(
        gm,
        "add Borin at 5 5",
        "add Ylva at 3 8",
        "set Borin life 300",
        "set Borin initiative -9",
        "set Ylva initiative -8",
    )
    for creature in creatures.listed():
        state = gm.state
        for line in (f'add "{creature.name}" at 9 6', "fight", *("play turn", "next", "next") * 2):
            if line != "play turn" or (state.active and state.active.side == "foe"):
                play = Play(state, Dice(f"{creature.name}/{state.clock}"))
                SLAYERS.run(play, typed.parse(line, "slayers", state))
                state = play.state
        assert state.fight.round > 1, creature.name


def test_it_does_not_leave_a_melee_for_a_softer_target(ambush):
    at_once(ambush, "place Ann 7 5", "add hero Bob", "set Bob defense 2", "place Bob 6 8")
    assert suggested(ambush) == (None, "Melee", ["Ann"])


def test_stopped_by_an_unseen_hero_it_attacks_whom_it_can(ambush):
    walls = ("draw wall 0 3 to 20 3", "draw wall 0 6 to 20 6", "draw wall 8 4 to 9 4", "place Ann 9 5")
    at_once(ambush, *walls, "add hero Bob", "set Bob defense 40", "place Bob 7 4", "add hero Eve", "place Eve 8 5")
    ambush("hide Eve")
    assert suggested(ambush) == ((7, 5), "Melee", ["Bob"])


def test_a_fleeing_caster_casts_nothing_in_a_forecast(plain):
    at_once(plain, "give Ann Fire ray", "use Ann Fire ray", "set Orc life 500", "condition Ann fleeing")
    at_once(plain, "rule conditions_count on", "set Ann life 1")
    assert plain("forecast").report["chance"] == 0


def test_a_change_of_weapon_is_never_suggested_after_a_run(detailed):
    at_once(detailed, "give Orc Short bow", "give Orc Longsword", "use Orc Short bow", "set Orc initiative 20")
    at_once(detailed, "modify Orc melee 9", "modify Orc shoot -20", "place Ann 12 5", "place Orc 6 5", "fight")
    assert suggested(detailed) == (None, "Longsword", [])
    assert detailed("play turn") and detailed.unit("Orc").attack == "melee"
