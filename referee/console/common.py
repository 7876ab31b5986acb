"""The typed commands of both games."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from referee.base.errors import unknown
from referee.base.labels import value_text
from referee.base.text import Text, text
from referee.campaign import reports
from referee.campaign.table import Outcome, Table
from referee.console.journal import JOURNAL
from referee.console.patterns import Pattern
from referee.engine import by_hand, expressions, fog, rolls
from referee.engine.by_hand import AnyPlay
from referee.engine.play import Result


@dataclass(frozen=True)
class RulesListed(Result):
    rules: dict[str, Any]


def _with_modifier(then: Callable[..., None], *arguments: object) -> Callable[[AnyPlay, int, str], None]:
    def rule(play: AnyPlay, unit_id: int, name: str) -> None:
        known = [modifier.name for modifier in play.state.units[unit_id].modifiers]
        found = [index for index, other in enumerate(known) if other.casefold() == name.casefold()]
        if not found:
            raise unknown(text("expected.modifier"), name, known)
        for index in reversed(found):
            then(play, unit_id, index, *arguments)

    return rule


def _change_modifier(play: AnyPlay, unit_id: int, name: str, changes: dict[str, object]) -> None:
    _with_modifier(by_hand.put_modifier, changes)(play, unit_id, name)


def _list_rules(play: AnyPlay) -> None:
    rules = play.state.rules
    for rule, value in rules:
        origin = Text(f"origin.{rules.origin(rule)}")
        line = text("typed.rule", rule=rule, value=value_text(value, rule), label=Text(f"rule.{rule}"), origin=origin)
        play.answers.append(line)
    play.results.append(RulesListed(rules.model_dump()))


def _show(table: Table) -> Outcome:
    return Outcome(answers=reports.summary(table), report={"state": reports.as_json(table)})


def _for_units(names: str) -> list[Pattern]:
    def on_all(usage: str, rule: Callable[..., None]) -> Pattern:
        def typed(play: AnyPlay, units: int | tuple[int, ...], *values: object) -> None:
            rule(play, units if isinstance(units, tuple) else (units,), *values)

        return Pattern(usage.replace("NAMES", names), typed, listed=names == "NAMES")

    def on_each(usage: str, rule: Callable[..., None]) -> Pattern:
        return on_all(usage, lambda play, units, *values: by_hand.for_each(play, units, rule, *values))

    return [
        on_each("set NAMES STAT NUMBER", by_hand.set_stat),
        on_each("clear NAMES STAT", by_hand.clear_stat),
        on_all("damage NAMES AMOUNT", partial(_change_life, sign=-1)),
        on_all("heal NAMES AMOUNT", partial(_change_life, sign=1)),
        on_each(
            "modify NAMES STAT NUMBER [LABEL] [for N rounds|round] [secret]",
            lambda play, unit, stat, amount, name, rounds, _, secret: by_hand.add_modifier(
                play, unit, stat, amount, name, rounds, secret
            ),
        ),
        on_all("hide NAMES", lambda play, units: by_hand.set_hidden(play, True, *units)),
        on_all("reveal NAMES", lambda play, units: by_hand.set_hidden(play, False, *units)),
        on_all("delete NAMES", lambda play, units: by_hand.delete(play, *units)),
    ]


def for_several(patterns: Iterable[Pattern], verbs: Iterable[str]) -> list[Pattern]:
    """These verbs' commands for one unit, done for each of several."""

    def for_each(pattern: Pattern) -> Pattern:
        def typed(play: AnyPlay, units: tuple[int, ...], *values: object) -> None:
            by_hand.for_each(play, units, pattern.rule, *values)

        return Pattern(pattern.usage.replace("NAME", "NAMES", 1), typed, listed=False)

    beginnings = tuple(f"{verb} NAME " for verb in verbs)
    return [for_each(pattern) for pattern in patterns if f"{pattern.usage} ".startswith(beginnings)]


def _change_life(play: AnyPlay, units: tuple[int, ...], amount: int | str, sign: int) -> None:
    """Dice are rolled once for all."""
    rolled = abs(amount) if isinstance(amount, int) else max(0, expressions.roll(play, amount))
    by_hand.for_each(play, units, by_hand.change_life, sign * rolled)


COMMON = [
    Pattern("roll EXPRESSION", expressions.roll),
    Pattern("test N [MODIFIER]", lambda play, n, by: rolls.check(play, rolls.number_trial(n).modified(by))),
    Pattern(
        "test NAME TEST [MODIFIER]",
        lambda play, unit, test, by: rolls.check(play, test(play.state.units[unit]).modified(by)),
    ),
    Pattern(
        "test NAME TEST [MODIFIER] against NAME TEST [MODIFIER]",
        lambda play, unit, test, by, other, other_test, other_by: rolls.opposed_check(
            play, test(play.state.units[unit]).modified(by), other_test(play.state.units[other]).modified(other_by)
        ),
    ),
    Pattern(
        "group test NAMES TEST [MODIFIER]",
        lambda play, units, test, by: rolls.group_check(play, [test(play.state.units[u]).modified(by) for u in units]),
    ),
    Pattern("break trap N st N [MODIFIER]", rolls.break_trap),
    Pattern(
        "break trap N NAMES [MODIFIER]",
        lambda play, n, units, by: rolls.break_trap_together(play, n, [play.state.units[u] for u in units], by or 0),
    ),
    Pattern(
        "odds test N [MODIFIER]", lambda play, n, by: rolls.tell_check_odds(play, rolls.number_trial(n).modified(by))
    ),
    Pattern(
        "odds test NAME TEST [MODIFIER]",
        lambda play, unit, test, by: rolls.tell_check_odds(play, test(play.state.units[unit]).modified(by)),
    ),
    Pattern(
        "odds test NAME TEST [MODIFIER] against NAME TEST [MODIFIER]",
        lambda play, unit, test, by, other, other_test, other_by: rolls.tell_opposed_odds(
            play, test(play.state.units[unit]).modified(by), other_test(play.state.units[other]).modified(other_by)
        ),
    ),
    Pattern("odds break trap N st N [MODIFIER]", lambda play, n, st, by: rolls.tell_trap_odds(play, n, [st], by)),
    Pattern(
        "odds break trap N NAMES [MODIFIER]",
        lambda play, n, units, by: rolls.tell_trap_odds(play, n, [play.state.units[u] for u in units], by),
    ),
    Pattern("odds [roll] DICE", lambda play, _, expression: expressions.tell_odds(play, expression)),
    # One name is tried before several, so that a line that has always meant one unit still does.
    *(pattern for names in ("NAME", "NAMES") for pattern in _for_units(names)),
    Pattern("modifier NAME LABEL on", _with_modifier(by_hand.put_modifier, {"on": True})),
    Pattern("modifier NAME LABEL off", _with_modifier(by_hand.put_modifier, {"on": False})),
    Pattern("modifier NAME LABEL remove", _with_modifier(by_hand.remove_modifier)),
    Pattern("modifier NAME LABEL FIELD_VALUE…", _change_modifier),
    Pattern("rename NAME to TITLE", by_hand.rename),
    *JOURNAL,
    Pattern("title TITLE", by_hand.set_title),
    Pattern("fog off|hand|sight", fog.set_mode),
    Pattern("rule RULE VALUE", lambda play, rule, value: by_hand.set_rules(play, {rule: value})),
    Pattern("rules jsdsh|rulebook|siege", by_hand.use_preset),
    Pattern("rules", _list_rules),
    Pattern("undo", Table.undo, on_table=True),
    Pattern("redo", Table.redo, on_table=True),
    Pattern("jump to N", Table.jump, on_table=True),
    Pattern("show", _show, on_table=True),
]
# First, or a second name would be taken for the label.
COMMON[:0] = for_several(COMMON, ("modifier",))
