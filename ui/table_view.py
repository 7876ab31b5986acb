"""An open campaign in the window: the layout, and all that the two games have in common."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QSizePolicy, QSplitter, QToolButton, QWidget

from referee import fog, gm
from referee.dice.source import RealDice
from referee.log import Entry
from referee.rolls import Trial
from referee.scene import Scene
from referee.state import GameState
from referee.text import Text, tr
from ui import icons
from ui.actions import Action, action
from ui.desk import Desk
from ui.files import Files
from ui.map.painter import picture_source
from ui.map.tool import Pointer, Tool
from ui.map.view import MapView
from ui.panels.command_line import CommandLine
from ui.panels.log_view import LogView
from ui.panels.roll_pads import DicePad, Explanation, TestPad, TrapPad
from ui.panels.side import Page, Side
from ui.panels.status_line import StatusLine
from ui.panels.top_bar import Status, TopBar
from ui.panels.tray import Tray
from ui.sheets.history import History
from ui.sheets.house_rules import HouseRules
from ui.sheets.reading import Answer
from ui.widgets.basics import STRETCH, Choice, boxed, column, pop_up, row, tip
from ui.widgets.listing import Item, Listing

S = TypeVar("S", bound=GameState)


class TableView(QWidget, Generic[S]):
    """A game fills in the methods that raise NotImplementedError, and calls `assemble`."""

    players_wanted = Signal()
    refreshed = Signal()

    def __init__(self, desk: Desk[S]) -> None:
        super().__init__()
        self.desk = desk
        self.files = Files(desk, self, self.level, self.imported)
        self.map = MapView(picture_source(desk.table.file.picture))
        self.setProperty("home", True)
        self.setFocusProxy(self.map)
        self.top = TopBar(desk, self.players_wanted.emit)
        self.status = StatusLine(self.map)
        self.levels, self.roster = Listing(tr("window.levels")), Listing(tr("window.roster"))
        self.tray = Tray(desk, self.open_test, self.open_trap_break, self.open_dice)
        self.log = LogView(desk)
        self.command_line = CommandLine(desk, self.log)
        self.tools: dict[str, Tool] = {}
        self.tool_buttons: dict[str, QToolButton] = {}
        self.splitters: dict[str, QSplitter] = {}
        self.last_test = ""

    def level(self) -> int | None:
        """The map or floor on show."""
        raise NotImplementedError

    def players_level(self) -> int | None:
        return self.level()

    def scene(self) -> Scene | None:
        raise NotImplementedError

    def statuses(self) -> list[Status]:
        raise NotImplementedError

    def primary(self) -> Choice:
        """The next thing to do."""
        raise NotImplementedError

    def level_items(self) -> list[Item]:
        raise NotImplementedError

    def roster_items(self) -> list[Item]:
        raise NotImplementedError

    def tests(self) -> list[tuple[str, str]]:
        raise NotImplementedError

    def trial(self, unit: Any, test: str) -> Trial:
        raise NotImplementedError

    def game_actions(self) -> list[Action]:
        raise NotImplementedError

    def square_menu(self, pointer: Pointer) -> list[Choice]:
        raise NotImplementedError

    def describe(self, pointer: Pointer) -> str:
        raise NotImplementedError

    def show_options(self, options: list[Item]) -> None:
        raise NotImplementedError

    def open_forecast(self, typed: Sequence[Any]) -> None:
        raise NotImplementedError

    def follow(self) -> None:
        """Before each refresh: moves the selection and the map to where the action is."""

    def imported(self, path: Path) -> None:
        """A file has been imported."""

    def catalogues(self) -> list[Choice]:
        """Further editors that belong with the house rules."""
        return []

    def assemble(
        self,
        tools: Sequence[Tool],
        inspector: Page,
        pad: Page,
        left: Sequence[QWidget] = (),
        beside_map: Sequence[QWidget] = (),
    ) -> None:
        self.side = Side(inspector, pad)
        self.tools = {tool.name: tool for tool in tools}
        self.tool_buttons = {tool.name: self._tool_button(number, tool) for number, tool in enumerate(tools, 1)}
        strip = column(*self.tool_buttons.values(), STRETCH, spacing=0, margins=(6, 4, 0, 0))
        above = column(row(strip, *beside_map, self.map, spacing=0), self.status, spacing=0)
        below = boxed(column(self.tray, self.log, self.command_line, spacing=3, margins=(10, 3, 10, 7)), "panel")
        centre = self._splitter("centre", Qt.Orientation.Vertical, {boxed(above): 500, below: 196}, 0)
        lists = boxed(column(self.levels, self.roster, *left, spacing=0, margins=(0, 2, 0, 6)), "panel")
        lists.setMinimumWidth(170)
        body = self._splitter("body", Qt.Orientation.Horizontal, {lists: 220, centre: 794, self.side: 350}, 1)
        column(self.top, body, spacing=1, on=self).setStretch(1, 1)

        self.top.primary.act = self.do_primary
        self.desk.changed.connect(self.refresh)
        self.desk.noticed.connect(self.status.put_notice)
        self.desk.answered.connect(self._answer)
        self.command_line.forecast_wanted.connect(self.open_forecast)
        self.log.picked.connect(self._explain)
        self.map.pointed.connect(self._show_hint)
        self.map.menu_wanted.connect(self._offer_menu)
        self._watch = QTimer(self, interval=700)
        self._watch.timeout.connect(self.desk.catch_up)
        self._watch.start()
        self.refresh()
        self.use_tool(tools[0].name)

    def shut(self) -> None:
        """Stops everything that would read the campaign once it is closed."""
        self._watch.stop()
        self.side.close_sheet()
        self.hide()

    def refresh(self) -> None:
        self.follow()
        self.map.put(self.scene(), self.desk.selection)
        if self.map.tool.refresh():
            self.map.update()
        self.top.put(self.statuses(), self.primary().text)
        self.levels.put(self.level_items())
        self.levels.fit_height(6 * 28)
        self.roster.put(self.roster_items())
        self.show_options(self.map.tool.options())
        self._show_hint()
        self.side.refresh()
        self.log.refresh()
        self.refreshed.emit()
        # Layouts settle from the inside out. Left to the event loop, each round would be painted.
        for _ in range(4):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def do_primary(self) -> None:
        """While real dice are asked for, Space must not start something else."""
        if self.desk.needed:
            self.tray.face.setFocus()
        elif act := self.primary().act:
            act()

    def use_tool(self, tool: str | Tool) -> None:
        self.map.use(self.tools[tool] if isinstance(tool, str) else tool)
        for name, button in self.tool_buttons.items():
            button.setChecked(name == self.map.tool.name)
        self.status.put_notice(None)
        self.show_options(self.map.tool.options())
        self._show_hint()
        self.map.setFocus()

    def choose_option(self, option: Hashable) -> None:
        self.status.put_notice(None)
        self.map.tool.choose(option)
        self.map.update()
        self.refresh()

    def open_test(self, test: str | None = None) -> None:
        self.last_test = test = (self.last_test or self.tests()[0][0]) if test is None else test
        if isinstance(self.side.pad, TestPad) and not self.side.sheet:
            self.side.pad.choose(test)
        else:
            pad = self.side.show_pad(TestPad(self.desk, self.tests(), self.trial, test if self.desk.selection else ""))
            pad.test.activated.connect(lambda: setattr(self, "last_test", pad.test.value))

    def open_trap_break(self) -> None:
        self.side.show_pad(TrapPad(self.desk))

    def open_dice(self) -> None:
        self.side.show_pad(DicePad(self.desk))

    def open_house_rules(self) -> None:
        export, take_in = partial(self.files.ask_to_export, "rules"), partial(self.files.ask_to_import, "rules")
        self.side.show_sheet(HouseRules(self.desk, export, take_in, self.catalogues()))

    def secrecy_choices(self) -> list[Choice]:
        hidden = self.desk.selected in self.desk.state.hidden
        return [Choice(tr("action.hide"), self._toggle_hidden, hidden), Choice(tr("action.delete"), self._delete)]

    def pop_up(self, choices: Sequence[Choice], at: QPoint) -> None:
        if choices:
            pop_up(choices, self, at)

    def with_selected(self, act: Callable[[int], object]) -> None:
        if self.desk.selected is None:
            self.desk.say(tr("window.select_first"))
        else:
            act(self.desk.selected)

    def all_actions(self) -> list[Action]:
        desk, files = self.desk, self.files
        exports = [(kind, players) for kind in ("log", "map") for players in (False, True)]
        return [
            *(
                action("file/exports", f"export_{k}{'_players' * p}", partial(files.ask_to_export, k, p))
                for k, p in exports
            ),
            action("file/rules", "import_rules", partial(files.ask_to_import, "rules")),
            action("file/rules", "export_rules", partial(files.ask_to_export, "rules")),
            action("edit", "undo", partial(desk.attempt, desk.table.undo), "Ctrl+Z"),
            action("edit", "redo", partial(desk.attempt, desk.table.redo), "Ctrl+Y Ctrl+Shift+Z"),
            action("edit", "history", lambda: self.side.show_sheet(History(desk)), "Ctrl+H"),
            action("edit/unit", "next_unit", partial(self._select_next, 1), "N"),
            action("edit/unit", "previous_unit", partial(self._select_next, -1), "Shift+N"),
            action("edit/unit", "hide", self._toggle_hidden, "H", lambda: desk.selected in desk.state.hidden),
            action("edit/unit", "delete", self._delete, "Del"),
            action("edit/log", "command_line", partial(self.command_line.use, "command"), "Ctrl+L /"),
            action("edit/log", "note", partial(self.command_line.use, "note"), "Ctrl+J"),
            action("edit/log", "search_log", partial(self.command_line.use, "search"), "Ctrl+F"),
            action("edit/back", "back", self._back, "Esc"),
            action("game", "primary", self.do_primary, "Space"),
            *self.game_actions(),
            action("game/rules", "house_rules", self.open_house_rules, "Ctrl+R"),
            action("dice", "test", self.open_test, "T"),
            action("dice", "trap_break", self.open_trap_break, "Shift+T"),
            action("dice", "expression", self.open_dice, "D"),
            action("dice", "roll_pad", self._roll_pad, "R"),
            *(
                action("dice/real", f"dice_{mode}", partial(desk.use_dice, mode), keys, partial(self._uses_dice, mode))
                for mode, keys in zip(get_args(RealDice), ("Ctrl+1", "Ctrl+2", "Ctrl+3"), strict=True)
            ),
            action(
                "dice/secret",
                "secret_rolls",
                lambda: desk.keep_rolls_secret(not desk.secret_rolls),
                "",
                lambda: desk.secret_rolls,
            ),
            # Not bare digits: one face too many, typed for real dice, must not change the tool.
            *(
                Action("tools", tr(f"tool.{name}"), self.tool_buttons[name].click, f"Alt+{n % 10}")
                for n, name in enumerate(self.tools, 1)
            ),
            action("view/map", "zoom_in", partial(self.map.zoom, 1.25), "Ctrl++ +"),
            action("view/map", "zoom_out", partial(self.map.zoom, 0.8), "Ctrl+- -"),
            action("view/map", "fit", partial(self.map.show_frame, None), "Ctrl+0"),
            action("view/players", "players", self.players_wanted.emit, "F11"),
            *(
                Action(
                    "view",
                    tr("fog.set", mode=Text(f"fog.{mode}")).rstrip("."),
                    partial(desk.do, fog.set_mode, mode),
                    "",
                    partial(self._has_fog, mode),
                    "players",
                )
                for mode in ("off", "hand", "sight")
            ),
        ]

    def _uses_dice(self, mode: str) -> bool:
        return self.desk.settings.real_dice == mode

    def _has_fog(self, mode: str) -> bool:
        return self.desk.state.fog == mode

    def _roll_pad(self) -> None:
        if (button := self.side.pad.button) and button.isVisible():
            button.click()

    def _toggle_hidden(self) -> None:
        self.with_selected(
            lambda first: self.desk.do(gm.set_hidden, first not in self.desk.state.hidden, *self.desk.selection)
        )

    def _delete(self) -> None:
        self.with_selected(lambda _: self.desk.do(gm.delete, *self.desk.selection))

    def _select_next(self, step: int) -> None:
        listed = [item.key for item in self.roster.items if isinstance(item.key, int)]
        if listed:
            at = listed.index(self.desk.selected) + step if self.desk.selected in listed else 0
            self.desk.select([listed[at % len(listed)]])

    def _back(self) -> None:
        """Esc closes one thing at a time."""
        if self.desk.needed or self.status.notice:
            self.desk.cancel_roll()
            self.status.put_notice(None)
        elif self.side.sheet:
            self.side.close_sheet()
            self.use_tool(next(iter(self.tools)))
        elif self.side.pad is not self.side.home_pad:
            self.side.close_pad()
        elif self.map.tool is not next(iter(self.tools.values())):
            self.use_tool(next(iter(self.tools)))
        else:
            self.desk.select(())

    def _show_hint(self) -> None:
        pointer, scene = self.map.tool.pointer, self.map.scene
        on_map = pointer and scene and 0 <= pointer.square[0] < scene.width and 0 <= pointer.square[1] < scene.height
        self.status.put_hint(self.map.tool.hint, self.describe(pointer) if pointer and on_map else "")

    def _offer_menu(self, pointer: Pointer) -> None:
        self.pop_up(self.square_menu(pointer), pointer.on_screen)

    def _answer(self, lines: Sequence[Text]) -> None:
        focus = QApplication.focusWidget()
        self.side.show_sheet(Answer(lines))
        if focus:
            focus.setFocus()

    def _explain(self, entry: Entry) -> None:
        self.side.show_pad(Explanation(self.desk, entry))

    def _tool_button(self, number: int, tool: Tool) -> QToolButton:
        button = QToolButton()
        button.setText(tr(f"tool.{tool.name}"))
        button.setAccessibleName(button.text())
        button.setToolTip(tip(f"{button.text()} (Alt+{number % 10})\n{tr(f'hint.{tool.name}')}"))
        button.setIcon(icons.icon(tool.icon, checkable=True))
        button.setIconSize(QSize(20, 20))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setCheckable(True)
        button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        button.setFixedWidth(68)
        button.setMinimumHeight(36)
        button.clicked.connect(lambda: self.use_tool(tool.name))
        return button

    def _splitter(self, name: str, way: Qt.Orientation, parts: dict[QWidget, int], stretching: int) -> QSplitter:
        splitter = self.splitters[name] = QSplitter(way)
        splitter.setHandleWidth(1)
        splitter.setChildrenCollapsible(False)
        for part in parts:
            splitter.addWidget(part)
        splitter.setStretchFactor(stretching, 1)
        splitter.setSizes(list(parts.values()))
        return splitter
