"""Doors and chests that a spell opens or shuts."""

from referee.base.text import text
from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.holdings import Held
from referee.slayers.model.locks import Lock
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.model.vocabulary import Latch
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.things import locks, piles


def work(play: SlayersPlay, held: Held[Latch], situation: Situation) -> None:
    """With no square to aim at, the lock is the GM's to tell of."""
    caster, square = situation.own, situation.point
    if square is None:
        return
    if held.effect.how == "ward":
        _ward(play, caster, square, situation.whole(held.effect.amount, held.values))
        return
    lock_id = locks.at(play.state, square)
    if lock_id is None or not play.state.locks[lock_id].locked:
        play.log(text("lock.not_locked"), "quiet", about=(caster.id,), public=caster.is_with_party)
        return
    lock = play.state.locks[lock_id]
    tries = lock.tries_of(caster.id, caster.level)
    if held.effect.how == "resist" or lock.jammed:
        counted = lock.tries | {caster.id: tries.but(spells=tries.spells + 1)}
        play.store("locks", lock_id, lock.but(tries=counted, known=lock.known or caster.is_with_party))
        _tell(play, caster, lock, "resists")
    else:
        play.store("locks", lock_id, lock.opened())
        _tell(play, caster, lock, "unlocks")


def _ward(play: SlayersPlay, caster: Character, square: Square, strength: int) -> None:
    state = play.state
    lock_id = locks.at(state, square)
    lock = _lock_for(state, square) if lock_id is None else state.locks[lock_id]
    if lock is None:
        play.log(text("lock.nothing_to_shut"), "quiet", about=(caster.id,), public=caster.is_with_party)
        return
    door = locks.door_of(state, lock)
    if door and door.state == "open" and lock.map is not None:
        doors = tuple(other.but(state="closed") if other is door else other for other in state.map.doors)
        play.store("maps", lock.map, state.map.but(doors=doors))
    warded = lock.but(locked=True, known=lock.known or caster.is_with_party, ward=max(1, strength), warded_by=caster.id)
    play.store("locks", lock_id or locks.new_id(state), warded)
    _tell(play, caster, lock, "wards")


def _lock_for(state: SlayersState, square: Square) -> Lock | None:
    for door in state.map.doors:
        if door.at == square and door.state != "secret":
            return Lock(map=state.current_map, at=door.at, line=door.line)
    chests = (key for key, pile in piles.on_square(state, square).items() if pile.kind == "chest")
    return next((Lock(pile=key) for key in chests), None)


def _tell(play: SlayersPlay, caster: Character, lock: Lock, outcome: str) -> None:
    line = text(f"lock.{outcome}", name=caster.name, what=locks.title(play.state, lock))
    play.log(line, about=(caster.id,), public=caster.is_with_party)
