"""Walking: one unsplit walk in a turn, running, and placing by hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile
from math import floor
from operator import or_

from referee.base.caching import remembered
from referee.base.errors import Impossible
from referee.base.text import text
from referee.engine.rolls import require_rollable
from referee.engine.scene import Square
from referee.slayers.characters import roster
from referee.slayers.characters.character import Character
from referee.slayers.combat import rounds
from referee.slayers.combat.order import Turn
from referee.slayers.maps import areas, knowledge, light, traps
from referee.slayers.maps.drawing import require_inside, square_text
from referee.slayers.maps.ground import distance, ground, steps_apart
from referee.slayers.state import SlayersPlay, SlayersState

# More than this is not lit up, though it can be walked.
_MOST_SHOWN = 40
# Working out a view takes milliseconds, so on the way a hero looks around only every few steps.
_STEPS_BETWEEN_LOOKS, _MOST_LOOKS = 4, 12


@dataclass(frozen=True)
class Reach:
    """Where the acting character can still go: the steps to each square, and how many a walk and a run allow."""

    steps: dict[Square, int]
    walk: int
    run: int

    def left_after(self, steps: int) -> int:
        return (self.run if steps > self.walk else self.walk) - steps

    def takes_a_run(self, square: Square) -> bool:
        return self.steps.get(square, 0) > self.walk


def may_walk(state: SlayersState, unit: Character) -> bool:
    return unit.standing and (unit is state.active or not state.seated(unit.id))


def steps_left(unit: Character, turn: Turn, running: bool = False) -> int:
    if turn.walked_first and not turn.ran:
        return 0
    return max(0, floor(unit.value("walk") * (2 if turn.ran or running else 1)) - turn.walked)


def reach(state: SlayersState, unit: Character) -> Reach | None:
    """None where movement is not limited."""
    if state.fight is None or state.fight.active != unit.id or state.square_of(unit) is None or not unit.standing:
        return None
    return _reach_of_active(state)


@remembered()
def _reach_of_active(state: SlayersState) -> Reach:
    assert state.fight and state.active
    unit, turn = state.active, state.fight.turn
    taken, walk = state.standing_on(unit.map), steps_left(unit, turn)
    run = walk if turn.acted else steps_left(unit, turn, running=True)
    most = min(run, _MOST_SHOWN)
    found = takewhile(lambda step: step[2] <= most, _walks(state, unit))
    return Reach({square: steps for square, _, steps in found if square not in taken}, walk, run)


def path(state: SlayersState, unit: Character, to: Square, most: int | None = None) -> list[Square] | None:
    """A shortest way, without the square that it starts on."""
    if most is not None and steps_apart(unit.at or to, to) > most:
        return None
    came_from: dict[Square, Square] = {}
    for square, before, steps in _walks(state, unit):
        came_from[square] = before
        if most is not None and steps > most:
            break
        if square == to:
            way = [to]
            while way[-1] != unit.at:
                way.append(came_from[way[-1]])
            return way[-2::-1]
    return None


def place(play: SlayersPlay, unit_id: int, square: Square) -> None:
    """Puts a character on the current map, without using its walk."""
    unit = play.state.units[unit_id]
    _require_free(play, unit, square)
    play.put(unit.but(map=play.state.current_map, at=square))
    if (fight := play.state.fight) and fight.active == unit_id and not fight.turn.walked:
        rounds.put_turn(play, fight.turn.but(origin=square))
    play.log(text("walk.placed", name=unit.name, square=square_text(square)), "gm")


def place_together(play: SlayersPlay, unit_ids: tuple[int, ...], square: Square) -> None:
    """Brings those who are not on the current map onto it: the first to the square, the others around it."""
    arriving = [unit_id for unit_id in unit_ids if not play.state.square_of(play.state.units[unit_id])]
    for index, unit_id in enumerate(arriving):
        place(play, unit_id, next(roster.free_squares(play.state, square), square) if index else square)


def shift(play: SlayersPlay, unit_ids: tuple[int, ...], by: Square) -> None:
    """Places several characters at once, keeping their formation."""
    moved = {i: (at[0] + by[0], at[1] + by[1]) for i in unit_ids if (at := play.state.square_of(play.state.units[i]))}
    play.put(*(play.state.units[unit_id].but(at=None) for unit_id in moved))
    for unit_id, square in moved.items():
        place(play, unit_id, square)


def take_off(play: SlayersPlay, unit_id: int) -> None:
    unit = play.state.units[unit_id]
    play.put(unit.but(map=None, at=None))
    play.log(text("walk.taken_off", name=unit.name), "gm")


def walk(play: SlayersPlay, unit_id: int, to: Square, running: bool = False) -> None:
    _move(play, unit_id, to, running)
    _spring_traps(play, [unit_id])


def walk_or_run(play: SlayersPlay, unit_id: int, to: Square) -> None:
    """Runs only where a walk falls short and a run does not."""
    allowed = reach(play.state, play.state.units[unit_id])
    walk(play, unit_id, to, running=allowed is not None and allowed.takes_a_run(to))


def _move(play: SlayersPlay, unit_id: int, to: Square, running: bool) -> None:
    unit = play.state.units[unit_id]
    start = play.state.square_of(unit)
    if start is None:
        raise Impossible("walk.not_on_map", name=unit.name)
    if to == start:
        raise Impossible("walk.already_there", name=unit.name)
    _require_free(play, unit, to)
    turn = rounds.own_turn(play, unit)
    way = path(play.state, unit, to)
    if way is None:
        play.refuse("walk.no_way", square=square_text(to))
    if turn:
        turn = _allow(play, unit, turn, len(way) if way else steps_apart(start, to), running)
    way = _up_to_trap(play.state, unit, way or [to])
    steps = max(len(way), steps_apart(start, way[-1]))
    play.put(unit.but(at=way[-1], aimed=0))
    _look_around(play, unit, way)
    line = text(
        "walk.runs" if turn and turn.ran else "walk.walks", name=unit.name, metres=steps, square=square_text(way[-1])
    )
    if turn:
        rounds.put_turn(play, turn := turn.but(walked=turn.walked + steps))
        straight = distance(turn.origin or start, way[-1])
        line = text("walk.in_turn", line=line, left=steps_left(unit, turn), straight=straight)
    play.log(line, "quiet")
    play.report["steps"] = steps


def walk_together(play: SlayersPlay, unit_ids: tuple[int, ...], to: Square) -> None:
    """Each walks to the free square that is nearest to the goal. Traps wait until nobody can be refused any more."""
    require_inside(play.state.map, to)
    walkers = [unit for i in unit_ids if (unit := play.state.units[i]).standing and play.state.square_of(unit)]
    moved = []
    for unit in sorted(walkers, key=lambda unit: distance(unit.at or to, to)):
        taken = play.state.standing_on(unit.map)
        known_traps = {trap.at for trap in play.state.map.traps if trap.noticed and trap.armed}
        around = (square for square, _, _ in ground(play.state.map).walks_from(to) if square not in known_traps)
        goal = next((square for square in around if square not in taken or square == unit.at), unit.at)
        if goal is not None and goal != unit.at:
            _move(play, unit.id, goal, running=False)
            moved.append(unit.id)
    _spring_traps(play, moved)


def _look_around(play: SlayersPlay, unit: Character, way: list[Square]) -> None:
    state = play.state
    if state.fog == "sight" and unit.side == "hero" and unit.id not in state.hidden:
        apart = max(_STEPS_BETWEEN_LOOKS, len(way) // _MOST_LOOKS)
        views = (light.view_from(state, unit, square) for square in way[apart - 1 : -1 : apart])
        knowledge.uncover(play, state.current_map or 0, reduce(or_, views, areas.of_squares(way)))


def _spring_traps(play: SlayersPlay, unit_ids: list[int]) -> None:
    units = (play.state.units[unit_id] for unit_id in unit_ids)
    caught = [(u, traps.trap_at(play.state, u.at)) for u in units if u.at and _springs(play.state, u, u.at)]
    require_rollable(*(traps.defense_against(play.state, unit, trap) for unit, trap in caught))
    for unit, trap in caught:
        traps.spring(play, unit.id, trap.at)


def _allow(play: SlayersPlay, unit: Character, turn: Turn, steps: int, running: bool) -> Turn:
    if running and not turn.ran:
        if turn.acted:
            play.refuse("fight.already_acted", name=unit.name)
        turn = turn.but(ran=True, acted=True)
    if turn.walked_first and not turn.ran:
        play.refuse("walk.split", name=unit.name)
    elif steps > steps_left(unit, turn):
        play.refuse("walk.too_far", name=unit.name, metres=steps, left=steps_left(unit, turn))
    return turn


def _walks(state: SlayersState, unit: Character) -> Iterator[tuple[Square, Square, int]]:
    """Enemies block the way and friends do not. Nobody walks on over a trap that they know of."""
    assert unit.at is not None
    enemies = {square for square, other in state.standing_on(unit.map).items() if other.side != unit.side}
    known = {trap.at for trap in state.map.traps if trap.armed and trap.noticed}
    return ground(state.map).walks_from(unit.at, enemies, known)


def _springs(state: SlayersState, unit: Character, square: Square) -> bool:
    """Foes know their own traps."""
    trap = state.map.trap_at(square)
    return unit.side == "hero" and trap is not None and trap.armed


def _up_to_trap(state: SlayersState, unit: Character, way: list[Square]) -> list[Square]:
    taken = state.standing_on(unit.map)
    stop = next((i for i, square in enumerate(way) if _springs(state, unit, square) and square not in taken), len(way))
    return way[: stop + 1]


def _require_free(play: SlayersPlay, unit: Character, square: Square) -> None:
    require_inside(play.state.map, square)
    other = play.state.standing_on(play.state.current_map).get(square)
    if not ground(play.state.map).walkable(square):
        play.refuse("walk.blocked", square=square_text(square))
    elif other and other.id != unit.id:
        play.refuse("walk.taken", square=square_text(square), name=other.name)
