"""Planning the attacks that the combat details add: two weapons, a split attack, pushing back, a shot into a crowd."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from referee.base.errors import Impossible
from referee.base.text import text
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Weapon
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.combat import deeds
from referee.slayers.queries.combat.deeds import Deed, Means
from referee.slayers.queries.combat.plans import Plan, Strike
from referee.slayers.queries.effects.defending import Factor
from referee.slayers.queries.maps import space

Planner = Callable[[SlayersState, Strike, Deed, Sequence[Factor]], Plan]
TWO_WEAPONS_PENALTY = 10
MOST_SPLIT, SPLIT_PENALTY = 4, 2
MOST_CROWD = 20


def plan(state: SlayersState, strike: Strike, means: Means, planner: Planner) -> Plan:
    deed = deeds.deed_of(state.units[strike.attacker], means)
    single = replace(strike, others=())
    if means.key == "two_weapons":
        return _two_weapons(state, strike, deed, planner)
    if means.key == "split":
        return _split(state, strike, deed, planner)
    if means.key == "crowd":
        size = min(len(crowd(state, strike)), MOST_CROWD)
        blind = replace(
            single, edits={"obstacles": 0, **({"allies": 0} if state.rules.combat_details else {}), **strike.edits}
        )
        found = planner(state, blind, deed, [Factor("crowd", text("manoeuvre.crowd_size"), size)])
        return replace(found, refusal=found.refusal or (text("manoeuvre.no_crowd") if size < 2 else None))
    found = planner(state, single, deed, ())
    if found.target.size_step > found.attacker.size_step:
        return replace(found, refusal=found.refusal or text("manoeuvre.too_large", name=found.target.name))
    return found


def second_weapon(unit: Character) -> Weapon | None:
    """The one-handed weapon for the other hand, if that hand is free."""
    first = unit.weapon("melee")
    if first is None or first.two_handed or first.natural or unit.has("shield"):
        return None
    others = (w for w in unit.weapons if w.kind == "melee" and not (w.ready or w.two_handed or w.natural))
    return max(others, key=lambda weapon: (weapon.off_hand, weapon.bonus + weapon.plus), default=None)


def two_weapons_penalty(unit: Character) -> int:
    return max(0, TWO_WEAPONS_PENALTY - int(unit.figure("two_weapons")))


def defense_penalty(planned: Plan) -> int:
    """What a manoeuvre costs in defense, until the attacker's next turn."""
    key = planned.deed.means.key
    if key == "split":
        return SPLIT_PENALTY * (1 + len(planned.sequel))
    return two_weapons_penalty(planned.attacker) if key == "two_weapons" else 0


def crowd(state: SlayersState, strike: Strike) -> list[Character]:
    """Those who are named, or else all who stand at most 1 m from one another, beginning with the target."""
    found = [state.units[key] for key in dict.fromkeys((strike.target, *strike.others))]
    if len(found) == 1 and found[0].at:
        others = {unit.id: unit for unit in state.standing_on(found[0].map).values()}
        others.pop(strike.target, None), others.pop(strike.attacker, None)
        for member in found:
            near = [unit.id for unit in others.values() if space.steps_between(member, unit) <= 1]
            found += (others.pop(key) for key in near)
    return found


def _two_weapons(state: SlayersState, strike: Strike, deed: Deed, planner: Planner) -> Plan:
    unit, second = deed.doer, second_weapon(deed.doer)
    if second is None:
        raise Impossible("manoeuvre.no_second_weapon", name=unit.name)
    swapped = unit.but(weapons=tuple(w.but(ready=w is second) if w.kind == "melee" else w for w in unit.weapons))
    penalty = [Factor("two_weapons", text("manoeuvre.two_weapons"), -two_weapons_penalty(unit))]
    first = planner(state, replace(strike, others=()), deed, penalty)
    again = replace(strike, target=(*strike.others, strike.target)[0], others=(), edits=_shared(strike))
    other = planner(state, again, deeds.deed_of(_undeclared(swapped), deed.means), penalty)
    return replace(first, strike=strike, refusal=first.refusal or other.refusal, sequel=(other,))


def _split(state: SlayersState, strike: Strike, deed: Deed, planner: Planner) -> Plan:
    """The value is shared out evenly, unless `share_1` and so on say what each target gets."""
    targets, whole = list(dict.fromkeys((strike.target, *strike.others))), int(deed.doer.value("melee"))
    even, odd = divmod(whole, len(targets))
    shares = [strike.edits.get(f"share_{n + 1}", even + 1 if n < odd else even) for n in range(len(targets))]
    edits = {name: count for name, count in strike.edits.items() if not name.startswith("share_")}
    plans: list[Plan] = []
    for target, share in zip(targets, shares, strict=True):
        own = replace(strike, target=target, others=(), edits=_shared(strike) if plans else edits)
        doing = deeds.deed_of(_undeclared(deed.doer), deed.means) if plans else deed
        plans.append(planner(state, own, doing, [Factor("split", text("manoeuvre.split_off"), share - whole)]))
    refusal = next((plan.refusal for plan in plans if plan.refusal), None)
    if not 2 <= len(targets) <= MOST_SPLIT:
        refusal = text("manoeuvre.split_count", most=MOST_SPLIT)
    elif sum(shares) > whole:
        refusal = text("manoeuvre.split_sum", value=whole)
    return replace(plans[0], strike=strike, refusal=refusal, sequel=tuple(plans[1:]))


def _shared(strike: Strike) -> dict[str, int]:
    return {name: count for name, count in strike.edits.items() if name in ("situation", "behind", "unaware")}


def _undeclared(unit: Character) -> Character:
    """What was declared counts for the first of the attacks only."""
    return unit.but(spent={key: spent.but(declared=0) for key, spent in unit.spent.items()})
