"""Starting Qt, and saying what is missing where it would only abort."""

import ctypes
import os
import sys
from typing import TYPE_CHECKING

from referee.base.errors import FileProblem
from referee.base.text import tr

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_BASIC = "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0 fonts-dejavu-core"
_X11 = "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"


def require_qt() -> None:
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        raise FileProblem("display.libraries", cause=str(error), packages=f"{_BASIC} {_X11}") from error


def what_is_missing() -> str | None:
    try:
        require_qt()
    except FileProblem as problem:
        return str(problem)
    return None


def application() -> "QApplication":
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    said: list[str] = []

    def listen(kind: QtMsgType, _context: object, message: str) -> None:
        said.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(_why_no_window() or "\n".join(said), file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(listen)
    app = QApplication(["referee", "-style", "fusion"])
    qInstallMessageHandler(None)
    for message in said:
        print(message, file=sys.stderr)
    return app


def _why_no_window() -> str | None:
    from PySide6.QtCore import QLibraryInfo

    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux" or platform not in ("", "xcb") or (not platform and os.environ.get("WAYLAND_DISPLAY")):
        return None
    if not os.environ.get("DISPLAY"):
        return tr("display.none")
    try:
        ctypes.CDLL(f"{QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)}/platforms/libqxcb.so")
    except OSError as error:
        return tr("display.libraries", cause=str(error), packages=_X11)
    return tr("display.unreachable", display=os.environ["DISPLAY"])
