"""From format 2 to 3. One table is added, and the records are rewritten. A record of format 1 may lack fields."""

import json
import sqlite3
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from referee.storage.migrations import adventures, facts, named_creatures, one_game, rewriting
from referee.storage.migrations.rewriting import Json, Rewrites

SLAYERS = Rewrites(
    linked=[named_creatures.with_figures],
    linked_fields=(*adventures.FIELDS, "own_entries"),
    parts=[
        (["rules"], one_game.slayers_switches),
        (["rules"], adventures.with_the_clock_as_it_was),
        (["spells", "spell"], one_game.spell_with_entry),
        (["when"], facts.as_facts),
    ],
)
WIZARD = Rewrites(
    parts=[
        (["rules"], one_game.wizard_switches),
    ],
)


def campaign(db: sqlite3.Connection, progress: Callable[[int, int], None]) -> None:
    db.execute("CREATE TABLE asides (key TEXT PRIMARY KEY, value TEXT NOT NULL)")
    [game] = db.execute("SELECT game FROM campaign").fetchone()
    rewriting.campaign(db, WIZARD if game == "wizard" else _with_adventures(db), progress)


def _with_adventures(db: sqlite3.Connection) -> Rewrites:
    return replace(SLAYERS, linked=[*SLAYERS.linked, partial(adventures.from_sources, adventures.origins(db))])


def library(saved: Json) -> Json:
    creatures = SLAYERS.record("bestiary", rewriting.as_text(saved.get("creatures", [])))
    return {**saved, "version": 3, "creatures": json.loads(creatures)}
