"""What ships, and how it is found."""

import subprocess
import sys
from pathlib import Path

import pytest

from referee.base.names import loose
from referee.base.text import set_language
from referee.slayers.book import classes, creatures, rulebook
from referee.slayers.model.vocabulary import Remind, State, Summon

ENTRIES = [entry for kind in rulebook.KINDS for entry in rulebook.entries(kind).values()]


def all_effects(effects):
    for effect in effects:
        yield effect
        if isinstance(effect, State):
            yield from all_effects(effect.effects)


def effects_of(entry):
    return list(all_effects((*entry.effects, *((*entry.use.effects, *entry.use.on_failure) if entry.use else ()))))


def test_the_whole_book_ships():
    assert [len(rulebook.entries(kind)) for kind in rulebook.KINDS] == [125, 129, 34]
    assert sum(entry.applied == "fully" for entry in ENTRIES) >= 148
    assert sum(bool(creature.challenge) for creature in creatures.listed()) == 87


def test_every_entry_is_found_by_either_name_in_any_case():
    for entry in ENTRIES:
        assert entry.summary
        assert entry.german_summary
        assert rulebook.find(entry.name.upper(), entry.kind) == rulebook.find(entry.german.lower(), entry.kind) == entry


def test_what_is_not_applied_fully_reminds_at_a_moment():
    """A reminder with no moment of its own appears when its entry is used."""
    for entry in (entry for entry in ENTRIES if entry.applied != "fully"):
        notes = [effect for effect in effects_of(entry) if isinstance(effect, Remind)]
        assert notes, entry.name
        assert all(note.on for note in entry.effects if isinstance(note, Remind)), entry.name


def test_whatever_an_entry_names_ships():
    callings = {*classes.callings(), *classes.hero_classes()}
    for entry in ENTRIES:
        assert {access.calling for access in entry.access} <= callings
        assert all(rulebook.find(other, entry.kind) for other in (*entry.needs, *entry.excludes))
        assert all(creatures.find(effect.creature) for effect in effects_of(entry) if isinstance(effect, Summon))


@pytest.mark.parametrize(
    ("name", "access"),
    [
        ("Fling", {"healer": (18, 1), "wizard": (12, 1), "black mage": (10, 1)}),
        ("Telekinesis", {"wizard": (6, 1), "black mage": (8, 1)}),
        ("Carer", {"healer": (1, 3), "paladin": (10, 3)}),
        ("Nasty shot", {"scout": (4, 3), "assassin": (12, 5), "ranger": (10, 5)}),
    ],
)
def test_access_follows_the_books_lists(name, access):
    assert {one.calling: (one.level, one.rank) for one in rulebook.find(name).access} == access


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Ork", {"max_life": 23, "defense": 14, "melee": 13, "shoot": 10, "walk": 4}),
        ("Leichnam", {"strength": 17, "hardness": 21, "max_life": 38, "defense": 31, "chant": 17, "shoot_chant": 13}),
        ("Golem, Kristall-", {"max_life": 42, "shoot_chant": 12, "walk": 6.5}),
        ("adult dragon", {"max_life": 600, "melee": 35, "shoot": 25, "walk": 18.5}),
        ("Einhorn", {"chant": 0, "initiative": 19}),
    ],
)
def test_a_creature_keeps_its_printed_values(name, printed):
    assert {stat: creatures.find(name).value(stat) for stat in printed} == printed


def test_no_two_creatures_share_a_name(slayers):
    names = [loose(creature["name"]) for creature in slayers.shown()["bestiary"]]
    assert len(names) == len(set(names))


def test_a_goblin_is_the_books_and_ours_are_those_that_it_lacks(slayers):
    slayers("add Goblin", "add Goblin (DS4)", "add ork (ds4)", "add Oger", "add RIESENRATTE", "add Stadtwache")
    found = {unit.name: unit.max_life for unit in slayers.state.units.values()}
    assert found == {"Goblin 1": 8, "Goblin 2": 8, "Orc 1": 23, "Ogre 1": 50, "Giant rat 1": 11, "Town guard 1": 19}


def test_a_creature_of_the_book_gives_way_to_the_gms_own(slayers):
    slayers("add foe Wolf", "bestiary keep Wolf", "bestiary share Wolf", "bestiary forget Wolf", "delete Wolf")
    slayers("add Wolf", "add Wolf (DS4)")
    assert [unit.max_life for unit in slayers.state.units.values()] == [10, 29]


@pytest.mark.parametrize(
    ("grades", "worth"), [("heroic", 288), ("epic", 488), ("epic heroic", 288), ("heroic normal", 60)]
)
def test_a_heroic_or_epic_foe_is_worth_more(slayers, grades, worth):
    slayers("add foe Imp", "sheet Imp body 10 experience 60", *(f"sheet Imp grade {grade}" for grade in grades.split()))
    assert slayers.unit("Imp").experience == worth


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("feuerBALL", {"kind": "spell", "name": "Fireball", "german": "Feuerball", "applied": "fully", "bonus": 3}),
        ("Shield", {"kind": "spell", "german": "Schutzschild", "bonus": 0, "cooldown": 100}),
        ("Niesanfall", {"name": "Sneeze", "bonus": None, "cooldown": 0}),
        ("Öffnen", {"bonus": None, "cooldown": 10, "applied": "fully"}),
        ("Zeitstop", {"bonus": -5, "cooldown": None}),
        ("Wiederbelebung", {"name": "Resurrection", "cooldown": 24 * 60 * 12}),
        ("kaempfer", {"kind": "talent", "name": "Fighter"}),
        ("Odem", {"kind": "ability", "name": "Breath"}),
        ("Wesen der Dunkelheit", {"kind": "ability", "name": "Being of darkness"}),
        ("Heiltrank", {"kind": "item", "name": "Healing potion"}),
        ("mummy", {"kind": "creature", "german": "Mumie"}),
        ("lanze des", None),
    ],
)
@pytest.mark.parametrize("language", ["en", "de"])
def test_looking_up_gives_the_exact_match_first(slayers, language, words, first):
    set_language(language)
    entries = slayers(f"look up {words}").report["entries"]
    assert first.items() <= entries[0].items() if first else not entries


def test_the_gms_own_creatures_are_looked_up_too(slayers):
    slayers("add foe Fire newt", "bestiary keep Fire newt")
    assert {"Fire newt", "Fire ray"} <= {entry["name"] for entry in slayers("look up fire").report["entries"]}


def test_opening_a_campaign_reads_none_of_the_tables(slayers):
    slayers("add Lich")
    script = """
import pathlib, sys
from referee.base.shipped import shipped_table
from referee.campaign.table import Table
table = Table(pathlib.Path(sys.argv[1]))
table.game.scene(table.state, None)
sys.exit(shipped_table.cache_info().currsize)
"""
    assert subprocess.run([sys.executable, "-c", script, slayers.table.file.path], check=False).returncode == 0


def test_the_manual_counts_the_marks_truly():
    page = (Path(__file__).parents[3] / "docs" / "rulebook.md").read_text(encoding="utf-8")
    marks = [sum(entry.applied == mark for entry in ENTRIES) for mark in ("fully", "partly", "reminder")]
    assert "| All | 288 | {} | {} | {} |".format(*marks) in page


def test_no_further_name_hides_another_entrys_own():
    assert all(rulebook.find(entry.name) == entry for entry in ENTRIES)
