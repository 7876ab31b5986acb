"""Magic things that the players know only by their look."""

import pytest

from referee.dice.source import Dice
from referee.engine.intents import Viewer
from referee.engine.play import Play
from referee.slayers.model.gear import Item
from referee.slayers.queries.characters import describing, goods, known, looks
from referee.slayers.views.sheet import at_rest
from referee.slayers.views.things import Things
from tests.slayers.rulebook.stage import Stage


def found(thing):
    stage = Stage()
    stage.run(f"give Ann {thing}; unidentify Ann {thing}; has Ann Shield")
    return stage


def as_the_player_knows(stage):
    ann = stage.unit("Ann")
    return known.state_for(stage.state, ann.id).units[ann.id]


def test_it_works_but_the_player_sees_only_a_ring():
    stage = found("ring of protection +2")
    ann = as_the_player_knows(stage)
    assert (stage.unit("Ann").value("defense"), ann.value("defense")) == (13, 11)
    assert [item.name for item in ann.items] == ["Ring"]
    assert not str(describing.figures(stage.unit("Ann").items[0]))
    stage.run("identify Ann ring")
    assert as_the_player_knows(stage).items[0] == goods.find(None, "ring of protection +2").but(ready=True)


def test_two_unknown_things_of_one_look_are_the_same_to_the_player():
    seen = []
    for ring in ("cooldown ring", "ring of invisibility"):
        stage = found(ring)
        stage.run("hand Ann ring to Bob; hand Bob ring to Ann")
        seen.append(as_the_player_knows(stage).items)
    assert seen[0] == seen[1]


def test_nothing_that_ships_gives_itself_away():
    for ware in filter(looks.can_be_unknown, goods.every(None)):
        ann = as_the_player_knows(found(ware.name))
        (seen,) = (*ann.weapons, *ann.armour, *ann.items)
        assert seen.name != ware.name and not (seen.is_magical or seen.effects or seen.summary), ware.name
        assert not (isinstance(seen, Item) and seen.use), ware.name


def test_a_magic_sword_looks_like_a_plain_one_and_suits_its_expert():
    stage = found("longsword +2")
    stage.run("has Ann Weapon expert 1 longsword; ? Ann melee Orc 15/7")
    assert as_the_player_knows(stage).weapons[0].name == "Longsword"


@pytest.mark.parametrize(("dice", "is_known"), [("12 14", True), ("13", False), ("12 15", False)])
def test_a_caster_senses_and_then_grasps_it(dice, is_known):
    found("cooldown ring").run(f"analyse Ann ring dice {dice}; ? Ann owns cooldown_ring {int(is_known)}")


def test_there_is_one_try_in_each_level_and_only_for_casters():
    found("cooldown ring").run("""analyse Ann ring dice 19; analyse Ann ring dice 2; ? Ann owns cooldown_ring 0
        hand Ann ring to Bob; refused analyse Bob ring dice 2 2; hand Bob ring to Ann
        sheet Ann level 7; analyse Ann ring dice 2 2; ? Ann owns cooldown_ring 1""")


def test_a_potion_is_sipped_or_drunk_unknown():
    found("healing potion").run("hand Ann potion to Bob; analyse Bob potion; ? Bob owns healing_potion 1")
    found("healing potion").run("damage Ann 9; use Ann potion dice 5; ? Ann life 17")


def test_what_lies_in_a_pile_can_be_unidentified_before_it_is_found():
    stage = Stage()
    stage.run("pile 5 4 add cooldown ring; pile 5 4 add rope; pile 5 4 unidentified; pile 5 4 found")
    stage.run("pick up Ann everything")
    assert sorted(item.name for item in stage.unit("Ann").items) == ["Ring", "Rope"]


def test_a_printed_sheet_leaves_its_bonus_out():
    assert at_rest(found("ring of protection +2").unit("Ann")).value("defense") == 11


@pytest.mark.parametrize(("label", "life", "left"), [("Drink", 17, []), ("Sip", 12, ["Healing potion"])])
def test_a_player_can_drink_or_sip_an_unknown_potion(label, life, left):
    stage = found("healing potion")
    stage.run("damage Ann 9")
    ann = stage.unit("Ann").id
    (card,) = (make() for make in Things(stage.state, Viewer(heroes=(ann,)), ann).packed())
    assert (str(card.title), str(card.summary)) == ("Potion", "")
    (link,) = (link for link in (*card.links, *card.menu) if str(link.label) == label)
    play = Play(stage.state, Dice("", ("5",)))
    link.command.run_for_player(play)
    assert (play.state.units[ann].life, [item.name for item in play.state.units[ann].items]) == (life, left)


@pytest.mark.parametrize(
    ("written", "seen"), [("table Hoard", "Ring"), ("Ring of protection +2", "Ring of protection +2")]
)
def test_magic_that_a_table_gives_is_unidentified_and_what_the_gm_writes_is_not(written, seen):
    stage = Stage()
    stage.run("table new Hoard; table Hoard row 1-20 Ring of protection +2")
    stage.run(f"pile 5 4 add {written}" + " dice 3" * written.startswith("table"))
    stage.run("pick up Ann everything from 5 4")
    assert [item.name for item in as_the_player_knows(stage).items] == [seen]
    assert [item.identified().name for item in stage.unit("Ann").items] == ["Ring of protection +2"]


def test_all_magic_from_the_books_tables_is_unidentified(new_gm):
    gm = new_gm("slayers")
    gm("pile 5 4 add 40x table M")
    (pile,) = gm.state.piles.values()
    wares = [lot.ware for lot in pile.lots if lot.ware]
    assert any(ware.truth for ware in wares)
    assert not [ware.name for ware in wares if ware.as_known().is_magical]


def test_an_enchanted_oddment_looks_like_itself():
    assert looks.look_of(Item(name="Waistcoat", german="Weste", tags=("magic",))).name == "Waistcoat"


def test_magic_that_was_sensed_is_not_denied_at_a_second_try():
    found("cooldown ring").run("analyse Ann ring dice 2 19; analyse Ann ring dice 2; ? told cannot 2")
