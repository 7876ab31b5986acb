import re

import pytest

from referee.base.errors import Impossible, Malformed, Refusal
from referee.wizard import editing, terrain
from referee.wizard.rules import WizardRules
from tests.wizard.dungeons import cost, draw, hp, kind, party, walk


@pytest.mark.parametrize("what", ["floor", "core", "circle", "down", "up", "trap 20", "gem"])
def test_painting_is_free_and_logged_as_the_gms(wizard, what):
    assert cost(wizard, f"paint {what} at 3 4 5") == (0, 0)
    assert kind(wizard, 3, 4, 5) == {"trap 20": "trap", "gem": "facility"}.get(what, what)
    assert wizard.log()[-1].startswith("GM: ")
    wizard("paint earth at 3 4 5")
    assert {tile["kind"] for tile in wizard.shown()["tiles"]} <= {"floor"}


def test_painting_keeps_one_core_whole_stairs_and_the_forest(wizard):
    wizard("paint core at 1 1 1", "paint core at 1 2 2", "paint earth at 0 1 1", "paint floor at 0 2 2")
    assert [kind(wizard, z, n, n) for z in (0, 1) for n in (1, 2)] == ["forest", "forest", "floor", "core"]
    wizard("paint down at 0 5 5", "paint down at 1 5 5")
    assert [kind(wizard, z, 5, 5) for z in range(3)] == ["forest", "down", "up"]
    for line in ("up at 0 1 1", "down at 9 1 1", "floor at 1 10 0", "portal at 1 1 1 to 1 1 1"):
        wizard.refused(f"force paint {line}", Impossible)


def test_only_traps_and_facilities_have_values(wizard):
    draw(wizard, "^$")
    wizard.table.perform(lambda play: editing.set_tile_value(play, (1, 0, 0), "strength", 7))
    assert wizard.state.tile((1, 0, 0)).strength == 7
    with pytest.raises(Impossible, match="Earth"):
        wizard.table.perform(lambda play: editing.set_tile_value(play, (1, 5, 5), "loot", 7))


def test_numbers_set_by_hand(wizard):
    seeded = terrain.concentration(wizard.state, (2, 2, 2))
    wizard("set mana 500", "set reputation 120.25", "set actions 6", "set concentration 40 at 2 2 2")
    assert [wizard.shown()[key] for key in ("mana", "reputation", "rank", "actions_left")] == [500, 120.25, "C", 6]
    assert terrain.concentration(wizard.state, (2, 2, 2)) == 40
    wizard("clear concentration at 2 2 2", "progress turn")
    assert (terrain.concentration(wizard.state, (2, 2, 2)), wizard.state.actions_left) == (seeded, 4)
    for line in ("mana -1", "reputation -1", "actions -1", "concentration -1 at 1 1 1", "mana 99999999999"):
        assert wizard.refused(f"force set {line}", Malformed).startswith(line.split()[0])


def test_the_largest_pool_still_collects(wizard):
    wizard("set mana 1000000000", "progress turn")
    assert (wizard.state.turn, wizard.state.mana) == (2, 10**9)


def test_the_gm_runs_a_party(wizard):
    draw(wizard, "<..o")
    assert "solid earth" in wizard.refused("party D 2 at 1 5 5", Refusal)
    for size in (0, 5000):
        wizard.refused(f"party D {size} at 0 0 0", Impossible)
    wizard("party D 2 at 0 0 0", "party 1 add 1", "party 1 loot 7", "party 1 to 1 0 0", "place Novice 2 at 1 0 2")
    assert [unit.at for unit in wizard.state.members(party(wizard))] == [(1, 0, 2)] * 3
    wizard.refused("party 1 goal 1 5 5", Impossible)
    wizard("party 1 goal 1 0 0")
    assert [x for _, _, x in walk(wizard, 3)] == [1, 0, 1]
    wizard("damage Novice 3 3", "party 1 home")
    assert (wizard.state.parties, wizard.state.reputation) == ({}, 1)


def test_a_returning_party_that_is_moved_goes_on_home(wizard):
    wizard("rule spare_steps 0", "party E 1 at 0 0 2", "step", "party 1 to 0 0 3")
    assert walk(wizard, 3) == [(0, 0, 2), (0, 0, 1), None]


def test_a_defeat_by_hand_counts_and_reviving_takes_it_back(wizard):
    wizard("party C 1 at 0 3 3", "party E 1 at 0 4 4", "set Journeyman hp 0")
    assert (list(wizard.state.parties), wizard.state.reputation, wizard.state.tally.defeated) == ([2], 10, 1)
    wizard("heal Journeyman 5")
    assert (list(wizard.state.parties), wizard.state.reputation, wizard.state.tally.defeated) == ([1, 2], 0, 0)
    wizard("delete Apprentice")
    assert (list(wizard.state.parties), wizard.state.reputation) == ([1], 0)


def test_the_wizard_cannot_be_deleted(wizard):
    assert wizard.refused("force delete Wizard", Impossible) == "The wizard cannot be deleted."


def test_the_gms_own_kinds(wizard):
    draw(wizard, "<..")
    wizard('define monster "Cave Troll" st 9 mhp 21 rank C', "define trap Pit strength 15", "place Wizard at 1 0 1")
    wizard("define facility Idol price 5 loot 70", "define spell Spark price 3 damage 2", "define monster Orc st 9")
    lines = ("summon cave troll", "summon orc", "install trap pit", "install idol right")
    assert [cost(wizard, line)[0] for line in lines] == [30, 21, 30, 5]
    wizard("party E 1 at 1 0 2", "progress turn")
    assert (cost(wizard, "cast spark"), hp(wizard, "Apprentice 1")) == ((3, 1), [1])
    wizard("forget monster cave troll")
    wizard.refused("summon cave troll", Malformed)
    assert wizard.refused("define monster Ghost mhp 0", Malformed) == "mhp must be at least 1, not 0."
    wizard.refused("define monster Orc name Goblin", Impossible)
    wizard.refused("forget spell Wish", Malformed)


def test_forcing_takes_what_mana_and_actions_there_are(wizard):
    wizard("set mana 5", "set actions 0")
    assert len(wizard("force summon dragon").entries) == 4
    assert (wizard.state.mana, wizard.state.actions_left, wizard.unit("Dragon 1").at) == (0, 0, (0, 9, 9))


@pytest.mark.parametrize(
    ("rule", "line", "price"),
    [
        ("excavate_price", "excavate south", 14),
        ("stairs_price", "install downward stairs", 21),
        ("stairs_price", "install upward stairs", 14),
        ("landfill_price", "landfill east", 14),
        ("circle_price", "install circle", 7),
        ("trap_price", "install trap 3", 21),
        ("portal_price", "install portal to 0 5 5", 14),
        ("remove_price", "remove west", 7),
        ("remove_portal_price", "remove north", 7),
        ("relocate_price", "relocate core", 14),
        ("teleport_price", "teleport to 0 5 5", 7),
        ("move_price", "move east", 7),
    ],
)
def test_prices_follow_the_house_rules(wizard, rule, line, price):
    draw(wizard, "<", ">")
    draw(wizard, "C", "", ".o..", z=2)
    wizard("paint portal at 2 1 2 to 0 9 0", "place Wizard at 2 2 2", f"rule {rule} 7")
    assert cost(wizard, line) == (price, 1)


def test_building_and_the_turn_follow_the_house_rules(wizard):
    rules = "actions 3, move_steps 9, core_price 7, find_chance 100, gem_from 3, gem_value 9, coins_value 4"
    more = "surface_concentration 6, concentration_per_level 8, concentration_spread 0, wizard_healing 3"
    wizard(*(f"rule {rule}" for rule in f"{rules}, {more}, monster_healing 50, free_rank S".split(", ")))
    lines = ("install downward stairs dice 3", "excavate left dice 2", "install core")
    assert [cost(wizard, line)[0] for line in lines] == [1, 1, 7]
    assert wizard.state.actions_left == 0
    wizard("progress turn", "move to 0 9 2", "summon dragon", "set Wizard hp 1", "set Dragon hp 1", "progress turn")
    assert (wizard.state.mana, hp(wizard, "Wizard", "Dragon 1")) == (191 + 16 - 200 + 14, [4, 61])


def test_adventurers_and_combat_follow_the_house_rules(wizard):
    draw(wizard, "<^C")
    rules = "arrival_chance 100, party_dice_e 1, party_sides_e 6, party_bonus_e 0, strength_e 40, st_share 25"
    more = "trap_target 89, dp_divisor 2, least_damage 5, fallen_share 10, returned_share 100, core_grant 9"
    wizard(*(f"rule {rule}" for rule in f"{rules}, {more}".split(", ")), "add goblin at 1 0 2")
    wizard("progress turn dice 5 99 99 99 99 99", "set Apprentice 5 hp 1")
    assert wizard("pad").report["fights"][0]["average_dp"] == {"dungeon": 5, "adventurers": 75}
    wizard("progress turn")
    assert (wizard.state.mana, wizard.state.reputation) == (9 + 1, 4 + 200 + 4 * 10)


def test_a_rule_shows_its_origin_and_a_bad_value_is_refused_by_name(wizard):
    wizard("rule core_price 31")
    origins = [wizard.state.rules.origin(rule) for rule in ("circle_price", "excavate_price", "core_price")]
    assert origins == ["source", "ruling", "changed"]
    for line in ("find_chance 101", "dp_divisor 0", "actions 2.5", "reputation_c 30", "free_rank Z", "sight -1"):
        assert line.split()[0] in wizard.refused(f"rule {line}", Malformed)
    wizard("undo")
    assert wizard.state.rules.core_price == 30


def test_the_manual_lists_every_house_rule_with_its_default_and_origin(request):
    manual = (request.config.rootpath / "docs" / "wizard-rules.md").read_text("utf-8")
    rules = WizardRules()
    for rule, value in rules:
        default = ("on" if value else "off") if isinstance(value, bool) else value
        shown = f"**{default}**" if rules.origin(rule) == "source" else default
        assert re.search(re.escape(f"`{rule}` {shown}") + "[, ]", manual)
