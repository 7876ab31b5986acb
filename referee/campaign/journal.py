"""The journal as it is read, by the GM or by the players."""

from dataclasses import dataclass
from typing import Any

from referee.base.text import Text, text
from referee.campaign.table import Outcome, Table
from referee.engine import evenings as saved


@dataclass(frozen=True)
class Line:
    text: Text
    kind: saved.Kind
    # Left out while it is that of the line before.
    time: Text | None
    # The rest is only the GM's. The rooms that the party has entered since the line before:
    place: Text | None = None
    is_secret: bool = False
    # Its place among the evening's saved lines.
    index: int = 0

    @property
    def whole(self) -> Text:
        return text("word.sentences", parts=(self.place, self.text)) if self.place else self.text


@dataclass(frozen=True)
class Evening:
    number: int
    date: Text
    # An adventure's title may give its secret away, so the players get none.
    title: str
    lines: tuple[Line, ...]

    @property
    def name(self) -> Text:
        return text("journal.evening", number=self.number)

    @property
    def heading(self) -> Text:
        return text("journal.heading", parts=tuple(part for part in (self.name, self.date, self.title) if part))


def evenings(table: Table, players: bool = False) -> list[Evening]:
    """Oldest first. The players get only those of which they know something."""
    every = [evening(table, number, players) for number in table.state.evenings]
    return [each for each in every if each.lines or not players]


def evening(table: Table, number: int, players: bool = False) -> Evening:
    kept = table.state.evenings[number]
    date = text("journal.date", day=kept.day.day, month=Text(f"month.{kept.day.month}"), year=str(kept.day.year))
    if players:
        return Evening(number, date, "", _players_lines(table, kept))
    return Evening(number, date, kept.title, _gms_lines(table, kept))


def gist(table: Table, number: int) -> Text:
    """One line for the GM: the adventure, and the rooms that were entered."""
    kept = table.state.evenings[number]
    places = tuple(line.text for line in kept.lines if line.kind == "place")
    parts = (text("journal.evening", number=number), kept.title, text("word.plain", value=places) if places else "")
    return text("journal.heading", parts=tuple(part for part in parts if part))


def latest(table: Table) -> int | None:
    """The evening to read first: the last in which something happened."""
    played = [number for number, kept in table.state.evenings.items() if kept.was_played]
    return max(played or table.state.evenings, default=None)


def is_due(table: Table) -> bool:
    """Whether the table needs reminding as the campaign is opened."""
    number = latest(table)
    return number is not None and table.state.evenings[number].was_played and table.state.evenings[number].is_over


def standing(table: Table, players: bool = False) -> list[Text]:
    """Where the party stands now, in a few sentences."""
    return table.game.standing(table.state, players)


def tell(table: Table, players: bool) -> Outcome:
    """The GM's lines are numbered, for the commands that change them."""
    found = evenings(table, players)
    answers: list[Text] = []
    for each in found:
        answers.append(each.heading)
        answers += [
            line.whole if players else text("journal.numbered", number=line.index + 1, line=line.whole)
            for line in each.lines
        ]
    report = {"evenings": [_as_json(each) for each in found]}
    return Outcome(answers=answers or [text("journal.empty")], report=report)


def _as_json(told: Evening) -> dict[str, Any]:
    return {"number": told.number, "lines": [str(line.whole) for line in told.lines]}


def _gms_lines(table: Table, kept: saved.Evening) -> tuple[Line, ...]:
    """Rooms lead the line that follows them, so that an empty one costs no line of its own."""
    lines: list[Line] = []
    rooms: list[Text] = []
    last_time = None
    for index, line in enumerate(kept.lines):
        following = kept.lines[index + 1] if index + 1 < len(kept.lines) else None
        if line.kind == "place":
            rooms.append(line.text)
            if following and following.kind != "note":
                continue
        place = text("journal.places", places=tuple(rooms)) if rooms else None
        time = None if line.time == last_time else line.time
        is_secret = _players_text(table, line) is None
        if place and line.kind == "place":
            lines.append(Line(place, "place", time, None, is_secret, index))
        else:
            lines.append(Line(line.text, line.kind, time, place, is_secret, index))
        rooms, last_time = [], line.time or last_time
    return tuple(lines)


def _players_lines(table: Table, kept: saved.Evening) -> tuple[Line, ...]:
    lines = []
    last_time = None
    for line in kept.lines:
        if told := _players_text(table, line):
            kind = "story" if line.kind == "place" else line.kind
            lines.append(Line(told, kind, None if line.time == last_time else line.time))
            last_time = line.time or last_time
    return tuple(lines)


def _players_text(table: Table, line: saved.JournalLine) -> Text | None:
    told = line.text if line.public is True else line.public
    if not told or any(unit_id in table.state.hidden for unit_id in line.about):
        return None
    return None if table.game.withholds(table.state, told) else told
