"""The `referee` command. What it needs is imported late, so that `--help` and `--version` answer at once."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from referee.campaign.host import Host, PhoneServer
    from referee.exchange.exporting import MapDrawer

VERBS = ("new", "play", "show", "import", "export", "roll")


def main(
    arguments: Sequence[str],
    open_window: Callable[[Path | None], int],
    draw_map: "MapDrawer",
    make_phones: "Callable[[Host], PhoneServer] | None" = None,
) -> int:
    """Returns the exit status: 0, 1 for a refusal or a bad file, 2 for wrong usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if _names_a_campaign(arguments):
        return open_window(Path(arguments[0]) if arguments else None)
    if arguments[0] == "roll" and len(arguments) > 1 and not {"-h", "--help"} & set(arguments):
        # An expression may begin with a minus.
        arguments = ["roll", "--", *(argument for argument in arguments[1:] if argument != "--")]
    options = _options(arguments)
    try:
        from referee.console import subcommands

        return subcommands.run(options, draw_map, make_phones)
    except KeyboardInterrupt:
        return 1
    except BrokenPipeError:
        return 1


def _names_a_campaign(arguments: Sequence[str]) -> bool:
    """No argument, or one that is a file and not a mistyped verb."""
    if len(arguments) != 1:
        return not arguments
    word = arguments[0]
    return word not in VERBS and not word.startswith("-") and (os.path.exists(word) or "." in word or os.sep in word)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"Referee {version('dungeon-referee')}")
        parser.exit()


def _options(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="referee",
        usage="referee [FILE]\n       referee COMMAND …",
        description="A game master's assistant for Wizard of the Dungeon and Dungeonslayers. "
        "Without a command it opens the window, with the campaign FILE if one is given.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    verbs = parser.add_subparsers(dest="verb", metavar="COMMAND", prog="referee", required=True)

    def verb(name: str, does: str) -> argparse.ArgumentParser:
        added = verbs.add_parser(name, help=does, description=does)
        added.add_argument("file", type=Path, metavar="FILE", help="the campaign")
        return added

    new = verb("new", "make a campaign; an existing file is never overwritten")
    new.add_argument("--game", choices=("wizard", "slayers"), required=True)
    new.add_argument("--rules", choices=("rulebook", "jsdsh", "siege"), help="if left out, the game as published")
    new.add_argument("--seed", type=int, metavar="N", help="the same seed and commands give the same game")
    new.add_argument("--example", action="store_true", help="begin with the game's ready-to-play example")
    for name, what in {"depth": "deepest level", "mana": "mana", "st": "ST", "mhp": "MHP"}.items():
        new.add_argument(f"--{name}", type=int, metavar="N", help=f"the wizard's {what} at the start")

    play = verb("play", "run typed commands from SCRIPT or standard input")
    play.add_argument("script", type=Path, nargs="?", metavar="SCRIPT")
    play.add_argument("--json", action="store_true", help="print one JSON object for each command")
    play.add_argument("--keep-going", action="store_true", help="do not stop at a refusal")

    show = verb("show", "print the campaign's state")
    show.add_argument("--json", action="store_true")
    show.add_argument("--players", action="store_true", help="only what the players may see")

    importing = verb(
        "import",
        "import a bestiary (CSV, xlsx), a map (picture, Universal VTT, One Page Dungeon), an adventure or dice tables "
        "(Markdown, text), a hero or house rules (JSON)",
    )
    importing.add_argument("source", type=Path, metavar="SOURCE")

    export = verb(
        "export", "write the log (.md .html .csv), the map (.png .pdf), the bestiary (.xlsx) or the house rules (.json)"
    )
    export.add_argument("out", type=Path, metavar="OUT")
    export.add_argument("--players", action="store_true", help="only what the players may see")
    instead = export.add_mutually_exclusive_group()
    instead.add_argument("--journal", action="store_true", help="with .md or .html: the journal, not the log")
    instead.add_argument("--bestiary", action="store_true", help="with .csv: the bestiary, not the log")

    roll = verbs.add_parser("roll", help="roll dice, such as 2d6+3")
    roll.add_argument("expression", nargs="+", metavar="EXPRESSION")
    if arguments[0] == "play":
        # Parsed the usual way, a SCRIPT that follows an option is not recognised.
        return play.parse_intermixed_args(arguments[1:], argparse.Namespace(verb="play"))
    return parser.parse_args(arguments)
