"""The journal as it is read, by the GM or by the players."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from referee.base.text import Text, text
from referee.campaign.table import Outcome, Table
from referee.engine import evenings as saved


@dataclass(frozen=True)
class Line:
    text: Text
    kind: saved.Kind
    # As far as it differs from that of the line before.
    time: Text | None
    # The rooms that the party has entered since the line before.
    place: Text | None = None
    # The rest is only the GM's.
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
    # An adventure's title may give its secret away, so the players get it only from the GM.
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
        return Evening(number, date, kept.told_title, _as_read(_players_lines(table, kept)))
    return Evening(number, date, kept.title, _as_read(_gms_lines(table, kept)))


def gist(table: Table, number: int) -> Text:
    """One line for the GM: the adventure, and the rooms that were entered."""
    kept = table.state.evenings[number]
    places = tuple(line.text for line in kept.lines if line.kind == "place")
    parts = (text("journal.evening", number=number), kept.title, text("word.plain", value=places) if places else "")
    return text("journal.heading", parts=tuple(part for part in parts if part))


def untold_titles(table: Table, number: int) -> tuple[Text, ...]:
    """Those of the evening's adventure and rooms that the players' journal leaves out."""
    kept = table.state.evenings[number]
    rooms = tuple(line.text for line in kept.lines if line.kind == "place" and line.public is not True)
    return rooms if kept.title == kept.told_title else (text("journal.room", room=kept.title), *rooms)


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


def _gms_lines(table: Table, kept: saved.Evening) -> list[Line]:
    return [
        Line(line.text, line.kind, line.time, is_secret=_players_text(table, line) is None, index=index)
        for index, line in enumerate(kept.lines)
    ]


def _players_lines(table: Table, kept: saved.Evening) -> list[Line]:
    lines = []
    for line in kept.lines:
        if told := _players_text(table, line):
            is_passage = line.kind == "place" and line.public is not True
            lines.append(Line(told, "story" if is_passage else line.kind, line.time))
    return lines


def _as_read(lines: list[Line]) -> tuple[Line, ...]:
    return tuple(_with_brief_times(_led_by_rooms(lines)))


def _led_by_rooms(lines: list[Line]) -> Iterator[Line]:
    """Rooms lead the line that follows them, so that an empty one costs no line of its own."""
    rooms: list[Text] = []
    for line, following in zip_longest(lines, lines[1:]):
        if line.kind == "place":
            rooms.append(line.text)
            if following and following.kind not in ("note", "journey"):
                continue
        place = text("journal.places", places=tuple(rooms)) if rooms else None
        yield replace(line, text=place) if place and line.kind == "place" else replace(line, place=place)
        rooms = []


def _with_brief_times(lines: Iterable[Line]) -> Iterator[Line]:
    last = None
    for line in lines:
        yield replace(line, time=_time_since(last, line.time))
        last = line.time or last


def _time_since(last: Text | None, time: Text | None) -> Text | None:
    if time is None or time == last:
        return None
    if last and "day" in time.args and time.args["day"] == last.args.get("day"):
        return text("word.plain", value=time.args["time"])
    return time


def _players_text(table: Table, line: saved.JournalLine) -> Text | None:
    told = line.text if line.public is True else line.public
    if not told or any(unit_id in table.state.hidden for unit_id in line.about):
        return None
    return None if table.game.withholds(table.state, told) else told
