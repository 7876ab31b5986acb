"""Asking for files. It is imported late, as Qt's dialog is slow to load."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from referee.base.text import tr
from referee.storage import folders


def ask_to_open(parent: QWidget, title: str, endings: tuple[str, ...], folder: Path | None = None) -> Path | None:
    patterns = " ".join(f"*{ending}" for ending in endings)
    path, _ = QFileDialog.getOpenFileName(
        parent, title, str(folder or ""), f"{title} ({patterns});;{tr('window.all_files')} (*)"
    )
    return Path(path) if path else None


def ask_for_campaign(parent: QWidget) -> Path | None:
    return ask_to_open(parent, tr("start.campaigns"), (folders.SUFFIX,), folders.campaigns_folder())


def ask_to_save(
    parent: QWidget, title: str, name: str, endings: tuple[str, ...], replacing: bool = True
) -> Path | None:
    """A name typed without one of the endings gets that of the chosen file type.

    The dialog is told no default ending, as it would take any dot in a name for the start of one. Nor can it know
    the final name, so only a file that the GM picked as it stands is replaced; any other gets a free name.
    """
    dialog = QFileDialog(parent, title, str(Path.home()))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replacing)
    dialog.setNameFilters([f"{ending[1:].upper()} (*{ending})" for ending in endings])
    dialog.selectFile(folders.file_stem(name) + endings[0])
    if not dialog.exec():
        return None
    typed, chosen = Path(dialog.selectedFiles()[0]), dialog.selectedNameFilter().partition("*")[2][:-1]
    path = folders.with_ending(typed, (chosen or endings[0], *endings))
    return path if replacing and path == typed else folders.unused(path)


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    folder = QFileDialog.getExistingDirectory(parent, title.rstrip("…"), str(Path.home()))
    return Path(folder) if folder else None
