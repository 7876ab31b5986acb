"""The rows of the list on the left: the order of the fight, then the other heroes and foes."""

from collections.abc import Sequence

from referee.base.text import local_name, number, tr
from referee.engine.scene import life_share
from referee.slayers.characters.character import Character
from referee.slayers.combat.order import Seat
from referee.slayers.state import SlayersState
from ui import icons
from ui.widgets.listing import Item


class RosterItems:
    """Rows are remembered, as a list of hundreds is described anew after every step."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Character, object, Item]] = {}

    def of(self, state: SlayersState, selection: Sequence[int]) -> list[Item]:
        chosen, hidden, waiting = set(selection), set(state.hidden), state.fight.waiting if state.fight else ()
        active, seats, items = state.active, {seat.unit: seat for seat in state.seats}, []
        elsewhere: dict[int | None, str] = {key: of.name for key, of in state.maps.items() if key != state.current_map}

        def item(unit: Character, seat: Seat | None = None) -> Item:
            marks = (
                seat,
                unit.id in chosen,
                unit is active,
                unit.id in hidden,
                unit.id in waiting,
                elsewhere.get(unit.map),
            )
            known = self._known.get(unit.id)
            if known is None or known[0] is not unit or known[1] != marks:
                known = self._known[unit.id] = (unit, marks, _item(unit, *marks))
            return known[2]

        if state.fight:
            items.append(Item(None, tr("stat.initiative"), is_heading=True))
            items += [item(state.units[key], seat) for key, seat in seats.items()]
        remark = tr("table.not_fighting") if state.fight else ""
        for side in ("hero", "foe"):
            if rest := [item(unit) for unit in state.units.values() if unit.side == side and unit.id not in seats]:
                items += [Item(side, tr(f"table.{side}_list"), remark, is_heading=True), *rest]
        return items


def _item(
    unit: Character, seat: Seat | None, chosen: bool, active: bool, hidden: bool, waiting: bool, on_map: str | None
) -> Item:
    icon = "eye-off-outline" if hidden else "timer-sand" if waiting else icons.ROLES[unit.role]
    title = f"{number(seat.initiative)}  {local_name(unit.name)}" if seat else local_name(unit.name)
    life, colour = f"{number(unit.life)}/{number(unit.max_life)}", "friend" if unit.side == "hero" else "foe"
    if on_map:
        return Item(unit.id, title, life, icon, colour, None, local_name(on_map), False, chosen, active, faded=True)
    return Item(
        unit.id, title, life, icon, colour, life_share([unit]), chosen=chosen, active=active, faded=not unit.standing
    )
