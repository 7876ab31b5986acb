"""The tools that put something on one square: traps, notes, stairs, lamps, objects and the party."""

from collections.abc import Callable, Hashable
from functools import partial

from referee.base.text import tr, words
from referee.engine.scene import Square
from referee.slayers.book.dangers import typical_traps
from referee.slayers.commands.maps import drawing, fixtures, guises, party, traps
from referee.slayers.model.state import SlayersPlay
from ui.desk import Job
from ui.map.tool import Pointer
from ui.slayers.navigation import Navigator
from ui.slayers.tool import SlayersTool
from ui.widgets.rows import Item


def inspect(view: Navigator, square: Square, writing: bool = False) -> None:
    from ui.slayers.maps.square_pad import SquarePad

    view.side.show_pad(SquarePad(view, square, writing))


class Trap(SlayersTool):
    name, icon = "trap", "spider-web"
    option: Hashable = ""

    def options(self) -> list[Item]:
        titles = {"": tr("danger.own_trap")} | {key: words(trap.title) for key, trap in typical_traps().items()}
        return [Item(key, title, active=key == self.option) for key, title in titles.items()]

    def clicked(self, pointer: Pointer) -> None:
        lay: Callable[[SlayersPlay], None] = partial(drawing.edit_trap, square=pointer.square, changes={})
        if self.option and not self.state.map.trap_at(pointer.square):
            lay = partial(traps.lay_typical, square=pointer.square, key=str(self.option))
        self.desk.run(Job(lay, then=partial(inspect, self.view, pointer.square)))


class Note(SlayersTool):
    name, icon = "note", "note-text"

    def clicked(self, pointer: Pointer) -> None:
        inspect(self.view, pointer.square, writing=True)


class Fixture(SlayersTool):
    name, icon = "fixture", "stairs"
    option: Hashable = "down"

    def options(self) -> list[Item]:
        kinds = ("down", "up", "lamp", "object")
        return [Item(kind, tr(f"fixture.{kind}"), active=kind == self.option) for kind in kinds]

    def clicked(self, pointer: Pointer) -> None:
        square = pointer.square
        show = partial(inspect, self.view, square)
        if self.option == "object":
            self.desk.run(Job(partial(guises.add_object, name=None, square=square), then=self._select_newest))
        elif self.option != "lamp":
            way: fixtures.Way = "up" if self.option == "up" else "down"
            self.desk.run(Job(partial(fixtures.put_stairs, square=square, way=way), then=show))
        elif self.state.map.lamp_at(square):
            show()
        else:
            self.desk.run(Job(partial(fixtures.put_lamp, square=square, radius=None), then=show))

    def _select_newest(self) -> None:
        self.view.select([max(self.state.units)])


class BringParty(SlayersTool):
    name = "bring_party"

    def clicked(self, pointer: Pointer) -> None:
        arrive = partial(party.arrive, square=pointer.square)
        self.desk.run(Job(arrive, then=partial(self.view.use_tool, "select")))
