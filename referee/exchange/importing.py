"""From a file to the command that imports it, as one undo step."""

from pathlib import Path
from typing import Any

from referee.base import limits
from referee.base.errors import Malformed
from referee.engine import by_hand
from referee.engine.game import GameName
from referee.engine.play import Command
from referee.exchange import source_file

SHEETS = (".csv", ".tsv", ".txt", ".xlsx")
PICTURES = (".png", ".jpg", ".jpeg", ".webp")
ADVENTURES = (".md", ".markdown", ".txt")
MAP_DATA = (".dd2vtt", ".df2vtt", ".uvtt", ".json")


def command_for(path: Path, game: GameName) -> Command:
    """Reads and checks the whole file. It touches no campaign, so it can run on any thread."""
    ending = path.suffix.lower()
    if ending not in (*SHEETS, *PICTURES, *MAP_DATA):
        raise Malformed("import.unknown_ending", name=path.name, endings=(*SHEETS, *PICTURES, *MAP_DATA))
    try:
        if ending in MAP_DATA:
            return _from_json(path, game)
        _require_slayers(game)
        # Imported late, so that a wizard's campaign opens without the other game.
        from referee.exchange import slayers_imports

        if ending in SHEETS:
            from referee.exchange.bestiary import creatures

            return creatures.import_command(_content(path, limits.SHEET_BYTES), is_workbook=ending == ".xlsx")
        return slayers_imports.picture(_content(path, limits.MAP_BYTES), _map_name(path))
    except Malformed as error:
        raise Malformed("import.failed", name=path.name, cause=error.text) from error
    except MemoryError as error:
        raise Malformed("import.no_memory", name=path.name) from error
    except RecursionError as error:
        raise Malformed("import.json_too_deep") from error


def _from_json(path: Path, game: GameName) -> Command:
    from referee.exchange import rule_sets

    parsed = source_file.parsed_json(_content(path, limits.MAP_BYTES))
    document: dict[str, Any] = parsed if isinstance(parsed, dict) else {}
    is_vtt = not document.keys().isdisjoint(("resolution", "line_of_sight", "portals"))
    if is_vtt or "rects" in document:
        _require_slayers(game)
        from referee.exchange import slayers_imports

        return (slayers_imports.vtt_map if is_vtt else slayers_imports.dungeon)(document, _map_name(path))
    if not rule_sets.holds_rules(document):
        raise Malformed("import.unknown_json")
    rules = rule_sets.read(document, game)
    return lambda play: by_hand.set_rules(play, rules)


def _content(path: Path, limit: int) -> bytes:
    data = source_file.read_bytes(path, limit)
    if not data:
        raise Malformed("import.empty")
    return data


def _require_slayers(game: GameName) -> None:
    if game != "slayers":
        raise Malformed("import.slayers_only")


def _map_name(path: Path) -> str:
    # A file's name may hold bytes that are no text.
    return path.stem.encode(errors="replace").decode().strip()[: limits.NAME_LENGTH] or "Map"
