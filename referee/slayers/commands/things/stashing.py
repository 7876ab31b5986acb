"""Making piles and chests, filling them, and letting the players find them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from referee.base.errors import Impossible
from referee.base.text import text, words
from referee.engine import journal
from referee.engine.play import Result
from referee.engine.scene import Square
from referee.slayers.model.piles import MOST_LOTS, MOST_PILES, Lot, Pile, PileKind, Spot
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.adventure import whereabouts
from referee.slayers.queries.maps.bounds import require_inside
from referee.slayers.queries.things import piles


@dataclass(frozen=True)
class LaidOut(Result):
    pile_id: int
    loot: list[str]

    def as_json(self) -> dict[str, Any]:
        return {"loot": self.loot}


def pile_of(state: SlayersState, pile_id: int) -> Pile:
    """Someone else may have been quicker."""
    if pile_id not in state.piles:
        raise Impossible("pile.is_gone")
    return state.piles[pile_id]


def lot_in(state: SlayersState, pile_id: int, lot_id: int) -> Lot:
    for lot in pile_of(state, pile_id).lots:
        if lot.id == lot_id:
            return lot
    raise Impossible("pile.is_gone")


def spot_at(state: SlayersState, square: Square) -> Spot:
    require_inside(state.map, square)
    room_id = whereabouts.room_at(state, state.current_map or 0, square)
    return Spot(state.current_map, square, room_id if room_id in state.rooms else None)


def pile_at(play: SlayersPlay, spot: Spot, found: bool, kind: PileKind = "floor") -> int:
    """The pile that is there, or a new one. What the players know of never mixes with what they do not."""
    for pile_id, pile in play.state.piles.items():
        is_there = (pile.map, pile.at) == (spot.map, spot.at) if spot.at else pile.spot == spot
        if is_there and (pile.found, pile.kind) == (found, kind) and kind != "chest":
            return pile_id
    if len(play.state.piles) >= MOST_PILES:
        raise Impossible("pile.too_many", limit=MOST_PILES)
    pile_id = max(play.state.piles, default=0) + 1
    play.store("piles", pile_id, Pile(kind=kind, found=found, map=spot.map, at=spot.at, room=spot.room))
    return pile_id


def add_chest(play: SlayersPlay, spot: Spot, name: str | None = None) -> int:
    pile_id = pile_at(play, spot, False, "chest")
    chest = play.state.piles[pile_id].edited({"name": name})
    put(play, pile_id, chest)
    play.log(text("pile.added", pile=piles.title(chest), place=piles.whereabouts(play.state, chest)), "gm")
    return pile_id


def put(play: SlayersPlay, pile_id: int, pile: Pile) -> None:
    """Only a chest is still there when it is empty."""
    play.store("piles", pile_id, pile if pile.lots or pile.kind == "chest" else None)


def merged(lots: Iterable[Lot]) -> list[Lot]:
    """Like things are one lot, under the id of the first."""
    kept: list[Lot] = []
    for lot in lots:
        place = next((place for place, other in enumerate(kept) if other.is_like(lot)), None)
        if place is None:
            kept.append(lot)
        else:
            kept[place] = kept[place].edited({"count": kept[place].count + lot.count})
    return kept


def add(play: SlayersPlay, pile_id: int, new: Iterable[Lot]) -> None:
    pile = pile_of(play.state, pile_id)
    lots = merged((*pile.lots, *(lot.but(id=play.new_id()) for lot in new)))
    if len(lots) > MOST_LOTS:
        raise Impossible("pile.too_full", limit=MOST_LOTS)
    put(play, pile_id, pile.but(lots=tuple(lots)))


def stock(play: SlayersPlay, pile_id: int, lots: list[Lot]) -> None:
    """By the GM's hand."""
    title = piles.title(pile_of(play.state, pile_id))
    play.log(text("pile.stocked", pile=title, things=piles.listed(lots)), "gm")
    add(play, pile_id, lots)


def set_count(play: SlayersPlay, pile_id: int, lot_id: int, count: int) -> None:
    pile, old = pile_of(play.state, pile_id), lot_in(play.state, pile_id, lot_id)
    place = pile.lots.index(old)
    left = [old.edited({"count": count})] if count > 0 else []
    put(play, pile_id, pile.but(lots=(*pile.lots[:place], *left, *pile.lots[place + 1 :])))


def recount(play: SlayersPlay, pile_id: int, lot_id: int, count: int) -> None:
    play.log(text("pile.edited", pile=piles.title(pile_of(play.state, pile_id))), "gm")
    set_count(play, pile_id, lot_id, count)


def rename(play: SlayersPlay, pile_id: int, name: str) -> None:
    pile = pile_of(play.state, pile_id).edited({"name": name.strip() or None})
    put(play, pile_id, pile)
    play.log(text("pile.edited", pile=piles.title(pile)), "gm")


def move(play: SlayersPlay, pile_id: int, spot: Spot) -> None:
    pile = pile_of(play.state, pile_id).but(map=spot.map, at=spot.at, room=spot.room)
    put(play, pile_id, pile)
    play.log(text("pile.added", pile=piles.title(pile), place=piles.whereabouts(play.state, pile)), "gm")


def delete(play: SlayersPlay, pile_id: int) -> None:
    play.log(text("gm.deleted", name=piles.title(pile_of(play.state, pile_id))), "gm")
    play.store("piles", pile_id, None)


def find(play: SlayersPlay, pile_id: int) -> None:
    """The players learn of it, and unless it is locked of what is in it."""
    pile = pile_of(play.state, pile_id)
    play.store("piles", pile_id, pile.but(found=True))
    if piles.is_open(play.state, pile_id):
        _tell_find(play, pile_id, pile.lots)
    else:
        play.log(text("pile.found_locked", pile=piles.title(pile)), public=True)


def conceal(play: SlayersPlay, pile_id: int) -> None:
    pile = pile_of(play.state, pile_id)
    play.store("piles", pile_id, pile.but(found=False))
    play.log(text("pile.concealed", pile=piles.title(pile)), "gm")


def lay_out(play: SlayersPlay, spot: Spot, lots: Sequence[Lot], kind: PileKind = "floor") -> None:
    """Before the players' eyes."""
    pile_id = pile_at(play, spot, True, kind)
    add(play, pile_id, lots)
    _tell_find(play, pile_id, lots)


def _tell_find(play: SlayersPlay, pile_id: int, lots: Sequence[Lot]) -> None:
    play.results.append(LaidOut(pile_id, [words(piles.lot_title(lot)) for lot in lots]))
    things = text("pile.own_gear") if piles.is_own_gear(lots) else piles.listed(lots)
    play.log(text("pile.found", things=things), "good", public=True)
    write_find(play, lots)


def write_find(play: SlayersPlay, lots: Iterable[Lot]) -> None:
    if notable := piles.worth_telling(lots):
        journal.write(play, text("pile.found", things=piles.listed(notable)), public=True)


def settle(play: SlayersPlay) -> None:
    """What lay on a square or in a room that is gone keeps the other of the two, or else waits unseen for the GM."""
    state, before = play.state, play.before
    if state.maps is before.maps and state.rooms is before.rooms:
        return
    for pile_id, pile in state.piles.items():
        kept = pile
        if pile.at and not (pile.map in state.maps and state.maps[pile.map].holds(pile.at)):
            kept = kept.but(map=None, at=None)
        if pile.room is not None and pile.room not in state.rooms:
            kept = kept.but(room=None)
        if kept is not pile:
            play.store("piles", pile_id, kept.but(found=pile.found and kept.spot != Spot()))
