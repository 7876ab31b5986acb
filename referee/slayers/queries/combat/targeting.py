"""Working out everything about an action before the roll. The pad, the odds and the roll all use it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from referee.base.caching import remembered
from referee.base.errors import unknown
from referee.base.terms import Term, Terms, total
from referee.base.text import text
from referee.engine.units import ids
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import distance
from referee.slayers.model.holdings import Held, is_a
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Modify, Trait
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.combat import areas, factors, manoeuvres, refusals, settings
from referee.slayers.queries.combat.actions import Action
from referee.slayers.queries.combat.means import Means, means_of, spell_for
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.combat.turn import holds_bow, run_up
from referee.slayers.queries.effects import defending, uses
from referee.slayers.queries.effects.defending import Factor
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import light, space

_OF_THE_ATTACK = ("attack", "cast", "hit", "wound", "fumble")
_COUNTS = ("summoned", "spared")


@remembered()
def plan(state: SlayersState, action: Action) -> Plan:
    means = means_of(state.units[action.actor], action)
    if action.manoeuvre:
        return manoeuvres.plan(state, action, means, plan_with)
    return plan_with(state, action, means, ())


def plan_with(state: SlayersState, action: Action, means: Means, added: Sequence[Factor]) -> Plan:
    """`added` are the factors of a manoeuvre."""
    if means.of:
        means = settings.applied(state, means, action.edits)
    named = [state.units[key] for key in dict.fromkeys(action.targets or (action.actor,))]
    if ids(named) == (action.actor,) and (action.at or _finds_its_targets(means)):
        named = []
    reach = areas.reach(state, means, named, action.at)
    targets = reach.targets or [means.doer]
    aim = factors.Aim(state, means, targets, reach.point)
    first, *others = (_plan_for(state, action, means, target, aim, added) for target in targets)
    if action.edits:
        _require_known_edits(state, [first, *others])
    refusal = (
        refusals.why_not(state, means, first.situation)
        or refusals.why_not_on(means, named)
        or reach.refusal
        or refusals.why_too_much(first)
        or refusals.why_forbidden(state, first)
    )
    if not (others or refusal or means.use.area) and reach.targets:
        return first
    whole = replace(first, reaches=bool(reach.targets), point=reach.point, squares=reach.squares)
    return replace(whole, refusal=refusal, further=tuple(others))


def likely_targets(state: SlayersState, attacker: Character, action: Action | None = None) -> list[Character]:
    """Nearest first: the standing enemies, or for what helps, the living friends."""
    if action is None and spell_for(attacker, attacker.attack):
        action = Action(attacker.id, "spell")
    means = means_of(attacker, action) if action and action.kind in ("spell", "entry", "thing") else None
    present = state.order or [unit for unit in state.units.values() if unit.map in (None, attacker.map)]
    if (means and means.helps) or (action and action.kind == "wake"):
        is_for_the_dead = means is not None and refusals.revives(means)
        found = [unit for unit in present if unit.sides_with(attacker) and (unit.state == "dead") == is_for_the_dead]
    else:
        standing = (unit for unit in present if unit.standing and not unit.sides_with(attacker))
        found = [unit for unit in standing if unit.side != "neutral" or state.seated(unit.id)]
    return sorted(found, key=lambda unit: distance(attacker.at, unit.at) if attacker.at and unit.at else 0)


def own_value(state: SlayersState, means: Means) -> int:
    """The value of its test against nobody in particular."""
    return int(total(own_terms(state, means)))


def own_terms(state: SlayersState, means: Means) -> Terms:
    situation, passing = _situation(state, means, None, frozenset(), 1)
    return tuple(Term(factor.label, factor.amount) for factor in factors.of_doer(means, situation, passing))


def _plan_for(
    state: SlayersState, action: Action, means: Means, target: Character, aim: factors.Aim, added: Sequence[Factor]
) -> Plan:
    rules, edits, stat = state.rules, action.edits, means.use.roll
    flags = _flags(means, target, edits)
    raised = frozenset(flag.name for flag in flags if flag.number)
    situation, passing = _situation(state, means, _as_armed(state, target, stat), raised, aim.count)
    option = settings.option(means, edits)
    if option or aim.point:
        situation = situation._replace(point=aim.point).knowing(option=sum(switch.number > 0 for switch in option))
    facing = situation.turned()
    is_hostile = target.id != means.doer.id and not means.helps

    def is_on(held: Held) -> bool:
        return not edits or bool(edits.get(defending.factor_name(held), 1))

    lines = factors.of_doer(means, situation, passing)
    if stat:
        lines += factors.of_place(state, means, aim, "behind" in raised)
    if means.of:
        lines += (*factors.of_things(state, means, situation), *settings.lines(state, means, edits))
    if means.rolls and is_hostile:
        lines = defending.with_effects(
            lines, facing, facing.bearing_on(("opponent_attack",), uses.declared_for(facing))
        )
    on_defense, on_damage, waivers = _riding_on_damage(means, situation, passing)
    after_the_die = [held for held in on_defense if not situation.fits(held)]
    resists = [*defending.resisting(facing), *defending.stifling(state, situation)]
    declared = [held for held in passing if held.origin == "declared" and held.effect.on]
    counts: list[Held[Modify]] = []
    for figure in _COUNTS:
        adding = list(situation.bearing_on((figure,), passing))
        if adding and means.of:
            situation = situation.knowing(**{figure: total(map(situation.term, filter(is_on, adding)))})
            counts += adding
    lines = _with_switches(lines, [*after_the_die, *on_damage, *waivers, *resists, *declared, *counts])
    lines += (*added, *(flags if stat and is_hostile else ()), Factor("situation", text("factor.situation"), 0))
    attack = defending.edited(lines, edits)

    defense = None
    if means.wound and not action.undefendable and not any(map(is_on, waivers)):
        against = [*factors.of_weapon(means), *defending.with_effects([], situation, on_defense)]
        found = defending.defense_factors(rules, facing, means.wound.effect.defense, against)
        defense = None if found is None else defending.edited(found, edits)
    resists = list(filter(is_on, resists))
    times = defending.times_taken(facing, resists)
    if stat == "melee" and defending.is_helpless(rules, target):
        times += ((text("condition.helpless"), 2),)
    return Plan(
        action,
        means,
        situation,
        rules.combat_style if means.wound else rules.style,
        attack,
        defense,
        distance(*aim.line) if aim.line else None,
        aim.obstacles,
        passing=tuple(held for held in passing if held.origin == "use" or is_on(held)),
        spends=defending.counted(passing, (*attack, *(defense or ()))),
        target_spends=tuple(held.key for held in resists if held.origin == "declared"),
        on_defense=tuple(filter(is_on, after_the_die)),
        on_damage=tuple(filter(is_on, on_damage)),
        times=times,
        is_futile=defending.is_immune(facing, resists),
    )


def _as_armed(state: SlayersState, target: Character, stat: str | None) -> Character:
    """Whoever has shot last still holds the bow, and cannot parry with it."""
    has_changed = stat == "melee" and len(target.weapons) > 1 and target.attack != "shoot" and holds_bow(state, target)
    return target.but(attack="shoot") if has_changed else target


def _flags(means: Means, target: Character, edits: Mapping[str, int]) -> list[Factor]:
    """Switches that add nothing, and that talents ask about."""
    behind = edits.get("behind", edits.get("position", 0) >= factors.BEHIND)
    unaware = not target.standing or light.is_blind(target) or means.doer.has("invisible")
    return [
        Factor("behind", text("factor.behind"), int(behind), 0, switch=True),
        Factor("unaware", text("factor.unaware"), int(edits.get("unaware", unaware)), 0, switch=True),
    ]


def _riding_on_damage(
    means: Means, situation: Situation, passing: Sequence[Held]
) -> tuple[list[Held[Modify]], list[Held[Modify]], list[Held]]:
    """What changes the target's defense, what changes the damage, and what allows no defense."""
    if not means.wound:
        return [], [], []
    waivers = (held for held in (*means.doer.holdings.waives, *passing) if held.waives("defense"))
    return (
        list(situation.bearing_on(("opponent_defense",), passing)),
        list(situation.bearing_on(("damage", "force"), passing)),
        list(filter(situation.fits, waivers)),
    )


def _with_switches(lines: list[Factor], effects: Iterable[Held]) -> list[Factor]:
    """Whatever takes part has one line by which the GM can switch it off."""
    told = {factor.name for factor in lines if factor.switch}
    switches = {switch.name: switch for switch in map(defending.switch, effects) if switch.name not in told}
    return [*lines, *switches.values()]


def _situation(
    state: SlayersState, means: Means, target: Character | None, flags: frozenset[str], count: int
) -> tuple[Situation, list[Held]]:
    """With what holds for this roll only: the effects of the means, and the declared ones that fit."""
    unit, stat = means.doer, means.use.roll
    is_placed = target is not None and unit.at and target.at and unit.map == target.map
    is_first_blow = stat == "melee" and not (state.fight and state.fight.turn.attacks)
    situation = means.situation(target)._replace(
        tags=means.tags | flags,
        ran=run_up(state, unit) if is_first_blow else 0,
        metres=space.metres_between(unit, target) if target and is_placed else None,
        values={"targets": count, "attribute": named_tests.attribute_of(unit, stat) if stat else 0},
    )
    declared = [held for held in uses.declared_for(situation) if means.rolls and _counts_for(held, means, situation)]
    passing = [*means.held, *declared]
    tags: list[str] = []
    for held in (*unit.holdings.traits, *passing):
        if "weapon" in means.tags and is_a(held, Trait) and situation.fits(held):
            tags += held.effect.attack_tags
    if tags or declared:
        using = situation.using.union(held.key for held in declared)
        situation = situation._replace(tags=situation.tags.union(tags), using=using)
    return situation, passing


def _counts_for(held: Held, means: Means, situation: Situation) -> bool:
    effect = held.effect
    if isinstance(effect, Modify):
        counts = not {*factors.quantities(means), "opponent_defense", "damage", "force", *_COUNTS}.isdisjoint(
            effect.what
        )
    else:
        counts = effect.on in _OF_THE_ATTACK or isinstance(effect, Trait) or held.waives("defense")
    return counts and situation.fits(held, before_roll=True)


def _require_known_edits(state: SlayersState, plans: Sequence[Plan]) -> None:
    """A line of the defense can be named even where none is rolled."""
    first = plans[0]
    lines = [line for part in plans for line in (*part.attack_factors, *(part.defense_factors or ()))]
    facing = first.situation.turned()
    lines += defending.defense_factors(state.rules, facing, "normal", factors.of_weapon(first.means)) or ()
    known = dict.fromkeys(factor.name for factor in lines)
    for name in first.action.edits:
        if name not in known:
            raise unknown(text("slayers.term_word"), name, known)


def _finds_its_targets(means: Means) -> bool:
    area = means.use.area
    return area is not None and (area.shape == "around" or (area.shape == "chosen" and not means.helps))
