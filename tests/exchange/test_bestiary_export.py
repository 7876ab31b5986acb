import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.base.errors import RefereeError
from referee.base.text import set_language
from referee.engine.units import Modifier
from referee.exchange.bestiary import list_cells
from referee.exchange.bestiary.pieces import Listed
from referee.slayers.commands.characters import roster, stocking
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Entry
from referee.slayers.model.gear import Armour, Spell, Weapon
from referee.slayers.model.simple_spells import spell_from
from referee.slayers.model.vocabulary import Use
from referee.slayers.queries.characters import bestiary
from tests.exchange.files import SHEET, bring, exported, own, picture


def own_spell(**fields):
    return spell_from(fields)


NAMES = ["=1+1", "007", "'=x", "'Tis", "-", "@home", "+3", "#N/A", "Name", "Total", 'a;"b",c', "_x000D_", "1e3", "鬼"]
ELABORATE = Character(
    name="Warden",
    side="hero",
    role="healer",
    size="huge",
    level=7,
    experience=4000,
    important=True,
    grade="epic",
    grade_attack="shoot",
    attack="spell",
    body=8,
    aura=2,
    printed={"max_life": -3, "walk": 1.5},
    overrides={"melee": 30, "body": 9, "walk": 2.5},
    modifiers=(
        Modifier(name="Curse, old (WB+1)", stat="all_tests", amount=-2, secret=True),
        Modifier(name="Boots", stat="walk", amount=0.5, on=False),
    ),
    weapons=(
        Weapon(name="Longbow", bonus=5, long=True, ready=False),
        Weapon(name="Bite or kick", shoot_chant=1),
        Weapon(name="Spoon", kind="shoot", range_step=3, natural=True, ready=False),
    ),
    armour=(Armour(name="Chain mail", cloth=True, aura=1, walk=-0.5), Armour(name="3", armour=1, ready=False)),
    spells=(
        own_spell(name="Hum", note='Say "hm",\n(twice) \\ ready=true'),
        own_spell(name="Slow", kind="shoot_chant", effect="modifier", stat="walk", amount=-2, cooldown=4, ready=True),
        Spell.of(Entry(name="Echo", kind="spell", use=Use(roll="chant", range="2*mind"))),
        Spell.of(Entry(name="Gust", id="own_7", kind="spell")),
    ),
    notes="  =SUM(A1)\r\nsecond\x07 line\n",
)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_an_export_imports_again_unchanged(slayers, new_gm, name, language):
    bring(slayers, "b.csv", SHEET)
    ours = [creature.but(name=f"My {creature.name}") for creature in bestiary.shipped()[::5]]
    slayers.table.perform(lambda play: stocking.add(play, [ELABORATE, *ours, *(Character(name=n) for n in NAMES)]))
    set_language(language)
    data = exported(slayers, name, bestiary=True)
    set_language("en")
    other = new_gm("slayers")
    assert not bring(other, name, data).answers
    assert own(other) == own(slayers)


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*'aä1² ,;()"\\=+-./\n\0', "WB", " or ", "light", "kind="])), st.booleans())
def test_gear_of_any_name_is_read_as_written(parts, ready):
    name = "".join(parts[:15]).strip() or "x"
    for column, model in (("weapons", Weapon), ("armour", Armour), ("spells", own_spell)):
        things = (model(name="Axe", ready=False), model(name=name, ready=ready))
        assert list_cells.read(column, list_cells.written(column, things)) == Listed(things)


def test_no_cell_becomes_a_formula(slayers):
    slayers.table.perform(lambda play: stocking.add(play, [ELABORATE, *(Character(name=n) for n in NAMES)]))
    page = openpyxl.load_workbook(io.BytesIO(exported(slayers, "out.xlsx"))).active
    assert {cell.data_type for cell in page["A"]} == {"s"}
    assert all(cell.data_type != "f" for row in page for cell in row)
    rows = csv.reader(io.StringIO(exported(slayers, "out.csv", bestiary=True).decode("utf-8-sig"), newline=""))
    assert not [cell for row in rows for cell in (row[0], row[-1]) if cell.strip().startswith(tuple("=+-@"))]


def test_a_campaign_without_creatures_exports_the_shipped_ones(slayers):
    outcome = bring(slayers, "again.xlsx", exported(slayers, "out.xlsx"))
    assert str(outcome).startswith(f"0 added to the bestiary; {len(bestiary.shipped())} ")


def test_a_portrait_does_not_make_a_creature_a_new_one(slayers):
    slayers("add foe Imp")
    slayers.table.perform(lambda play: roster.set_portrait(play, slayers.unit("Imp").id, picture((8, 8))))
    slayers("bestiary keep Imp")
    bring(slayers, "again.xlsx", exported(slayers, "out.xlsx"))
    assert [creature.name for creature in own(slayers)] == ["Imp"]


def test_refusals(slayers, wizard):
    for gm, name, options, cause in (
        (slayers, "out.xlsx", {"players": True}, "no players' version"),
        (slayers, "out.md", {"bestiary": True}, ".xlsx or .csv"),
        (wizard, "out.xlsx", {}, "Only a Dungeonslayers campaign"),
    ):
        with pytest.raises(RefereeError, match=cause):
            exported(gm, name, **options)
