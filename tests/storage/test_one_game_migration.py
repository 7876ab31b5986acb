"""What format 2 only named, or described in plain fields, means the same in format 3."""

import json

import pytest

from referee.slayers.model.character import Character
from referee.slayers.model.simple_spells import SimpleSpell
from referee.storage.migrations import format_3, one_game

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
    assert SimpleSpell.of(spell) == SimpleSpell(**SAVED_SPELL | fields)


def test_a_creature_that_an_own_spell_summons_joins_the_bestiary():
    def summoning(name):
        return {"entry": {"use": {"effects": [{"kind": "summon", "creature": name}]}}}

    records = {"own_entries/1": summoning("grey wolf"), "own_entries/2": summoning("Goblin")}
    added = [record for key, record in one_game.keep_named_creatures(records).items() if key not in records]
    assert [(creature["name"], creature["body"]) for creature in added] == [("Grey wolf", 6)]
