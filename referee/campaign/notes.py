"""The players' own notes. They lie beside the history, so the GM's undo does not take them, and no log tells them."""

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.text import text
from referee.campaign.table import Table


def of(table: Table, hero: int) -> str:
    return table.file.asides().get(f"notes/{hero}", "")


def write(table: Table, hero: int, notes: str) -> None:
    if len(notes) > limits.NOTE_LENGTH:
        raise Malformed("invalid.too_long", name=text("phone_story.notes"), limit=limits.NOTE_LENGTH)
    table.file.put_aside(f"notes/{hero}", notes)
