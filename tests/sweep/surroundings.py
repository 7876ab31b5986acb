"""What lies outside the window: it answers the dialogs for files, and lets nothing else out."""

import re
import socket
import subprocess
import webbrowser
from contextlib import contextmanager
from unittest.mock import patch

import ifaddr  # noqa: F401  Importing it asks a program where the C library is.
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from referee.storage import folders
from tests.exchange import drawn_maps, printed

_ADVENTURE = """# The Ford

## 1. Bank
> Reeds stand in the shallows.

Two goblins hide here, with 5 gold.

## 2. Island
An orc sleeps. Two sentries lean on a post.
"""


def write_samples(folder):
    """A file of each kind that a dialog may ask for."""
    (folder / "sample.md").write_text(_ADVENTURE)
    (folder / "sample.csv").write_text("Name,Life,Defense,Melee\nMud crab,9,12,8\n")
    (folder / "sample.pdf").write_bytes(printed.pdf(printed.salt_tower()))
    (folder / "sample.json").write_text("{}")
    (folder / "sample.png").write_bytes(drawn_maps.encoded(drawn_maps.gridded((480, 320), (40, 40), (0, 0))))


@contextmanager
def dialogs_answered(folder):
    """A dialog that opens a file gets the folder's sample of its first kind, and one that saves gets a new name."""

    def answer():
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, QFileDialog):
            return
        endings = re.findall(r"\*(\.\w+)", dialog.selectedNameFilter())
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            paths = [folders.unused(folder / f"saved{endings[0]}")]
        else:
            paths = [path for ending in endings for path in folder.glob(f"sample{ending}")]
        if paths:
            name = dialog.findChild(QLineEdit, "fileNameEdit")
            name.setText(str(paths[0]))
            QTest.keyClick(name, Qt.Key.Key_Return)
        else:
            dialog.reject()

    timer = QTimer(interval=5)
    timer.timeout.connect(answer)
    timer.start()
    try:
        yield
    finally:
        timer.stop()


@contextmanager
def sealed():
    """No program is started, and no socket reaches beyond 127.0.0.1."""

    def only_here(call):
        def checked(own, address):
            assert own.family == socket.AF_UNIX or address[0] == "127.0.0.1", f"the window reached for {address}"
            return call(own, address)

        return checked

    def no_program(_own, *arguments, **_):
        raise AssertionError(f"the window started a program: {arguments}")

    with (
        patch.dict("os.environ", REFEREE_PHONES_ADDRESS="127.0.0.1"),
        patch.object(socket.socket, "bind", only_here(socket.socket.bind)),
        patch.object(socket.socket, "connect", only_here(socket.socket.connect)),
        patch.object(subprocess.Popen, "__init__", no_program),
        patch.object(QDesktopServices, "openUrl", return_value=True),
        patch.object(webbrowser, "open", return_value=True),
    ):
        yield
