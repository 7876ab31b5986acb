"""A test that a room's text asks for, rolled by the party."""

from collections.abc import Sequence

from referee.base.errors import Impossible
from referee.base.text import text
from referee.engine import rolls
from referee.engine.units import ids
from referee.slayers.commands.maps import traps
from referee.slayers.model.map import Trap
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.characters import named_tests


def roll(play: SlayersPlay, test: str, modifier: int, unit_ids: Sequence[int] | None = None) -> None:
    """By these, or by every hero who stands. The last line says at a glance who has made it."""
    state = play.state
    units = [state.units[key] for key in unit_ids] if unit_ids else [h for h in room_key.heroes(state) if h.standing]
    if not units:
        raise Impossible("room.no_heroes")
    trials = [named_tests.trial_here(state, unit, test).modified(modifier) for unit in units]
    rolls.require_rollable(*trials)
    verdicts = tuple(
        text("room.succeeds" if rolls.check(play, trial).success else "room.fails", name=unit.name)
        for unit, trial in zip(units, trials, strict=True)
    )
    if len(units) > 1:
        play.log(text("room.verdicts", test=trials[0].what, verdicts=verdicts), about=ids(units), public=True)


def strike(play: SlayersPlay, value: int, unit_ids: Sequence[int]) -> None:
    """A trap or a falling stone that the text gives an attack value, at each of these."""
    for unit_id in unit_ids:
        traps.strike(play, unit_id, Trap(at=(0, 0), attack=value))
