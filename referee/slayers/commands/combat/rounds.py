"""Rounds and turns: starting a fight, passing the turn on, and waiting."""

from collections.abc import Sequence

from referee.base.errors import Impossible
from referee.base.terms import Term
from referee.base.text import text
from referee.slayers.commands.combat import initiative
from referee.slayers.commands.effects import timers
from referee.slayers.model.fight import Fight, Turn
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.combat import turn_order
from referee.slayers.queries.combat.turn_order import fight_of
from referee.slayers.queries.maps import knowledge

_RECENT = 12
_STEP_WHILE_WAITING = 1
_OFF_THE_MAP = Turn()


def start(play: SlayersPlay, unit_ids: Sequence[int] | None = None) -> None:
    """With these characters, or with everyone who lives and is not neutral."""
    if play.state.fight:
        raise Impossible("fight.under_way")
    everyone = {unit.id for unit in play.state.units.values() if unit.side != "neutral"}
    chosen = everyone if unit_ids is None else unit_ids
    units = [unit for unit in play.state.units.values() if turn_order.takes_turns(unit) and unit.id in chosen]
    if not any(unit.standing for unit in units):
        raise Impossible("fight.nobody")
    left = play.state.aftermath
    play.update(fight=Fight(), aftermath=left.but(breath={}).unless_empty() if left else None)
    play.log(text("fight.begins"), "alert", public=True)
    initiative.seat_all(play, units)
    order = tuple(Term(play.state.units[seat.unit].name, seat.initiative) for seat in play.state.seats)
    play.log(text("fight.order", names=tuple(unit.name for unit in play.state.order)), "quiet", terms=order)
    next_turn(play)


def next_turn(play: SlayersPlay) -> None:
    _end_turn(play)
    units, active = play.state.units, play.state.active
    if not (active and active.standing) and not any(units[seat.unit].standing for seat in play.state.seats):
        play.update(fight=fight_of(play.state).but(active=None))
        play.log(text("fight.nobody"), "alert")
        return
    if not _pass_seats(play):
        _new_round(play)
        _pass_seats(play)


def wait(play: SlayersPlay) -> None:
    """The acting character keeps its turn for later: when the GM says so, or else at the round's end."""
    fight, unit = fight_of(play.state), play.state.active
    if unit is None:
        raise Impossible("fight.nobody_acts")
    may_have_walked = play.state.rules.combat_details
    if fight.turn.acted or (fight.turn.walked and not may_have_walked):
        play.refuse("fight.already_acted" if may_have_walked else "fight.too_late_to_wait", name=unit.name)
    elif fight.turn.walked:
        fight = fight.but(begun={**fight.begun, unit.id: fight.turn.but(walked_first=True)})
    play.log(text("fight.waits", name=unit.name), about=(unit.id,), public=True)
    play.update(fight=fight.but(waiting=(*fight.waiting, unit.id), active=None))
    _pass_seats(play)


def act_now(play: SlayersPlay, unit_id: int) -> None:
    """A waiting character steps in. One who has not yet used the turn that it interrupts gets it back afterwards."""
    fight, unit = fight_of(play.state), play.state.units[unit_id]
    if not play.state.seated(unit_id):
        raise Impossible("fight.not_in", name=unit.name)
    if unit_id not in fight.waiting:
        play.refuse("fight.not_waiting", name=unit.name)
    if not unit.standing:
        play.refuse("fight.is_down", name=unit.name)
    interrupted = fight.turn
    if interrupted.acted or (interrupted.walked and not play.state.rules.combat_details):
        _end_turn(play)
    else:
        if interrupted.walked and fight.active is not None:
            fight = fight.but(begun={**fight.begun, fight.active: interrupted})
        play.update(fight=fight.but(passed=tuple(other for other in fight.passed if other != fight.active)))
    if unit_id not in fight.passed:
        timers.seat_reached(play, fight.round, unit_id)
    _activate(play, unit_id)


def _end_turn(play: SlayersPlay) -> None:
    fight = fight_of(play.state)
    if fight.active is not None:
        if fight.turn.acted or fight.turn.walked > _STEP_WHILE_WAITING:
            initiative.count_waiting(play, fight.active, goes_on=False)
        elif fight.turn.waited and play.state.rules.combat_details:
            initiative.count_waiting(play, fight.active, goes_on=True)
        timers.turn_ended(play, fight.active)


def _pass_seats(play: SlayersPlay) -> bool:
    """Goes on to the next one in this round who can act, and says whether there was one."""
    fight = fight_of(play.state)
    passed = set(fight.passed)
    skipped: list[int] = []
    for unit_id in (key for key in play.state.seated_ids() if key not in passed):
        timers.seat_reached(play, fight.round, unit_id)
        if play.state.units[unit_id].standing:
            _activate(play, unit_id, skipped)
            return True
        skipped.append(unit_id)
    for unit_id in (other for other in fight.waiting if play.state.units[other].standing):
        _activate(play, unit_id, skipped)
        return True
    play.update(fight=fight.but(active=None, passed=(*fight.passed, *skipped)))
    return False


def _activate(play: SlayersPlay, unit_id: int, skipped: Sequence[int] = ()) -> None:
    before = fight = fight_of(play.state)
    unit = play.state.units[unit_id]
    passed, recent = (*fight.passed, *skipped), fight.recent
    if len(recent) >= _RECENT:
        # A long run of unseen foes must not push out the last one whom the players saw act.
        recent = tuple(other for other in recent if knowledge.players_see(play.state, other))[-_RECENT // 2 :]
    if fight.waiting or fight.begun:
        waiting = tuple(other for other in fight.waiting if other != unit_id)
        fight = fight.but(waiting=waiting, begun={key: turn for key, turn in fight.begun.items() if key != unit_id})
    turn = before.begun.get(unit_id) or (Turn(origin=unit.at) if unit.at else _OFF_THE_MAP)
    play.update(
        fight=fight.but(
            active=unit_id,
            turn=turn.but(waited=True) if unit_id in before.waiting else turn,
            passed=passed if unit_id in passed else (*passed, unit_id),
            recent=(*recent, unit_id),
        )
    )
    if play.keeps_log:
        play.log(text("fight.turn", name=unit.name), "quiet")


def _new_round(play: SlayersPlay) -> None:
    fight = fight_of(play.state)
    play.update(
        fight=fight.but(round=fight.round + 1, passed=(), waiting=(), begun={}, recent=(), scored=(), attackers=())
    )
    if play.keeps_log:
        play.log(text("fight.round", round=fight.round + 1), "alert", public=True)
    timers.round_turned(play, fight.round)
    initiative.end_surprise(play)
    initiative.reseat(play, play.state.units, secrets_count=True)
