"""Getting past doors and locks: by the handle, a key, a pick or force."""

from collections.abc import Callable
from dataclasses import replace

from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.dice.check import Check
from referee.engine import journal, rolls
from referee.engine.flash import Flash
from referee.engine.scene import Square
from referee.slayers.commands.effects import turn_actions
from referee.slayers.commands.maps import drawing, walking
from referee.slayers.commands.things import locking
from referee.slayers.model.character import Character
from referee.slayers.model.locks import Lock
from referee.slayers.model.map import Door, DoorState
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.maps import bounds, routes
from referee.slayers.queries.things import locks

# So many metres a character goes to a lock without being told to.
_A_SHORT_WAY = 30


def open_door(play: SlayersPlay, unit_id: int, door: Door) -> None:
    """Whoever has the key uses it. Anyone else learns that it is locked."""
    unit, lock_id = play.state.units[unit_id], locks.on_door(play.state, play.state.current_map, door)
    if lock_id is not None:
        lock = play.state.locks[lock_id]
        if lock.jammed or not locks.has_key(unit, lock):
            play.store("locks", lock_id, lock.but(known=lock.known or unit.is_with_party))
            _tell(play, unit, lock, "finds_locked")
            return
        use_key(play, unit_id, lock_id)
    drawing.put_door(play, door.at, "open", door.line)


def step(play: SlayersPlay, unit_id: int, direction: Square) -> None:
    """A step toward a closed door opens it."""
    x, y = walking.require_on_map(play.state, play.state.units[unit_id])
    across, down = direction
    ahead = ((x + 0.5 + across * share, y + 0.5 + down * share) for share in (0.5, 1))
    doors = (bounds.door_near(play.state.map, point) for point in ahead)
    if door := next((door for door in doors if door and door.state == "closed"), None):
        open_door(play, unit_id, door)
    else:
        walking.walk_or_run(play, unit_id, (x + across, y + down))


def use_key(play: SlayersPlay, unit_id: int, lock_id: int) -> None:
    unit, lock = play.state.units[unit_id], _locked(play, lock_id)
    if not locks.has_key(unit, lock):
        play.refuse("lock.no_key", name=unit.name)
    lock = _set_to_work(play, unit, lock_id, needs_sound_lock=True)
    _tell(play, unit, lock, "unlocks")
    locking.release(play, lock_id)


def pick(
    play: SlayersPlay, unit_id: int, lock_id: int, tool: locks.Tool | None = None, modifier: int | None = None
) -> None:
    """Each failure makes this lock harder for this character, and a fumble jams it."""
    unit = play.state.units[unit_id]
    lock = _set_to_work(play, unit, lock_id, needs_sound_lock=True)
    rolled = rolls.check(play, locks.picking(unit, lock, tool).modified(modifier))
    tries = lock.tries_of(unit_id, unit.level)
    if rolled.success:
        _tell(play, unit, lock, "picks", rolled)
        deed = "lock.picked_at_last" if tries.picks else "lock.picked"
        _write(play, unit, text(deed, name=unit.name, tries=tries.picks + 1))
        locking.release(play, lock_id)
    else:
        counted = lock.tries | {unit_id: tries.but(picks=tries.picks + 1)}
        play.store("locks", lock_id, lock.but(tries=counted, jammed=lock.jammed or rolled.fumble))
        _tell(play, unit, lock, "jams" if rolled.fumble else "fails", rolled)


def kick(play: SlayersPlay, unit_id: int, lock_id: int, modifier: int | None = None) -> None:
    """What gives way stands open, and its lock is broken."""
    unit = play.state.units[unit_id]
    lock = _set_to_work(play, unit, lock_id, needs_sound_lock=False)
    rolled = rolls.check(play, locks.kicking(unit, lock).modified(modifier))
    _tell(play, unit, lock, "forces" if rolled.success else "holds", rolled)
    if rolled.success:
        _write(play, unit, text("lock.forced" if lock.pile is None else "lock.forced_chest", name=unit.name))
        locking.release(play, lock_id)
        _set_door(play, lock, "open")
        play.store("locks", lock_id, None)


def go_and(play: SlayersPlay, rule: Callable[..., None], unit_id: int, lock_id: int, *more: object) -> None:
    """Outside a fight the character first walks up to the lock. A trap on the way ends the attempt."""
    state = play.state
    unit, lock = state.units[unit_id], _locked(play, lock_id)
    on_its_map = unit.map == locks.place_of(state, lock)[0] == state.current_map
    if on_its_map and not state.fight and not locks.is_beside(state, unit, lock):
        _step_up(play, unit, lock)
        if not locks.is_beside(play.state, play.state.units[unit_id], lock) and play.state is not state:
            return
    rule(play, unit_id, lock_id, *more)


def _step_up(play: SlayersPlay, unit: Character, lock: Lock) -> None:
    """To a free square at the lock. If friends stand on all of them, one changes places."""
    ways, standing = routes.ways(play.state, unit, _A_SHORT_WAY), play.state.standing_on(unit.map)
    squares = [square for square in ways.came_from if locks.reaches_from(play.state, lock, square)]
    free = [square for square in squares if square in ways.metres]
    friends = [standing[square] for square in squares if square in standing and standing[square].span == unit.span]
    if free:
        walking.walk(play, unit.id, free[0])
    elif friends and friends[0].sides_with(unit):
        play.put(unit.but(at=friends[0].at), friends[0].but(at=unit.at))


def _locked(play: SlayersPlay, lock_id: int) -> Lock:
    lock = play.state.locks.get(lock_id)
    if lock is None or not lock.locked:
        raise Impossible("lock.not_locked")
    return lock


def _set_to_work(play: SlayersPlay, unit: Character, lock_id: int, needs_sound_lock: bool) -> Lock:
    """It takes the action. What a hero works at is no secret any more."""
    lock = _locked(play, lock_id)
    if not unit.standing:
        play.refuse("fight.is_down", name=unit.name)
    if not locks.is_beside(play.state, unit, lock):
        play.refuse("lock.too_far", name=unit.name)
    if needs_sound_lock and lock.jammed:
        play.refuse("lock.is_jammed")
    turn_actions.use_action(play, unit)
    if unit.is_with_party:
        play.store("locks", lock_id, lock.but(known=True))
        _set_door(play, lock, "closed")
        if lock.pile is not None:
            play.store("piles", lock.pile, play.state.piles[lock.pile].but(found=True))
    return play.state.locks[lock_id]


def _set_door(play: SlayersPlay, lock: Lock, how: DoorState) -> None:
    door = locks.door_of(play.state, lock)
    if door and lock.map is not None and door.state != how:
        of = play.state.maps[lock.map]
        doors = tuple(other.but(state=how) if other is door else other for other in of.doors)
        play.store("maps", lock.map, of.but(doors=doors))


def _tell(play: SlayersPlay, unit: Character, lock: Lock, outcome: str, rolled: Check | None = None) -> None:
    """In the log, and on a card at the lock."""
    line = text(f"lock.{outcome}", name=unit.name, what=locks.title(play.state, lock))
    play.log(line, about=(unit.id,), public=unit.is_with_party)
    map_id, square = locks.place_of(play.state, lock)
    face = rolled.faces[0].value if rolled else None
    failed = rolled is not None and not rolled.success
    card = Flash(line, square, level=map_id, source=unit.at, roll=face, failed=failed, about=(unit.id,))
    play.results.append(replace(card, public=card) if unit.is_with_party else card)


def _write(play: SlayersPlay, unit: Character, line: Text) -> None:
    if unit.is_with_party:
        journal.write(play, line, public=True, about=(unit.id,))
