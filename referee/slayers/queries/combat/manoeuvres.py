"""Planning the attacks that the combat details add: two weapons, a split attack, pushing back, a shot into a crowd."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from referee.base.errors import Impossible
from referee.base.text import text
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Weapon
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.combat.actions import Action
from referee.slayers.queries.combat.means import Means, means_of
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.effects.defending import Factor
from referee.slayers.queries.maps import space

Planner = Callable[[SlayersState, Action, Means, Sequence[Factor]], Plan]
TWO_WEAPONS_PENALTY = 10
MOST_SPLIT, SPLIT_PENALTY = 4, 2
MOST_CROWD = 20


def plan(state: SlayersState, action: Action, means: Means, planner: Planner) -> Plan:
    if action.manoeuvre == "two_weapons":
        return _two_weapons(state, action, means, planner)
    if action.manoeuvre == "split":
        return _split(state, action, means, planner)
    single, refusal = action.against(action.target), None
    if action.manoeuvre == "crowd":
        size = min(len(crowd(state, action)), MOST_CROWD)
        unhindered = {"obstacles": 0, "allies": 0} if state.rules.combat_details else {"obstacles": 0}
        blind = replace(single, edits={**unhindered, **action.edits})
        found = planner(state, blind, means, [Factor("crowd", text("manoeuvre.crowd_size"), size)])
        if size < 2:
            refusal = text("manoeuvre.no_crowd")
    else:
        found = planner(state, single, means, ())
        if found.target.size_step > found.attacker.size_step:
            refusal = text("manoeuvre.too_large", name=found.target.name)
    return replace(found, refusal=found.refusal or refusal)


def second_weapon(unit: Character) -> Weapon | None:
    """The one-handed weapon for the other hand, if that hand is free."""
    first = unit.weapon("melee")
    if first is None or first.two_handed or first.natural or unit.has("shield"):
        return None
    spare = (weapon for weapon in unit.weapons if weapon.kind == "melee" and not weapon.ready)
    handy = (weapon for weapon in spare if not (weapon.two_handed or weapon.natural))
    return max(handy, key=lambda weapon: (weapon.off_hand, weapon.bonus + weapon.plus), default=None)


def two_weapons_penalty(unit: Character) -> int:
    return max(0, TWO_WEAPONS_PENALTY - int(unit.figure("two_weapons")))


def defense_penalty(planned: Plan) -> int:
    """What a manoeuvre costs in defense, until the attacker's next turn."""
    manoeuvre = planned.action.manoeuvre
    if manoeuvre == "split":
        return SPLIT_PENALTY * (1 + len(planned.sequel))
    return two_weapons_penalty(planned.attacker) if manoeuvre == "two_weapons" else 0


def crowd(state: SlayersState, action: Action) -> list[Character]:
    """Those who are named, or else all who stand at most 1 m from one another, beginning with the target."""
    found = [state.units[key] for key in dict.fromkeys((action.target, *action.targets))]
    if len(found) == 1 and found[0].at:
        standing = state.standing_on(found[0].map).values()
        others = {unit.id: unit for unit in standing if unit.id not in (action.target, action.actor)}
        for member in found:
            near = [unit.id for unit in others.values() if space.steps_between(member, unit) <= 1]
            found += (others.pop(key) for key in near)
    return found


def _two_weapons(state: SlayersState, action: Action, means: Means, planner: Planner) -> Plan:
    unit, second = means.doer, second_weapon(means.doer)
    if second is None:
        raise Impossible("manoeuvre.no_second_weapon", name=unit.name)
    swapped = (weapon.but(ready=weapon is second) if weapon.kind == "melee" else weapon for weapon in unit.weapons)
    penalty = [Factor("two_weapons", text("manoeuvre.two_weapons"), -two_weapons_penalty(unit))]
    first = planner(state, action.against(action.target), means, penalty)
    target = action.targets[1] if action.targets[1:] else action.target
    other = _later(state, action.against(target), unit.but(weapons=tuple(swapped)), penalty, planner)
    return replace(first, action=action, refusal=first.refusal or other.refusal, sequel=(other,))


def _split(state: SlayersState, action: Action, means: Means, planner: Planner) -> Plan:
    """The value is shared out evenly, unless `share_1` and so on say what each target gets."""
    targets, whole = list(dict.fromkeys((action.target, *action.targets))), int(means.doer.value("melee"))
    even, odd = divmod(whole, len(targets))
    shares = [action.edits.get(f"share_{n + 1}", even + 1 if n < odd else even) for n in range(len(targets))]
    edits = {name: count for name, count in action.edits.items() if not name.startswith("share_")}
    plans: list[Plan] = []
    for target, share in zip(targets, shares, strict=True):
        single = replace(action, targets=(target,), edits=edits)
        split = [Factor("split", text("manoeuvre.split_off"), share - whole)]
        plans.append(
            _later(state, single, means.doer, split, planner) if plans else planner(state, single, means, split)
        )
    refusal = next((part.refusal for part in plans if part.refusal), None)
    if not 2 <= len(targets) <= MOST_SPLIT:
        refusal = text("manoeuvre.split_count", most=MOST_SPLIT)
    elif sum(shares) > whole:
        refusal = text("manoeuvre.split_sum", value=whole)
    return replace(plans[0], action=action, refusal=refusal, sequel=tuple(plans[1:]))


def _later(state: SlayersState, action: Action, unit: Character, added: Sequence[Factor], planner: Planner) -> Plan:
    """What was declared, and a run-up, count for the first of the attacks only."""
    if fight := state.fight:
        state = state.but(fight=fight.but(turn=fight.turn.but(attacks=fight.turn.attacks + 1)))
    undeclared = unit.but(spent={key: spent.but(declared=0) for key, spent in unit.spent.items()})
    shared = {name: count for name, count in action.edits.items() if name in ("situation", "behind", "unaware")}
    return planner(state, replace(action, edits=shared), means_of(undeclared, action), added)
