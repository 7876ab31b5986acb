"""The commands that bring a map into a game of Dungeonslayers. The slow work is done before they run."""

import hashlib
from collections.abc import Sequence
from typing import Any

from referee.base.errors import Malformed
from referee.base.text import Text
from referee.engine.play import Command
from referee.exchange import pictures
from referee.exchange.maps import floor_draft, one_page, picture_map, universal_vtt
from referee.exchange.maps.partial_reading import Leftovers
from referee.slayers.commands.characters import roster
from referee.slayers.commands.maps import backdrop, drawing
from referee.slayers.model.map import Grid, Map, Picture
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.maps import picture_grid


def picture(data: bytes, name: str) -> Command:
    fitted = pictures.for_map(data)
    return _adding(*picture_map.read(fitted, _digest(fitted), name), fitted.data)


def vtt_map(document: dict[str, Any], name: str) -> Command:
    left_over = Leftovers()
    new, (across, down) = universal_vtt.read(document, name, left_over)
    try:
        fitted = pictures.for_map(data) if (data := universal_vtt.take_picture(document)) else None
    except Malformed as error:
        if not (new.walls or new.doors or new.windows):
            raise
        left_over.add("image", error.text)
        fitted = None
    if fitted is None:
        return _adding(new, left_over.remarks)
    grid = Grid(square=(round(fitted.width / across, 2), round(fitted.height / down, 2)), offset=(0, 0))
    laid = Picture(hash=_digest(fitted), width=across, height=down, pixels=(fitted.width, fitted.height), grid=grid)
    return _adding(new.but(picture=laid), left_over.remarks, fitted.data)


def dungeon(document: dict[str, Any], name: str) -> Command:
    left_over = Leftovers()
    return _adding(one_page.read(document, name, left_over), left_over.remarks)


def new_draft(of: Map, data: bytes) -> Command:
    """From the map's stored picture, as it lies on the grid now."""
    draft = floor_draft.draft(pictures.opened(data), picture_grid.picture_of(of), of.size)
    return lambda play: backdrop.offer_draft(play, draft)


def _digest(fitted: pictures.Fitted) -> str:
    return hashlib.sha256(fitted.data).hexdigest()


def _adding(new: Map, remarks: Sequence[Text], data: bytes | None = None) -> Command:
    def add(play: SlayersPlay) -> None:
        if data:
            roster.store_picture(play, data)
        drawing.add_imported_map(play, new)
        play.keep_as_typed(play.state.map.name)
        play.answers += remarks

    return add
