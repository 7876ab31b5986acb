"""Playing suggested turns by the ordinary rules, and passing the turn on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from referee.base.errors import Impossible
from referee.base.text import text
from referee.engine.play import Result
from referee.engine.scene import Square
from referee.engine.units import names
from referee.slayers.commands import settling
from referee.slayers.commands.combat import footing, rounds, using
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.combat import groups, readiness, targeting, turn
from referee.slayers.queries.combat.actions import Action
from referee.slayers.queries.combat.turn import upcoming
from referee.slayers.queries.combat.turn_order import fight_of
from referee.slayers.queries.effects import status
from referee.slayers.tactics import approach
from referee.slayers.tactics.choosing import MOST_ACTIONS
from referee.slayers.tactics.suggestion import Suggestion, is_for, suggest


@dataclass(frozen=True)
class Suggested(Result):
    name: str
    to: Square | None
    running: bool
    action: str | None
    targets: tuple[str, ...]
    # As `odds` gives it: of any damage, or of success where none is done.
    chance: float | None


def acting_foe(state: SlayersState) -> Character:
    fight_of(state)
    if state.active is None:
        raise Impossible("fight.nobody_acts")
    if not is_for(state.active):
        raise Impossible("suggest.not_a_foe", name=state.active.name)
    return state.active


def tell(play: SlayersPlay) -> None:
    unit, found = acting_foe(play.state), suggest(play.state)
    plan, chance = found.plan, None
    parts = [text("suggest.whole", name=unit.name, steps=found.steps)]
    if found.reason:
        parts.append(found.reason)
    if plan:
        chance = plan.odds.wound if plan.harms else plan.odds.hit
        parts += [plan.odds_text] if plan.means.rolls else []
    play.answers.append(text("word.sentences", parts=tuple(parts)))
    to = found.walk.way[-1] if found.walk.way else None
    action = str(found.move.name) if found.move else None
    play.results.append(Suggested(unit.name, to, found.walk.running, action, names(found.targets), chance))


def play_turn(play: SlayersPlay, edited: Action | None = None) -> None:
    """`edited` is the suggested action with terms that the GM has changed."""
    unit, found = acting_foe(play.state), suggest(play.state)
    if edited and found.move:
        found = replace(found, move=replace(found.move, action=edited))
    if found.is_idle and found.reason and not fight_of(play.state).turn.acted:
        play.log(found.reason, "quiet")
    for _ in range(MOST_ACTIONS):
        goes_on = _carry_out(play, found)
        _settle(play)
        if not goes_on or play.state.active is None or play.state.active.id != unit.id:
            break
        found = suggest(play.state)
        if found.move is None and not found.walk.way:
            break
    rounds.next_turn(play)


def play_group(play: SlayersPlay) -> None:
    """The turns of the acting foe and of the rest of its group."""
    acting_foe(play.state)
    waiting = groups.yet_to_act(play.state)
    while (unit := play.state.active) and unit.id in waiting:
        waiting.remove(unit.id)
        play_turn(play)
        _settle(play)


def next_able(state: SlayersState) -> Character | None:
    """Who would act next, past those of the acting group who sleep or can do nothing for another reason."""
    fight, idle = fight_of(state), tuple(_idlers(state))
    return turn.upcoming(state.but(fight=fight.but(passed=(*fight.passed, *idle))) if idle else state)


def pass_on(play: SlayersPlay) -> None:
    """To `next_able`. Each of those between still has its turn, in which it may wake."""
    idle = list(_idlers(play.state))
    rounds.next_turn(play)
    while (unit := play.state.active) and unit.id in idle and _can_do_nothing(unit):
        idle.remove(unit.id)
        rounds.next_turn(play)


def _idlers(state: SlayersState) -> Iterator[int]:
    return takewhile(lambda key: _can_do_nothing(state.units[key]), groups.yet_to_act(state)[1:])


def _can_do_nothing(unit: Character) -> bool:
    return (unit.has("cannot_act") or unit.has("helpless")) and not status.grip_on(unit)


def act_by_hand(play: SlayersPlay, action: Action) -> None:
    """An acting foe is first asked about what takes no action, such as spreading fear, lest it be forgotten."""
    unit = play.state.active
    is_acting_foe = unit and unit.id == action.actor and is_for(unit)
    if play.choices.asks and unit and is_acting_foe and any(owned.entry.use for owned in unit.abilities):
        for move in suggest(play.state).first:
            if move.plan and move.action.bare != action.bare:
                answers = (text("uses.yes", what=move.name), text("uses.no"))
                if play.choices.ask(text("uses.free_first", name=unit.name, what=move.name), answers) == 0:
                    using.perform(play, move.action, count=1)
    approach.walk_up_and_act(play, action)


def attack_together(play: SlayersPlay, action: Action, others: Sequence[int]) -> None:
    """Each of the others who can then attacks the same target. In a fight they follow as their turns come."""
    act_by_hand(play, action)
    waiting = [key for key in others if key != action.target]
    while waiting and _stands(play.state, action.target):
        _settle(play)
        state, next_id = play.state, _upcoming_id(play.state)
        unit_id = next((key for key in waiting if key == next_id or not state.seated(key)), None)
        if unit_id is None:
            return
        waiting.remove(unit_id)
        if state.seated(unit_id):
            rounds.next_turn(play)
        if _stands(play.state, unit_id):
            _attack_if_able(play, play.state.units[unit_id], action.target)


def _stands(state: SlayersState, unit_id: int) -> bool:
    return unit_id in state.units and state.units[unit_id].standing


def _upcoming_id(state: SlayersState) -> int | None:
    following = upcoming(state) if state.fight else None
    return following.id if following else None


def _attack_if_able(play: SlayersPlay, unit: Character, target_id: int) -> None:
    if unit.is_object:
        return
    has_no_spell = unit.attack == "spell" and not unit.spell
    action = Action(unit.id, "melee" if has_no_spell else unit.attack).against(target_id)
    _, plan = approach.planned(play.state, action)
    reason = plan.refusal or readiness.hindrance(play.state, plan.means)
    if reason or plan.means.helps or not plan.target.opposes(unit):
        play.log(text("suggest.stays_out", name=unit.name), "quiet")
    else:
        approach.walk_up_and_act(play, action)


def _carry_out(play: SlayersPlay, found: Suggestion) -> bool:
    """Says whether an action was taken, after which there may be a further attack."""
    unit_id = found.unit.id
    if found.gets_up:
        footing.get_up(play, unit_id)
    for move in found.first:
        using.perform(play, move.action, count=1)
    if not approach.take(play, unit_id, found.walk) or found.move is None:
        return False
    if not (found.plan and targeting.plan(play.state, found.move.action).refusal):
        using.perform(play, found.move.action, count=1)
    return True


def _settle(play: SlayersPlay) -> None:
    """As after a command of its own, so that a fall is told, and counts, before the next action."""
    settling.settle(play)
    play.before = play.state
