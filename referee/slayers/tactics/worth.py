"""What a planned action is worth to its doer, counted in points of damage. The weights are ours."""

from referee.slayers.model.character import Character
from referee.slayers.model.vocabulary import Alter, Damage, Effect, Heal, Push, State, Summon
from referee.slayers.model.words import Condition
from referee.slayers.queries.combat.plans import Plan

_DISABLING: tuple[Condition, ...] = (
    "asleep", "paralysed", "held", "petrified", "helpless", "fleeing", "charmed", "confused",
)  # fmt: skip
_DISABLES, _HINDERS, _STRENGTHENS, _SUMMONS, _HEALS = 12.0, 4.0, 2.0, 6.0, 8.0
# What is left of an effect that a save may avert, and of one against somebody who is out of the fight for now.
_DESPITE_A_SAVE, _AGAINST_THE_DISABLED = 0.6, 0.5
_HARM_TO_A_FRIEND = -2.0


def worth(plan: Plan) -> float:
    if plan.refusal:
        return 0
    found = 0.0
    for part in plan.each:
        # A bystander is spared as a friend is.
        is_friend = not part.target.opposes(part.attacker)
        if part.is_futile or part.target.is_object or (part.target.has("petrified") and part.target.at):
            continue
        if plan.means.helps:
            found += _help(part) if is_friend else -_help(part)
        elif is_friend:
            found += _HARM_TO_A_FRIEND * _harm(part)
        elif part.target.standing:
            found += _harm(part) * (_AGAINST_THE_DISABLED if part.target.has("cannot_act") else 1)
    return found


def needs_healing(unit: Character) -> bool:
    return unit.life_left is not None and unit.life_left * 2 < unit.max_life and unit.state != "dead"


def _harm(plan: Plan) -> float:
    means, odds = plan.means, plan.odds
    further = sum(_hindrance(plan, effect) for effect in _for_the_target(plan))
    return ((odds.mean if plan.harms else 0) + odds.hit * further) * (_DESPITE_A_SAVE if means.use.save else 1)


def _hindrance(plan: Plan, effect: Effect) -> float:
    found = 0.0
    if isinstance(effect, State) and _is_new(plan, effect):
        is_brief = effect.time is not None and (effect.time.amount, effect.time.unit) == ("1", "rounds")
        takes_out = effect.condition in _DISABLING or effect.shuns is not None
        disables = takes_out and not is_brief and not plan.target.has("cannot_act")
        found = _DISABLES if disables else _HINDERS
    elif isinstance(effect, Damage | Push) and not (plan.means.wound and effect is plan.means.wound.effect):
        found = _HINDERS
    return found * (_DESPITE_A_SAVE if effect.save else 1)


def _help(plan: Plan) -> float:
    found = 0.0
    for effect in plan.means.use.effects:
        if isinstance(effect, Heal) and effect.how == "life" and effect.amount != "0" and needs_healing(plan.target):
            found += _HEALS
        elif (isinstance(effect, Alter) and effect.how != "end") or (
            isinstance(effect, State) and any(inner.on != "move" for inner in effect.effects) and _is_new(plan, effect)
        ):
            found += _STRENGTHENS
        elif isinstance(effect, Summon) and not effect.hostile:
            found += _SUMMONS
    return plan.odds.hit * found


def _for_the_target(plan: Plan) -> list[Effect]:
    effects = (held for held in plan.means.held if held.effect.to != "self" and not held.effect.on)
    return [held.effect for held in effects if plan.situation.fits(held, before_roll=True)]


def _is_new(plan: Plan, state: State) -> bool:
    """What needs concentration would end with the next suggested action, so it counts for nothing."""
    target = plan.target
    if (state.time and state.time.unit == "concentration") or (state.condition and target.has(state.condition)):
        return False
    return all(lasting.key != plan.means.key for lasting in target.lasting)
