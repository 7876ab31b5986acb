"""The typed commands for maps, walking, traps and fog."""

from collections.abc import Callable

from referee.base.progress import Progress
from referee.campaign.table import Table
from referee.console import arguments
from referee.console.patterns import Pattern
from referee.console.patterns import Slot as Reader
from referee.engine import by_hand
from referee.engine.play import Command
from referee.engine.scene import Square
from referee.slayers.commands.effects import discovering
from referee.slayers.commands.maps import backdrop, covering, drawing, fixtures, guises, marching, party, traps, walking
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.maps import bounds, picture_grid


def _rectangle(play: SlayersPlay, corner: Square, other: Square | None) -> list[Square]:
    return bounds.rectangle(play.state.map, corner, other)


def _each(rule: Callable[..., None]) -> Callable[..., None]:
    return lambda play, unit_ids, *args: by_hand.for_each(play, unit_ids, rule, *args)


def _draft_floor(table: Table) -> Callable[[Progress], Command]:
    from referee.exchange import slayers_imports

    state = table.state
    assert isinstance(state, SlayersState)
    stored = table.file.picture(picture_grid.picture_of(state.map).hash)
    return lambda _: slayers_imports.new_draft(state, stored)


SLOTS: dict[str, Reader] = {
    "X_Y": arguments.numbers(2, "square"),
    "MAP": arguments.named("map", lambda state: {of.name: number for number, of in state.maps.items()}),
}

PATTERNS: list[Pattern] = [
    Pattern("place NAME X_Y", walking.place),
    Pattern("place NAMES off", _each(walking.take_off)),
    Pattern("walk NAME X_Y", walking.walk),
    Pattern("walk NAMES X_Y", marching.walk_together),
    Pattern("place party X_Y", party.arrive),
    Pattern("marching order NAMES", party.set_order),
    Pattern("march X_Y", marching.march),
    Pattern("disguise NAMES as TITLE", _each(guises.disguise)),
    Pattern("disguise NAMES off", lambda play, units: _each(guises.disguise)(play, units, None)),
    Pattern("add object LABEL at X_Y", guises.add_object),
    Pattern("add object TITLE", guises.add_object),
    Pattern("span NAMES N", _each(guises.set_span)),
    Pattern("run NAME X_Y", lambda play, unit, to: walking.walk(play, unit, to, running=True)),
    Pattern("map new LABEL N N [solid]", drawing.new_named_map),
    Pattern("map use MAP", drawing.use_map),
    Pattern("map rename TITLE", drawing.rename_map),
    Pattern("map resize N N", drawing.resize_map),
    Pattern("map delete", drawing.delete_map),
    Pattern("map show", discovering.show_map),
    Pattern("map light bright|dim|dark", fixtures.set_lighting),
    Pattern("map grid NUMBER [NUMBER] [at X_Y]", backdrop.set_grid),
    Pattern("map draft", _draft_floor, takes_long=True),
    Pattern("map draft accept", backdrop.accept_draft),
    Pattern("map draft drop", backdrop.drop_draft),
    Pattern(
        "draw floor|wall|obstacle|water|rough|thicket X_Y [to X_Y]",
        lambda play, what, a, b: drawing.paint(play, what, _rectangle(play, a, b)),
    ),
    Pattern("draw room X_Y to X_Y", lambda play, a, b: drawing.draw_room(play, _rectangle(play, a, b))),
    Pattern("draw line X_Y to X_Y", lambda play, a, b: drawing.add_wall(play, (*a, *b))),
    Pattern("draw window X_Y to X_Y", lambda play, a, b: fixtures.add_window(play, (*a, *b))),
    Pattern("draw column X_Y", fixtures.add_column),
    Pattern("erase column X_Y", fixtures.remove_column),
    Pattern("lamp X_Y [N]", fixtures.put_lamp),
    Pattern("stairs X_Y up|down [to MAP at X_Y]", fixtures.put_stairs),
    Pattern("stairs X_Y take", party.take_stairs),
    Pattern("draw note X_Y TEXT", drawing.put_note),
    Pattern("door X_Y open|closed|secret", drawing.put_door),
    Pattern("door X_Y to X_Y open|closed|secret", lambda play, a, b, how: drawing.put_thin_door(play, (*a, *b), how)),
    Pattern("erase line X_Y to X_Y", lambda play, a, b: drawing.erase_line(play, (*a, *b))),
    Pattern("paint out X_Y [to X_Y]", covering.paint_out_squares),
    Pattern("erase X_Y", lambda play, at: drawing.erase(play, [(at[0] + 0.5, at[1] + 0.5)])),
    Pattern("trap X_Y [FIELD_VALUE…]", lambda play, at, values: drawing.edit_trap(play, at, values or {})),
    Pattern("notice NAMES at X_Y", traps.notice),
    Pattern("disarm NAME at X_Y", traps.disarm),
    Pattern("smash NAME at X_Y", traps.smash),
    Pattern("spring NAME at X_Y", traps.spring),
    Pattern("fog reveal|cover room X_Y", lambda play, verb, at: drawing.fog_room(play, at, verb == "reveal")),
    Pattern(
        "fog reveal|cover X_Y [to X_Y]",
        lambda play, verb, a, b: drawing.fog_squares(play, _rectangle(play, a, b), verb == "reveal"),
    ),
]
