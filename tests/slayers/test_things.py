"""Things that lie somewhere: bodies, the floor, chests and rooms."""

import pytest

from referee.base.errors import Impossible, Refusal
from referee.base.text import speaking, words
from referee.slayers.commands.things import taking
from referee.slayers.queries.things import piles


@pytest.fixture
def gm(new_gm):
    gm = new_gm("slayers", "rulebook")
    gm("add hero Ann", "sheet Ann body 8 strength 4 agility 6", "add hero Bob", "sheet Bob body 6 agility 6")
    gm("place Ann 1 1", "place Bob 2 1")
    return gm


def lying(gm):
    return [words(piles.lot_title(lot)) for pile in gm.state.piles.values() for lot in pile.lots]


def carried(gm, name):
    unit = gm.unit(name)
    return [(good.name, getattr(good, "count", 1)) for good in (*unit.weapons, *unit.armour, *unit.items)]


def slay_a_guard(gm, name="Guard", at="3 3", loot='""'):
    gm(f"add foe {name}", f"give {name} Chain mail", f"give {name} Spear", f"give {name} 5 silver")
    gm(f"sheet {name} loot {loot}", f"place {name} {at}", f"damage {name} 99")


def test_searching_lays_out_the_gear_of_the_fallen_and_rolls_their_loot(gm):
    slay_a_guard(gm, loot='"1C:10"')
    # A test of 10 that shows 4 is row 4: half a d20 of torches.
    gm("search bodies dice 4 6")
    assert lying(gm) == ["Spear", "Chain mail", "5 silver", "Torch × 3"]
    assert gm.log(players=True)[-1] == "Found: Spear, Chain mail, 5 silver, Torch × 3."
    assert "left to search" in gm.refused("search bodies")


def test_claws_and_hide_stay_on_the_body_and_a_beast_has_no_pockets(gm):
    gm("add Wolf at 3 3", "damage Wolf 99", "search bodies")
    assert gm.log(players=True)[-1] == "Found: nothing."
    assert not gm.state.piles


@pytest.mark.parametrize(("grade", "rolls"), [("normal", 1), ("heroic", 2), ("epic", 4)])
def test_a_heroic_foe_is_rolled_twice_and_an_epic_one_four_times(gm, grade, rolls):
    gm("add foe Boss", f'sheet Boss grade {grade} loot "1D:10"', "damage Boss 999")
    gm("search bodies dice " + "1 " * rolls)
    assert lying(gm) == [f"{rolls} copper"]


def test_a_corpse_in_the_fog_is_not_searched(gm):
    gm("draw wall 8 0 to 8 19", "fog sight")
    slay_a_guard(gm, at="12 3")
    assert "left to search" in gm.refused("search bodies")


def test_sharing_deals_things_round_and_coins_equally(gm):
    slay_a_guard(gm)
    gm("search bodies", "share loot")
    assert (carried(gm, "Ann"), carried(gm, "Bob")) == ([("Spear", 1)], [("Chain mail", 1)])
    assert (gm.unit("Ann").copper, gm.unit("Bob").copper) == (25, 25)
    assert gm.log(players=True)[-2:] == [
        "Ann takes: Spear, 2 silver 5 copper.",
        "Bob takes: Chain mail, 2 silver 5 copper.",
    ]
    assert "Nothing is laid out" in gm.refused("share loot")


def test_any_part_can_be_dropped_and_taken_again(gm):
    gm("give Ann 5 torches", "give Ann 3 gold", "drop Ann 4 torches", "drop Ann 2 gold")
    gm("pick up Bob 3 torches", "pick up Bob 5 silver")
    assert lying(gm) == ["Torch", "1 gold 5 silver"]
    assert (carried(gm, "Bob"), gm.unit("Bob").copper) == ([("Torch", 3)], 50)
    assert "only this" in gm.refused("pick up Bob 2 torches")
    gm.reopen()
    gm("pick up Ann everything")
    assert (carried(gm, "Ann"), gm.unit("Ann").copper, gm.state.piles) == ([("Torch", 2)], 250, {})


def test_who_comes_second_to_a_thing_is_told_so(gm):
    gm("give Ann Rope", "drop Ann Rope")
    ((pile_id, pile),) = gm.state.piles.items()
    gm("pick up Bob Rope")
    with pytest.raises(Impossible, match="no longer there"):
        gm.table.perform(lambda play: taking.take(play, gm.unit("Ann").id, pile_id, pile.lots[0].id))


def test_nothing_is_taken_through_a_wall(gm):
    gm("give Ann Rope", "drop Ann Rope", "draw wall 3 0 to 3 19", "place Bob 4 1")
    assert "too far" in gm.refused("pick up Bob Rope", Refusal)
    assert not piles.laid_out(gm.state, gm.unit("Bob"))


def test_in_a_fight_picking_up_takes_the_action(gm):
    gm("set Ann initiative 20", "give Ann 2 Rope", "drop Ann 2 Rope", "add Goblin at 9 9", "fight")
    gm("pick up Ann Rope")
    assert gm.state.fight.turn.acted
    gm.refused("pick up Ann Rope", Refusal)


def test_confiscated_gear_comes_back_as_it_was_worn(gm):
    for thing in ("Longsword", "Dagger", "Short bow", "Chain mail", "Ring of protection +1", "3 torches", "7 gold"):
        gm(f"give Ann {thing}")
    gm("give Bob Club", "give Bob Wooden shield", "use Ann Short bow", "room new 3 Store")
    before = [gm.unit(name) for name in ("Ann", "Bob")]
    gm("drop heroes everything in room 3")
    ann = gm.unit("Ann")
    # Body 8 alone defends, and bare hands give the opponent +5.
    assert (ann.value("defense"), ann.weapon("melee").opponent_defense, ann.attack, ann.copper) == (8, 5, "melee", 0)
    assert not any("Store" in line for line in gm.log(players=True))
    gm.refused("share loot")
    gm("room 3 enter", "pile 1 found", "share loot")
    assert [gm.unit(name) for name in ("Ann", "Bob")] == before


def test_empty_hands_keep_hold_of_a_weapon_that_they_pick_up(gm):
    gm("give Ann Dagger", "give Bob Longsword", "drop Ann Dagger", "drop Bob Longsword", "pick up Ann Longsword")
    assert gm.unit("Ann").value("melee") == 8 + 4 + 2


def test_the_players_know_a_chest_only_once_they_have_found_it(gm):
    gm("chest 3 2 Strongbox", "pile 3 2 add 2 healing potions", "pile Strongbox add 40 gold")
    assert (gm.table.game.player_view(gm.state, None).scene.marks, piles.laid_out(gm.state, gm.unit("Ann"))) == ((), {})
    assert not any("potion" in line or "Strongbox" in line for line in gm.log(players=True))
    gm("pile 3 2 found")
    assert [mark.at for mark in gm.table.game.player_view(gm.state, None).scene.marks] == [(3, 2)]
    assert gm.log(players=True)[-1] == "Found: Healing potion × 2, 40 gold."
    gm("share loot", "drop Ann Healing potion in Strongbox")
    assert lying(gm) == ["Healing potion"]


def test_what_a_hero_drops_does_not_give_away_what_is_hidden_there(gm):
    gm("pile 1 1 add 9 gold", "give Ann Rope", "drop Ann Rope")
    (pile,) = piles.laid_out(gm.state, gm.unit("Ann")).values()
    assert [lot.ware.name for lot in pile.lots] == ["Rope"]


def test_things_outlast_their_map_and_room(gm):
    gm("give Ann Rope", "drop Ann Rope", "map delete")
    assert lying(gm) == ["Rope"]
    gm("pile 1 share")
    assert carried(gm, "Ann") == [("Rope", 1)]


def test_a_rooms_treasure_is_laid_out_for_the_players_to_take(gm):
    gm("room new 1 Vault", "room 1 treasure 2 healing potions", "room 1 treasure 2d20 silver", "room 1 enter")
    gm("room 1 lay out dice 3 4")
    assert lying(gm) == ["Healing potion × 2", "7 silver"]
    gm.refused("room 1 share")
    assert [str(line) for line in piles.unclaimed(gm.state)] == ["Unclaimed (1 Vault): Healing potion × 2, 7 silver."]


def test_the_players_read_what_is_bought_and_handed_over_in_their_language(gm):
    gm("give Ann 2 gold", "buy Ann Rope", "hand Ann Rope to Bob")
    with speaking("de"):
        assert [("Seil" in line) for line in gm.log(players=True)[-2:]] == [True, True]
