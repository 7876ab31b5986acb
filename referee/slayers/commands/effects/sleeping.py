"""A sleep that the noise of a fight can end."""

from referee.engine import rolls
from referee.slayers.commands.effects import conditions
from referee.slayers.model.character import Character
from referee.slayers.model.lasting import Lasting
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.maps import space

_EARSHOT = 30


def disturb(play: SlayersPlay, attacker: Character) -> None:
    """Whoever hears an attack tests to wake up in its next turn, or outside a fight at once."""
    for unit in play.state.under_effects:
        is_far = unit.at and attacker.at and space.metres_between(unit, attacker) > _EARSHOT
        if _light_sleeps(unit) and unit.map == attacker.map and not is_far:
            _mark(play, unit, disturbed=True)
            if not play.state.seated(unit.id):
                stir(play, unit.id)


def stir(play: SlayersPlay, unit_id: int) -> None:
    unit = play.state.units[unit_id]
    if not (unit.standing and any(lasting.disturbed for lasting in unit.lasting)):
        return
    _mark(play, unit, disturbed=False)
    if rolls.side_check(play, named_tests.trial(unit, f"wake_up{named_tests.WITH}din")).success:
        conditions.end_on(play, unit_id, "noise")


def _light_sleeps(unit: Character) -> list[Lasting]:
    return [lasting for lasting in unit.lasting if "noise" in lasting.state.ends_on]


def _mark(play: SlayersPlay, unit: Character, disturbed: bool) -> None:
    sleeps = _light_sleeps(unit)
    marked = (lasting.but(disturbed=disturbed) if lasting in sleeps else lasting for lasting in unit.lasting)
    play.put(unit.but(lasting=tuple(marked)))
