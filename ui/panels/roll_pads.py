"""The pads that both games share: the d20 test, the d100 trap break, any dice, and how a log line came about."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from referee.base.errors import RefereeError
from referee.base.text import Text, local_name, number, percent, tr
from referee.dice import notation
from referee.dice.check import DIFFICULTIES, needs
from referee.dice.expression_odds import expression_odds
from referee.dice.odds import check_odds
from referee.dice.trap import TrapBreak, any_breaks
from referee.engine import expressions, rolls
from referee.engine.log import Entry
from referee.engine.rolls import Trial
from ui.desk import AnyDesk
from ui.panels.side_panel import Page
from ui.widgets.basics import Button, Choice, Label, column, row
from ui.widgets.charts import Histogram
from ui.widgets.fields import Input, Picker
from ui.widgets.stable_groups import Editable, Ledger, LedgerRow, term_lines

_MOST_LINES = 150


class RollPad(Page):
    """Numbers that the GM can edit, with odds that follow every key, and a button that rolls."""

    def __init__(self, desk: AnyDesk, **numbers: int) -> None:
        super().__init__()
        self.desk, self.numbers = desk, numbers
        self.ledger = Ledger()

    def editable(self, name: str, signed: bool = True) -> Editable:
        change = partial(self._change, name)
        return Editable(self.numbers[name], change, change, signed)

    def lines(self) -> list[LedgerRow]:
        raise NotImplementedError

    def refresh(self) -> None:
        try:
            self.ledger.put(self.lines())
        except RefereeError as error:
            self.desk.complain(error)

    def _change(self, name: str, value: int) -> None:
        self.numbers[name] = value
        self.refresh()


class TestPad(RollPad):
    """For the selected units, or for a number. With several selected it is a group test."""

    __test__ = False

    def __init__(
        self,
        desk: AnyDesk,
        tests: Sequence[tuple[str, str]],
        trial: Callable[[Any, str], Trial],
        circumstances: Callable[[str], Sequence[tuple[str, str]]],
        test: str,
    ) -> None:
        super().__init__(desk, value=12, modifier=0)
        self.title = tr("pad.test")
        self._tests, self._trial = [("", tr("pad.a_number")), *tests], trial
        self.test, self.difficulty, self.opponent, self.opponent_test = (
            Picker(tr(f"pad.{name}"), lambda _: self.refresh())
            for name in ("which_test", "difficulty", "opponent", "opponent_test")
        )
        self.test.put(self._tests, test)
        levels = sorted({**DIFFICULTIES, "normal": 0}.items(), key=lambda level: -level[1])
        self.difficulty.put(
            [(amount, f"{tr(f'difficulty.{name}')} {number(amount, True)}") for name, amount in levels], 0
        )
        self.opponent_test.put(tests, test or tests[0][0])
        self.button: Button = Button(tr("pad.roll"), self._roll, "strong")
        self.ask = Button(tr("request.ask"), self._ask)
        self._circumstances = circumstances
        self._chosen: set[str] = set()
        self.circumstances = Button("", elide=True)
        opposed = row(self.opponent, self.opponent_test)
        column(
            row(self.test, self.difficulty), self.circumstances, self.ledger, opposed, self.button, self.ask, on=self
        )

    def choose(self, test: str) -> None:
        self.test.put(self._tests, test)
        self.refresh()

    def trials(self) -> list[Trial]:
        units, test = self.desk.state.units, self._tested
        bare = [self._trial(units[unit_id], test) for unit_id in self.desk.selection if test]
        return [
            trial.plus(Text("pad.difficulty"), self.difficulty.value).modified(self.numbers["modifier"])
            for trial in bare or [rolls.number_trial(self.numbers["value"])]
        ]

    def lines(self) -> list[LedgerRow]:
        state, trials = self.desk.state, self.trials()
        style, unit = state.rules.style, trials[0].unit
        others = [(other.id, tr("pad.against", name=other.name)) for other in state.units.values() if other is not unit]
        self.opponent.put(
            [(None, tr("pad.unopposed")), *others], self.opponent.value if self.opponent.value in dict(others) else None
        )
        self.opponent.setVisible(len(trials) == 1 and bool(others))
        self.opponent_test.setVisible(len(trials) == 1 and self.opponent.value is not None)
        self.button.put(tr("pad.roll_for", count=len(trials)) if len(trials) > 1 else tr("pad.roll"))
        self.ask.setVisible(self._can_ask(trials) and self.desk.settings.real_dice == "off")
        self.title = tr("pad.test_of", name=unit.name) if unit and len(trials) == 1 else tr("pad.test")
        self._show_circumstances()
        self.rearranged.emit()
        if unit is None:
            lines = [LedgerRow("value", tr("check.number"), (self.editable("value", signed=False),))]
        else:
            lines = term_lines(self._trial(unit, self._tested).terms) if len(trials) == 1 else []
        lines.append(LedgerRow("modifier", tr("word.modifier"), (self.editable("modifier"),)))
        for index, trial in enumerate([*trials, *self._opposing()][:_MOST_LINES]):
            odds = check_odds(trial.value, style)
            wanted, chance = (
                str(needs(trial.value, style)),
                tr("odds.chance_mean", chance=percent(odds.at_least(1)), mean=odds.mean),
            )
            alone = len(trials) == 1 and index == 0
            label = (
                tr("check.value", needs=wanted)
                if alone or not trial.unit
                else f"{local_name(trial.unit.name)}: {wanted}"
            )
            lines += [
                LedgerRow(("sum", index), label, (number(trial.value),), bold=True, terms=trial.terms),
                LedgerRow(("odds", index), chance, (), "accent"),
            ]
        return lines

    @property
    def _offered(self) -> Sequence[tuple[str, str]]:
        return self._circumstances(self.test.value) if self.test.value and self.desk.selection else ()

    @property
    def _tested(self) -> str:
        return "".join((self.test.value, *(key for key, _ in self._offered if key in self._chosen)))

    def _show_circumstances(self) -> None:
        choices = [Choice(title, partial(self._toggle, key), key in self._chosen) for key, title in self._offered]
        chosen = ", ".join(choice.text for choice in choices if choice.checked)
        self.circumstances.offer(Choice(chosen or tr("circumstances.choose"), choices=choices))
        self.circumstances.setVisible(bool(choices))

    def _toggle(self, circumstance: str) -> None:
        self._chosen ^= {circumstance}
        self.refresh()

    def _opposing(self) -> list[Trial]:
        opponent = self.desk.state.units.get(self.opponent.value) if len(self.desk.selection) < 2 else None
        return [self._trial(opponent, self.opponent_test.value)] if opponent else []

    def _roll(self) -> None:
        if opposing := self._opposing():
            self.desk.do(rolls.opposed_check, self.trials()[0], opposing[0])
        elif self._can_ask(self.trials()) and self.desk.settings.real_dice != "off":
            self._ask()
        else:
            self.desk.do(rolls.group_check, self.trials())

    def _can_ask(self, trials: Sequence[Trial]) -> bool:
        on_phones = any(trial.unit and trial.unit.id in self.desk.host.heroes_on_phones for trial in trials)
        return on_phones and not self.desk.secret_rolls and not self._opposing()

    def _ask(self) -> None:
        """Each player gets the test as it stands now, with the GM's modifiers."""
        test, difficulty, modifier = self._tested, self.difficulty.value, self.numbers["modifier"]
        make = self._trial
        self.desk.ask_for(
            self.desk.selection,
            lambda unit: make(unit, test).plus(Text("pad.difficulty"), difficulty).modified(modifier),
        )


class TrapPad(RollPad):
    """For the selected units, or for an ST typed in."""

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__(desk, st=4, strength=20, modifier=0)
        self.title = tr("pad.trap")
        self.who = Picker(tr("pad.who"), lambda _: self.refresh())
        self.who.put([(True, tr("pad.the_selected")), (False, tr("pad.a_number"))], True)
        self.button = Button(tr("pad.roll"), self.roll, "strong")
        column(self.who, self.ledger, self.button, on=self)

    def _members(self) -> list[Any]:
        selected: list[Any] = [self.desk.state.units[key] for key in self.desk.selection if self.who.value]
        return selected or [self.numbers["st"]]

    def lines(self) -> list[LedgerRow]:
        members = self._members()
        self.who.setVisible(bool(self.desk.selection))
        typed = [LedgerRow("st", tr("stat.st"), (self.editable("st", False),))] if isinstance(members[0], int) else []
        return [
            *typed,
            LedgerRow("strength", tr("trap.strength"), (self.editable("strength", False),)),
            LedgerRow("modifier", tr("word.modifier"), (self.editable("modifier"),)),
            *trap_odds(self.desk, self.numbers["strength"], members, self.numbers["modifier"]),
        ]

    def roll(self) -> None:
        self.desk.do(rolls.break_trap_together, self.numbers["strength"], self._members(), self.numbers["modifier"])


def trap_odds(desk: AnyDesk, strength: int, members: Sequence[Any], modifier: int) -> list[LedgerRow]:
    attempts = [rolls.trap_attempt(desk.state, strength, member, modifier) for member in members]
    return attempt_lines(desk.state.rules.trap_target, members, attempts)


def attempt_lines(target: int, members: Sequence[Any], attempts: list[TrapBreak]) -> list[LedgerRow]:
    lines = [LedgerRow("rule", tr("pad.trap_rule", target=target), (), "dim")]
    for index, (member, attempt) in enumerate(zip(members[:_MOST_LINES], attempts, strict=False)):
        who = "" if isinstance(member, int) else f"{local_name(member.name)}, "
        lines.append(
            LedgerRow(
                ("try", index),
                f"{who}{tr('stat.st')} {number(attempt.st)}: {attempt.needs}",
                (percent(attempt.chance),),
            )
        )
    if len(attempts) > 1:
        lines.append(LedgerRow("any", tr("pad.any_breaks"), (percent(any_breaks(attempts)),), "accent", bold=True))
    return lines


class DicePad(Page):
    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        self.title = tr("pad.dice")
        self._desk = desk
        self.expression = Input(tr("pad.expression"), "4d6kh3")
        self.expression.setText(tr("pad.first_expression"))
        self.expression.textEdited.connect(self._count)
        self.expression.returnPressed.connect(self._roll)
        self.summary, self.histogram = Label(wrap=True), Histogram()
        examples = Label(tr("pad.notation"), "dim", 11, wrap=True)
        self.button = Button(tr("pad.roll"), self._roll, "strong")
        column(row(self.expression, self.button), self.histogram, self.summary, examples, on=self)
        self._count()

    def begin(self) -> None:
        self.expression.setFocus()
        self.expression.selectAll()

    def _count(self) -> None:
        try:
            odds = expression_odds(notation.request(self.expression.text()).expression)
        except RefereeError as error:
            self.summary.put(str(error), "foe")
            self.histogram.put(())
        else:
            self.summary.put(tr("pad.range", low=odds.low, high=odds.high, mean=odds.mean), "accent")
            self.histogram.put(odds.histogram(40))

    def _roll(self) -> None:
        self._desk.do(expressions.roll, self.expression.text())


class Explanation(Page):
    """It gives way as soon as play goes on."""

    def __init__(self, desk: AnyDesk, entry: Entry) -> None:
        super().__init__()
        self._desk, self._opened_at = desk, (desk.table.position, desk.selection)
        self.title = tr("pad.explanation")
        self.ledger = Ledger()
        self.ledger.put(term_lines(entry.terms[:_MOST_LINES]))
        notes = [Label(tr("pad.typed_mark"), "dim", 11, wrap=True)] if "✎" in str(entry.text) else []
        column(Label(str(entry.text), "accent", wrap=True), self.ledger, *notes, on=self)

    def refresh(self) -> None:
        if (self._desk.table.position, self._desk.selection) != self._opened_at:
            self.finished.emit()
