"""The entry point of the `referee` command. Qt is loaded only for the window and for pictures of maps."""

import sys
from pathlib import Path
from typing import Any

from referee.console import cli


def main() -> int:
    return cli.main(sys.argv[1:], _open_window, _draw_map)


def _open_window(campaign: Path | None) -> int:
    from ui import display

    if problem := display.what_is_missing():
        print(problem, file=sys.stderr)
        return 1
    from ui import app

    return app.run(campaign)


def _draw_map(*arguments: Any) -> bytes:
    from ui import display

    display.require_qt()
    from ui.map import printing

    return printing.draw_map(*arguments)
