"""Writing the journal. A rule adds a line with `write`, and the line is filed once the command has been censored."""

from dataclasses import dataclass
from typing import Any

from referee.base import limits
from referee.base.errors import Impossible, Malformed
from referee.base.text import Text, text
from referee.engine.evenings import Evening, JournalLine, Kind, today
from referee.engine.log import Entry
from referee.engine.play import Play
from referee.engine.state import GameState


@dataclass(frozen=True, slots=True)
class _Unfiled(Entry):
    """It waits among the log's entries, so that all that keeps those from the players holds for it too."""

    kind: Kind = "story"


def write(
    play: Play[Any],
    line: Text,
    kind: Kind = "story",
    *,
    about: tuple[int, ...] = (),
    public: Text | bool = False,
    time: Text | None = None,
) -> None:
    if play.keeps_log:
        told = False if play.secret else public
        play.entries.append(_Unfiled(line, time or play.state.time, about=about, public=told, kind=kind))


def file_lines(play: Play[Any]) -> None:
    new = [entry for entry in play.entries if isinstance(entry, _Unfiled)]
    play.entries = [entry for entry in play.entries if not isinstance(entry, _Unfiled)]
    for entry in new:
        line = JournalLine(text=entry.text, kind=entry.kind, time=entry.stamp, about=entry.about, public=entry.public)
        _add_to_tonight(play, line)


def tonight(state: GameState) -> int | None:
    """The number of the evening that is under way."""
    last = max(state.evenings, default=None)
    return None if last is None or state.evenings[last].is_over else last


def tonights_lines(state: GameState) -> tuple[JournalLine, ...]:
    number = tonight(state)
    return () if number is None else state.evenings[number].lines


def next_number(state: GameState) -> int:
    return max(state.evenings, default=0) + 1


def amend(play: Play[Any], old: JournalLine, new: JournalLine | None) -> None:
    """Rewrites or takes back a line of tonight, of which more has become known."""
    lines = tonights_lines(play.state)
    index = max(index for index, line in enumerate(lines) if line is old)
    _put_line(play, max(play.state.evenings), index, new)


def note(play: Play[Any], written: str, number: int | None = None) -> None:
    """For the log and the journal: into tonight's evening, or into an earlier one."""
    line = _as_note(written)
    play.log(text("gm.note", note=written), "note")
    if number is None:
        write(play, line, "note")
    else:
        evening = _evening(play.state, number)
        play.store("evenings", number, evening.but(lines=(*evening.lines, JournalLine(text=line, kind="note"))))


def begin_evening(play: Play[Any]) -> None:
    if (number := tonight(play.state)) is not None:
        play.answers.append(text("journal.under_way", number=number))
        return
    number = next_number(play.state)
    play.store("evenings", number, Evening(day=today(), title=play.state.chapter))
    play.log(text("journal.begun", number=number), "gm")


def end_evening(play: Play[Any]) -> None:
    number = max(play.state.evenings, default=None)
    if number is None or play.state.evenings[number].ended:
        play.answers.append(text("journal.none_under_way"))
        return
    play.store("evenings", number, play.state.evenings[number].but(ended=True))
    play.log(text("journal.ended", number=number), "gm")


def set_public(play: Play[Any], number: int, index: int, public: bool) -> None:
    """The players read the line as the GM does, or not at all."""
    line = _line(play.state, number, index)
    _put_line(play, number, index, line.but(public=public, about=()))
    play.log(text("journal.told" if public else "journal.kept", line=line.text), "gm")


def tell_places(play: Play[Any], number: int) -> None:
    """The players read the titles of the evening's adventure and of the rooms that they have entered so far."""
    evening = _evening(play.state, number)
    lines = tuple(line.but(public=True) if line.kind == "place" else line for line in evening.lines)
    play.store("evenings", number, evening.but(lines=lines, told_title=evening.title))
    play.log(text("journal.places_told", number=number), "gm")


def rewrite(play: Play[Any], number: int, index: int, written: str) -> None:
    """In the GM's words. Where the players had a wording of their own, they keep it."""
    line = _line(play.state, number, index)
    _put_line(play, number, index, line.but(text=_as_note(written)))
    play.log(text("journal.rewritten", number=number), "gm")


def strike_out(play: Play[Any], number: int, index: int) -> None:
    play.log(text("journal.struck_out", line=_line(play.state, number, index).text), "gm")
    _put_line(play, number, index, None)


def _add_to_tonight(play: Play[Any], line: JournalLine) -> None:
    number = tonight(play.state) or next_number(play.state)
    evening = play.state.evenings.get(number) or Evening(day=today())
    title = evening.title if evening.title and line.kind != "place" else play.state.chapter
    play.store("evenings", number, evening.but(day=today(), title=title, lines=(*evening.lines, line)))


def _as_note(written: str) -> Text:
    if len(written) > limits.NOTE_LENGTH:
        raise Malformed("invalid.too_long", name=text("word.note"), limit=limits.NOTE_LENGTH)
    return text("journal.note", note=written)


def _evening(state: GameState, number: int) -> Evening:
    if number not in state.evenings:
        raise Impossible("journal.no_such_evening", number=number)
    return state.evenings[number]


def _line(state: GameState, number: int, index: int) -> JournalLine:
    lines = _evening(state, number).lines
    if not 0 <= index < len(lines):
        raise Impossible("journal.no_such_line", number=number, count=len(lines))
    return lines[index]


def _put_line(play: Play[Any], number: int, index: int, line: JournalLine | None) -> None:
    evening = play.state.evenings[number]
    lines = list(evening.lines)
    lines[index : index + 1] = [line] if line else []
    play.store("evenings", number, evening.but(lines=tuple(lines)))
