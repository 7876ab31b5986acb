"""The tools that change the dungeon. A drag digs or installs a whole row."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QPainter

from referee.base.errors import RefereeError, Refusal
from referee.base.text import number, tr, words
from referee.campaign.table import Outcome
from referee.engine.play import Command
from referee.engine.scene import Square
from referee.wizard import building, deeds, price_preview, rows, travel
from referee.wizard.places import Place
from referee.wizard.state import WizardPlay
from ui import icons
from ui.desk import Job, Notice
from ui.map.geometry import box
from ui.map.tool import Pointer, outline, tint
from ui.widgets.rows import Item
from ui.wizard.navigation import Navigator
from ui.wizard.tools import TileAction, at, draw_price, stroke_squares, tile_icon


class RowAction(TileAction):
    """What the actions of one turn do not reach stays marked, and a click on it goes on."""

    def __init__(self, view: Navigator) -> None:
        super().__init__(view)
        self.left: tuple[Place, ...] = ()
        self._awaits_rest = False
        self.desk.done.connect(self._keep_the_rest)
        self.desk.travelled.connect(self._forget_the_rest)

    @property
    def hint(self) -> str:
        return tr("hint.row_left") if self.left and not self.obstacle else super().hint

    def row(self, places: Sequence[Place]) -> Command | None:
        """None if what is chosen goes on one tile only."""
        raise NotImplementedError

    def choose(self, option: Hashable) -> None:
        self.option, self.left = option, ()

    def clicked(self, pointer: Pointer) -> None:
        place = self.place(pointer)
        if place in self.left:
            self._build(self.left)
        else:
            self.left = ()
            self.use_on(place)

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        self._build([(self.view.floor, y, x) for x, y in stroke_squares(stroke)])

    def draw_above(self, painter: QPainter, cell: float) -> None:
        tint(painter, [(x, y) for z, y, x in self.left if z == self.view.floor], cell, "accent", 110)
        squares = stroke_squares(self.stroke)
        command = self.row([(self.view.floor, y, x) for x, y in squares]) if len(squares) > 1 else None
        if command is None:
            super().draw_above(painter, cell)
            return
        price, left = price_preview.of_row(self.state, command)
        reached = [(x, y) for x, y in squares if price is not None and (self.view.floor, y, x) not in left]
        tint(painter, [square for square in squares if square not in reached], cell, "accent", 70)
        for square in reached:
            outline(painter, box(square, cell))
        if reached and price is not None:
            draw_price(painter, reached[-1], cell, price)

    def _build(self, places: Sequence[Place]) -> None:
        if command := self.row(places):
            self._awaits_rest = True
            self.desk.run(Job(command))
        elif places:
            self.use_on(places[-1])

    def _keep_the_rest(self, outcome: Outcome) -> None:
        for result in outcome.results if self._awaits_rest else ():
            if isinstance(result, rows.RowLeft):
                self.left = result.left
        self._awaits_rest = False

    def _forget_the_rest(self, _: bool) -> None:
        self.left = ()


class Dig(RowAction):
    name, icon = "dig", "pickaxe"

    def command(self, place: Place) -> Command:
        return at(building.excavate)(place)

    def row(self, places: Sequence[Place]) -> Command:
        return partial(rows.build_row, places=places)


class Fill(TileAction):
    name, icon = "fill", "terrain"

    def command(self, place: Place) -> Command:
        return at(building.landfill_any)(place)


class Stairs(TileAction):
    name, icon = "stairs", "stairs"

    def command(self, place: Place) -> Command:
        return partial(building.dig_stairs, kind="down")

    def places(self) -> list[Place]:
        return [self.state.wizard.at]

    def options(self) -> list[Item]:
        items = []
        for kind in ("down", "up"):
            price = price_preview.price_of(self.state, partial(building.dig_stairs, kind=kind))
            shown = number(price) if isinstance(price, int) else ""
            items.append(Item(kind, tr(f"tile.{kind}"), shown, icons.MARKS[kind][0], "friend", faded=not shown))
        return items

    def choose(self, option: Hashable) -> None:
        self.desk.do(building.dig_stairs, "down" if option == "down" else "up")

    def clicked(self, pointer: Pointer) -> None:
        if self.place(pointer) == self.state.wizard.at:
            self.choose("down")
        else:
            self.desk.say(tr("hint.stairs"))

    def arrow(self, step: Square) -> None:
        if step[1]:
            self.choose("down" if step[1] > 0 else "up")
        else:
            self.desk.do(travel.dig_or_stride, self.toward(step))


class Installation(NamedTuple):
    title: str
    icon: str
    price: str
    command: Callable[[Place], Command]
    in_rows: bool


_ICONS: dict[Hashable, str] = {
    "core": "atom",
    "relocate": "atom",
    "circle": "hexagram-outline",
    "any_trap": "spider-web",
    "repair": "wrench",
    "portal": "star-four-points",
    "remove": "eraser",
}


def _installation(deed: deeds.Deed) -> Installation:
    icon = tile_icon(deed.tile) if deed.tile and deed.key not in _ICONS else _ICONS[deed.key]
    return Installation(words(deed.title), icon, words(deed.price), at(deed.rule), deed.in_rows)


class Install(RowAction):
    name, icon = "install", "star-four-points"
    option: Hashable = "core"
    # For a trap that is none of the catalogue's.
    strength = deeds.USUAL_STRENGTH

    @property
    def chosen(self) -> Hashable:
        """Once the core stands, the next click must not move it by mistake."""
        return self.option if self.option in self.choices() else "circle"

    @property
    def hint(self) -> str:
        meaning = deeds.trait_meaning(self.state, self.chosen)
        return str(meaning) if meaning and not self.obstacle and not self.left else super().hint

    def choices(self) -> dict[Hashable, Installation]:
        return {deed.key: _installation(deed) for deed in deeds.installations(self.state, self.strength)}

    def command(self, place: Place) -> Command:
        return self.choices()[self.chosen].command(place)

    def row(self, places: Sequence[Place]) -> Command | None:
        chosen = self.choices()[self.chosen]

        def install(play: WizardPlay, place: Place) -> None:
            chosen.command(place)(play)

        return partial(rows.build_row, places=places, install=install) if chosen.in_rows else None

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        """The rest of a row of circles stays that, even if the core is lost meanwhile."""
        self.option = self.chosen
        super().dragged(stroke)

    def set_strength(self, strength: int) -> None:
        try:
            self.strength = building.trap_of_strength(self.state, strength).strength
        except RefereeError as error:
            self.desk.complain(error)
        self.option, self._known = deeds.of_any_strength(self.state, self.chosen), ()
        self.desk.changed.emit()

    def options(self) -> list[Item]:
        chosen = self.chosen
        items = [
            Item(key, title, price, icon, "friend", active=key == chosen)
            for key, (title, icon, price, *_) in self.choices().items()
        ]
        return [*items, Item("own", tr("dungeon.own_kinds"), icon="pencil")]

    def choose(self, option: Hashable) -> None:
        if option == "own":
            self.view.open_catalogue("trap")
        else:
            super().choose(option)

    def use_on(self, place: Place) -> None:
        self.install(self.chosen, place)

    def install(self, option: Hashable, place: Place) -> None:
        """A portal is installed only once its exit is known, so its first click just tries the site."""
        command = self.choices()[option].command(place)
        if option != "portal":
            self.desk.run(Job(command))
            return
        ask_for_exit = partial(self.view.ask_for_tile, "hint.portal_exit", at(building.install_portal, place))
        price = price_preview.price_of(self.state, command)
        if isinstance(price, Refusal):
            self.desk.noticed.emit(Notice(str(price), True, tr("window.anyway"), ask_for_exit))
        elif isinstance(price, RefereeError):
            self.desk.complain(price)
        else:
            ask_for_exit()
