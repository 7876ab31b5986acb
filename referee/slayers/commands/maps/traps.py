"""Traps on the map: noticing, disarming, breaking and springing them."""

from collections.abc import Sequence

from referee.base.terms import Term
from referee.base.text import text
from referee.dice.source import RollNeeded
from referee.engine import rolls
from referee.engine.rolls import Trial
from referee.engine.scene import Square
from referee.slayers.book.dangers import typical_traps
from referee.slayers.commands.combat import attacks
from referee.slayers.commands.effects import exposure, turn_actions
from referee.slayers.commands.maps import drawing
from referee.slayers.model.character import Character
from referee.slayers.model.map import Trap
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.combat.hazards import defense_against, notice_trial, trap_at
from referee.slayers.queries.maps import knowledge, space
from referee.slayers.queries.maps.bounds import square_text


def heroes_notice(play: SlayersPlay, square: Square) -> None:
    here = play.state.standing_on(play.state.current_map).values()
    notice(play, list(dict.fromkeys(unit.id for unit in here if unit.side == "hero")), square)


def notice(play: SlayersPlay, unit_ids: Sequence[int], square: Square) -> None:
    """The rolls are secret: that they were made would give the trap away."""
    trap, was_secret = trap_at(play.state, square), play.secret
    play.secret = True
    units = [play.state.units[unit_id] for unit_id in unit_ids]
    rolls.require_rollable(*(notice_trial(play.state, unit, trap) for unit in units))
    keen = [unit for unit in units if rolls.check(play, notice_trial(play.state, unit, trap)).success]
    play.secret = was_secret
    if keen:
        drawing.put_trap(play, trap.but(noticed=True))
        play.log(text("map.trap_noticed", name=keen[0].name, trap=trap.name), "good", about=(keen[0].id,), public=True)


def disarm(play: SlayersPlay, unit_id: int, square: Square) -> None:
    unit, trap = play.state.units[unit_id], _armed(play, square)
    if play.state.rules.combat_details and not trap.noticed and unit.is_with_party:
        play.refuse("map.trap_unnoticed", trap=trap.name)
    _set_to_work(play, unit, trap)
    if rolls.check(play, named_tests.trial_here(play.state, unit, "disarm_trap")).success:
        _make_safe(play, unit, trap)
    else:
        spring(play, unit_id, square)


def smash(play: SlayersPlay, unit_id: int, square: Square) -> None:
    """The d100 trap break, with strength as ST. As in the wizard's game, a trap that holds goes off."""
    unit, trap = play.state.units[unit_id], _armed(play, square)
    _set_to_work(play, unit, trap)
    if rolls.break_trap(play, trap.strength, unit):
        _make_safe(play, unit, trap)
    else:
        spring(play, unit_id, square)


def spring(play: SlayersPlay, unit_id: int, square: Square) -> None:
    trap = _armed(play, square)
    _spend(play, play.state.units[unit_id], trap)
    if trap.depth:
        exposure.fall(play, [unit_id], trap.depth)
    if (trap.attack or not trap.depth) and play.state.units[unit_id].state != "dead":
        strike(play, unit_id, trap)


def strike(play: SlayersPlay, unit_id: int, trap: Trap) -> None:
    victim = play.state.units[unit_id]
    trial = Trial(text("word.plain", value=trap.name), (Term(text("field.attack"), trap.attack),))
    defense = defense_against(play.state, victim, trap)
    rolls.require_rollable(defense)
    try:
        attacks.attack_by_trap(play, trial, victim, defense)
    except RollNeeded as needed:
        if needed.who is not None:
            needed.purpose = text("purpose.against_trap", trap=trap.name, roll=needed.purpose)
        raise


def _armed(play: SlayersPlay, square: Square) -> Trap:
    trap = trap_at(play.state, square)
    if not trap.armed:
        play.refuse("map.trap_spent", trap=trap.name)
    return trap


def _set_to_work(play: SlayersPlay, unit: Character, trap: Trap) -> None:
    """Whoever is on no map is as near as the GM says."""
    if unit.at and not (play.state.square_of(unit) and space.within_reach(play.state, unit, trap.at)):
        play.refuse("map.trap_out_of_reach", name=unit.name, trap=trap.name)
    turn_actions.use_action(play, unit)
    rolls.require_rollable(defense_against(play.state, unit, trap))


def _spend(play: SlayersPlay, by: Character, trap: Trap) -> None:
    witnessed = knowledge.players_see(play.state, by.id)
    drawing.put_trap(play, trap.but(noticed=trap.noticed or witnessed, armed=False))


def _make_safe(play: SlayersPlay, unit: Character, trap: Trap) -> None:
    _spend(play, unit, trap)
    play.log(text("map.trap_disarmed", name=unit.name, trap=trap.name), "good", about=(unit.id,), public=True)


def lay_typical(play: SlayersPlay, square: Square, key: str) -> None:
    typical = typical_traps()[key]
    drawing.put_trap(play, Trap.checked({"at": square, "name": typical.name, **typical.figures}))
    play.log(text("map.trap_laid", trap=typical.name, square=square_text(square)), "gm")
