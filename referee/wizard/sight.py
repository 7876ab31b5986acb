"""What the players' side sees. One command can play ten rounds, so this is worked out round by round."""

from collections.abc import Iterable
from dataclasses import replace

from referee.base.caching import remembered
from referee.engine import fog
from referee.wizard.exploring import in_sight
from referee.wizard.places import SIDE, Place, on_grid
from referee.wizard.state import Fighter, WizardPlay, WizardState


def has_eyes(state: WizardState, unit: Fighter) -> bool:
    return state.is_hero(unit) and unit.standing and unit.id not in state.hidden


@remembered()
def in_view(state: WizardState) -> set[Place]:
    return _seen_from(state, {unit.at for unit in state.units.values() if has_eyes(state, unit)})


def shows(state: WizardState, unit_id: int) -> bool:
    unit = state.units.get(unit_id)
    if unit is None or unit_id in state.hidden:
        return False
    if state.is_hero(unit):
        return True
    if state.fog == "sight":
        return unit.at in in_view(state)
    return fog.is_revealed(state, unit.at[0], (unit.at[2], unit.at[1]))


def remember(play: WizardPlay, passed: Iterable[Place] = ()) -> None:
    """Lifts the fog from what is in view now, and from what was in view on these tiles."""
    if play.state.fog != "sight":
        return
    seen = in_view(play.state) | _seen_from(play.state, passed)
    for z in sorted({place[0] for place in seen}):
        fog.uncover(play, z, (SIDE, SIDE), ((x, y) for floor, y, x in seen if floor == z))


def veil_log(play: WizardPlay, first: int, before: WizardState) -> None:
    """What happened in the dark stays there, even if those who did it come into view later in the command."""
    for index, entry in enumerate(play.entries[first:], first):
        if entry.public and not all(shows(play.state, unit) or shows(before, unit) for unit in entry.about):
            play.entries[index] = replace(entry, public=False)


def _seen_from(state: WizardState, eyes: Iterable[Place]) -> set[Place]:
    """The tiles in sight, with the earth or forest around them."""
    lit = {place for eye in eyes for _, place in in_sight(state, eye)}
    around = {(z, y + dy, x + dx) for z, y, x in lit for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
    return lit | {place for place in around if on_grid(place) and state.tile(place).kind in ("earth", "forest")}
