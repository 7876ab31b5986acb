"""Writing the log, the journal, the map, the bestiary or the house rules to a file, chosen by its ending."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from referee.base.errors import FileProblem, Impossible, Malformed
from referee.base.progress import Progress
from referee.base.text import Text, local_name, text, tr
from referee.campaign import journal
from referee.campaign.table import Table
from referee.engine.scene import Scene
from referee.exchange import journals, logs, rule_sets, spreadsheets
from referee.storage.folders import failed, replace_file
from referee.storage.schema import SQLITE_HEADER

# Draws a scene under a title as the bytes of a PNG or PDF. It is given a way to fetch stored pictures by hash.
MapDrawer = Callable[[Scene, str, Literal["png", "pdf"], Callable[[str], bytes]], bytes]

_ENDINGS = (*logs.WRITERS, ".png", ".pdf", ".xlsx", ".json")


def export(
    table: Table,
    path: Path,
    draw_map: MapDrawer,
    players: bool = False,
    bestiary: bool = False,
    level: int | None = None,
    progress: Progress | None = None,
) -> Text:
    progress = progress or Progress()
    refuse_campaign(path)
    ending = path.suffix.lower()
    if ending not in _ENDINGS:
        raise Malformed("export.unknown_ending", name=path.name, endings=_ENDINGS)
    if bestiary or ending == ".xlsx":
        data, count = _bestiary(table, ending, players, progress)
        done = text("export.bestiary", path=str(path), count=count)
    elif ending in logs.WRITERS:
        data = logs.WRITERS[ending](
            local_name(table.state.title), progress.through(table.log(players), table.position.log_end)
        )
        done = text("export.players_log" if players else "export.log", path=str(path))
    elif ending == ".json":
        data = rule_sets.written(table.game.name, table.state.rules)
        done = text("export.rules", path=str(path))
    else:
        scene = _scene(table, players, level)
        title = f"{local_name(table.state.title)} – {local_name(scene.name)}"
        data = draw_map(scene, title, "png" if ending == ".png" else "pdf", table.file.picture)
        done = text("export.players_map" if players else "export.map", path=str(path))
    progress.reach(1)
    replace_file(path, data)
    return done


def export_journal(table: Table, path: Path, players: bool) -> Text:
    refuse_campaign(path)
    write = journals.WRITERS.get(path.suffix.lower())
    if write is None:
        raise Malformed("journal.wrong_ending")
    evenings, standing = journal.evenings(table, players), journal.standing(table, players)
    replace_file(path, write(local_name(table.state.title), evenings, standing))
    return text("journal.exported_players" if players else "journal.exported", path=str(path))


def pictures_in(table: Table, path: Path, players: bool, level: int | None) -> list[str]:
    """The hashes of those that an export to this path draws."""
    if path.suffix.lower() not in (".png", ".pdf"):
        return []
    with suppress(Impossible):
        scene = _scene(table, players, level)
        portraits = [token.portrait for token in scene.tokens if token.portrait]
        return [scene.backdrop.picture, *portraits] if scene.backdrop else portraits
    return []


def _scene(table: Table, players: bool, level: int | None) -> Scene:
    seen = table.game.player_view(table.state, level).scene
    if seen is None:
        raise Impossible("map.none")
    return seen if players else table.game.scene(table.state, level)


def _bestiary(table: Table, ending: str, players: bool, progress: Progress) -> tuple[bytes, int]:
    # Imported late, so that a wizard's campaign opens without the other game.
    from referee.exchange.bestiary import creatures
    from referee.slayers.model.state import SlayersState
    from referee.slayers.queries.characters.bestiary import own, shipped

    if not isinstance(table.state, SlayersState):
        raise Impossible("export.slayers_only")
    if players:
        raise Impossible("export.not_for_players")
    if ending not in (".csv", ".xlsx"):
        raise Malformed("export.bestiary_ending")
    chosen = tuple(own(table.state).values()) or shipped()
    rows = creatures.rows(progress.through(chosen, len(chosen)))
    data = spreadsheets.as_csv(rows) if ending == ".csv" else spreadsheets.as_xlsx(tr("export.sheet_title"), rows)
    return data, len(chosen)


def refuse_campaign(path: Path) -> None:
    """A campaign can have any name, so its first bytes decide."""
    try:
        if not path.is_file():
            return
        with path.open("rb") as file:
            is_campaign = file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    except OSError as error:
        raise failed(path, error) from error
    if is_campaign:
        raise FileProblem("export.is_campaign", path=str(path))
