"""Rolling a dice expression into the log, and telling its odds."""

from dataclasses import dataclass
from typing import Any

from referee.base.terms import Term
from referee.base.text import text
from referee.dice import notation
from referee.dice.expression_odds import expression_odds
from referee.engine.by_hand import AnyPlay
from referee.engine.play import Result


@dataclass(frozen=True)
class Rolled(Result):
    total: int
    faces: list[int]


@dataclass(frozen=True)
class RolledSeveral(Rolled):
    totals: list[int]


@dataclass(frozen=True)
class ExpressionOdds(Result):
    mean: float
    histogram: list[dict[str, Any]]


def roll(play: AnyPlay, written: str) -> int:
    """Takes repeats and a label too, as in `6#4d6dl1 attributes`. Returns the sum of all totals."""
    request = notation.request(written)
    rolls = [notation.roll(request.expression, play.dice) for _ in range(request.times)]
    for rolled in rolls:
        terms = (Term(text("dice.working", working=rolled.working)), Term(text("word.total"), rolled.total, True))
        play.log(request.line(rolled), "roll", terms=terms, public=True)
    totals, faces = [rolled.total for rolled in rolls], [face.value for rolled in rolls for face in rolled.faces]
    play.results.append(RolledSeveral(sum(totals), faces, totals) if len(rolls) > 1 else Rolled(totals[0], faces))
    return sum(totals)


def tell_odds(play: AnyPlay, written: str) -> None:
    expression = notation.request(written).expression
    odds = expression_odds(expression)
    play.answers.append(text("odds.expression", expression=expression, mean=odds.mean, low=odds.low, high=odds.high))
    bars = [{"from": low, "to": high, "chance": chance} for low, high, chance in odds.histogram(100)]
    play.results.append(ExpressionOdds(odds.mean, bars))
