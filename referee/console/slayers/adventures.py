"""The typed commands for whole adventures."""

from collections.abc import Iterator

from referee.base.errors import unknown
from referee.base.names import folded
from referee.base.text import text
from referee.console import arguments
from referee.console.patterns import Cursor, Pattern, Slot
from referee.slayers.commands.adventure import adventures, rooms
from referee.slayers.model.state import SlayersPlay


def _adventure(cursor: Cursor, at: int) -> Iterator[tuple[int, int]]:
    titles = {folded(adventure.title): key for key, adventure in cursor.state.adventures.items()}
    cursor.expect(at, "adventure", (adventure.title for adventure in cursor.state.adventures.values()))
    for phrase, end in arguments.phrases(cursor, at):
        if folded(phrase) in titles:
            yield titles[folded(phrase)], end


def _choose(play: SlayersPlay, title: str) -> None:
    """A part of a title will do while only one has it."""
    titles = {key: adventure.title for key, adventure in play.state.adventures.items()}
    whole = [key for key in titles if folded(titles[key]).rstrip(".") == folded(title).rstrip(".")]
    found = whole or [key for key in titles if folded(title) in folded(titles[key])]
    if len(found) != 1:
        raise unknown(text("expected.adventure"), title, titles.values())
    adventures.make_current(play, found[0])


def _move_table(play: SlayersPlay, table_id: int, adventure_id: int | None) -> None:
    adventures.move(play, "tables", table_id, adventure_id)


SLOTS: dict[str, Slot] = {"ADVENTURE": _adventure}

PATTERNS = [
    Pattern("adventures", adventures.tell),
    Pattern("adventure ADVENTURE", adventures.make_current, listed=False),
    Pattern("adventure new TITLE", adventures.add),
    Pattern("adventure ADVENTURE rename TITLE", adventures.rename),
    Pattern("adventure ADVENTURE finished [off]", lambda play, key, off: adventures.set_finished(play, key, not off)),
    Pattern("adventure ADVENTURE delete", adventures.delete),
    Pattern("adventure TITLE", _choose),
    Pattern("room KEY belongs [to ADVENTURE]", rooms.give_to),
    Pattern("table TABLE belongs [to ADVENTURE]", _move_table),
    Pattern("map belongs [to ADVENTURE]", adventures.move_map),
]
