"""The entry point of the `referee` command. Qt is loaded only for the window and for pictures of maps."""

import gc
import os
import sys
from pathlib import Path
from typing import Any

from referee.console import cli


def main() -> int:
    return cli.main(sys.argv[1:], _open_window, _draw_map, _make_phones)


def _open_window(campaign: Path | None) -> int:
    # Two things shorten the start: no garbage is collected until the window shows, and pydantic does not search for
    # plugins.
    gc.disable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    from ui.display import what_is_missing

    if problem := what_is_missing():
        print(problem, file=sys.stderr)
        return 1
    from ui.app import run

    return run(campaign)


def _prepare_painting() -> None:
    from ui import display

    display.require_qt()
    if sys.platform == "win32":
        # Without a window, Qt looks for fonts only where this names.
        os.environ.setdefault("QT_QPA_FONTDIR", os.path.join(os.environ.get("WINDIR", "C:\\Windows"), "Fonts"))


def _make_phones(host: Any) -> Any:
    _prepare_painting()
    from ui.phones import hosting

    return hosting.without_a_window(host)


def _draw_map(*arguments: Any) -> bytes:
    _prepare_painting()
    from ui.map import printing

    return printing.draw_map(*arguments)
