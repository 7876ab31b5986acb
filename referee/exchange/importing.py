"""From a file to the command that imports it, as one undo step."""

from pathlib import Path
from typing import Any

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.progress import Progress
from referee.engine.game import GameName
from referee.engine.play import Command
from referee.engine.state import GameState
from referee.exchange import source_file

WORKBOOKS = (".xlsx", ".xlsm")
SHEETS = (".csv", ".tsv", ".txt", *WORKBOOKS)
PICTURES = (".png", ".jpg", ".jpeg", ".webp")
TEXTS = (".md", ".markdown", ".txt")
ADVENTURES = (*TEXTS, ".pdf")
CAMPAIGNS = (".referee",)
MAP_DATA = (".dd2vtt", ".df2vtt", ".uvtt", ".json")
_ENDINGS = tuple(dict.fromkeys((*SHEETS, *ADVENTURES, *PICTURES, *MAP_DATA, *CAMPAIGNS)))
_WAYS_AROUND = dict.fromkeys((".ods", ".xls", ".numbers"), "import.other_workbook")


def command_for(
    path: Path, game: GameName, state: GameState | None = None, progress: Progress | None = None
) -> Command:
    """Reads and checks the whole file. It changes no campaign, so it can run on any thread.

    An adventure's text may name the creatures, things and tables of `state`.
    """
    ending = path.suffix.lower()
    if ending not in _ENDINGS:
        raise Malformed(_WAYS_AROUND.get(ending, "import.unknown_ending"), name=path.name, endings=_ENDINGS)
    try:
        if ending in MAP_DATA:
            return _from_json(path, game)
        _require_slayers(game)
        # Imported late, so that a wizard's campaign opens without the other game.
        from referee.exchange import importing_again, slayers_imports

        if ending in CAMPAIGNS:
            from referee.exchange import party

            return party.command(path)
        if ending in (*SHEETS, *ADVENTURES):
            return _from_text(path, state, progress or Progress())
        add = slayers_imports.picture(_content(path, limits.MAP_BYTES), _map_name(path))
        return importing_again.renewable("maps", path, add)
    except Malformed as error:
        raise Malformed("import.failed", name=path.name, cause=error.text) from error
    except MemoryError as error:
        raise Malformed("import.no_memory", name=path.name) from error
    except RecursionError as error:
        raise Malformed("import.json_too_deep") from error


def _from_text(path: Path, state: GameState | None, progress: Progress) -> Command:
    """What a list or a text file holds shows only in its content."""
    from referee.exchange.adventure import importing as adventures
    from referee.slayers.model.state import SlayersState

    ending, known = (
        path.suffix.lower(),
        state if isinstance(state, SlayersState) else SlayersState.model_construct(title=""),
    )
    if ending == ".pdf":
        return adventures.from_pdf(path, _content(path, limits.PDF_BYTES), known, progress)
    data = _content(path, limits.SHEET_BYTES if ending in SHEETS else limits.ADVENTURE_BYTES)
    is_prose = ending not in SHEETS or (ending == ".txt" and adventures.is_adventure(data))
    if is_prose or (ending not in WORKBOOKS and adventures.is_dice_table(data)):
        return adventures.from_file(path, known, progress)
    return _from_sheet(path, data)


def _from_sheet(path: Path, data: bytes) -> Command:
    """A workbook that lists no creatures may hold dice tables."""
    from referee.exchange import spreadsheets
    from referee.exchange.adventure import dice_tables
    from referee.exchange.adventure import importing as adventures
    from referee.exchange.bestiary import creatures, layout

    if path.suffix.lower() not in WORKBOOKS:
        return creatures.import_command(spreadsheets.read_csv(data, layout.columns_named), path)
    lists = spreadsheets.read_xlsx(data, layout.columns_named)
    if not lists and (found := dice_tables.from_workbook(source_file.name_of(path), data)).tables:
        return adventures.from_tables(path, found)
    return creatures.import_command(lists, path)


def _from_json(path: Path, game: GameName) -> Command:
    from referee.exchange import rule_sets

    parsed = source_file.parsed_json(_content(path, limits.MAP_BYTES))
    document: dict[str, Any] = parsed if isinstance(parsed, dict) else {}
    is_vtt = not document.keys().isdisjoint(("resolution", "line_of_sight", "portals"))
    if is_vtt or "rects" in document:
        _require_slayers(game)
        from referee.exchange import importing_again, slayers_imports

        read = slayers_imports.vtt_map if is_vtt else slayers_imports.dungeon
        return importing_again.renewable("maps", path, read(document, _map_name(path)))
    if not document.keys().isdisjoint(("attribute", "eigenschaften", "volk", "klasse")):
        _require_slayers(game)
        from referee.exchange import heroes, importing_again

        return importing_again.renewable("units", path, heroes.command(document, _map_name(path)))
    if {"formula", "results"} <= document.keys():
        _require_slayers(game)
        from referee.exchange.adventure import foundry_tables
        from referee.exchange.adventure import importing as adventures

        return adventures.from_tables(path, foundry_tables.read(document, _map_name(path)))
    if not rule_sets.holds_rules(document):
        return _from_json_list(parsed, path, game)
    return rule_sets.command(document, game)


def _from_json_list(parsed: object, path: Path, game: GameName) -> Command:
    from referee.exchange.bestiary import creatures, json_lists

    if json_lists.is_hero(parsed):
        raise Malformed("import.unknown_hero")
    if (sheet := json_lists.sheet(parsed)) is None:
        raise Malformed("import.unknown_json")
    _require_slayers(game)
    return creatures.import_command([sheet], path)


def _content(path: Path, limit: int) -> bytes:
    data = source_file.read_bytes(path, limit)
    if not data:
        raise Malformed("import.empty")
    return data


def _require_slayers(game: GameName) -> None:
    if game != "slayers":
        raise Malformed("import.slayers_only")


def _map_name(path: Path) -> str:
    return source_file.name_of(path) or "Map"
