"""An open campaign in the window: all that the two games have in common."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QPoint, QTimer, Signal
from PySide6.QtWidgets import QApplication, QSplitter, QToolButton, QWidget

from referee.base.progress import Progress
from referee.base.text import Text, tr
from referee.campaign.table import Outcome
from referee.engine import by_hand
from referee.engine.flash import Flash
from referee.engine.log import Entry
from referee.engine.rolls import Trial
from referee.engine.scene import PlayerView, Scene
from referee.engine.state import GameState
from ui.actions import Action, Found
from ui.audience.audience import Audience
from ui.audience.controls import Controls, ControlStrip
from ui.audience.surround import Surround
from ui.desk import Desk, Notice
from ui.files import Files
from ui.map.pictures import picture_source
from ui.map.tool import Pointer, Tool
from ui.map.view import MapView
from ui.panels.background import Background
from ui.panels.body import Body
from ui.panels.command_line import CommandLine
from ui.panels.log_view import LogView
from ui.panels.side_panel import Page, SidePanel
from ui.panels.stage import Stage
from ui.panels.status_line import StatusLine
from ui.panels.top_bar import Status, TopBar
from ui.panels.tray import Tray
from ui.panels.waiting import is_typing
from ui.widgets.basics import Choice, column, pop_up
from ui.widgets.failures import on_its_own
from ui.widgets.listing import Listing
from ui.widgets.rows import Item
from ui.widgets.tabs import Tabs

S = TypeVar("S", bound=GameState)


class TableView(QWidget, Generic[S]):
    """A game fills in the methods that raise NotImplementedError, and calls `assemble`."""

    players_wanted = Signal()
    refreshed = Signal()

    def __init__(self, desk: Desk[S]) -> None:
        super().__init__()
        self.desk = desk
        self.background = Background(desk.complain)
        self.files = Files(desk, self, self.background, self.level, self.imported)
        self.map = MapView(picture_source(desk.table.file.picture))
        self.setProperty("home", True)
        self.setFocusProxy(self.map)
        self.top = TopBar(desk, self.players_wanted.emit)
        self.status = StatusLine(self.map)
        self.roster = Listing(tr("window.roster"))
        self.tabs = Tabs()
        self.log = LogView(desk)
        self.command_line = CommandLine(desk, self.log, self.background)
        self.tray = Tray(desk, self.command_line, self.open_test, self.open_trap_break, self.open_dice)
        self.tray.phones.act = self.open_invitation
        self.audience = Audience(desk, self.map, self.players_view, self.players_surround)
        self.audience_controls = Controls(self.audience, self.map, self.use_tool, self.background)
        self._control_strip: ControlStrip | None = None
        self.tools: dict[str, Tool] = {}
        self.tool_buttons: dict[str, QToolButton] = {}
        self.splitters: dict[str, QSplitter] = {}
        self.last_test = ""

    def level(self) -> int | None:
        """The map or floor on show."""
        raise NotImplementedError

    def players_level(self) -> int | None:
        """None is where the party is."""
        return None

    def players_view(self) -> PlayerView:
        return self.desk.table.game.player_view(self.desk.state, self.players_level())

    def players_surround(self) -> type[Surround] | None:
        """The game's own panels for the players' window, where the list of the party will not do."""
        return None

    def scene(self) -> Scene | None:
        raise NotImplementedError

    def statuses(self) -> list[Status]:
        raise NotImplementedError

    def primary(self) -> Choice:
        """The next thing to do."""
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

    def flashes(self, outcome: Outcome) -> list[Flash]:
        """What to show on the map of a command that has been carried out."""
        return [result for result in outcome.results if isinstance(result, Flash)]

    def follow(self) -> None:
        """Before each refresh: moves the selection and the map to where the action is."""

    @property
    def keeps_hands_off(self) -> bool:
        """A player's deed takes nothing from a GM who has a page open or a tool in hand, or is typing."""
        has_page = self.side.sheet is not None or self.side.pad is not self.side.home_pad
        has_tool = self.map.tool is not next(iter(self.tools.values()), None)
        return self.desk.shows_players_deed and (has_page or has_tool or is_typing())

    def imported(self, path: Path) -> None:
        """A file has been imported."""

    def things_to_find(self, words: str) -> Sequence[Found]:
        """What Ctrl+K finds beside the menus."""
        return ()

    def catalogues(self) -> list[Choice]:
        """Further editors that belong with the house rules."""
        return []

    def assemble(self, tools: Sequence[Tool], inspector: Page, pad: Page, tabs: Mapping[str, QWidget]) -> None:
        """`tabs` fill the left panel. The game gives `roster` its place in one of them."""
        self.side = SidePanel(inspector, pad)
        self.tools = {tool.name: tool for tool in tools}
        self.stage = Stage(self.map, self.status, self.side.wide_area, tools, self.use_tool)
        self.stage.float_at_top(self.background)
        self.tool_buttons = self.stage.buttons
        self.tabs.fill(tabs)
        body = Body(self.desk, self.tabs, self.stage, self.log, self.tray, self.side)
        self.splitters = {"centre": body.centre, "body": body}
        column(self.top, body, spacing=0, on=self).setStretch(1, 1)

        self.audience.changed.connect(self._show_audience)
        self.side.sheet_changed.connect(lambda: self.top.primary.put(self._next_thing().text))
        self.top.primary.act = self.do_primary
        self.desk.changed.connect(self.refresh)
        self.desk.done.connect(self._show_results)
        self.desk.played.connect(self._show_played)
        self.desk.travelled.connect(lambda _: self.map.signs.show_results())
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
        self.background.shut()
        self.log.shut()
        self.audience.shut()
        self.side.close_sheet()
        self.hide()

    def refresh(self) -> None:
        parts = (self.follow, self._show_scene, self._show_tool, self._show_top, self._show_roster, self.side.refresh)
        for show in (*parts, self.log.refresh, self.audience.refresh):
            with on_its_own():
                show()
        self.refreshed.emit()
        # Layouts settle from the inside out. Left to the event loop, each round would be painted.
        for _ in range(4):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def do_primary(self) -> None:
        """While real dice are asked for, Space must not start something else. It answers for a player instead."""
        deeds = [request for request in self.desk.host.requests.values() if not request.attempt.is_asked_for]
        if self.desk.request:
            self.tray.take_focus()
        elif deeds:
            self.desk.take_up(deeds[0])
        elif act := self._next_thing().act:
            act()

    def use_tool(self, tool: str | Tool) -> None:
        self.map.use(self.tools[tool] if isinstance(tool, str) else tool)
        if self.map.scene and self.map.scene.editing != self.map.tool.edits_ground:
            self._show_scene()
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
        from ui.panels.roll_pads import TestPad

        self.last_test = test = (self.last_test or self.tests()[0][0]) if test is None else test
        if isinstance(self.side.pad, TestPad) and not self.side.sheet:
            self.side.pad.choose(test)
        else:
            first = test if self.desk.selection else ""
            pad = self.side.show_pad(TestPad(self.desk, self.tests(), self.trial, self.circumstances, first))
            pad.test.activated.connect(lambda: setattr(self, "last_test", pad.test.value))

    def circumstances(self, test: str) -> list[tuple[str, str]]:
        return []

    def open_trap_break(self) -> None:
        from ui.panels.roll_pads import TrapPad

        self.side.show_pad(TrapPad(self.desk))

    def open_dice(self) -> None:
        from ui.panels.roll_pads import DicePad

        self.side.show_pad(DicePad(self.desk))

    def open_invitation(self) -> None:
        if self.desk.host.phones:
            self._show_invitation()
        else:
            self.background.run(tr("invite.title"), _load_server, lambda _: self._show_invitation())

    def _show_invitation(self) -> None:
        from ui.invitation.invite_page import InvitePage

        self.side.show_sheet(InvitePage(self.desk, self.audience, self.open_whispers))

    def open_whispers(self) -> None:
        from ui.invitation.whisper_pad import WhisperPad

        self.side.show_pad(WhisperPad(self.desk))

    def recall(self) -> None:
        """The campaign has been opened for another evening."""
        self.open_journal()

    def open_journal(self) -> None:
        from ui.pages.journal import JournalPage

        self.side.show_sheet(JournalPage(self.desk, self.audience, self.files))

    def open_house_rules(self) -> None:
        from ui.pages.house_rules import HouseRules

        export, take_in = partial(self.files.ask_to_export, "rules"), partial(self.files.ask_to_import, "rules")
        self.side.show_sheet(HouseRules(self.desk, export, take_in, self.catalogues()))

    def secrecy_choices(self) -> list[Choice]:
        hidden = self.desk.selected in self.desk.state.unseen
        return [
            Choice(tr("action.hide"), self.toggle_hidden, hidden),
            Choice(tr("action.delete"), self.delete_selected),
        ]

    def pop_up(self, choices: Sequence[Choice], at: QPoint) -> None:
        if choices:
            pop_up(choices, self, at)

    def with_selected(self, act: Callable[[int], object]) -> None:
        if self.desk.selected is None:
            self.desk.say(tr("window.select_first"))
        else:
            act(self.desk.selected)

    def toggle_hidden(self) -> None:
        self.with_selected(
            lambda first: self.desk.do(by_hand.set_hidden, first not in self.desk.state.unseen, *self.desk.selection)
        )

    def delete_selected(self) -> None:
        self.with_selected(lambda _: self.desk.do(by_hand.delete, *self.desk.selection))

    def _show_scene(self) -> None:
        scene = self.scene()
        self.map.put(
            replace(scene, editing=True) if scene and self.map.tool.edits_ground else scene, self.desk.selection
        )

    def _show_tool(self) -> None:
        if self.map.tool.refresh():
            self.map.show_preview()
        self.show_options(self.map.tool.options())
        self._show_hint()

    def _show_top(self) -> None:
        self.top.put(self.statuses(), self._next_thing().text)

    def _show_roster(self) -> None:
        self.roster.put(self.roster_items())

    def _show_audience(self) -> None:
        if self._control_strip is None and self.audience.is_open:
            self._control_strip = ControlStrip(self.audience_controls)
            self.stage.float_in_corner(self._control_strip)
        if self._control_strip:
            self._control_strip.refresh()
            self._control_strip.setVisible(self.audience.is_open)
        self.top.players.mark(self.audience.is_open)

    def _show_results(self, outcome: Outcome) -> None:
        flashes = self.flashes(outcome)
        if flashes or any(entry.tone != "quiet" for entry in outcome.entries):
            self.map.signs.show_results(flashes)
        self.audience.show_results(outcome, flashes)
        if self.side.covers_map and outcome.entries and not self.status.notice:
            self.desk.say(" ".join(str(entry.text) for entry in outcome.entries[:3]))

    def _show_played(self, outcome: Outcome) -> None:
        """A whisper would be lost among the lines of the log."""
        self._show_results(outcome)
        for entry in outcome.entries:
            if entry.text.key == "whisper.from":
                self.desk.noticed.emit(Notice(str(entry.text), False, tr("phone_story.reply"), self.open_whispers))

    def _show_hint(self) -> None:
        pointer, scene = self.map.tool.pointer, self.map.scene
        on_map = pointer and scene and 0 <= pointer.square[0] < scene.width and 0 <= pointer.square[1] < scene.height
        self.status.put_hint(self.map.tool.hint, self.describe(pointer) if pointer and on_map else "")

    def _offer_menu(self, pointer: Pointer) -> None:
        point = Choice(tr("players.point_here"), partial(self.audience.point_at, pointer.square))
        self.pop_up(
            [*self.square_menu(pointer), *([Choice(), point] if self.audience.is_open else [])], pointer.on_screen
        )

    def _answer(self, lines: Sequence[Text]) -> None:
        from ui.pages.text_pages import Answer

        focus = QApplication.focusWidget()
        self.side.show_sheet(Answer(lines))
        if focus:
            focus.setFocus()

    def _explain(self, entry: Entry) -> None:
        from ui.panels.roll_pads import Explanation

        self.side.show_pad(Explanation(self.desk, entry))

    def _next_thing(self) -> Choice:
        if self.side.sheet and self.side.covers_map:
            return self.side.sheet.next_thing() or Choice(tr("window.back_to_map"), self.side.close_sheet)
        return self.primary()


def _load_server(_: Progress) -> None:
    """Importing these takes longer than the window may be held."""
    import jinja2  # noqa: F401
    import segno  # noqa: F401

    import ui.phones.server  # noqa: F401
