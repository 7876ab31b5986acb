"""A unit's modifiers, each of which can be switched, edited and removed in place."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget, QWidgetAction

from referee.base.text import local_name, read_number, tr
from referee.engine import by_hand
from referee.engine.units import ALL_TESTS, Modifier, Unit, stat_name
from ui import theme
from ui.desk import AnyDesk, Job
from ui.widgets.basics import STRETCH, Button, Choice, Label, boxed, column, heading, pop_up, row, tip
from ui.widgets.fields import Field, Input, NumberField, release_focus
from ui.widgets.stable_groups import Keyed

_NO_END = {"rounds": None, "until": None, "until_turn_of": None}


class _Row(QWidget):
    def __init__(self, desk: AnyDesk, key: tuple[int, int], has_turns: bool) -> None:
        super().__init__()
        self._desk, (self._unit_id, self._index), self._has_turns = desk, key, has_turns
        self.on = QCheckBox()
        self.on.clicked.connect(lambda on: self._edit(on=on))
        self.name = Field(tr("field.name"), lambda name: self._edit(name=name), "flat")
        self.stat = Button("", self._pick_stat, "name", elide=True)
        self.stat.fix_width(58)
        self.amount = NumberField(tr("field.amount"), lambda amount: self._edit(amount=amount), width=38)
        self.amount.setFont(theme.font(12, True))
        self.lasts = Button("", self._pick_duration, "caption", elide=True)
        self.lasts.fix_width(54)
        remove = Button(tr("modifiers.remove"), lambda: desk.do(by_hand.remove_modifier, *key), "flat", "close")
        remove.setIconSize(QSize(12, 12))
        row(self.on, self.name, self.stat, self.amount, self.lasts, remove, spacing=2, on=self)

    @property
    def _modifier(self) -> Modifier:
        return self._desk.state.units[self._unit_id].modifiers[self._index]

    def refresh(self) -> None:
        modifier = self._modifier
        self.on.setChecked(modifier.on)
        self.on.setAccessibleName(modifier.name)
        colour = "override" if modifier.secret else "text"
        self.name.put(local_name(modifier.name), colour if modifier.on else "dim")
        self.name.setToolTip(tip(str(modifier.text) + (f"\n{tr('field.secret')}" if modifier.secret else "")))
        self.stat.put(str(stat_name(modifier.stat)))
        self.amount.fractions = modifier.stat == "walk"
        self.amount.put_number(modifier.amount, signed=True)
        whose = self._desk.state.units.get(modifier.until_turn_of or 0)
        lasts = tr("modifiers.rounds", rounds=modifier.timer.rounds) if modifier.timer else tr("modifiers.lasting")
        self.lasts.put(tr(f"modifiers.to_{modifier.until}") if modifier.until else lasts)
        if whose:
            lasts = f"{tr(f'modifiers.until_{modifier.until}')} {local_name(whose.name)}"
        self.lasts.setToolTip(tip(tr("modifiers.to_rest") if modifier.until == "rest" else lasts))

    def _edit(self, **changes: Any) -> None:
        self._desk.do(by_hand.put_modifier, self._unit_id, self._index, changes)

    def _pick_stat(self) -> None:
        stats = (*self._desk.state.units[self._unit_id].STATS, ALL_TESTS)
        pop_up((Choice(str(stat_name(stat)), partial(self._edit, stat=stat)) for stat in stats), self.stat)

    def _pick_duration(self) -> None:
        def until(when: str) -> list[Choice]:
            ends = ({**_NO_END, "until": when, "until_turn_of": unit} for unit in self._desk.state.units)
            return [
                Choice(local_name(u.name), partial(self._edit, **end))
                for u, end in zip(self._desk.state.units.values(), ends, strict=True)
            ]

        def for_rounds(rounds: int) -> None:
            menu.close()
            self._edit(**_NO_END | {"rounds": rounds})

        secret = self._modifier.secret
        until_rest = Choice(tr("modifiers.until_rest"), partial(self._edit, **_NO_END | {"until": "rest"}))
        choices = [
            Choice(tr("field.secret"), partial(self._edit, secret=not secret), secret),
            Choice(),
            Choice(tr("modifiers.lasting"), partial(self._edit, **_NO_END)),
            *(
                Choice(tr(f"modifiers.until_{when}"), choices=until(when))
                for when in ("start", "end")
                if self._has_turns
            ),
            *([until_rest] if self._has_turns else []),
            *(Choice(tr("modifiers.rounds", rounds=n), partial(for_rounds, n)) for n in (1, 2, 3, 5, 10)),
        ]
        menu = pop_up(choices, self.lasts)
        typed = QWidgetAction(menu)
        typed.setDefaultWidget(
            boxed(
                row(
                    Label(tr("field.rounds")),
                    STRETCH,
                    NumberField(tr("field.rounds"), for_rounds),
                    margins=(10, 3, 6, 3),
                )
            )
        )
        menu.addAction(typed)


class _Draft(QFrame):
    """The amount and the name of a new modifier."""

    def __init__(self, enter: Callable[[str, float | None, str], object]) -> None:
        super().__init__()
        self.setObjectName("prompt")
        self._enter, self._stat, self._stat_name = enter, ALL_TESTS, Label()
        self._amount, self._name = Input(tr("field.amount")), Input(tr("field.name"), tr("field.name"))
        self._amount.setFixedWidth(44)
        confirm = Button(tr("tray.enter"), self._confirm)
        row(self._stat_name, self._amount, self._name, confirm, margins=(8, 3, 3, 3), on=self)
        for field in (self._amount, self._name):
            field.returnPressed.connect(self._confirm)
            field.escaped.connect(self.drop)

    def begin(self, stat: str) -> None:
        self._stat = stat
        self._stat_name.put(str(stat_name(stat)))
        self._name.clear()
        self._amount.setText("+1")
        self.show()
        self._amount.setFocus()
        self._amount.selectAll()

    def drop(self) -> None:
        release_focus(self)
        self.hide()

    def _confirm(self) -> None:
        self._enter(self._stat, read_number(self._amount.text()), self._name.text().strip())


class Modifiers(QWidget):
    """A new one gets its stat from a menu, and its amount and name in a line of its own, so that it is one step."""

    def __init__(self, desk: AnyDesk, has_turns: bool, links: Sequence[Button] = ()) -> None:
        """`links` share its heading."""
        super().__init__()
        self._desk = desk
        self._unit: Unit | None = None
        self._draft: _Draft | None = None
        self.rows = Keyed(lambda key: _Row(desk, key, has_turns), spacing=1)
        self.add = Button(tr("modifiers.add"), self.offer_stats, "link")
        top = row(heading(tr("modifiers.title")), STRETCH, *links, self.add, margins=(0, 4, 0, 0))
        self._column = column(top, self.rows, spacing=2, on=self)

    def put(self, unit: Unit) -> None:
        if self._draft and self._unit and self._unit.id != unit.id:
            self._draft.drop()
        self._unit = unit
        for widget in self.rows.keep([(unit.id, index) for index in range(len(unit.modifiers))]):
            widget.refresh()

    def offer_stats(self) -> None:
        if unit := self._unit:
            choices = [Choice(str(stat_name(stat)), partial(self._begin, stat)) for stat in (ALL_TESTS, *unit.STATS)]
            pop_up([choices[0], Choice(), *choices[1:9], Choice(), *choices[9:]], self.add)

    def _begin(self, stat: str) -> None:
        if self._draft is None:
            self._draft = _Draft(self._add)
            self._column.addWidget(self._draft)
        self._draft.begin(stat)

    def _add(self, stat: str, amount: float | None, name: str) -> None:
        if amount is None or self._unit is None or self._draft is None:
            self._desk.say(tr("window.needs_number"))
            return
        units = self._desk.along_with(self._unit.id)
        changes = {"name": name or "Modifier", "stat": stat, "amount": amount, "secret": self._desk.secret_rolls}

        def command(play: by_hand.AnyPlay) -> None:
            by_hand.for_each(play, units, by_hand.put_modifier, None, changes)

        self._desk.run(Job(command, then=self._draft.drop))
