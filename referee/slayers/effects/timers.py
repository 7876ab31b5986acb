"""Timed modifiers and cooldowns, which run out as the turns of a fight come round."""

from collections.abc import Callable

from referee.base.text import text
from referee.engine.by_hand import log_modifier, put_edited
from referee.engine.units import Modifier, Timer
from referee.slayers.characters.character import Character
from referee.slayers.state import SlayersPlay

# A timer as it is afterwards, or None if it has run out.
Tick = Callable[[Timer], Timer | None]


def seat_reached(play: SlayersPlay, round_: int, unit_id: int) -> None:
    """A seat comes round even if whoever holds it is down."""
    _apply(
        play,
        lambda timer: _counted(timer, round_) if timer.turn_of == unit_id else timer,
        lambda m: m.until_turn_of == unit_id and (m.until == "start" or not play.state.units[unit_id].standing),
    )


def turn_ended(play: SlayersPlay, unit_id: int) -> None:
    _apply(play, lambda timer: timer, lambda m: m.until_turn_of == unit_id and m.until == "end")


def round_turned(play: SlayersPlay, ended: int) -> None:
    """Counts what the ended round missed because a seat is gone, and what began in nobody's turn."""
    _apply(
        play,
        lambda timer: _counted(timer, ended + (timer.turn_of is None)),
        lambda m: m.until_turn_of is not None and not play.state.seated(m.until_turn_of),
    )


def seat_lost(play: SlayersPlay, unit_id: int, heir: int) -> None:
    """What was counted on a seat that has gone is counted on the next one."""
    _apply(play, lambda timer: timer.but(turn_of=heir) if timer.turn_of == unit_id else timer, lambda _: False)


def fight_ended(play: SlayersPlay) -> None:
    """Outside a fight nothing counts rounds, so whatever is timed ends with it."""
    _apply(play, lambda _: None, lambda m: m.until is not None)


def _counted(timer: Timer, round_: int) -> Timer | None:
    if timer.counted_in >= round_:
        return timer
    return timer.but(rounds=timer.rounds - 1, counted_in=round_) if timer.rounds > 1 else None


def _apply(play: SlayersPlay, tick: Tick, ends: Callable[[Modifier], bool]) -> None:
    for unit in [unit for unit in play.state.units.values() if unit.modifiers or (unit.spells and _cools(unit))]:
        changed = _ticked(play, unit, tick, ends)
        if changed is not unit:
            put_edited(play, changed)


def _cools(unit: Character) -> bool:
    return any(spell.cooling for spell in unit.spells)


def _ticked(play: SlayersPlay, unit: Character, tick: Tick, ends: Callable[[Modifier], bool]) -> Character:
    modifiers, spells = [], []
    for modifier in unit.modifiers:
        timer = modifier.timer and tick(modifier.timer)
        if ends(modifier) or (modifier.timer and not timer):
            log_modifier(play, "modifier.ended", unit, modifier)
        else:
            modifiers.append(modifier if timer is modifier.timer else modifier.but(timer=timer))
    for spell in unit.spells:
        cooling = spell.cooling and tick(spell.cooling)
        spells.append(spell if cooling is spell.cooling else spell.but(cooling=cooling))
        if spell.cooling and not cooling:
            line = text("spell.ready_again", name=unit.name, spell=spell.name)
            play.log(line, "quiet", about=(unit.id,), public=play.state.is_hero(unit))
    if (tuple(modifiers), tuple(spells)) == (unit.modifiers, unit.spells):
        return unit
    return unit.but(modifiers=tuple(modifiers), spells=tuple(spells))
