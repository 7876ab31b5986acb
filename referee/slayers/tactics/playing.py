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
from referee.slayers.commands.combat import attacks, footing, rounds
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.combat import groups, readiness, targeting, turn
from referee.slayers.queries.combat.plans import Strike
from referee.slayers.queries.combat.turn_order import fight_of
from referee.slayers.tactics import approach, choosing
from referee.slayers.tactics.suggestion import Suggestion, suggest

# A hydra has six attacks, and a change of spell may leave the action.
_MOST_DEEDS = 12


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
    if state.active.side != "foe":
        raise Impossible("suggest.not_a_foe", name=state.active.name)
    return state.active


def tell(play: SlayersPlay) -> None:
    unit, found = acting_foe(play.state), suggest(play.state)
    plan, remarks = found.plan, [found.reason] if found.reason else []
    remarks += [attacks.odds_text(plan)] if plan and plan.deed.rolls else []
    line = text("suggest.whole", name=unit.name, steps=found.steps)
    play.answers.append(text("word.sentences", parts=(line, *remarks)))
    chance = (plan.odds.wound if plan.harms else plan.odds.hit) if plan else None
    to, action = found.walk.way[-1] if found.walk.way else None, str(found.deed.name) if found.deed else None
    play.results.append(Suggested(unit.name, to, found.walk.running, action, names(found.targets), chance))


def play_turn(play: SlayersPlay, edited: Strike | None = None) -> None:
    """`edited` is the suggested strike with terms that the GM has changed."""
    unit, found = acting_foe(play.state), suggest(play.state)
    if edited and found.deed and found.plan:
        found = replace(found, deed=replace(found.deed, plan=replace(found.plan, strike=edited)))
    if found.is_idle and found.reason and not fight_of(play.state).turn.acted:
        play.log(found.reason, "quiet")
    for _ in range(_MOST_DEEDS):
        goes_on = _carry_out(play, found)
        _settle(play)
        if not goes_on or play.state.active is None or play.state.active.id != unit.id:
            break
        found = suggest(play.state)
        if found.deed is None and not found.walk.way:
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
    return (unit.has("cannot_act") or unit.has("helpless")) and not any(
        lasting.state.escape for lasting in unit.lasting
    )


def strike_by_hand(play: SlayersPlay, strike: Strike) -> None:
    """An acting foe is first asked about what takes no action, such as spreading fear, lest it be forgotten."""
    unit = play.state.active
    if play.choices.asks and unit and unit.id == strike.attacker and unit.side == "foe":
        for move in suggest(play.state).first if any(ability.entry.use for ability in unit.abilities) else ():
            if move.plan and move.means != strike.means:
                answers = (text("uses.yes", what=move.name), text("uses.no"))
                if play.choices.ask(text("uses.free_first", name=unit.name, what=move.name), answers) == 0:
                    choosing.perform(play, unit.id, move)
    approach.walk_up_and_strike(play, strike)


def strike_together(play: SlayersPlay, strike: Strike, others: Sequence[int]) -> None:
    """Each of the others who can then attacks the same target. In a fight they follow as their turns come."""
    strike_by_hand(play, strike)
    waiting = [key for key in others if key != strike.target]
    while waiting and (target := play.state.units.get(strike.target)) and target.standing:
        _settle(play)
        state = play.state
        is_next = state.fight and (following := turn.upcoming(state)) and following.id
        unit_id = next((key for key in waiting if key == is_next or not state.seated(key)), None)
        if unit_id is None:
            return
        waiting.remove(unit_id)
        if state.seated(unit_id):
            rounds.next_turn(play)
        if (unit := play.state.units.get(unit_id)) and unit.standing and not unit.is_object:
            _strike_if_able(
                play, Strike(unit_id, strike.target, unit.attack if unit.spell or unit.attack != "spell" else "melee")
            )


def _strike_if_able(play: SlayersPlay, strike: Strike) -> None:
    plan = approach.planned(play.state, strike)[1]
    reason = plan.refusal or readiness.hindrance(play.state, plan.deed)
    if reason or plan.deed.helps or plan.target.side == plan.attacker.side:
        play.log(text("suggest.stays_out", name=plan.attacker.name), "quiet")
    else:
        approach.walk_up_and_strike(play, strike)


def _carry_out(play: SlayersPlay, found: Suggestion) -> bool:
    """Says whether a deed was done, after which there may be a further attack."""
    unit_id = found.unit.id
    if found.gets_up:
        footing.get_up(play, unit_id)
    for move in found.first:
        choosing.perform(play, unit_id, move)
    if not approach.take(play, unit_id, found.walk) or found.deed is None:
        return False
    if not (found.plan and targeting.plan(play.state, found.plan.strike).refusal):
        choosing.perform(play, unit_id, found.deed)
    return True


def _settle(play: SlayersPlay) -> None:
    """As after a command of its own, so that a fall is told, and counts, before the next deed."""
    settling.settle(play)
    play.before = play.state
