"""Gear, the pack, money, potions, and the GM's own entries."""

import pytest

from referee.base.errors import Impossible, Malformed, Refusal
from referee.base.text import LANGUAGES, set_language
from referee.dice.source import Dice
from referee.engine.play import Play
from referee.slayers.commands.characters import own_entries, pack
from referee.slayers.commands.combat import using_by_name
from referee.slayers.model import money
from referee.slayers.queries.characters import belongings, describing, goods
from referee.slayers.queries.combat import prospects
from tests.slayers.asking import stats


def carried(gm, name="Ann"):
    unit = next(unit for unit in gm.shown()["units"] if unit["name"] == name)
    return unit["gear"], {item["name"]: item["count"] for item in unit["items"]}


def test_one_piece_for_each_place(duel):
    things = ("Leather armour", "Chain mail", "Wooden shield", "Tower shield", "Two-handed sword")
    duel(*(f"give Ann {thing}" for thing in things))
    packed = {"Leather armour": 1, "Wooden shield": 1, "Tower shield": 1}
    assert carried(duel) == (["Two-handed sword", "Chain mail"], packed)
    assert stats(duel, "Ann", "defense", "melee", "walk") == (12, 15, 3.5)
    duel("use Ann Wooden shield", "give Ann Plate bracers", "give Ann Plate greaves", "give Ann Lederschienen")
    assert carried(duel)[0] == ["Chain mail", "Wooden shield", "Leather bracers and greaves"]


def test_a_bow_in_hand_leaves_none_for_a_shield(plain):
    plain("give Ann Longsword", "give Ann Wooden shield", "give Ann Short bow")
    assert stats(plain, "Ann", "defense", "shoot") == (11, 12)
    plain("use Ann Short bow")
    assert carried(plain)[1] == {"Wooden shield": 1}


def test_gear_without_a_place_has_that_of_its_name(plain):
    """As format 1 saved it."""
    plain('give Ann armour "Chain mail" armour 2', "give Ann armour Charm armour 1", "give Ann Plate armour")
    assert (stats(plain, "Ann", "defense"), carried(plain)[1]) == (14, {"Chain mail": 1})


def test_teeth_stay_where_they_are(plain):
    plain("give Orc weapon Bite bonus 1 natural on", "give Orc Longsword")
    assert carried(plain, "Orc") == (["Bite"], {"Longsword": 1})
    plain("use Orc Longsword")
    assert carried(plain, "Orc") == (["Longsword"], {})


def test_a_dwarf_carries_what_is_too_big(plain):
    assert "too big" in str(plain("sheet Ann race dwarf", "give Ann Great axe"))
    assert "too big" in plain.refused("use Ann Great axe", Refusal)
    plain("force use Ann Great axe")
    assert stats(plain, "Ann", "melee") == 16


@pytest.mark.parametrize(
    ("typed", "copper"),
    [("12 gold", 1200), ("8,5 Gold", 850), ("2GM 6SM", 260), ("1.000GM", 100_000), ("3 silver pieces", 30),
     ("1 gold, 2 Silber und 3 KM", 123), ("0.5 copper", None), ("10,000 gold", None), ("3 torches", None)],
)  # fmt: skip
def test_money_as_it_is_written(typed, copper):
    assert money.read(typed) == copper


def test_buying_selling_and_handing_over(plain):
    plain("add hero Bo", "give Ann 20 gold", "buy Ann 3 Fackeln", "buy Ann Chain mail", "buy Ann Mug of beer")
    assert (plain.unit("Ann").copper, carried(plain)) == (996, (["Chain mail"], {"Torch": 3}))
    assert "9 gold 9 silver 6 copper" in plain.refused("buy Ann Healing potion", Refusal)
    plain("sell Ann Kettenpanzer", "hand Ann 2 torches to Bo", "hand Ann 4 gold to Bo", "take Ann 6 copper")
    assert (plain.unit("Ann").copper, plain.unit("Bo").copper) == (1090, 400)
    assert (carried(plain), carried(plain, "Bo")) == (([], {"Torch": 1}), ([], {"Torch": 2}))
    assert "only 1" in plain.refused("take Ann 2 Torch", Impossible)
    assert "at least 1" in plain.refused("buy Ann -2 Torch", Malformed)
    assert "Longsword" in plain.refused("give Ann Longswrod", Malformed)
    plain("force take Bo 5 gold", "give Ann Bo 2 Dagger", "take Bo Dagger", 'give Bo item "Rusty key" count 2')
    assert (plain.unit("Bo").copper, carried(plain, "Bo")) == (0, (["Dagger"], {"Torch": 2, "Rusty key": 2}))


def test_a_name_may_begin_like_a_kind_of_gear(plain):
    plain("give Ann Weapon paste", "give Ann Spell potion", "give Ann Spell might", "give Ann spell Spark")
    assert carried(plain)[1] == {"Weapon paste": 1, "Spell potion": 1}
    assert [spell.name for spell in plain.unit("Ann").spells] == ["Spark"]


def test_potions_and_herbs(detailed):
    gm = detailed
    gm("damage Ann 19", "give Ann 2 Heiltränke", "give Ann Great healing potion", "give Ann 2 Healing herb")
    for line, life in (
        ("Healing potion dice 3", 4),
        ("Great healing potion dice 2 4", 10),
        ("Healing herb dice 11", 10),
        ("Heilkraut on Ann dice 7", 17),
    ):
        gm(f"use Ann {line}")
        assert stats(gm, "Ann", "life") == life, line
    assert carried(gm)[1] == {"Healing potion": 1}


def test_like_potions_do_not_add_up_and_end_in_time(detailed):
    gm = detailed
    gm("give Ann 2 Protection potion", "give Ann Great protection potion", "give Ann Battle potion")
    gm("use Ann Schutztrank dice 2", "use Ann Schutztrank dice 4", "use Ann Great protection potion dice 9")
    assert stats(gm, "Ann", "defense") == 15
    gm("pass 4 rounds", "use Ann Battle potion")
    assert stats(gm, "Ann", "defense", "melee") == (14, 13)
    gm("fight", "end fight", "pass 1 minutes")
    assert stats(gm, "Ann", "defense", "melee") == (10, 12)


@pytest.mark.parametrize(
    ("potion", "faces", "stat", "value"),
    [("Strength potion", "", "melee", 16), ("Speed potion", "5", "walk", 8), ("Aim potion", "", "shoot", 12),
     ("Growth potion", "6", "defense", 20), ("Life potion", "7 7", "max_life", 27), ("Spell potion", "", "chant", 8),
     ("Concentration potion", "", "spirit", 8), ("Invulnerability potion", "3", "defense", 30)],
)  # fmt: skip
def test_what_a_potion_changes(plain, potion, faces, stat, value):
    plain(f"give Ann {potion}", f"use Ann {potion} {faces and 'dice'} {faces}")
    assert stats(plain, "Ann", stat) == value


def test_magic_gear(plain):
    plain("give Ann Bihänder +2", "give Ann Plate armour +1")
    assert stats(plain, "Ann", "melee", "initiative", "defense", "walk", "chant") == (17, 8, 14, 3.5, 4)
    plain("give Ann Ring of protection +3", "give Ann Ring of protection +2", "give Ann Cloak of eyes")
    assert stats(plain, "Ann", "defense") == 10 + 3 + 5
    assert plain.unit("Ann").rank_of("perception") == 3
    # Twice half of 7 gold, 125, and (2 + 1) × 250.
    assert goods.find(None, "Longsword +1").price == 175_700


def test_a_lantern_is_filled_from_the_pack(plain):
    plain("give Ann Lantern", "use Ann Lantern", "pass 5 hours")
    assert not plain.unit("Ann").items[0].ready
    assert "no oil" in plain.refused("use Ann Lantern", Refusal)
    plain("give Ann Lamp oil", "use Ann Laterne")
    assert (carried(plain)[1], plain.unit("Ann").items[0].ready) == ({"Lantern": 1}, True)


def test_everything_is_found_by_both_names_and_can_be_given_and_used(plain):
    wares = [*goods.every(None), *goods.shipped("scrolls")]
    assert [
        ware.name for ware in wares if not goods.find(None, ware.name) == goods.find(None, ware.german) == ware
    ] == []
    assert len(goods.shipped("weapons")) == 29
    plain("damage Ann 5", "place Ann 1 1")
    ann = plain.unit("Ann").id
    for ware in (*goods.shipped("potions"), *goods.shipped("magic")):
        play = Play(plain.state, Dice("1"), forced=True)
        pack.give(play, ann, ware)
        using_by_name.use_named(play, ann, ware.name)
        is_used_up = getattr(ware, "verb", None) in ("drink", "apply")
        assert len(belongings.everything(play.state.units[ann])) == (0 if is_used_up else 1), ware.name
        assert str(describing.figures(ware)), ware.name


def test_an_offer_says_what_it_would_change(plain):
    ann = plain.unit("Ann")
    mailed = belongings.with_given(ann, goods.find(None, "Chain mail"))
    assert list(map(str, prospects.changes(plain.state, ann, mailed))) == ["Defense 10 → 12", "Walk 4 → 3.5"]


def do(gm, rule, *args):
    gm.table.perform(lambda play: rule(play, *args))


def test_an_own_talent_is_learnt_and_changed_for_its_owner_too(plain):
    do(plain, own_entries.add, own_entries.starter("talent"))
    do(plain, own_entries.change, 1, ["name"], "Sword dance")
    plain("sheet Ann race human class scout", "learn Ann sword dance 2")
    assert stats(plain, "Ann", "melee") == 14
    do(plain, own_entries.change, 1, ["effects", 0, "add"], describing.formula_of("2 x Rang"))
    do(plain, own_entries.delete, 1)
    plain.reopen()
    assert stats(plain, "Ann", "melee") == 16


def test_a_copy_of_ours_is_changed_and_ours_is_not(plain):
    do(plain, own_entries.add, goods.find(None, "Healing potion"), True)
    do(plain, own_entries.change, 1, ["use", "effects", 0, "amount"], "d20+5")
    with pytest.raises(Malformed):
        do(plain, own_entries.change, 1, ["use", "effects", 0, "amount"], "plenty")
    plain.reopen()
    plain("damage Ann 19", "give Ann Healing potion (own)", "give Ann Healing potion")
    plain("use Ann Healing potion (own) dice 2", "use Ann Healing potion dice 2")
    assert stats(plain, "Ann", "life") == 1 + 7 + 2


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("formula", ["-(target.body+target.aura)/2", "2*rank", "2d20+1", "max_life/2", "touch"])
def test_an_amount_is_read_as_it_is_shown(formula, code):
    set_language(code)
    assert describing.formula_of(describing.amount(formula)) == formula


def test_the_party_is_paid_and_pays(plain):
    plain("add hero Cid", "give heroes 5 gold", "take Ann 2 gold")
    assert [plain.unit(name).copper for name in ("Ann", "Cid")] == [300, 500]
    assert "no sum of money" in plain.refused("give Ann -3 gold", Malformed)


def test_a_plus_may_stand_first_and_is_a_term_of_its_own(plain):
    plain("give Ann +1 Longsword")
    assert describing.sum_of(plain.unit("Ann").terms("melee")).endswith("Longsword\xa02 + Longsword, magical\xa01")


def test_a_name_follows_its_plus(plain):
    plain("give Ann Longsword +1", 'gear Ann "Longsword +1" plus 3')
    assert (carried(plain)[0], stats(plain, "Ann", "melee")) == (["Longsword +3"], 12 + 2 + 3)
