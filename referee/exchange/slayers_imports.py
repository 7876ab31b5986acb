"""The commands that bring a bestiary or a map into a game of Dungeonslayers."""

from typing import Any

from referee.engine.play import Command
from referee.exchange import pictures
from referee.exchange.maps import one_page, picture_map, universal_vtt
from referee.slayers.characters import roster
from referee.slayers.maps import drawing
from referee.slayers.maps.model import Map, Picture, blank_rows
from referee.slayers.state import SlayersPlay


def picture(data: bytes, name: str) -> Command:
    fitted = pictures.for_map(data)
    across, down = picture_map.extent(name, fitted)
    rows = blank_rows(picture_map.squares_under(across), picture_map.squares_under(down))
    return _with_picture(Map.checked({"name": name, "rows": rows}), fitted.data, across, down)


def vtt_map(document: dict[str, Any], name: str) -> Command:
    data = universal_vtt.take_picture(document)
    new, extent = universal_vtt.read(document, name)
    if not data:
        return lambda play: drawing.add_map(play, new)
    return _with_picture(new, pictures.for_map(data).data, *extent)


def dungeon(document: dict[str, Any], name: str) -> Command:
    new = one_page.read(document, name)
    return lambda play: drawing.add_map(play, new)


def _with_picture(new: Map, data: bytes, width: float, height: float) -> Command:
    def add(play: SlayersPlay) -> None:
        backdrop = Picture(hash=roster.store_picture(play, data), width=width, height=height)
        drawing.add_map(play, new.but(picture=backdrop))

    return add
