"""What format 2 only named, or described in plain fields, means the same in format 3."""

import json
from functools import partial

import pytest

from referee.slayers.book import creatures
from referee.slayers.commands.characters import roster
from referee.slayers.model.character import Character
from referee.slayers.model.simple_spells import SimpleSpell
from referee.storage.migrations import format_3, named_creatures

SAVED_SPELL = {
    "name": "Hex",
    "id": "",
    "german": "",
    "summary": "",
    "german_summary": "",
    "price": 0,
    "tags": [],
    "effects": [],
    "kind": "chant",
    "bonus": 0,
    "cooldown": 0,
    "effect": "note",
    "defendable": True,
    "stat": "defense",
    "amount": 0,
    "rounds": 0,
    "note": "",
    "on_sheet": True,
    "ready": True,
    "cooling": None,
}


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"note": "A raven lands."},
        {"kind": "shoot_chant", "bonus": -1, "cooldown": 3, "effect": "damage", "defendable": False, "tags": ["fire"]},
        {"effect": "healing", "bonus": 1, "note": "Warm.", "on_sheet": False},
        {"effect": "modifier", "stat": "all_tests", "amount": -2, "rounds": 3},
        {"effect": "modifier", "stat": "walk"},
    ],
)
def test_a_saved_spell_becomes_the_entry_that_typing_it_makes(fields):
    saved = {"name": "Ann", "spells": [SAVED_SPELL | fields | {"entry": None}]}
    [spell] = Character.model_validate_json(format_3.SLAYERS.record("units/2", json.dumps(saved))).spells
    # Cast in round 1, a spell with cooldown 3 was ready in round 4. Two rounds lie between.
    pause = {"cooldown": 2} if "cooldown" in fields else {}
    assert SimpleSpell.of(spell) == SimpleSpell(**SAVED_SPELL | fields | pause)


def creature_of_a_room(name, **records):
    room = {"creatures": [{"creature": name, "own": None}]}
    migrated = named_creatures.with_figures({"rooms/1": room, **records})["rooms/1"]
    [group] = json.loads(format_3.SLAYERS.record("rooms/1", json.dumps(migrated)))["creatures"]
    return group["own"] and Character.model_validate_json(json.dumps(group["own"]))


@pytest.mark.parametrize(("name", "life"), [("Goblin", 14), ("Goblin (DS4)", 8), ("Oger", 50), ("Ogre", 28)])
def test_a_room_holds_the_creature_that_its_name_meant(name, life):
    assert creature_of_a_room(name).max_life == life


def test_a_room_takes_no_later_correction_of_the_books_creature(slayers):
    slayers.table.perform(partial(roster.add_copies, number=1, of=creature_of_a_room("Hobgoblin")))
    slayers("rules rulebook", "add Hobgoblin")
    assert [unit["stats"]["initiative"] for unit in slayers.shown()["units"]] == [5, 6]


def test_a_room_goes_on_naming_the_campaigns_own_creature():
    assert creature_of_a_room("Wolf", **{"bestiary/1": {"name": "wolf"}}) is None


def test_every_creature_of_format_2_can_be_held():
    assert all(creature_of_a_room(name).max_life > 0 for name in creatures.by_name())


def test_a_creature_that_an_own_spell_summons_joins_the_bestiary():
    def summoning(name):
        return {"entry": {"use": {"effects": [{"kind": "summon", "creature": name}]}}}

    records = {"own_entries/1": summoning("grey wolf"), "own_entries/2": summoning("Goblin")}
    added = [record for key, record in named_creatures.with_figures(records).items() if key not in records]
    assert [(creature["name"], creature["body"]) for creature in added] == [("Grey wolf", 6)]
