"""The rolls that both games offer, and their odds: dice expressions, the d20 test and the d100 trap break."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import floor

from referee.base.terms import Term, Terms, total
from referee.base.text import Text, percent, text
from referee.dice import notation
from referee.dice.check import Check, Style, blocks, needs, opposed, roll_check
from referee.dice.odds import check_odds, expression_odds
from referee.dice.trap import TrapBreak, any_breaks
from referee.engine.by_hand import AnyPlay, whole
from referee.engine.state import GameState
from referee.engine.units import ALL_TESTS, Unit, stat_name


@dataclass(frozen=True)
class Trial:
    """A d20 test that is ready to be rolled: who tests what, and the terms of its value."""

    what: Text
    terms: Terms
    unit: Unit | None = None

    @cached_property
    def value(self) -> int:
        return floor(total(self.terms))

    @property
    def text(self) -> Text:
        return text("check.of_unit", name=self.unit.name, what=self.what) if self.unit else self.what

    def plus(self, label: Text | str, amount: float | None) -> "Trial":
        return Trial(self.what, (*self.terms, Term(label, amount)), self.unit) if amount else self

    def modified(self, amount: float | None) -> "Trial":
        return self.plus(text("word.modifier"), amount)


def number_trial(value: int) -> Trial:
    return Trial(text("check.plain"), (Term(text("check.number"), value),))


def stat_trial(unit: Unit, *stats: str) -> Trial:
    """A test of one stat, shown with its own terms, or of the sum of several."""
    terms = unit.terms(stats[0]) if len(stats) == 1 else tuple(Term(stat_name(s), unit.value(s)) for s in stats)
    return Trial(text("word.sum", parts=tuple(map(stat_name, stats))), terms + unit.modifier_terms(ALL_TESTS), unit)


def roll(play: AnyPlay, expression: str) -> None:
    rolled = notation.roll(expression, play.dice)
    line = text("dice.rolled", expression=expression, working=rolled.working, total=rolled.total)
    terms = (Term(text("dice.working", working=rolled.working)), Term(text("word.total"), rolled.total, result=True))
    play.log(line, "roll", terms=terms, public=True)
    play.report.update(total=rolled.total, faces=[face.value for face in rolled.faces])


def require_rollable(trial: Trial | None = None, *later: Trial | None) -> None:
    """A value past the limit is refused before anyone has picked up a die."""
    for each in filter(None, (trial, *later)):
        blocks(each.value)


def throw(play: AnyPlay, trial: Trial, style: Style, against: int = 0, hero: bool = True) -> Check:
    """Rolls a test without logging it. `against` is the attack that it defends, and `hero` is for a test of nobody."""
    purpose = trial.what
    if play.keeps_log:
        key = "purpose.defense" if against else "purpose.check"
        purpose = text(key, trial=trial.text, value=trial.value, needs=needs(trial.value, style), against=against)
    hero = play.state.is_hero(trial.unit) if trial.unit else hero
    return roll_check(trial.value, style, partial(play.dice.roll, 20, purpose, hero))


def check(play: AnyPlay, trial: Trial) -> Check:
    style = play.state.rules.style
    rolled = throw(play, trial, style)
    line = text("check.logged", trial=trial.text, value=trial.value, needs=needs(trial.value, style), roll=rolled.text)
    play.log(
        line,
        "roll",
        terms=trial.terms + rolled.terms(style),
        about=(trial.unit.id,) if trial.unit else (),
        public=text("check.public", trial=trial.text, roll=rolled.text) if trial.unit else True,
    )
    faces = [face.value for face in rolled.faces]
    play.report.update(value=rolled.value, faces=faces, success=rolled.success, result=rolled.result)
    return rolled


def group_check(play: AnyPlay, trials: Sequence[Trial]) -> None:
    require_rollable(*trials)
    passed = sum(check(play, trial).success for trial in trials)
    if len(trials) > 1:
        play.log(text("check.group", passed=passed, count=len(trials)))
        play.report = {"successes": passed}


def opposed_check(play: AnyPlay, first: Trial, second: Trial) -> None:
    require_rollable(first, second)
    winner = {1: first, -1: second}.get(opposed(check(play, first), check(play, second)))
    about = tuple(trial.unit.id for trial in (first, second) if trial.unit)
    line = text("check.won", trial=winner.text) if winner else text("check.undecided")
    play.log(line, about=about, public=True)
    play.report = {"winner": winner.unit.name if winner and winner.unit else None}


def trap_attempt(state: GameState, strength: int, by: Unit | int, modifier: int | None = None) -> TrapBreak:
    """One try at a trap, by a unit or by a bare ST."""
    st = by if isinstance(by, int) else by.value("st" if "st" in by.STATS else "strength")
    bonus = 0 if isinstance(by, int) else total(by.modifier_terms(ALL_TESTS))
    st, strength, bonus = (int(whole("st", n)) for n in (st, strength, bonus + (modifier or 0)))
    return TrapBreak(st, strength, bonus, state.rules.trap_target)


def break_trap(play: AnyPlay, strength: int, by: Unit | int, modifier: int | None = None) -> bool:
    attempt = trap_attempt(play.state, strength, by, modifier)
    unit = None if isinstance(by, int) else by
    who = text("trap.by", name=unit.name) if unit else text("trap.plain")
    hero = unit is None or play.state.is_hero(unit)
    face = play.dice.roll(100, text("purpose.trap", who=who, needs=attempt.needs), hero)
    play.log(
        text("trap.logged", who=who, sum=attempt.text(face)),
        "roll",
        terms=attempt.terms(face),
        about=(unit.id,) if unit else (),
        public=text("trap.public", who=who, face=face.text, verdict=attempt.verdict(face)),
    )
    play.report.update(faces=[face.value], total=attempt.total(face.value), success=attempt.breaks(face.value))
    return attempt.breaks(face.value)


def break_trap_together(play: AnyPlay, strength: int, members: Sequence[Unit | int], modifier: int = 0) -> bool:
    """Every member tries, even after one has succeeded."""
    # Any member's refusal must come before the first roll.
    for member in members:
        trap_attempt(play.state, strength, member, modifier)
    tries, faces = [], []
    for member in members:
        tries.append(break_trap(play, strength, member, modifier))
        faces += play.report["faces"]
    play.report.update(faces=faces, success=any(tries))
    return any(tries)


def tell_expression_odds(play: AnyPlay, expression: str) -> None:
    odds = expression_odds(expression)
    play.answers.append(text("odds.expression", expression=expression, mean=odds.mean, low=odds.low, high=odds.high))
    bars = [{"from": low, "to": high, "chance": chance} for low, high, chance in odds.histogram(100)]
    play.report.update(mean=odds.mean, histogram=bars)


def tell_check_odds(play: AnyPlay, trial: Trial) -> None:
    style = play.state.rules.style
    odds = check_odds(trial.value, style)
    chance = text("odds.chance_mean", chance=percent(odds.at_least(1)), mean=odds.mean)
    wanted = needs(trial.value, style)
    play.answers.append(text("check.logged", trial=trial.text, value=trial.value, needs=wanted, roll=chance))
    play.report.update(value=trial.value, chance=odds.at_least(1), mean=odds.mean)


def tell_trap_odds(play: AnyPlay, strength: int, members: Sequence[Unit | int], modifier: int | None = None) -> None:
    attempts = [trap_attempt(play.state, strength, member, modifier) for member in members]
    for attempt in attempts:
        play.answers.append(text("odds.trap", st=attempt.st, needs=attempt.needs, chance=percent(attempt.chance)))
    play.report.update(chance=any_breaks(attempts))
    if len(attempts) == 1:
        play.report.update(mean=attempts[0].total(0) + 50.5)
    else:
        play.answers.append(text("odds.any_breaks", chance=percent(any_breaks(attempts))))
        play.report.update(chances=[attempt.chance for attempt in attempts])
