"""How far a character may still walk, and to which squares."""

from dataclasses import dataclass
from math import floor

from referee.base.caching import remembered
from referee.base.text import Text, text
from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.fight import Turn
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.effects import status
from referee.slayers.queries.maps.routes import path, straight_path, ways

# More than this is not lit up, though it can be walked.
MOST_SHOWN = 40


@dataclass(frozen=True)
class Reach:
    """Where the acting character can still go: the metres to each square, and how many a walk and a run allow."""

    steps: dict[Square, int]
    walk: int
    run: int

    def left_after(self, steps: int) -> int:
        return (self.run if steps > self.walk else self.walk) - steps

    def takes_a_run(self, square: Square) -> bool:
        return self.steps.get(square, 0) > self.walk


def may_walk(state: SlayersState, unit: Character) -> bool:
    return unit.standing and not unit.is_object and (unit is state.active or not state.seated(unit.id))


def hindered(state: SlayersState, unit: Character) -> Text | None:
    """Why a character cannot walk at all."""
    if "helpless" in unit.conditions:
        return text("walk.helpless", name=unit.name)
    return status.hindrance(state, unit, "move")


def steps_left(unit: Character, turn: Turn, running: bool = False) -> int:
    if turn.walked_first and not turn.ran:
        return 0
    return max(0, floor(unit.value("walk") * (2 if turn.ran or running else 1)) - turn.walked)


def allowance(state: SlayersState, unit: Character) -> tuple[int, int] | None:
    """The metres that are left of a walk and of a run. None where movement is not limited."""
    if state.fight is None or not _is_limited(state, unit):
        return None
    unit, turn = state.units[unit.id], state.fight.turn
    if hindered(state, unit):
        return 0, 0
    walk = steps_left(unit, turn)
    can_run = not (turn.acted or status.hindrance(state, unit, "act"))
    return walk, steps_left(unit, turn, running=True) if can_run else walk


def reach(state: SlayersState, unit: Character) -> Reach | None:
    """None where movement is not limited."""
    return _reach_of_active(state) if _is_limited(state, unit) else None


def way_to(state: SlayersState, unit: Character, to: Square, running: bool, most: int) -> list[Square] | None:
    """A run goes straight where that would let it end in a charge."""
    charging = running and state.rules.combat_details
    return (straight_path(state, unit, to) if charging else None) or path(state, unit, to, most)


def _is_limited(state: SlayersState, unit: Character) -> bool:
    return bool(state.fight and state.fight.active == unit.id and state.square_of(unit) and unit.standing)


@remembered()
def _reach_of_active(state: SlayersState) -> Reach:
    assert state.active
    walk, run = allowance(state, state.active) or (0, 0)
    found = ways(state, state.active, min(run, MOST_SHOWN)).metres if run else {}
    return Reach({square: metres for square, metres in found.items() if metres}, walk, run)
