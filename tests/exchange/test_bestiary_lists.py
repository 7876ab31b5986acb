"""Lists as the community and the English edition write them."""

import pytest

from referee.exchange.bestiary.reading import creature_from
from referee.slayers.characters import bestiary, rulebook
from referee.slayers.characters.character import Character
from referee.slayers.characters.gear import Item, Spell
from referee.slayers.effects.entries import Entry, Owned
from tests.exchange.files import as_csv, bring, exported, own


def one(gm, **cells):
    outcome = bring(gm, "b.csv", as_csv([["Name", *cells], ["Thing", *cells.values()]]))
    return own(gm)[-1], str(outcome)


def ranks(owned):
    return [(one.entry.name, one.rank) for one in owned]


def test_a_long_armour_cell_keeps_its_figure_and_its_remarks(slayers):
    remarks = "Fog walker +I, Parade +II, " + "smells of wet stone and old leaves, " * 4 + "cursed"
    creature, _ = one(slayers, LK=9, Panzerung=f"Moss cloak (PA+2, {remarks}), Helm (PA+1)")
    assert [(piece.name, piece.armour) for piece in creature.armour] == [("Moss cloak", 2), ("Helm", 1)]
    assert creature.armour[0].note == remarks
    assert remarks in creature.notes
    assert ranks(creature.all_talents) == [("Parry", 2)]


def test_figures_are_read_by_their_long_names_too(slayers):
    creature, _ = one(
        slayers,
        LK=9,
        Waffen="mag. Kampfstab (2h) +1 (WB+2, Zielzauber +1, Zielzauber +1)",
        Panzerung="Kutte (bestickt) (Aura +1), Schuppenhemd (PA+2, Laufen-0,5)",
    )
    (staff,) = creature.weapons
    assert (staff.bonus, staff.shoot_chant, staff.two_handed, "magic" in staff.tags) == (2, 2, True, True)
    assert [(a.name, a.aura, a.walk) for a in creature.armour] == [
        ("Kutte (bestickt)", 1, 0),
        ("Schuppenhemd", 0, -0.5),
    ]


@pytest.mark.parametrize(("cell", "value"), [("6+1", 7), ("8 - 1", 7), ("4+2+1", 7), ("+7", 7)])
def test_a_sum_is_added_up(slayers, cell, value):
    creature, said = one(slayers, LK=20, Initiative=cell)
    assert (creature.value("initiative"), said) == (value, "1 creature is added to the bestiary.")


@pytest.mark.parametrize("cell", ["12 (14)", "12/14", "12*"])
def test_a_second_value_in_a_cell_is_reported_and_kept(slayers, cell):
    creature, said = one(slayers, Abwehr=cell)
    assert (creature.value("defense"), creature.notes) == (12, f"Defense: {cell}")
    assert f"Row 2, column B (Abwehr): “{cell}” is read as 12" in said


@pytest.mark.parametrize(
    "header",
    [
        "Body,Mobility,Mind,Strength,Constitution,Agility,Dexterity,Intellect,Aura",
        "BOD,MOB,MND,ST,CO,AG,DX,IN,AU",
        "Body,Agility,Spirit,Strength,Hardness,Movement,Skill,Mind,Aura",
        "KÖR,AGI,GEI,ST,HÄ,BE,GE,VE,AU",
    ],
)
def test_the_headings_as_a_whole_tell_which_agility_and_mind_are_meant(slayers, header):
    assert not bring(slayers, "b.csv", f"Name,{header}\nFen stalker,8,6,4,2,3,1,2,1,0").answers
    stats = own(slayers)[0].stats
    assert [stats[s] for s in ("agility", "spirit", "hardness", "movement", "skill", "mind")] == [6, 4, 3, 1, 2, 1]


def test_the_english_editions_combat_values(slayers):
    header = "Name,Mind,Hit Points,Movement Rate,Melee Attack,Ranged Attack,Spellcasting,Targeted Spellcasting"
    assert "Column B (Mind) is read as Spirit" in str(bring(slayers, "b.csv", f"{header}\nA,5,21,4.5,12,9,8,7"))
    stats = own(slayers)[0].stats
    names = ("spirit", "max_life", "walk", "melee", "shoot", "chant", "shoot_chant")
    assert [stats[name] for name in names] == [5, 21, 4.5, 12, 9, 8, 7]


def test_a_list_imported_again_replaces_its_creatures(slayers):
    bring(slayers, "b.csv", "Name,Life\nBog hound,12\nNewt,3")
    outcome = bring(slayers, "b.csv", "Name,Life\nBog hound,20\nNewt,3")
    assert [(c.name, c.max_life) for c in own(slayers)] == [("Bog hound", 20), ("Newt", 3)]
    assert "replaced by the new figures: Bog hound" in str(outcome)


@pytest.mark.parametrize("name", ["Гоблин", "鬼", "Ðurin", "Ã", "Κόβαλος"])
def test_valid_utf8_is_never_second_guessed(slayers, name):
    bring(slayers, "b.csv", f"Name,Life\n{name},8")
    assert own(slayers)[0].name == name


def test_a_header_that_comes_again_may_have_another_order(slayers):
    bring(slayers, "b.csv", "Name,LK,Abwehr\nA,7,3\nName,Abwehr,LK\nB,4,9")
    assert [(c.max_life, c.value("defense")) for c in own(slayers)] == [(7, 3), (9, 4)]


def test_a_creature_gets_the_talents_and_abilities_that_it_names(slayers):
    creature, _ = one(
        slayers,
        KÖR=8,
        GEI=4,
        AU=2,
        ST=9,
        LK=30,
        Schlagen=20,
        Talente="Kämpfer II, Schwimmen I, Schwimmen, Mehrere Angriffe (+3), Wesen der Dunkelheit (Settingoption)",
        Abilities="fear 2, Vulnerable (cold), Totenkraft, Waffenkenner I (Langschwert)",
    )
    assert ranks(creature.talents) == [("Fighter", 2), ("Swimmer", 1), ("Weapon expert", 1)]
    assert creature.talents[-1].choices == ("longsword",)
    assert ranks(creature.abilities) == [
        *[("Swimming", 1), ("Multiattack", 3), ("Being of darkness", 1)],
        *[("Fear", 2), ("Vulnerable (water)", 1), ("Grave might", 1)],
    ]
    assert (creature.value("melee"), creature.value("strength"), creature.max_life) == (20, 9, 30)


def test_a_column_of_keys_tells_which_variant_is_meant(slayers):
    keys = "Angst: list.fear3.text, Anfällig: list.weaknessair.text, Werteverlust: list.lossgei.text"
    creature, _ = one(slayers, LK=5, Talente="Angst, Anfällig, Werteverlust", **{"Fähigkeiten Schlüssel": keys})
    assert ranks(creature.abilities) == [("Fear", 3), ("Vulnerable (air)", 1), ("Drain (spirit)", 1)]


def test_a_weakness_to_nothing_in_particular_is_reported(slayers):
    assert "column C (Talente): “Anfällig” does not say to what" in one(slayers, LK=5, Talente="Anfällig")[1]


def test_a_printed_bonus_that_includes_a_talent_is_not_counted_twice(slayers):
    creature, _ = one(slayers, Zielzauber=13, Talente="Feuermagier III", Zaubersprüche="Feuerlanze (+6), Licht (+5)")
    assert [(spell.name, spell.bonus) for spell in creature.spells] == [("Fire lance", 3), ("Light", 5)]
    assert creature.value("shoot_chant") == 13


def test_spells_may_stand_under_the_heading_of_the_value(slayers):
    creature, _ = one(slayers, LK=5, Zauber="Heilende Hand (+1)")
    assert [spell.name for spell in creature.spells] == ["Healing hand"]


def test_a_stat_block_names_abilities_in_its_headings():
    block = {"Name": "Wight", "LK": "20", "Angst": "Wer scheitert, erhält -2 (bis zum Ende).", "Geruch": "modrig"}
    creature, problems = creature_from(block)
    assert (ranks(creature.abilities), creature.notes, problems) == ([("Fear", 2)], "Geruch: modrig", [])


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_the_gms_own_entries_and_things_survive_an_export(slayers, new_gm, name):
    howl = Entry.checked(
        {"name": 'Howl, "loud"', "kind": "ability", "effects": [{"kind": "modify", "what": ["melee"], "add": "rank"}]}
    )
    fireball = rulebook.find("Fireball")
    creature = Character(
        name="Pack mother",
        tags=("animal",),
        span=2,
        copper=120,
        items=(Item(name="Bone", count=3),),
        abilities=(Owned(entry=howl, rank=2), Owned(entry=rulebook.find("Vulnerable"), choices=("acid",))),
        talents=(Owned(entry=rulebook.find("Parry").but(summary="Mine"), rank=12),),
        spells=(Spell.of(fireball.but(summary="Changed")), Spell.of(rulebook.find("Call fire elemental"))),
    )
    slayers.table.perform(lambda play: bestiary.add(play, [creature]))
    other = new_gm("slayers")
    assert not bring(other, name, exported(slayers, name, bestiary=True)).answers
    assert own(other) == [creature]
