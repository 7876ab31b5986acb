"""The wizard's actions as map tools. Legal tiles light up with their price, found by trying the rule itself."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from referee.play import Command
from referee.scene import Square
from referee.text import local_name, number, tr
from referee.wizard import building, editing, monsters, offers, terrain, travel
from referee.wizard.catalogue import Facility, MonsterKind, TrapKind
from referee.wizard.places import Place, beside, level, shifted
from referee.wizard.state import WizardState
from ui import icons, theme
from ui.desk import Job
from ui.map.painter import box
from ui.map.tool import Pointer, Tool, dashes, outline
from ui.widgets.listing import Item

if TYPE_CHECKING:
    from ui.wizard.view import WizardView


def at(rule: Callable[..., object], *before: Any) -> Callable[[Place], Command]:
    """A rule that takes a place last, as a command for any place."""

    def command(play: Any, place: Place) -> None:
        rule(play, *before, place)

    return lambda place: partial(command, place=place)


class WizardTool(Tool):
    def __init__(self, view: "WizardView") -> None:
        self.view, self.desk = view, view.desk

    @property
    def state(self) -> WizardState:
        return self.desk.state

    def place(self, pointer: Pointer) -> Place:
        return self.view.floor, pointer.square[1], pointer.square[0]

    def priced(self, key: Hashable, title: str, icon: str, command: Command, below: str = "") -> Item:
        price = offers.price_of(self.state, command)
        legal = isinstance(price, int)
        return Item(
            key, title, number(price) if isinstance(price, int) else "", icon, "friend", below=below, faded=not legal
        )


class Select(WizardTool):
    name, icon = "select", "cursor-default"

    @property
    def hint(self) -> str:
        return tr("hint.order" if self.view.selected_monsters() else "hint.select_wizard")

    def refresh(self) -> bool:
        return True

    def clicked(self, pointer: Pointer) -> None:
        self.view.select_at(
            self.place(pointer), pointer.token.units if pointer.token else (), pointer.control or pointer.shift
        )

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        if token := stroke[0].token:
            self.desk.do(editing.place_units, token.units, self.place(stroke[-1]))

    def right_clicked(self, pointer: Pointer) -> bool:
        ordered = self.view.selected_monsters()
        if not ordered or pointer.control or (pointer.token and ordered[0] in pointer.token.units):
            return False
        self.desk.do(monsters.give_order, "patrol" if pointer.shift else "go", self.place(pointer), *ordered)
        return True

    def arrow(self, step: Square) -> None:
        """Into earth it digs, and over open ground it walks."""
        place = shifted(self.state.wizard.at, (0, step[1], step[0]))
        self.desk.do(building.excavate if self.state.tile(place).kind == "earth" else travel.stride, place)

    def draw_above(self, painter: QPainter, cell: float) -> None:
        if len(self.stroke) > 1 and self.stroke[0].token:
            dashes(painter, [self.stroke[0].square, self.stroke[-1].square], cell)
        self.view.draw_raid(painter, cell)

    def draw_beneath(self, painter: QPainter, cell: float) -> None:
        self.view.draw_overlays(painter, cell)


class TileAction(WizardTool):
    """An action on one tile."""

    reaches_far = False
    _known: tuple[object, ...] = ()
    legal: dict[Place, int]

    def command(self, place: Place) -> Command:
        raise NotImplementedError

    def refresh(self) -> bool:
        known = (self.desk.table.position.revision, self.view.floor, self.option)
        if known != self._known:
            near = [self.state.wizard.at, *beside(self.state.wizard.at)]
            places = level(self.view.floor) if self.reaches_far else near
            self._known, self.legal = known, offers.legal_tiles(self.state, self.command, places)
        return True

    def clicked(self, pointer: Pointer) -> None:
        self.desk.run(Job(self.command(self.place(pointer))))

    def arrow(self, step: Square) -> None:
        self.desk.run(Job(self.command(shifted(self.state.wizard.at, (0, step[1], step[0])))))

    def draw_above(self, painter: QPainter, cell: float) -> None:
        painter.setFont(theme.font(max(9, round(cell / 4)), True))
        for (z, y, x), price in self.legal.items():
            if z == self.view.floor:
                tile = box((x, y), cell)
                outline(painter, tile, "text" if self.pointer and self.pointer.square == (x, y) else "accent")
                corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
                tag = painter.boundingRect(tile.adjusted(0, 0, -4, -2), corner, number(price)).adjusted(-2, 0, 2, 0)
                painter.fillRect(tag, theme.colour("accent_fill"))
                painter.setPen(theme.colour("on_accent"))
                painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, number(price))


class Dig(TileAction):
    name, icon = "dig", "pickaxe"

    def command(self, place: Place) -> Command:
        return at(building.excavate)(place)


class Fill(TileAction):
    name, icon = "fill", "terrain"

    def command(self, place: Place) -> Command:
        own_stairs = place == self.state.wizard.at and self.state.tile(place).kind in terrain.STAIRS
        return building.landfill_stairs if own_stairs else at(building.landfill)(place)


class Stairs(TileAction):
    name, icon = "stairs", "stairs"
    option: Hashable = "down"

    def command(self, place: Place) -> Command:
        return partial(building.dig_stairs, kind="down")

    def refresh(self) -> bool:
        here = self.state.wizard.at
        self.legal = offers.legal_tiles(self.state, self.command, [here])
        return True

    def options(self) -> list[Item]:
        return [
            self.priced(k, tr(f"tile.{k}"), icons.MARKS[k][0], partial(building.dig_stairs, kind=k))
            for k in ("down", "up")
        ]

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


class Install(TileAction):
    name, icon = "install", "star-four-points"
    option: Hashable = "core"

    def choices(self) -> dict[Hashable, tuple[str, str, str, Callable[[Place], Command]]]:
        """By key: a title, an icon, the price in words, and the command for a place."""
        state, rules = self.state, self.state.rules
        core = ("tile.core", number(rules.core_price), building.install_core)
        if terrain.core(state):
            core = ("dungeon.relocate", f"{rules.relocate_price}×z", building.relocate_core)
        found: dict[Hashable, tuple[str, str, str, Callable[[Place], Command]]] = {
            "core": (tr(core[0]), "atom", core[1], at(core[2])),
            "circle": (tr("tile.circle"), "hexagram-outline", number(rules.circle_price), at(building.install_circle)),
        }
        for trap in state.kinds_of(TrapKind):
            title = f"{local_name(trap.name)} {trap.strength}"
            found["trap", trap.name] = (
                title,
                "spider-web",
                number(building.trap_price(state, trap)),
                at(building.install_trap, trap),
            )
        for kind in state.kinds_of(Facility):
            icon = "treasure-chest" if kind.loot else "fountain" if kind.healing_factor > 1 else "cube-outline"
            found["facility", kind.name] = (
                local_name(kind.name),
                icon,
                number(kind.price),
                at(building.install_facility, kind),
            )
        found["portal"] = (tr("tile.portal"), "star-four-points", f"{rules.portal_price}×z", at(building.require_site))
        found["remove"] = (tr("dungeon.remove"), "eraser", number(rules.remove_price), at(building.remove))
        return found

    def command(self, place: Place) -> Command:
        choices = self.choices()
        return choices.get(self.option, choices["circle"])[3](place)

    def options(self) -> list[Item]:
        items = [
            Item(key, title, price, icon, "friend", active=key == self.option)
            for key, (title, icon, price, _) in self.choices().items()
        ]
        return [*items, Item("own", tr("dungeon.own_kinds"), icon="pencil")]

    def choose(self, option: Hashable) -> None:
        if option == "own":
            self.view.open_catalogue("trap")
        else:
            self.option = option

    def clicked(self, pointer: Pointer) -> None:
        self.use_on(self.option, self.place(pointer))

    def arrow(self, step: Square) -> None:
        self.use_on(self.option, shifted(self.state.wizard.at, (0, step[1], step[0])))

    def use_on(self, option: Hashable, place: Place) -> None:
        self.option = option
        ask_for_exit = partial(
            self.view.use_tool, Pick(self.view, "hint.portal_exit", at(building.install_portal, place), "install")
        )
        self.desk.run(Job(self.command(place), then=ask_for_exit if option == "portal" else None))


class Summon(WizardTool):
    name, icon = "summon", "emoticon-devil"

    def options(self) -> list[Item]:
        items = [
            Item(
                kind.name,
                local_name(kind.name),
                number(kind.price),
                below=tr("dungeon.monster_line", rank=kind.rank, st=kind.st, mhp=kind.mhp),
                faded=not monsters.can_summon(self.state, kind) or kind.price > self.state.mana,
                detail_colour="friend",
            )
            for kind in self.state.kinds_of(MonsterKind)
        ]
        return [*items, Item(0, tr("dungeon.own_kinds"), icon="pencil")]

    def choose(self, option: Hashable) -> None:
        kind = next((kind for kind in self.state.kinds_of(MonsterKind) if kind.name == option), None)
        if kind:
            self.desk.do(monsters.summon, kind)
        else:
            self.view.open_catalogue("monster")

    def clicked(self, pointer: Pointer) -> None:
        self.view.tools["select"].clicked(pointer)


class Move(TileAction):
    name, icon, reaches_far = "move", "walk", True

    def command(self, place: Place) -> Command:
        """A click on the stairs or the portal under the wizard takes them."""
        if place == self.state.wizard.at:
            place = next(
                (step for step in terrain.steps_from(self.state, place, portals=True) if step not in beside(place)),
                place,
            )
        return at(travel.stride)(place)


class Teleport(TileAction):
    name, icon, reaches_far = "teleport", "flash", True

    def command(self, place: Place) -> Command:
        return at(travel.teleport)(place)


class Pick(TileAction):
    """Asks for one tile, on any floor, and then gives way to another tool."""

    reaches_far = True

    def __init__(
        self, view: "WizardView", hint: str, command: Callable[[Place], Command], then: str = "select"
    ) -> None:
        super().__init__(view)
        self._hint, self._command, self._then = hint, command, then

    @property
    def hint(self) -> str:
        return tr(self._hint)

    def command(self, place: Place) -> Command:
        return self._command(place)

    def clicked(self, pointer: Pointer) -> None:
        self.desk.run(Job(self.command(self.place(pointer)), then=partial(self.view.use_tool, self._then)))

    def arrow(self, step: Square) -> None:
        """The tile is chosen with the pointer."""

    def draw_above(self, painter: QPainter, cell: float) -> None:
        if any(self.legal.values()):
            super().draw_above(painter, cell)
            return
        for _, y, x in self.legal:
            outline(painter, box((x, y), cell), "text" if self.pointer and self.pointer.square == (x, y) else "friend")
