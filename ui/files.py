"""Importing and exporting files."""

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from referee.base.progress import Progress
from referee.base.text import Text, local_name, tr
from referee.campaign.table import Table
from referee.engine.play import Command
from referee.storage import folders
from ui.desk import AnyDesk, Job
from ui.panels.background import Background

KINDS = {
    "log": (".md", ".html", ".csv"),
    "journal": (".md", ".html"),
    "map": (".png", ".pdf"),
    "bestiary": (".xlsx", ".csv"),
    "rules": (".json",),
    "portrait": (".png", ".jpg", ".jpeg", ".webp"),
}


class Files:
    def __init__(
        self,
        desk: AnyDesk,
        parent: QWidget,
        background: Background,
        level: Callable[[], int | None],
        imported: Callable[[Path], object],
    ) -> None:
        self._desk, self._parent, self._background = desk, parent, background
        self._level, self._imported = level, imported

    def ask_to_import(self, *kinds: str) -> None:
        from referee.exchange import importing
        from ui.file_dialogs import ask_to_open

        endings = {
            "bestiary": (*importing.SHEETS, ".json"),
            "map": importing.PICTURES + importing.MAP_DATA,
            "rules": KINDS["rules"],
            "party": importing.CAMPAIGNS,
            "hero": (".json",),
            "adventure": importing.ADVENTURES,
            "tables": (*importing.ADVENTURES, ".json", ".csv", ".tsv"),
        }
        wanted = sum((endings[kind] for kind in kinds), ())
        folder = folders.campaigns_folder() if kinds == ("party",) else None
        if path := ask_to_open(self._parent, tr("sheet.import").rstrip("…"), wanted, folder):
            self.take_in(path)

    def take_in(self, path: Path) -> None:
        from referee.exchange import importing

        def carry_out(command: Command) -> None:
            self._desk.run(Job(command, then=partial(self._imported, path)))

        read = partial(importing.command_for, path, self._desk.table.game.name, self._desk.state)
        self._background.run(tr("window.reading", name=path.name), read, carry_out)

    def ask_to_export(self, kind: str, players: bool = False) -> None:
        from ui.file_dialogs import ask_to_save

        title = tr(f"action.export_{kind}{'_players' if players else ''}").rstrip("…")
        path = ask_to_save(self._parent, title, local_name(self._desk.state.title), KINDS[kind])
        if path and kind == "journal":
            self.export_journal(path, players)
        elif path:
            self.export(path, players, kind == "bestiary")

    def export_journal(self, path: Path, players: bool) -> None:
        from referee.exchange import exporting

        self._write_from_table(path, lambda table, _: exporting.export_journal(table, path, players))

    def export(self, path: Path, players: bool = False, bestiary: bool = False) -> None:
        from referee.exchange import exporting
        from ui.map.printing import draw_map

        level = self._level()
        self._write_from_table(
            path,
            lambda table, progress: exporting.export(table, path, draw_map, players, bestiary, level, progress),
            exporting.pictures_in(self._desk.table, path, players, level),
        )

    def _write_from_table(
        self, path: Path, write: Callable[[Table, Progress], Text], pictures: Iterable[str] = ()
    ) -> None:
        excerpt = self._desk.table.excerpt(pictures)

        def work(progress: Progress) -> Text:
            with closing(excerpt.file):
                return write(excerpt, progress)

        self.write(path, work)

    def write(self, path: Path, work: Callable[[Progress], Text]) -> None:
        """`work` writes the file beside the window, and gives what to tell the GM."""
        title = tr("window.writing", name=path.name)
        self._background.run(title, work, lambda done: self._desk.say(str(done)), must_finish=True)
