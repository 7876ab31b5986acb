"""The wizard's actions as map tools. Legal tiles light up with their price, found by trying the rule itself."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from referee.base.errors import RefereeError, Refusal
from referee.base.text import local_name, number, tr
from referee.engine.play import Command
from referee.engine.scene import Square
from referee.wizard import building, editing, monsters, price_preview, terrain, travel
from referee.wizard.catalogue import Facility, MonsterKind, TrapKind
from referee.wizard.places import Place, beside, level, shifted
from referee.wizard.state import WizardState
from ui import icons, theme
from ui.desk import Job, Notice
from ui.map.painter import box
from ui.map.tool import Pointer, Tool, dashes, outline
from ui.widgets.listing import Item
from ui.wizard import overlays
from ui.wizard.navigation import Navigator
from ui.wizard.selection import selected_monsters


def at(rule: Callable[..., object], *before: Any) -> Callable[[Place], Command]:
    """A rule that takes a place last, as a command for any place."""

    def command(play: Any, place: Place) -> None:
        rule(play, *before, place)

    return lambda place: partial(command, place=place)


def facility_icon(kind: Facility) -> str:
    return "treasure-chest" if kind.loot else "fountain" if kind.healing_factor > 1 else "cube-outline"


class WizardTool(Tool):
    def __init__(self, view: Navigator) -> None:
        self.view, self.desk = view, view.desk

    @property
    def state(self) -> WizardState:
        return self.desk.state

    def place(self, pointer: Pointer) -> Place:
        return self.view.floor, pointer.square[1], pointer.square[0]

    def select(self, pointer: Pointer) -> None:
        units = pointer.token.units if pointer.token else ()
        self.view.select_at(self.place(pointer), units, pointer.control or pointer.shift)

    def toward(self, step: Square) -> Place:
        return shifted(self.state.wizard.at, (0, step[1], step[0]))

    def allows(self, command: Command) -> bool:
        return isinstance(price_preview.price_of(self.state, command), int)

    def draw_beneath(self, painter: QPainter, cell: float) -> None:
        overlays.draw_beneath(self.view, painter, cell)

    def draw_above(self, painter: QPainter, cell: float) -> None:
        overlays.draw_above(self.view, painter, cell)


class Select(WizardTool):
    name, icon = "select", "cursor-default"

    @property
    def hint(self) -> str:
        if not self.state.tiles:
            return tr("hint.first_stairs")
        return tr("hint.order" if selected_monsters(self.view.desk) else "hint.select_wizard")

    def refresh(self) -> bool:
        return True

    def clicked(self, pointer: Pointer) -> None:
        self.select(pointer)

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        if token := stroke[0].token:
            self.desk.do(editing.place_units, token.units, self.place(stroke[-1]))

    def right_clicked(self, pointer: Pointer) -> bool:
        ordered = selected_monsters(self.view.desk)
        if not ordered or pointer.control or (pointer.token and ordered[0] in pointer.token.units):
            return False
        self.desk.do(monsters.give_order, "patrol" if pointer.shift else "go", self.place(pointer), *ordered)
        return True

    def arrow(self, step: Square) -> None:
        self.desk.do(travel.dig_or_stride, self.toward(step))

    def draw_above(self, painter: QPainter, cell: float) -> None:
        if len(self.stroke) > 1 and self.stroke[0].token:
            dashes(painter, [self.stroke[0].square, self.stroke[-1].square], cell)
        super().draw_above(painter, cell)


class TileAction(WizardTool):
    """An action on one tile."""

    reaches_far = False
    _known: tuple[object, ...] = ()
    legal: dict[Place, int]
    obstacle: RefereeError | None = None

    @property
    def hint(self) -> str:
        return tr("offer.nowhere", reason=self.obstacle.text) if self.obstacle else super().hint

    def command(self, place: Place) -> Command:
        raise NotImplementedError

    def places(self) -> list[Place]:
        return level(self.view.floor) if self.reaches_far else [*beside(self.state.wizard.at), self.state.wizard.at]

    def refresh(self) -> bool:
        known = (self.desk.table.position.revision, self.view.floor, self.option)
        if known != self._known:
            self._known = known
            self.legal, self.obstacle = price_preview.survey(self.state, self.command, self.places())
        return True

    def use_on(self, place: Place) -> None:
        self.desk.run(Job(self.command(place)))

    def clicked(self, pointer: Pointer) -> None:
        self.use_on(self.place(pointer))

    def arrow(self, step: Square) -> None:
        self.use_on(self.toward(step))

    def draw_above(self, painter: QPainter, cell: float) -> None:
        super().draw_above(painter, cell)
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


class Install(TileAction):
    name, icon = "install", "star-four-points"
    option: Hashable = "core"

    @property
    def chosen(self) -> Hashable:
        """Once the core stands, the next click must not move it by mistake."""
        return self.option if self.option in self.choices() else "circle"

    def choices(self) -> dict[Hashable, Installation]:
        state, rules = self.state, self.state.rules
        found: dict[Hashable, Installation] = {}

        def offer(
            key: Hashable, title: str, icon: str, price: object, rule: Callable[..., None], *kind: object
        ) -> None:
            found[key] = Installation(title, icon, str(price), at(rule, *kind))

        if terrain.core(state):
            offer("relocate", tr("dungeon.relocate"), "atom", f"{rules.relocate_price}×z", building.relocate_core)
        else:
            offer("core", tr("tile.core"), "atom", rules.core_price, building.install_core)
        offer("circle", tr("tile.circle"), "hexagram-outline", rules.circle_price, building.install_circle)
        for trap in state.kinds_of(TrapKind):
            title, price = f"{local_name(trap.name)} ({trap.strength})", building.trap_price(state, trap)
            offer(("trap", trap.name), title, "spider-web", price, building.install_trap, trap)
        for kind in state.kinds_of(Facility):
            title = local_name(kind.name)
            offer(("facility", kind.name), title, facility_icon(kind), kind.price, building.install_facility, kind)
        offer("portal", tr("tile.portal"), "star-four-points", f"{rules.portal_price}×z", building.begin_portal)
        offer("remove", tr("dungeon.remove"), "eraser", rules.remove_price, building.remove)
        return found

    def command(self, place: Place) -> Command:
        return self.choices()[self.chosen].command(place)

    def options(self) -> list[Item]:
        chosen = self.chosen
        items = [
            Item(key, title, price, icon, "friend", active=key == chosen)
            for key, (title, icon, price, _) in self.choices().items()
        ]
        return [*items, Item("own", tr("dungeon.own_kinds"), icon="pencil")]

    def choose(self, option: Hashable) -> None:
        if option == "own":
            self.view.open_catalogue("trap")
        else:
            self.option = option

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


class Summon(WizardTool):
    name, icon = "summon", "emoticon-devil"

    def options(self) -> list[Item]:
        items = [
            Item(
                kind.name,
                local_name(kind.name),
                number(kind.price),
                below=tr("dungeon.monster_line", rank=kind.rank, st=kind.st, mhp=kind.mhp),
                faded=not self.allows(partial(monsters.summon, kind=kind)),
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
        self.select(pointer)


class Move(TileAction):
    name, icon, reaches_far = "move", "walk", True

    def command(self, place: Place) -> Command:
        return at(travel.stride_or_climb)(place)


class Teleport(TileAction):
    name, icon, reaches_far = "teleport", "flash", True

    def command(self, place: Place) -> Command:
        return at(travel.teleport)(place)


class Pick(TileAction):
    """Asks for one tile, on any floor, and then gives way to another tool."""

    reaches_far = True

    def __init__(self, view: Navigator, hint: str, command: Callable[[Place], Command], then: str) -> None:
        super().__init__(view)
        self._hint, self._command, self.then = hint, command, then
        self._asked_at = self.desk.table.position.revision

    @property
    def hint(self) -> str:
        return tr("offer.or_cancel", hint=tr(self._hint))

    @property
    def is_over(self) -> bool:
        """After any change, whoever the tile was meant for may be gone."""
        return self._asked_at != self.desk.table.position.revision

    def command(self, place: Place) -> Command:
        return self._command(place)

    def arrow(self, step: Square) -> None:
        """The tile is chosen with the pointer."""

    def draw_above(self, painter: QPainter, cell: float) -> None:
        if any(self.legal.values()):
            super().draw_above(painter, cell)
            return
        for _, y, x in self.legal:
            outline(painter, box((x, y), cell), "text" if self.pointer and self.pointer.square == (x, y) else "friend")
