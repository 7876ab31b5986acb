"""Lists as the community and the English edition write them."""

import pytest

from referee.exchange.bestiary.reading import creature_from
from referee.slayers.book import rulebook
from referee.slayers.commands.characters import stocking
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Entry, Owned
from referee.slayers.model.gear import Item, Spell
from referee.slayers.queries.combat import prospects
from tests.exchange.files import as_csv, as_xlsx, bring, exported, own, refusal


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
    assert "Renewed from the file: Bog hound" in str(outcome)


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
    slayers.table.perform(lambda play: stocking.add(play, [creature]))
    other = new_gm("slayers")
    assert not bring(other, name, exported(slayers, name, bestiary=True)).answers
    assert own(other) == [creature]


@pytest.mark.parametrize(
    "cell",
    [
        "Biss (WB+2) / Klaue (WB+1, GA-1)",
        "Biss (WB+2) und Klaue (WB+1; GA –1)",
        "Biss (WB+2) Klaue (WB+1, GA-1)",
        "Biss [WB+2], Klaue (+1 WB, -1 GA)",
        "Biss (+2), Klaue (Waffenbonus +1, Gegnerabwehr -1)",
        "• Biss +2 • Klaue WB+1 GA-1",
    ],
)
def test_weapons_keep_their_own_figures_however_they_are_listed(slayers, cell):
    weapons = one(slayers, LK=9, Waffen=cell)[0].weapons
    assert [(w.name, w.bonus, w.opponent_defense) for w in weapons] == [("Biss", 2, 0), ("Klaue", 1, -1)]


def test_the_plus_of_gear_that_ships_is_its_magic(slayers):
    assert one(slayers, KÖR=8, Waffen="Langschwert +1")[0].value("melee") == 8 + 2 + 1


LAYOUTS = {
    "turned.csv": "Name,Newt,Toad\nKÖR,3,5\nAGI,4,1\nGEI,1,2\nLK,9,12\nWaffen,Biss (WB+2),",
    "turned.xlsx": as_xlsx(
        A=[[None, "Newt", "Toad"], ["KÖR", 3, 5], ["AGI", 4, 1], ["GEI", 1, 2], ["LK", 9, 12], ["Waffe", "Biss +2"]]
    ),
    "merged.csv": "Nr,Name,Attribute,,,,\n,,KÖR,AGI,GEI,LK,Waffen\n1,Newt,3,4,1,9,Biss +2\n2,Toad,5,1,2,12,",
    "nameless.csv": "Nr,Viech,KÖR,AGI,GEI,LK,Waffen\n1,Newt,3,4,1,9,Biss +2\n2,Toad,5,1,2,12,",
    "together.csv": "Name,KÖR/AGI/GEI,LK,Waffe 1,WB,Waffe 2\nNewt,3/4/1,9,Biss,2,-\nToad,5 / 1 / 2,12,,,",
    "markdown.txt": "|Name|KÖR|AGI|GEI|LK|Waffen|\n|---|:-:|---|---|---|---|\n|Newt|3|4|1|9|Biss +2|\n|Toad|5|1|2|12||",
    "list.json": """[{"name": "Newt", "stats": {"body": 3, "agility": 4, "spirit": 1}, "hitPoints": 9,
        "weapons": [{"name": "Biss", "WB": 2}]},
        {"name": "Toad", "body": "5", "agility": 1, "spirit": 2, "hitPoints": 12}]""",
    "by name.json": {
        "Newt": {"KÖR": 3, "AGI": 4, "GEI": 1, "LK": 9, "Waffen": ["Biss (WB+2)"]},
        "Toad": {"KÖR": 5, "AGI": 1, "GEI": 2, "LK": 12, "Waffen": None},
    },
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_creatures(slayers, name):
    bring(slayers, name, LAYOUTS[name])
    found = [(c.name, c.body, c.agility, c.spirit, c.max_life, c.value("melee")) for c in own(slayers)]
    assert found == [("Newt", 3, 4, 1, 9, 5), ("Toad", 5, 1, 2, 12, 5)]


@pytest.mark.parametrize(
    ("name", "content", "remark"),
    [
        ("b.csv", "Name,Newt,Toad\nKÖR,3,5\nLK,9,many", "Row 3 (LK), column C: "),
        ("b.csv", "Name,LK,\nNewt,9,smells", "Columns not read: C."),
        ("b.csv", "Name,KÖR/AGI/GEI\nNewt,3/4", "Row 2, column B (KÖR/AGI/GEI): Body must be a number"),
        ("b.json", '[{"name": "Newt", "LK": 9}, {"name": "Toad", "LK": "many"}]', "Entry 2, “LK”: "),
        ("b.xlsx", as_xlsx(A=[["Name", "KÖR", "LK"], ["Newt", 3, "=B2+10"]]), "column C (LK): The formula “=B2+10”"),
    ],
    ids=range(5),
)
def test_what_is_not_read_is_named_as_the_file_has_it(slayers, name, content, remark):
    assert remark in str(bring(slayers, name, content))


def test_a_workbook_of_another_kind_is_refused_with_a_way_around(slayers):
    assert "Save it as .xlsx or .csv" in refusal(slayers, "foes.ods", "PK")


@pytest.mark.parametrize(
    ("spell", "talents", "printed", "cast"),
    [
        ("Feuerball (+3)", "", 10, 13),
        ("Feuerball (+3)", "", 13, 13),
        ("Feuerball (+3)", "Feuermagier II", 10, 15),
        ("Feuerball (+3)", "Feuermagier II", 15, 15),
        ("Knochenspeer (+2)", "", 10, 12),
    ],
)
def test_a_printed_bonus_counts_once_as_the_spell_is_cast(slayers, spell, talents, printed, cast):
    """Spirit 8 and skill 2 make 10."""
    creature, _ = one(slayers, GEI=8, GE=2, Zielzauber=printed, Talente=talents, Zaubersprüche=spell)
    assert (creature.value("shoot_chant"), prospects.castings(slayers.state, creature)[0].value) == (printed, cast)
