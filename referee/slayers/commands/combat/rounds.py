"""Rounds and turns: starting a fight, passing the turn on, waiting, and what one turn allows."""

from collections.abc import Sequence
from itertools import chain

from referee.base.caching import remembered, remembered_each
from referee.base.errors import Impossible
from referee.base.terms import Term
from referee.base.text import text
from referee.engine.scene import Square
from referee.slayers.commands.combat import initiative
from referee.slayers.commands.combat.initiative import fight_of
from referee.slayers.commands.effects import timers
from referee.slayers.model.character import Character
from referee.slayers.model.fight import Fight, Turn
from referee.slayers.model.gear import Weapon
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.effects import uses
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import knowledge, routes
from referee.slayers.queries.maps.ground import steps_apart

_RECENT = 12
_STEP_WHILE_WAITING = 1
_OFF_THE_MAP = Turn()


def start(play: SlayersPlay, unit_ids: Sequence[int] | None = None) -> None:
    """With these characters, or with everyone who lives."""
    if play.state.fight:
        raise Impossible("fight.under_way")
    chosen = play.state.units if unit_ids is None else unit_ids
    units = [unit for unit in play.state.units.values() if initiative.takes_turns(unit) and unit.id in chosen]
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


def upcoming(state: SlayersState) -> Character | None:
    """Who would act next."""
    fight = fight_of(state)
    passed, order = set(fight.passed), state.seated_ids()
    turns = chain((unit_id for unit_id in order if unit_id not in passed), fight.waiting, order)
    return next((state.units[unit_id] for unit_id in turns if state.units[unit_id].standing), None)


def is_decided(state: SlayersState) -> bool:
    """Whether someone has gone down, and at most one side still stands."""
    sides = set(map(_standing_sides(state.units).get, state.seated_ids()))
    someone_fell = None in sides or bool(fight_of(state).spoils)
    return len(sides - {None}) < 2 and (someone_fell or not sides)


@remembered_each
def _standing_sides(unit: Character) -> str | None:
    return unit.side if unit.standing else None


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


def own_turn(play: SlayersPlay, unit: Character) -> Turn | None:
    """The turn that limits a character. None outside a fight, and for whoever the GM lets act out of turn."""
    if not unit.standing:
        play.refuse("fight.is_down", name=unit.name)
    fight = play.state.fight
    if fight and fight.active == unit.id:
        return fight.turn
    if fight and play.state.seated(unit.id):
        play.refuse("fight.not_its_turn", name=unit.name)
    return None


def use_action(play: SlayersPlay, unit: Character) -> None:
    if turn := own_turn(play, unit):
        if turn.acted:
            play.refuse("fight.already_acted", name=unit.name)
        put_turn(play, turn.but(acted=True, walked_first=turn.walked > 0))


def use_attack(play: SlayersPlay, unit: Character, melee: bool, most: int = 1, charges: bool = False) -> None:
    """The action for one of `most` attacks. A straight run may end in melee, by the details or for one who charges."""
    if turn := own_turn(play, unit):
        if turn.ran and not turn.attacks and melee and (charges or play.state.rules.combat_details):
            if not run_up(play.state, unit):
                play.refuse("fight.run_not_straight", name=unit.name)
        elif turn.acted and not 0 < turn.attacks < most:
            play.refuse("fight.already_acted", name=unit.name)
        put_turn(play, turn.but(acted=True, walked_first=turn.walked > 0, attacks=turn.attacks + 1))


def use_action_for_handling(play: SlayersPlay, unit: Character) -> None:
    """For changing or picking up a weapon. Outside its turn that is the GM's hand, and free."""
    if details_bind(play.state, unit):
        occasion = text("uses.changing_weapon")
        if not uses.waive(play, Situation(unit), "weapon_change", occasion=occasion):
            use_action(play, unit)


def holds_bow(state: SlayersState, unit: Character) -> bool:
    held = next((seat.holds_bow for seat in state.seats if seat.unit == unit.id), None)
    return unit.attack == "shoot" if held is None else held


def hold(play: SlayersPlay, unit: Character, weapon: Weapon) -> None:
    seats, is_bow = play.state.seats, weapon.kind == "shoot"
    if play.state.rules.combat_details and any(one.unit == unit.id and one.holds_bow != is_bow for one in seats):
        play.update(seats=tuple(one.but(holds_bow=is_bow) if one.unit == unit.id else one for one in seats))


def wield(play: SlayersPlay, unit: Character, weapon: Weapon) -> None:
    """Its first attack in a fight may be with a blade or a bow. After that, the other needs a change."""
    if not details_bind(play.state, unit):
        return
    if any(one.unit == unit.id and one.holds_bow == (weapon.kind != "shoot") for one in play.state.seats):
        occasion = text("uses.changing_weapon")
        if not uses.waive(play, Situation(unit), "weapon_change", occasion=occasion):
            play.refuse("fight.not_in_hand", name=unit.name, weapon=weapon.title)
    hold(play, unit, weapon)


def details_bind(state: SlayersState, unit: Character) -> bool:
    return state.rules.combat_details and state.fight is not None and state.fight.active == unit.id


def run_up(state: SlayersState, unit: Character) -> int:
    """The metres that the acting character has come in this turn, if in a straight and unhindered line, or else 0."""
    turn = state.fight.turn if state.fight and state.fight.active == unit.id else None
    if turn is None or turn.origin is None or unit.at is None or turn.walked != steps_apart(turn.origin, unit.at):
        return 0
    if not turn.walked:
        return 0
    is_straight = _came_straight(state) if unit is state.active else _is_straight(state, unit, turn.origin)
    return turn.walked if is_straight else 0


@remembered()
def _came_straight(state: SlayersState) -> bool:
    """Every attack that the acting character could make asks this."""
    assert state.fight and state.fight.turn.origin and state.active
    return _is_straight(state, state.active, state.fight.turn.origin)


def _is_straight(state: SlayersState, unit: Character, origin: Square) -> bool:
    return bool(unit.at and routes.straight_path(state, unit.but(at=origin), unit.at))


def put_turn(play: SlayersPlay, turn: Turn) -> None:
    play.update(fight=fight_of(play.state).but(turn=turn))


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
    play.update(fight=fight.but(round=fight.round + 1, passed=(), waiting=(), begun={}, recent=(), scored=()))
    if play.keeps_log:
        play.log(text("fight.round", round=fight.round + 1), "alert", public=True)
    timers.round_turned(play, fight.round)
    initiative.end_surprise(play)
    initiative.reseat(play, play.state.units, secrets_count=True)
