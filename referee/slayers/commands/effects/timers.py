"""Whatever is timed, and how it runs out as the turns of a fight come round or the clock moves on."""

from collections.abc import Callable, Iterator

from referee.base.caching import remembered, remembered_each
from referee.base.text import text
from referee.engine.by_hand import log_modifier, put_edited
from referee.engine.units import Modifier, Timer
from referee.slayers.commands.effects import conditions, happenings, sleeping, spending
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Spent
from referee.slayers.model.holdings import of_lasting
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.effects.situation import Situation, done_by

# A timer as it is afterwards, or None if it has run out.
Tick = Callable[[Timer], Timer | None]


def seat_reached(play: SlayersPlay, round_: int, unit_id: int) -> None:
    """A seat comes round even if whoever holds it is down."""
    each_round(play, unit_id)
    _apply(
        play,
        lambda timer: _counted(timer, round_) if timer.turn_of == unit_id else timer,
        lambda modifier: (
            modifier.until_turn_of == unit_id and (modifier.until == "start" or not play.state.units[unit_id].standing)
        ),
        unit_id,
    )


def turn_ended(play: SlayersPlay, unit_id: int) -> None:
    unit = play.state.units.get(unit_id)
    if unit and unit.standing and "turn_end" in unit.holdings.at:
        happenings.fire(play, Situation(unit, done=done_by(play.state, unit)), "turn_end")
    if any(play.state.units[key].modifiers for key in _watching(play.state.units)):
        _apply(
            play,
            lambda timer: timer,
            lambda modifier: modifier.until_turn_of == unit_id and modifier.until == "end",
            unit_id,
        )


def round_turned(play: SlayersPlay, ended: int) -> None:
    """Counts what the ended round missed because a seat is gone, and what began in nobody's turn."""
    play.update(clock=play.state.clock + 1)
    if len(play.state.seats) < len(play.state.units):
        for unit_id in [unit.id for unit in play.state.under_effects if not play.state.seated(unit.id)]:
            each_round(play, unit_id)
    _apply(
        play,
        lambda timer: _counted(timer, ended + (timer.turn_of is None)),
        lambda modifier: modifier.until_turn_of is not None and not play.state.seated(modifier.until_turn_of),
    )


def seat_lost(play: SlayersPlay, unit_id: int, heir: int) -> None:
    """What was counted on a seat that has gone is counted on the next one."""
    _apply(play, lambda timer: timer.but(turn_of=heir) if timer.turn_of == unit_id else timer, lambda _: False, unit_id)


def fight_ended(play: SlayersPlay) -> None:
    """What lasts for rounds goes on, and is counted by the clock or from the next fight's first round."""
    _apply(play, unseated, lambda modifier: modifier.until_turn_of is not None)
    end_what_lasts_a_fight(play)


def end_what_lasts_a_fight(play: SlayersPlay) -> None:
    for unit in play.state.under_effects:
        conditions.end(play, unit.id, lambda lasting: lasting.lasts_for == "fight")
    renew_uses(play)


def renew_uses(play: SlayersPlay) -> None:
    for unit in [unit for unit in play.state.units.values() if unit.spent]:
        _renew(play, unit, ("round", "fight"))


def rounds_passed(play: SlayersPlay, rounds: int) -> None:
    for unit in [unit for unit in play.state.units.values() if unit.spent]:
        _renew(play, unit, ("round",))
    _apply(
        play,
        lambda timer: timer.but(rounds=timer.rounds - rounds) if timer.rounds > rounds else None,
        lambda modifier: modifier.until_turn_of is not None,
    )


def each_round(play: SlayersPlay, unit_id: int) -> None:
    unit = play.state.units[unit_id]
    if unit.spent:
        _renew(play, unit, ("round",))
    if unit.lasting:
        sleeping.stir(play, unit_id)
    if "turn" in unit.holdings.at and unit.state != "dead":
        happenings.fire(play, Situation(unit), "turn")


def unseated(timer: Timer) -> Timer:
    return timer if (timer.turn_of, timer.counted_in) == (None, 1) else timer.but(turn_of=None, counted_in=1)


def with_timers(unit: Character, change: Callable[[Timer], Timer]) -> Character:
    """The character with every timer changed in one way."""

    def changed(timer: Timer | None) -> Timer | None:
        return timer and change(timer)

    return unit.but(
        modifiers=tuple(modifier.but(timer=changed(modifier.timer)) for modifier in unit.modifiers),
        spells=tuple(spell.but(cooling=changed(spell.cooling)) for spell in unit.spells),
        lasting=tuple(lasting.but(timer=changed(lasting.timer)) for lasting in unit.lasting),
        spent={key: _spent_after(spent, change) for key, spent in unit.spent.items()},
    )


def timers_of(unit: Character) -> Iterator[Timer]:
    of_uses = (timer for spent in unit.spent.values() for timer in (spent.renewal, spent.cooling))
    of_states = (*(modifier.timer for modifier in unit.modifiers), *(lasting.timer for lasting in unit.lasting))
    return filter(None, (*of_states, *(spell.cooling for spell in unit.spells), *of_uses))


def _renew(play: SlayersPlay, unit: Character, periods: tuple[str, ...]) -> None:
    for key, spent in unit.spent.items():
        if spent.per in periods and (spent.uses or spent.declared):
            spending.note_spent(play, unit.id, key, spent.but(uses=0, declared=0))


def _counted(timer: Timer, round_: int) -> Timer | None:
    if timer.counted_in >= round_:
        return timer
    return timer.but(rounds=timer.rounds - 1, counted_in=round_) if timer.rounds > 1 else None


@remembered("life_left", "at", "map", "slayer_points", "conditions", "buffer", "scarred")
def _seats_watched(unit: Character) -> frozenset[int | None]:
    """Whose turns count for what this character bears."""
    waiting = (modifier.until_turn_of for modifier in unit.modifiers if modifier.until)
    return frozenset((*waiting, *(timer.turn_of for timer in timers_of(unit))))


@remembered_each
def _watching(unit: Character) -> frozenset[int | None] | None:
    if not (unit.modifiers or unit.spells or unit.lasting or unit.spent):
        return None
    return _seats_watched(unit) or None


def _apply(play: SlayersPlay, tick: Tick, ends: Callable[[Modifier], bool], seat: int | None = None) -> None:
    units = play.state.units
    for unit, watched in ((units[key], watched) for key, watched in _watching(units).items()):
        if seat is None or seat in watched:
            _tick_modifiers(play, unit, tick, ends)
            _tick_cooldowns(play, play.state.units[unit.id], tick)
            _tick_states(play, play.state.units[unit.id], tick)


def _tick_modifiers(play: SlayersPlay, unit: Character, tick: Tick, ends: Callable[[Modifier], bool]) -> None:
    modifiers = []
    for modifier in unit.modifiers:
        timer = modifier.timer and tick(modifier.timer)
        if ends(modifier) or (modifier.timer and not timer):
            log_modifier(play, "modifier.ended", unit, modifier)
        else:
            modifiers.append(modifier if timer is modifier.timer else modifier.but(timer=timer))
    if tuple(modifiers) != unit.modifiers:
        put_edited(play, unit.but(modifiers=tuple(modifiers)))


def _tick_cooldowns(play: SlayersPlay, unit: Character, tick: Tick) -> None:
    for spell in unit.spells:
        cooling = spell.cooling and tick(spell.cooling)
        if cooling is not spell.cooling:
            spending.change_spell(play, unit.id, spell, cooling=cooling)
            if cooling is None and play.keeps_log:
                line = text("spell.ready_again", name=unit.name, spell=spell.title)
                play.log(line, "quiet", about=(unit.id,), public=play.state.is_hero(unit))
    for key, spent in unit.spent.items():
        after = _spent_after(spent, tick)
        if after is not spent:
            spending.note_spent(play, unit.id, key, after)


def _spent_after(spent: Spent, tick: Tick) -> Spent:
    renewal, cooling = spent.renewal and tick(spent.renewal), spent.cooling and tick(spent.cooling)
    if renewal is spent.renewal and cooling is spent.cooling:
        return spent
    after = spent.but(renewal=renewal, cooling=cooling)
    return after.but(uses=0, declared=0, on=()) if spent.renewal and not renewal else after


def _tick_states(play: SlayersPlay, unit: Character, tick: Tick) -> None:
    ticked = [(lasting, lasting.timer and tick(lasting.timer)) for lasting in unit.lasting]
    if any(timer and timer is not lasting.timer for lasting, timer in ticked):
        play.put(unit.but(lasting=tuple(lasting.but(timer=timer) if timer else lasting for lasting, timer in ticked)))
    over = [lasting for lasting, timer in ticked if lasting.timer and not timer]
    conditions.end_these(play, unit.id, over)
    for held in (held for lasting in over for held in of_lasting(lasting) if held.effect.on == "expiry"):
        happenings.happen(play, held, Situation(play.state.units[unit.id]), for_other=False)


def rested(play: SlayersPlay) -> None:
    _apply(play, lambda timer: timer, lambda modifier: modifier.until == "rest")
