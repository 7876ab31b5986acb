"""The start screen: resume, recent campaigns, a new one, the examples, and backups."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from referee.base.errors import RefereeError
from referee.base.text import local_name, tr
from referee.campaign.table import Table
from referee.engine.game import GAMES, GameName
from referee.storage import backups, folders
from referee.storage.settings import Recent, Settings
from ui import file_dialogs, icons
from ui.opening import open_campaign
from ui.panels.side_panel import Page
from ui.widgets.basics import STRETCH, Button, Choice, Label, boxed, column, heading, row, scrolling
from ui.widgets.fields import Input, NumberField
from ui.widgets.listing import Listing
from ui.widgets.rows import Item
from ui.widgets.stable_groups import Buttons

# Opens the table that the function makes, or shows why it could not.
Opener = Callable[[Callable[[], Table], Path | None], None]
_PRESETS = {"slayers": ("rulebook", "jsdsh"), "wizard": ("jsdsh", "siege")}
_MARGINS = (18, 14, 18, 16)


class StartScreen(QWidget):
    def __init__(self, settings: Settings, open_table: Opener) -> None:
        super().__init__()
        self._open = open_table
        self._recent = {path: r for r in settings.recent if (path := Path(r.path)).exists() or backups.of(path)}
        self.problem, self.offer = Label(colour="foe", wrap=True), Button("")
        message = row(self.problem, self.offer, margins=(14, 8, 10, 8))
        message.setStretch(0, 1)
        self._banner = boxed(message, "prompt")
        self.listing = Listing(tr("start.recent"))
        self.listing.picked.connect(self._pick)
        self._tabs = Buttons(2)
        self.new = NewCampaign(settings, open_table)
        logo = QLabel()
        logo.setPixmap(icons.app_icon().pixmap(64, 64))
        title = row(
            logo,
            column(Label("Referee", size=30, bold=True), Label(tr("start.tagline"), "dim", 13), spacing=0),
            STRETCH,
            spacing=14,
        )
        resume = [
            Button(tr("start.resume", name=recent.title), partial(self.open, path), "primary", elide=True)
            for path, recent in list(self._recent.items())[:1]
        ]
        campaigns = column(
            heading(tr("start.campaigns")),
            *resume,
            self._tabs,
            self.listing,
            Button(tr("action.open"), self.ask_to_open),
            spacing=8,
            margins=_MARGINS,
        )
        examples = row(*(self._example(game, settings) for game in GAMES), spacing=14)
        lower = row(boxed(campaigns, "panel"), self.new, spacing=14)
        for layout in (examples, lower):
            layout.setStretch(0, 1)
            layout.setStretch(1, 1)
        page = boxed(column(title, self._banner, examples, lower, spacing=14))
        page.setMaximumWidth(1000)
        centred = row(STRETCH, page, STRETCH)
        centred.setStretch(1, 100)
        self._columns = row(scrolling(STRETCH, centred, margins=(20, 12, 20, 16)), spacing=0, on=self)
        self._sheet: QFrame | None = None
        self._banner.hide()
        self.show_list(of_backups=False)

    def open(self, path: Path) -> None:
        self._open(partial(open_campaign, path), path)

    def ask_to_open(self) -> None:
        if path := file_dialogs.ask_for_campaign(self):
            self.open(path)

    def complain(self, message: RefereeError | str, path: Path | None = None) -> None:
        self.problem.put(str(message))
        newest = [sound] if path and (sound := backups.newest_sound(path)) else []
        for backup in newest:
            self.offer.put(tr("start.open_backup", time=_when(backup.made)))
            self.offer.act = partial(self._pick, backup)
        self.offer.setVisible(bool(newest))
        self._banner.show()

    def show_sheet(self, sheet: Page | None) -> None:
        """The help or the credits, at the right as they are during play."""
        if self._sheet:
            self._sheet.deleteLater()
            self._sheet = None
        if sheet:
            close = Button(tr("window.close_sheet"), partial(self.show_sheet, None), "flat", "close")
            head = row(Label(sheet.title, size=16, bold=True), STRETCH, close, margins=(12, 8, 8, 0))
            self._sheet = boxed(column(head, sheet), "panel")
            self._sheet.setFixedWidth(350)
            self._columns.addWidget(self._sheet)

    def show_list(self, of_backups: bool) -> None:
        self._tabs.put(
            [
                Choice(tr(f"start.{name}"), partial(self.show_list, shows), shows == of_backups)
                for name, shows in (("recent", False), ("backups", True))
            ]
        )
        if of_backups:
            items = [
                Item(b, b.campaign, _when(b.made), "backup-restore", below=tr(f"start.backup_{b.reason}"))
                for b in backups.every()
            ]
        else:
            items = [_recent_item(path, recent) for path, recent in self._recent.items()]
        self.listing.put(items or [Item(None, tr("start.none_yet"), faded=True)])

    def _pick(self, picked: Path | backups.Backup, *_: object) -> None:
        if isinstance(picked, Path):
            self.open(picked)
        else:
            self._open(lambda: open_campaign(backups.restore(picked)), None)

    def _example(self, game: GameName, settings: Settings) -> QFrame:
        def make() -> Table:
            from referee.console import examples

            return examples.create(folders.free_path(tr(f"start.example_{game}")), game, settings.rules_for(game))

        play = Button(
            tr("start.play", name=tr(f"start.example_{game}")),
            partial(self._open, make, None),
            "strong" if self._recent else "primary",
        )
        about = Label(tr(f"start.about_{game}"), "dim", wrap=True)
        about.setAlignment(Qt.AlignmentFlag.AlignTop)
        return boxed(
            column(Label(tr(f"game.{game}"), size=17, bold=True), about, play, spacing=8, margins=_MARGINS), "panel"
        )


class NewCampaign(QFrame):
    def __init__(self, settings: Settings, open_table: Opener) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._settings, self._open = settings, open_table
        self._game: GameName = "slayers"
        self._folder: Path | None = None
        self.name = Input(tr("window.campaign_name"), tr("window.campaign_name"))
        self.name.setMaxLength(100)
        self.name.returnPressed.connect(self._create)
        self.games, self.presets = Buttons(2), Buttons(2)
        self.start = {
            name: NumberField(tr(f"start.{name}"), look="boxed", width=None) for name in ("depth", "mana", "st", "mhp")
        }
        self._start_values = boxed(
            row(*(column(Label(f.accessibleName(), "dim", 11), f, spacing=2) for f in self.start.values()))
        )
        self._about_presets = Label("", "dim", 11, wrap=True)
        self._place = Label(tr("start.in_data_folder"), "dim", elide=True)
        place = row(self._place, Button(tr("start.choose_folder"), self._choose_folder, "link"))
        place.setStretch(0, 1)
        parts = (
            self.name,
            self.games,
            self._start_values,
            self.presets,
            self._about_presets,
        )
        create = Button(tr("start.create"), self._create, "strong")
        column(heading(tr("start.new")), *parts, STRETCH, place, create, spacing=8, margins=_MARGINS, on=self)
        self.setMinimumHeight(330)
        self._refresh()

    def _refresh(self) -> None:
        self.games.put(
            [Choice(tr(f"game.{game}"), partial(self._choose_game, game), game == self._game) for game in GAMES]
        )
        chosen = self._settings.rules_for(self._game)
        self.presets.put(
            [
                Choice(tr(f"start.{self._game}_{preset}"), partial(self._choose_preset, preset), preset == chosen)
                for preset in _PRESETS[self._game]
            ]
        )
        self._about_presets.put(tr(f"start.about_{self._game}_rules"))
        self._start_values.setVisible(self._game == "wizard")

    def _choose_game(self, game: GameName) -> None:
        if game == "wizard" and not self.start["depth"].text():
            from referee.wizard.game import STARTING_VALUES

            for name, field in self.start.items():
                field.changed = field.put_number
                field.put_number(STARTING_VALUES[name])
        self._game = game
        self._refresh()

    def _choose_preset(self, preset: str) -> None:
        setattr(self._settings, f"{self._game}_rules", preset)
        self._settings.save()
        self._refresh()

    def _choose_folder(self) -> None:
        if folder := file_dialogs.ask_for_folder(self, tr("start.choose_folder")):
            self._folder = folder
            self._place.put(str(folder))

    def _create(self) -> None:
        self.begin(self._game, tr(f"game.{self._game}"))

    def begin(self, game: GameName, untitled: str) -> None:
        title, preset = self.name.text().strip() or untitled, self._settings.rules_for(game)
        start = {name: int(field.value) for name, field in self.start.items() if game == "wizard"}
        self._open(
            lambda: Table.create(folders.free_path(title, self._folder), game, preset, None, title, **start), None
        )


def _recent_item(path: Path, recent: Recent) -> Item:
    played = _when(datetime.fromtimestamp(path.stat().st_mtime)) if path.exists() else ""
    icon = "wizard-hat" if recent.game == "wizard" else "shield-sword"
    return Item(path, local_name(recent.title), played, icon, below=f"{tr(f'game.{recent.game}')} · {path}")


def _when(time: datetime) -> str:
    return time.strftime(tr("start.time_format"))
