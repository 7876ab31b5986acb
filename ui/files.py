"""Importing and exporting files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from referee.base.errors import RefereeError
from referee.base.text import Text, local_name, percent, tr
from referee.campaign.table import Outcome
from referee.engine.play import Command
from ui.desk import AnyDesk, Job

if TYPE_CHECKING:
    from concurrent.futures import Future

KINDS = {
    "log": (".md", ".html", ".csv"),
    "map": (".png", ".pdf"),
    "bestiary": (".xlsx", ".csv"),
    "rules": (".json",),
    "portrait": (".png", ".jpg", ".jpeg", ".webp"),
}


class Files(QObject):
    def __init__(
        self, desk: AnyDesk, parent: QWidget, level: Callable[[], int | None], imported: Callable[[Path], object]
    ) -> None:
        super().__init__(parent)
        self._desk, self._parent, self._level, self._imported = desk, parent, level, imported
        self._exports: list[Future[Text]] = []

    def ask_to_import(self, *kinds: str) -> None:
        from referee.exchange import importing
        from ui.file_dialogs import ask_to_open

        endings = {
            "bestiary": (*importing.SHEETS, ".json"),
            "map": importing.PICTURES + importing.MAP_DATA,
            "rules": KINDS["rules"],
            "hero": (".json",),
            "adventure": importing.ADVENTURES,
            "tables": (*importing.ADVENTURES, ".csv", ".tsv"),
        }
        if path := ask_to_open(
            self._parent, tr("sheet.import").rstrip("…"), sum((endings[kind] for kind in kinds), ())
        ):
            self.take_in(path)

    def take_in(self, path: Path) -> None:
        """A large picture takes seconds to scale, so the file is read on a thread."""
        from referee.exchange import importing
        from ui import background

        def finish(reading: "Future[Command]") -> None:
            try:
                self._desk.run(Job(reading.result(), then=partial(self._imported, path)))
            except RefereeError as error:
                self._desk.complain(error)

        read = partial(importing.command_for, path, self._desk.table.game.name)
        background.start(self, read, partial(self._desk.say, tr("window.reading", name=path.name)), finish)

    def ask_to_export(self, kind: str, players: bool = False) -> None:
        from ui.file_dialogs import ask_to_save

        title = tr(f"action.export_{kind}{'_players' if players else ''}").rstrip("…")
        if path := ask_to_save(self._parent, title, local_name(self._desk.state.title), KINDS[kind]):
            self.export(path, players, kind == "bestiary")

    def export(self, path: Path, players: bool = False, bestiary: bool = False) -> None:
        """Only a map is drawn on the window's thread, which Qt's pictures need."""
        from referee.exchange import exporting
        from ui import background
        from ui.map.printing import draw_map

        desk, progress = self._desk, exporting.Progress()
        write = partial(exporting.export, desk.table, path, draw_map, players, bestiary, self._level(), progress)

        def waiting() -> None:
            desk.say(tr("window.writing", name=path.name, share=percent(round(progress.share, 2))))

        def finish(writing: "Future[Text]") -> None:
            try:
                desk.say(str(writing.result()))
            except RefereeError as error:
                desk.complain(error)

        if path.suffix.lower() in KINDS["map"]:
            desk.attempt(lambda: Outcome(answers=[write()]))
        else:
            self._exports.append(background.start(self, write, waiting, finish))

    def finish_exports(self) -> None:
        """They read the campaign, which is about to be closed."""
        while self._exports:
            self._exports.pop().exception()
