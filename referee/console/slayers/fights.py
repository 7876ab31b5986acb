"""The typed commands for the order and the course of a fight."""

from collections import deque
from dataclasses import dataclass

from referee.base.text import Text
from referee.console.patterns import Pattern
from referee.console.patterns import Slot as Reader
from referee.engine.play import Result
from referee.slayers.commands.combat import aftermath, footing, initiative, rounds
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.maps import knowledge
from referee.slayers.tactics import forecast, playing


@dataclass(frozen=True)
class Forecasted(Result):
    chance: float
    margin: float
    runs: int
    rounds: int
    falls: dict[str, float]


def _forecast(play: SlayersPlay, unit_ids: tuple[int, ...] | None) -> None:
    chosen = unit_ids or [seat.unit for seat in play.state.seats] or list(play.state.units)
    found = deque(forecast.forecast(play.state, chosen), 1)[0]
    falls = {play.state.units[hero].name: estimate for hero, estimate in found.falls.items()}
    play.answers += [*found.lines(play.state), Text("forecast.tactics")]
    wins, chances = found.heroes_win, {name: estimate.chance for name, estimate in falls.items()}
    play.results.append(Forecasted(wins.chance, wins.margin, wins.runs, found.rounds_at(0.5), chances))


SLOTS: dict[str, Reader] = {}

PATTERNS: list[Pattern] = [
    Pattern("fight in view", lambda play: rounds.start(play, knowledge.in_view(play.state))),
    Pattern("fight [NAMES]", rounds.start),
    Pattern("next", rounds.next_turn),
    Pattern("suggest", playing.tell),
    Pattern("play turn", playing.play_turn),
    Pattern("play group", playing.play_group),
    Pattern("wait", rounds.wait),
    Pattern("act NAME", rounds.act_now),
    Pattern("join NAME", initiative.join),
    Pattern("leave NAME", initiative.leave),
    Pattern("reorder NAME [to] N", lambda play, unit, _, position: initiative.reorder(play, unit, position)),
    Pattern("end fight", aftermath.end_fight),
    Pattern("catch breath", aftermath.catch_breath),
    Pattern("share experience", aftermath.share_experience),
    Pattern("discard experience", aftermath.discard_experience),
    Pattern("outwit NAMES", aftermath.outwit),
    Pattern("get up NAME", footing.get_up),
    Pattern("forecast [NAMES]", _forecast, is_forecast=True),
]
