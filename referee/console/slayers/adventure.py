"""The typed commands for rooms, treasure and dice tables."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from referee.base.errors import Impossible
from referee.base.progress import Progress
from referee.base.text import text
from referee.campaign.table import Table
from referee.console import arguments
from referee.console.patterns import Cursor, Pattern
from referee.console.patterns import Slot as Reader
from referee.dice.estimate import Estimate
from referee.engine.play import Command, Result
from referee.engine.scene import Square
from referee.exchange.guessing import rooms as guessing
from referee.slayers.commands.adventure import (
    answering,
    beginning,
    encounters,
    loot,
    page_lines,
    pinning,
    rooms,
    tables,
)
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import room_key, room_names
from referee.slayers.queries.adventure.table_references import table_called
from referee.slayers.tactics import room_odds


@dataclass(frozen=True)
class RoomForecast(Result):
    chance: float
    margin: float
    runs: int


def _room(cursor: Cursor, at: int) -> Iterator[tuple[int, int]]:
    """A key, or the title of a room or a page."""
    cursor.expect(at, "room", (room.key or room.title for room in room_key.at_hand(cursor.state).values()))
    for phrase, end in arguments.phrases(cursor, at):
        if found := room_names.called(cursor.state, phrase):
            yield found[0], end


def _table(cursor: Cursor, at: int) -> Iterator[tuple[int, int]]:
    near = ownership.nearest_first(cursor.state, "tables", cursor.state.current_adventure)
    cursor.expect(at, "dice_table", (table.title for table in near.values()))
    for phrase, end in arguments.phrases(cursor, at):
        if called := table_called(near.values(), phrase):
            yield next(table_id for table_id, table in near.items() if table is called), end


def _index(play: SlayersPlay, room_id: int, lines: str, number: int | None) -> int | None:
    """A line of the room's creatures, treasure or rewards, which are counted from 1."""
    room = room_key.room_of(play.state, room_id)
    if number is not None and not 1 <= number <= len(getattr(room, lines)):
        raise Impossible("room.no_line", room=room.heading, number=number, count=len(getattr(room, lines)))
    return None if number is None else number - 1


def _correct(play: SlayersPlay, room_id: int, line: int, number: int) -> None:
    encounters.set_number(play, room_id, _index(play, room_id, "creatures", line) or 0, number)


def _remove(play: SlayersPlay, room_id: int, what: str, line: int) -> None:
    lines, remove = {
        "creatures": ("creatures", encounters.remove),
        "treasure": ("treasure", loot.remove),
        "experience": ("rewards", loot.remove_reward),
    }[what]
    remove(play, room_id, _index(play, room_id, lines, line) or 0)


def _pin(play: SlayersPlay, room_id: int, at: Square, corner: Square | None) -> None:
    pinning.pin(play, room_id, at, corner)


def _forecast(table: Table, room_id: int) -> Callable[[Progress], Command]:
    assert isinstance(table.state, SlayersState)
    fights = room_odds.forecast_of(table.state, room_id)

    def play_them(progress: Progress) -> Command:
        for found in fights:
            progress.reach(found.progress)
        return partial(_tell_forecast, wins=found.heroes_win)

    return play_them


def _tell_forecast(play: SlayersPlay, wins: Estimate) -> None:
    play.answers.append(text("room.forecast", chance=wins.text))
    play.results.append(RoomForecast(wins.chance, wins.margin, wins.runs))


def _roll(play: SlayersPlay, title: str) -> None:
    """A title may itself end in `3 times`."""
    often = None if table_called(play.state.tables.values(), title) else re.fullmatch(r"(.+) (\d{1,9}) times", title)
    tables.roll(play, *((often[1], int(often[2])) if often else (title, 1)))


SLOTS: dict[str, Reader] = {"KEY": _room, "TABLE": _table}

PATTERNS: list[Pattern] = [
    Pattern("rooms [TITLE]", rooms.tell_key),
    Pattern("room KEY", page_lines.tell),
    Pattern("room new LABEL TITLE", rooms.add),
    Pattern("page new TITLE", lambda play, title: rooms.add(play, None, title)),
    Pattern("room KEY rename TITLE", lambda play, room, title: rooms.edit(play, room, {"title": title})),
    Pattern("room KEY key off", lambda play, room: rooms.edit(play, room, {"key": None})),
    Pattern("room KEY key LABEL", lambda play, room, key: rooms.edit(play, room, {"key": key})),
    Pattern("room KEY text TEXT", lambda play, room, written: rooms.edit(play, room, {"text": written})),
    Pattern("room KEY write TEXT", rooms.append_text),
    Pattern("room KEY move to KEY", rooms.move),
    Pattern("room KEY delete", rooms.delete),
    Pattern("room KEY pin X_Y [to X_Y]", _pin),
    Pattern("room KEY unpin", pinning.unpin),
    Pattern("room KEY enter", pinning.go_to),
    Pattern("room KEY visited [off]", lambda play, room, off: rooms.mark_visited(play, room, not off)),
    Pattern("room KEY show [N]", page_lines.read_aloud),
    Pattern("room KEY answer [N] TEXT", answering.answer_typed),
    Pattern("questions", answering.tell),
    Pattern("begin adventure", beginning.begin),
    Pattern("room KEY propose", guessing.propose),
    Pattern("room KEY creatures N to N", _correct),
    Pattern("room KEY creatures TEXT", guessing.add_creatures),
    Pattern("room KEY holds NAMES", encounters.adopt),
    Pattern("room KEY place", encounters.place),
    Pattern("room KEY put away", encounters.put_away),
    Pattern("room KEY reveal", encounters.reveal),
    Pattern("room KEY fight", encounters.start_fight),
    Pattern("room KEY forecast", _forecast, takes_long=True),
    Pattern("room KEY treasure TEXT", loot.add_written),
    Pattern("room KEY roll table TITLE", loot.roll_into),
    Pattern(
        "room KEY give [N] to NAME",
        lambda play, room, line, hero: loot.hand(play, room, _index(play, room, "treasure", line), hero),
    ),
    Pattern(
        "room KEY share [N]", lambda play, room, line: loot.share(play, room, _index(play, room, "treasure", line))
    ),
    Pattern("room KEY experience N [TITLE]", loot.add_reward),
    Pattern("room KEY award [N]", lambda play, room, line: loot.award(play, room, _index(play, room, "rewards", line))),
    Pattern("room KEY remove creatures|treasure|experience N", _remove),
    Pattern("award explored rooms", loot.award_explored),
    Pattern("roll table TITLE", _roll),
    Pattern("tables", lambda play: tables.tell(play, None)),
    Pattern("table TABLE", lambda play, table: tables.tell(play, play.state.tables[table].title)),
    Pattern("table new LABEL [EXPRESSION]", tables.add),
    Pattern("table TABLE row TEXT", tables.put_row),
    Pattern("table TABLE rename TITLE", lambda play, table, title: tables.edit(play, table, {"title": title})),
    Pattern("table TABLE code LABEL", lambda play, table, code: tables.edit(play, table, {"code": code})),
    Pattern("table TABLE rolls EXPRESSION", lambda play, table, dice: tables.edit(play, table, {"dice": dice})),
    Pattern("table TABLE delete", tables.delete),
]
