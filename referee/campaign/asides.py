"""The players' own notes, and what they were shown. No log tells them, and no undo takes them."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.text import text
from referee.campaign.table import Table


class Handout(NamedTuple):
    """A passage, or the digest of a picture."""

    title: str
    markdown: str = ""
    picture: str = ""


def notes_of(table: Table, hero: int) -> str:
    return table.file.asides().get(f"notes/{hero}", "")


def write_notes(table: Table, hero: int, notes: str) -> None:
    if len(notes) > limits.NOTE_LENGTH:
        raise Malformed("invalid.too_long", name=text("phone_story.notes"), limit=limits.NOTE_LENGTH)
    table.put_aside(f"notes/{hero}", notes)


def shown(table: Table) -> tuple[Handout, ...]:
    """Oldest first."""
    return tuple(Handout(*fields) for fields in json.loads(table.file.asides().get("shown", "[]")))


def keep_shown(table: Table, handouts: Sequence[Handout], new_pictures: Mapping[str, bytes]) -> None:
    table.put_aside("shown", json.dumps(handouts, ensure_ascii=False), new_pictures)
