"""The typed commands of the journal."""

from collections.abc import Callable

from referee.campaign import journal as reading
from referee.console.patterns import Pattern
from referee.engine import journal
from referee.engine.by_hand import AnyPlay


def _on_line(rule: Callable[..., None], *first: object) -> Callable[..., None]:
    """Lines are counted from 1."""

    def typed(play: AnyPlay, evening: int, line: int, *rest: object) -> None:
        rule(play, evening, line - 1, *first, *rest)

    return typed


JOURNAL = [
    Pattern("note TEXT", journal.note),
    Pattern("journal [players]", reading.tell, on_table=True),
    Pattern("begin evening", journal.begin_evening),
    Pattern("end evening", journal.end_evening),
    Pattern("evening N note TEXT", lambda play, evening, written: journal.note(play, written, evening)),
    Pattern("evening N places public", journal.tell_places),
    Pattern("evening N line N public", _on_line(journal.set_public, True)),
    Pattern("evening N line N private", _on_line(journal.set_public, False)),
    Pattern("evening N line N text TEXT", _on_line(journal.rewrite)),
    Pattern("evening N line N delete", _on_line(journal.strike_out)),
]
