"""The main window: the start screen or an open campaign, under the menus."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QLibraryInfo, QLocale, QSize, Qt, QTimer, QTranslator
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenuBar, QWidget

from referee.base.errors import RefereeError
from referee.base.text import LANGUAGES, language, local_name, set_language, tr
from referee.campaign import journal
from referee.campaign.host import Host, PhoneServer
from referee.campaign.table import Table
from referee.engine.game import GAMES
from referee.storage import error_log, folders
from referee.storage.drafts import path_for
from referee.storage.settings import Settings
from ui import actions, icons, theme
from ui.actions import Action, action
from ui.desk import Desk, Notice
from ui.opening import open_campaign
from ui.panels.side_panel import Page
from ui.table_actions import table_actions
from ui.table_view import TableView
from ui.widgets import drafts
from ui.widgets.basics import finish_typing

if TYPE_CHECKING:
    from ui.audience.window import PlayersWindow
    from ui.start import StartScreen

_FRAME = QSize(16, 40)


def _make_phones(host: Host) -> PhoneServer:
    from ui.phones import hosting

    return hosting.beside_the_window(host)


class Window(QMainWindow):
    def __init__(self, settings: Settings, campaign: Path | None = None) -> None:
        super().__init__()
        self.settings = settings
        self.view: TableView[Any] | None = None
        self.start: StartScreen | None = None
        self._translator = QTranslator(self)
        self.setMenuBar(QMenuBar())
        self._use_settings()
        self.setWindowIcon(icons.app_icon())
        self.setAcceptDrops(True)
        self._fit_screen()
        if campaign:
            self.open_table(partial(open_campaign, campaign), campaign)
        else:
            self.show_start()

    def open_table(self, make: Callable[[], Table], path: Path | None = None) -> None:
        try:
            table = make()
        except RefereeError as error:
            self.show_start().complain(error, path)
            return
        drafts_path = path_for(table.file.path, table.position.seed)
        self._close_campaign()
        drafts.turn_to(drafts_path)
        self._note_as_recent(table)
        view = self._show_table(Host(table, self.settings, _make_phones))
        if journal.is_due(table):
            view.recall()
        if table.file.locked:
            view.desk.complain(table.file.locked)

    def show_start(self, anew: bool = False) -> "StartScreen":
        from ui.start import StartScreen

        if self.start is None or anew:
            self._close_campaign()
            self.start = StartScreen(self.settings, self.open_table)
            self._present(self.start, "Referee")
        return self.start

    def report(self, _kind: object, error: BaseException, _traceback: object) -> None:
        """An unexpected exception. The campaign changes only in whole steps, so play can go on."""
        message = str(error) if isinstance(error, RefereeError) else error_log.report(error)
        if self.view:
            self.view.status.put_notice(Notice(message, is_problem=True))
        elif self.start:
            self.start.complain(message)

    @property
    def players(self) -> "PlayersWindow | None":
        return self.view.audience.window if self.view else None

    def save_copy(self, path: Path) -> None:
        """If the campaign's own file has failed, play goes on in the copy."""
        if self.view is None:
            return
        rescue = self.view.desk.cannot_save
        if self.view.desk.attempt(partial(self.view.desk.table.file.copy_to, path)):
            if rescue:
                drafts.take_along(path_for(path, self.view.desk.table.position.seed))
                self.open_table(partial(open_campaign, path), path)
            if self.view:
                self.view.desk.say(tr("window.rescued" if rescue else "window.copied", path=str(path)))

    def all_actions(self) -> list[Action]:
        def setting(name: str, value: str) -> Action:
            return action(
                f"view/{name}",
                f"{name}_{value}",
                partial(self._change, name, value),
                "",
                lambda: getattr(self.settings, name) == value,
            )

        opened = (
            [action("file", "save_copy", self._ask_to_save_copy, "Ctrl+Shift+S"), *table_actions(self.view)]
            if self.view
            else []
        )
        palette = [action("help", "palette", partial(self._search, self.view), "Ctrl+K")] if self.view else []
        return [
            action("file", "start", self.show_start, "Ctrl+N"),
            action("file", "open", self._ask_to_open, "Ctrl+O"),
            action("file", "backups", lambda: self.show_start().show_list(of_backups=True)),
            *opened,
            action("file/quit", "quit", self.close, "Ctrl+Q"),
            *(setting("theme", name) for name in ("dark", "light")),
            *(setting("language", code) for code in ("system", *LANGUAGES)),
            action("help", "help", self._help, "F1"),
            *palette,
            action("help", "about", self._about),
        ]

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for path in (Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()):
            if path.suffix.lower() == folders.SUFFIX:
                self.open_table(partial(open_campaign, path), path)
            elif self.view:
                self.view.files.take_in(path)
            elif path.suffix.lower() in (".md", ".pdf"):
                self._begin_with(path)
            else:
                self.show_start().complain(tr("start.open_first", name=path.name))

    def _begin_with(self, adventure: Path) -> None:
        self.show_start().new.begin("slayers", adventure.stem)
        if self.view:
            self.view.files.take_in(adventure)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._close_campaign()
        self._remember("window", self.saveGeometry())
        self.settings.save()

    def _fit_screen(self) -> None:
        """The size of the frame is not known before the window shows, so room is left for a generous one."""
        wanted = self.size() if self.restoreGeometry(self._remembered("window")) else QSize(1366, 768)
        room = self.screen().availableSize()
        if wanted.boundedTo(room - _FRAME) == wanted:
            self.resize(wanted)
        elif not self.isMaximized():
            self.resize(wanted.boundedTo(room - _FRAME))
            if QApplication.platformName() != "offscreen":
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _show_table(self, host: Host) -> TableView[Any]:
        desk: Desk[Any] = Desk(host)
        if host.table.game.name == "wizard":
            from ui.wizard.view import WizardView

            view: TableView[Any] = WizardView(desk)
        else:
            from ui.slayers.view import SlayersView

            view = SlayersView(desk)
        self.view, self.start = view, None
        for name, splitter in view.splitters.items():
            splitter.restoreState(self._remembered(f"{name} splitter"))
        view.players_wanted.connect(view.audience.toggle)
        view.refreshed.connect(self._retitle)
        desk.copy_wanted.connect(self._ask_to_save_copy)
        self._present(view, "")
        self._retitle()
        view.map.setFocus()
        return view

    def _present(self, page: QWidget, title: str) -> None:
        self.setCentralWidget(page)
        self.setWindowTitle(title)
        actions.fill(self.menuBar(), self.all_actions())

    def _retitle(self) -> None:
        if self.view:
            self.setWindowTitle(f"{local_name(self.view.desk.state.title)} – Referee")

    def _leave_view(self) -> Host | None:
        finish_typing()
        view, self.view = self.view, None
        if view is None:
            return None
        for name, splitter in view.splitters.items():
            self._remember(f"{name} splitter", splitter.saveState())
        view.shut()
        view.desk.shut()
        return view.desk.host

    def _close_campaign(self) -> None:
        if host := self._leave_view():
            self._note_as_recent(host.table)
            host.close()
        drafts.turn_to(None)

    def _note_as_recent(self, table: Table) -> None:
        self.settings.opened(table.file.path, table.state.title, table.game.name)

    def _use_settings(self) -> None:
        system = next((code for tag in QLocale.system().uiLanguages() if (code := tag[:2]) in LANGUAGES), "en")
        set_language(system if self.settings.language == "system" else self.settings.language)
        QApplication.removeTranslator(self._translator)
        # Qt's own words, in file dialogs and the menus of text fields.
        if language() != "en" and self._translator.load(
            f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        ):
            QApplication.installTranslator(self._translator)
        theme.apply(self.settings.theme, self)

    def _change(self, setting: str, value: str) -> None:
        setattr(self.settings, setting, value)
        self.settings.save()
        self._build_anew()

    def _build_anew(self) -> None:
        """In the new language or colours. Work that is under way has yet to hand its result to the old widgets."""
        if self.view and self.view.background.busy:
            self.view.desk.say(tr("typing.look_later"))
            self.view.background.idle.connect(self._build_anew_soon, Qt.ConnectionType.SingleShotConnection)
            return
        selection = self.view.desk.selection if self.view else ()
        secret_rolls = bool(self.view and self.view.desk.secret_rolls)
        audience = self.view.audience if self.view else None
        had_players = bool(audience and audience.is_open)
        host = self._leave_view()
        self._use_settings()
        if host is None:
            self.show_start(anew=True)
            return
        view = self._show_table(host)
        view.desk.select(selection)
        view.desk.keep_rolls_secret(secret_rolls)
        if audience:
            view.audience.take_over(audience)
        if had_players:
            view.audience.open()

    def _build_anew_soon(self) -> None:
        QTimer.singleShot(0, self, self._build_anew)

    def _help(self) -> None:
        from ui.pages.text_pages import Help

        self._show_sheet(Help([self.view.desk.table.game.name] if self.view else GAMES, self.all_actions()))

    def _search(self, view: TableView[Any]) -> None:
        from ui.pages.palette import Palette

        self._show_sheet(Palette(self.all_actions(), view.things_to_find))

    def _about(self) -> None:
        from ui.pages.text_pages import About

        self._show_sheet(About())

    def _show_sheet(self, sheet: Page) -> None:
        if self.view:
            self.view.side.show_sheet(sheet)
        elif self.start:
            self.start.show_sheet(sheet)

    def _ask_to_open(self) -> None:
        from ui.file_dialogs import ask_for_campaign

        if path := ask_for_campaign(self):
            self.open_table(partial(open_campaign, path), path)

    def _ask_to_save_copy(self) -> None:
        from ui.file_dialogs import ask_to_save

        name = self.view.desk.table.file.path.stem if self.view else ""
        if path := ask_to_save(self, tr("action.save_copy").rstrip("…"), name, (folders.SUFFIX,), False):
            self.save_copy(path)

    def _remembered(self, name: str) -> QByteArray:
        return QByteArray.fromBase64(self.settings.layout.get(name, "").encode())

    def _remember(self, name: str, saved: QByteArray) -> None:
        self.settings.layout[name] = bytes(saved.toBase64().data()).decode()
