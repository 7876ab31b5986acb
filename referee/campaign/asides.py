"""The players' own notes, and the passages that they were shown. No log tells them, and no undo takes them."""

import json

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.text import text
from referee.campaign.table import Table


def notes_of(table: Table, hero: int) -> str:
    return table.file.asides().get(f"notes/{hero}", "")


def write_notes(table: Table, hero: int, notes: str) -> None:
    if len(notes) > limits.NOTE_LENGTH:
        raise Malformed("invalid.too_long", name=text("phone_story.notes"), limit=limits.NOTE_LENGTH)
    table.put_aside(f"notes/{hero}", notes)


def passages(table: Table) -> list[tuple[str, str]]:
    """Titles and Markdown, oldest first."""
    return [(title, words) for title, words in json.loads(table.file.asides().get("passages", "[]"))]


def keep_passages(table: Table, shown: list[tuple[str, str]]) -> None:
    table.put_aside("passages", json.dumps(shown, ensure_ascii=False))
