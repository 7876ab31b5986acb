"""Asking for files, and importing and exporting them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog, QWidget

from referee.base.errors import RefereeError
from referee.base.text import local_name, tr
from referee.campaign.table import Outcome
from referee.storage import folders
from ui.desk import AnyDesk, Job

KINDS = {
    "campaign": (".referee",),
    "log": (".md", ".html", ".csv"),
    "map": (".png", ".pdf"),
    "bestiary": (".xlsx", ".csv"),
    "rules": (".json",),
    "portrait": (".png", ".jpg", ".jpeg", ".webp"),
}


def ask_to_open(parent: QWidget, title: str, endings: tuple[str, ...], folder: Path | None = None) -> Path | None:
    patterns = " ".join(f"*{ending}" for ending in endings)
    path, _ = QFileDialog.getOpenFileName(
        parent, title, str(folder or ""), f"{title} ({patterns});;{tr('window.all_files')} (*)"
    )
    return Path(path) if path else None


def ask_for_campaign(parent: QWidget) -> Path | None:
    return ask_to_open(parent, tr("start.campaigns"), KINDS["campaign"], folders.campaigns_folder())


def ask_to_save(parent: QWidget, title: str, name: str, endings: tuple[str, ...]) -> Path | None:
    """A name typed without one of the endings gets that of the chosen file type."""
    dialog = QFileDialog(parent, title, str(Path.home() / name.replace("/", " ")))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters([f"{ending[1:].upper()} (*{ending})" for ending in endings])
    dialog.setDefaultSuffix(endings[0])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(chosen.partition("*")[2][:-1]))
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    folder = QFileDialog.getExistingDirectory(parent, title.rstrip("…"), str(Path.home()))
    return Path(folder) if folder else None


class Files(QObject):
    def __init__(
        self, desk: AnyDesk, parent: QWidget, level: Callable[[], int | None], imported: Callable[[Path], object]
    ) -> None:
        super().__init__(parent)
        self._desk, self._parent, self._level, self._imported = desk, parent, level, imported

    def ask_to_import(self, *kinds: str) -> None:
        from referee.exchange import importing

        endings = {
            "bestiary": importing.SHEETS,
            "map": importing.PICTURES + importing.MAP_DATA,
            "rules": KINDS["rules"],
        }
        if path := ask_to_open(
            self._parent, tr("sheet.import").rstrip("…"), sum((endings[kind] for kind in kinds), ())
        ):
            self.take_in(path)

    def take_in(self, path: Path) -> None:
        """A large picture takes seconds to scale, so the file is read on a thread."""
        from concurrent.futures import ThreadPoolExecutor

        from referee.exchange import importing

        def finish() -> None:
            if not reading.done():
                QTimer.singleShot(20, self, finish)
                return
            try:
                self._desk.run(Job(reading.result(), then=partial(self._imported, path)))
            except RefereeError as error:
                self._desk.complain(error)

        self._desk.say(tr("window.reading", name=path.name))
        pool = ThreadPoolExecutor(1)
        reading = pool.submit(importing.command_for, path, self._desk.table.game.name)
        pool.shutdown(wait=False)
        finish()

    def ask_to_export(self, kind: str, players: bool = False) -> None:
        title = tr(f"action.export_{kind}{'_players' if players else ''}").rstrip("…")
        if path := ask_to_save(self._parent, title, local_name(self._desk.state.title), KINDS[kind]):
            self.export(path, players, kind == "bestiary")

    def export(self, path: Path, players: bool = False, bestiary: bool = False) -> None:
        from referee.exchange import exporting
        from ui.map.printing import draw_map

        write = partial(exporting.export, self._desk.table, path, draw_map, players, bestiary, self._level())
        self._desk.attempt(lambda: Outcome(answers=[write()]))
