"""What the tool in hand offers, in the left panel."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtWidgets import QWidget

from referee.base.text import tr
from referee.wizard import turn
from ui.map.tool import Tool
from ui.widgets.basics import Choice, Label, boxed, column, row
from ui.widgets.fields import NumberField
from ui.widgets.listing import Listing
from ui.widgets.rows import Item
from ui.widgets.stable_groups import Buttons
from ui.wizard import menus
from ui.wizard.building_tools import Install
from ui.wizard.navigation import Navigator
from ui.wizard.tools import Summon

_MOST_AT_ONCE = 4


class ToolOptions(QWidget):
    """A tool without options leaves the room to the pace of play."""

    def __init__(self, view: Navigator, install: Install) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self.listing, self.numbers = Listing(tr("window.options")), Buttons(_MOST_AT_ONCE)
        self.strength = NumberField(tr("trap.strength"), install.set_strength, "boxed")
        label = Label(tr("trap.strength"), elide=True)
        self._strength_row = boxed(row(label, self.strength, margins=(10, 0, 8, 0)))
        column(row(self.numbers, margins=(8, 0, 8, 0)), self._strength_row, self.listing, spacing=3, on=self)

    def put(self, tool: Tool, options: list[Item]) -> None:
        self.listing.put(options or self._pace())
        self._strength_row.setVisible(isinstance(tool, Install))
        if isinstance(tool, Install):
            self.strength.put_number(tool.strength)
        numbers = range(1, min(_MOST_AT_ONCE, self._desk.state.rules.actions) + 1)
        self.numbers.put(
            [Choice(f"×{n}", partial(tool.set_number, n), n == tool.number) for n in numbers]
            if isinstance(tool, Summon)
            else []
        )

    def choose_pace(self, option: Hashable) -> None:
        if option == "step":
            self._view.play_on(turn.step)
        elif option == "run_on":
            self._view.play_on(turn.run_on)
        elif option == "concentration":
            menus.toggle_concentration(self._desk)
        elif isinstance(option, str):
            menus.toggle_rule(self._desk, option)

    def _pace(self) -> list[Item]:
        return [
            Item(None, tr("dungeon.pace"), is_heading=True),
            Item("step", tr("action.step"), "S", "debug-step-over", "text"),
            Item("run_on", tr("dungeon.run_on"), "", "fast-forward", "text"),
            *(_tick(rule, tr(f"dungeon.{rule}"), menus.rule_is_on(self._desk, rule)) for rule in menus.STOPS),
            Item(None, tr("window.map"), is_heading=True),
            _tick("concentration", tr("dungeon.concentration"), self._desk.settings.show_concentration),
        ]


def _tick(key: str, title: str, on: bool) -> Item:
    return Item(key, title, icon="checkbox-marked" if on else "checkbox-blank-outline", colour="accent")
