"""Choosing where stairs lead."""

from functools import partial

from referee.base.text import local_name, tr
from referee.engine.scene import Square
from referee.slayers.commands.maps import drawing, fixtures
from referee.slayers.queries.maps import bounds
from ui.desk import Job
from ui.map.tool import Pointer
from ui.slayers.navigation import Navigator
from ui.slayers.tool import SlayersTool
from ui.widgets.basics import Choice


class OtherEnd(SlayersTool):
    name = "other_end"

    def __init__(self, view: Navigator, map_id: int, start: Square) -> None:
        super().__init__(view)
        self._map, self._start = map_id, start

    def clicked(self, pointer: Pointer) -> None:
        link = partial(fixtures.link_back, square=pointer.square, map_id=self._map, start=self._start)
        self.desk.run(Job(link, then=partial(self.view.use_tool, "select")))


def link_choice(view: Navigator, square: Square) -> Choice:
    """A menu of the maps. The chosen one opens, and a click on it gives the other end."""
    here = view.state.current_map or 0

    def open_map(key: int) -> None:
        if key != here:
            view.desk.do(drawing.use_map, key)
        view.use_tool(OtherEnd(view, here, square))

    maps = [Choice(local_name(of.name), partial(open_map, key)) for key, of in view.state.maps.items()]
    return Choice(tr("stairs.link"), choices=maps)


def describe(view: Navigator, square: Square) -> str:
    stairs = view.state.map.stairs_at(square)
    if stairs is None or stairs.to is None:
        return tr("stairs.card_nowhere")
    return tr("stairs.card", map=view.state.maps[stairs.to[0]].name, square=bounds.square_text(stairs.to[1]))
