"""The trap on a square, and the tests against it."""

from referee.base.errors import Impossible
from referee.base.text import text
from referee.engine.rolls import Trial
from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.map import Trap
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.effects import defending
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import bounds


def trap_at(state: SlayersState, square: Square) -> Trap:
    trap = state.map.trap_at(square)
    if trap is None:
        raise Impossible("map.no_trap", square=bounds.square_text(square))
    return trap


def notice_trial(state: SlayersState, unit: Character, trap: Trap) -> Trial:
    noticing = named_tests.trial_here(state, unit, f"notice{named_tests.WITH}traps")
    return noticing.plus(text("field.concealment"), -trap.concealment)


def defense_against(state: SlayersState, victim: Character, trap: Trap) -> Trial | None:
    """Armour does not keep out poison."""
    facing = Situation(victim, tags=frozenset(["poison"] * trap.poisoned))
    how: defending.Defense = "unarmoured" if trap.poisoned else "normal"
    factors = defending.defense_factors(state.rules, facing, how if trap.defendable else "none")
    return None if factors is None else defending.defense_trial(facing, factors)
