"""Finding out, before Qt would abort, that it cannot open a window here."""

import ctypes
import os
import sys

from referee.base.errors import FileProblem
from referee.base.text import tr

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
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux" or platform not in ("", "xcb") or (not platform and os.environ.get("WAYLAND_DISPLAY")):
        return None
    if not os.environ.get("DISPLAY"):
        return tr("display.none")
    from PySide6.QtCore import QLibraryInfo

    try:
        ctypes.CDLL(f"{QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)}/platforms/libqxcb.so")
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError as error:
        return tr("display.libraries", cause=str(error), packages=_X11)
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    if xcb.xcb_connection_has_error(connection):
        return tr("display.unreachable", display=os.environ["DISPLAY"])
    # It stays open: an X server whose last client leaves may reset just as Qt connects.
    return None
