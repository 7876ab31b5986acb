"""What lies where, who can get at it, and what the players know of it."""

from collections.abc import Iterable, Sequence

from referee.base.text import Arg, Text, text
from referee.engine.scene import Square
from referee.slayers.model import money
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import steps_apart
from referee.slayers.model.piles import Lot, Pile, Spot
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import belongings, levels
from referee.slayers.queries.maps import marching_order, routes
from referee.slayers.queries.maps.ground import ground
from referee.slayers.queries.things import locks

# Outside a fight nobody counts the steps to what lies within so many metres of a walk.
_NEAR = 15
# In copper. Cheaper things are not worth a line of the journal.
_WORTH_TELLING = 1000


def lot_title(lot: Lot) -> Text | str:
    return belongings.counted(lot.ware, lot.count) if lot.ware else money.in_coins(lot.count)


def listed(lots: Iterable[Lot]) -> Arg:
    return tuple(map(lot_title, lots)) or text("pile.nothing")


def title(pile: Pile) -> Text:
    if pile.name:
        return text("pile.named", name=pile.name)
    return text("pile.own_gear") if pile.kind == "floor" and is_own_gear(pile.lots) else Text(f"pile.kind_{pile.kind}")


def is_own_gear(lots: Sequence[Lot]) -> bool:
    """Whether it is all what was taken from its owners."""
    return bool(lots) and all(lot.owner is not None for lot in lots)


def whereabouts(state: SlayersState, pile: Pile) -> Text:
    """For the GM, as it names the room."""
    if pile.room in state.rooms:
        return text("pile.named", name=state.rooms[pile.room].heading)
    if pile.map in state.maps and pile.at:
        return text("pile.whereabouts", map=state.maps[pile.map].name, x=pile.at[0], y=pile.at[1])
    return text("pile.with_the_party")


def standing(state: SlayersState, pile_id: int) -> Text:
    if locks.on_chest(state, pile_id) is not None:
        return text("lock.state_locked")
    return text("pile.is_found" if state.piles[pile_id].found else "pile.is_unfound")


def spot_of(state: SlayersState, unit: Character) -> Spot:
    return Spot(unit.map if unit.at else None, unit.at, state.exploration.here)


def party_spot(state: SlayersState) -> Spot:
    heroes = marching_order.in_order(state)
    return spot_of(state, heroes[0]) if heroes else Spot(room=state.exploration.here)


def on_square(state: SlayersState, square: Square) -> dict[int, Pile]:
    return {key: pile for key, pile in state.piles.items() if (pile.map, pile.at) == (state.current_map, square)}


def in_room(state: SlayersState, room_id: int) -> dict[int, Pile]:
    return {key: pile for key, pile in state.piles.items() if pile.room == room_id}


def is_open(state: SlayersState, pile_id: int) -> bool:
    """Whether the players see what is in it."""
    return state.piles[pile_id].found and locks.on_chest(state, pile_id) is None


def is_near(state: SlayersState, unit: Character, spot: Spot) -> bool:
    if spot.at is None and spot.room is None:
        return True
    if spot.at is None or unit.at is None:
        return spot.room is not None and spot.room == state.exploration.here
    if unit.map != spot.map or spot.map is None or steps_apart(unit.at, spot.at) > _NEAR:
        return False
    # A chest may stand where nobody can, such as on a table.
    land = ground(state.maps[spot.map])
    beside = (square for square in routes.ways(state, unit, _NEAR).came_from if steps_apart(square, spot.at) <= 1)
    return any(land.clear(square, spot.at) for square in beside)


def laid_out(state: SlayersState, unit: Character) -> dict[int, Pile]:
    """What this character can take from. The players may see all of it."""
    filled = ((key, pile) for key, pile in state.piles.items() if pile.lots and is_open(state, key))
    return {key: pile for key, pile in filled if is_near(state, unit, pile.spot)}


def before_the_party(state: SlayersState) -> dict[int, Pile]:
    return {key: pile for hero in sharers(state) for key, pile in laid_out(state, state.units[hero]).items()}


def sharers(state: SlayersState) -> list[int]:
    """The heroes who get a share. One for a hidden hero would give that hero away."""
    return [hero.id for hero in levels.party(state) if hero.id not in state.hidden]


def worth_telling(lots: Iterable[Lot]) -> list[Lot]:
    """Coins, magic and what is dear. Finding one's own gear again is no find."""
    new = (lot for lot in lots if lot.owner is None)
    return [lot for lot in new if not lot.ware or lot.ware.is_magical or lot.ware.price >= _WORTH_TELLING]


def unclaimed(state: SlayersState) -> list[Text]:
    """For the GM: what the party has found and left."""
    left = ((pile, worth_telling(pile.lots)) for key, pile in state.piles.items() if is_open(state, key))
    return [text("pile.unclaimed", things=listed(lots), place=whereabouts(state, pile)) for pile, lots in left if lots]
