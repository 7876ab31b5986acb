"""Working out everything about an attack or a spell before the roll. The pad, the odds and the roll all use it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.base.caching import remembered
from referee.base.errors import unknown
from referee.base.terms import Term, Terms, total
from referee.base.text import Text, text
from referee.engine.rolls import Trial
from referee.engine.scene import Square
from referee.engine.units import ALL_TESTS
from referee.slayers.model import formulas
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Item
from referee.slayers.model.geometry import distance
from referee.slayers.model.holdings import Held, is_a, own_tags_fit
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Heal, Modify, Resist, Trait, Waive
from referee.slayers.model.words import Condition
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.combat import areas, deeds, factors, manoeuvres, turn
from referee.slayers.queries.combat.deeds import Deed, spell_for
from referee.slayers.queries.combat.plans import Plan, Strike
from referee.slayers.queries.effects import defending, uses
from referee.slayers.queries.effects.defending import Factor
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import space

_OF_THE_ATTACK = ("attack", "cast", "hit", "wound", "fumble")
_UNAWARE: tuple[Condition, ...] = ("asleep", "blinded")


@remembered()
def plan(state: SlayersState, strike: Strike) -> Plan:
    attacker = state.units[strike.attacker]
    means = strike.means or deeds.means_of(attacker, strike.kind)
    if means.key and means.kind in ("melee", "shoot"):
        return manoeuvres.plan(state, strike, means, plan_deed)
    return plan_deed(state, strike, deeds.deed_of(attacker, means), ())


def plan_deed(state: SlayersState, strike: Strike, deed: Deed, further: Sequence[Factor]) -> Plan:
    """`further` are factors that a manoeuvre adds."""
    is_unnamed = strike.target == strike.attacker and not strike.others and (strike.at or _finds_its_targets(deed))
    named = [] if is_unnamed else [state.units[key] for key in dict.fromkeys((strike.target, *strike.others))]
    reach = areas.reach(state, deed, named, strike.at)
    targets = reach.targets or [deed.doer]
    aim = _Aim(state, deed, targets, reach.point)
    first, *others = (_plan_for(state, strike, deed, target, aim, further) for target in targets)
    if strike.edits:
        lines = (line for plan in (first, *others) for line in (*plan.attack_factors, *(plan.defense_factors or ())))
        known = dict.fromkeys((*(factor.name for factor in lines), *_defense_names(state, first)))
        for name in strike.edits:
            if name not in known:
                raise unknown(text("slayers.term_word"), name, known)
    refusal = why_not(deed, first.situation) or _target_refusal(deed, named) or reach.refusal
    if not (others or refusal or deed.use.area) and reach.targets:
        return first
    whole = replace(first, reaches=bool(reach.targets), point=reach.point, squares=reach.squares)
    return replace(whole, refusal=refusal, further=tuple(others))


def why_not(deed: Deed, situation: Situation) -> Text | None:
    """What speaks against a deed whoever its target is."""
    unit, use = situation.own, deed.use
    if deed.of is None:
        return None
    if deed.spell and not deed.thing and not deeds.is_active(unit, deed.spell):
        return text("deed.not_active", spell=deed.title)
    if (cooling := deed.cooling(unit)) and not uses.waiver(situation, "cooldown"):
        return uses.cooling_text(deed.title, cooling)
    if uses.left(unit, deed.key, use, int(deed.values.get("rank", 1))) == 0:
        return text(f"uses.none_left_{use.per}", what=deed.title)
    if use.when and not own_tags_fit(use.when, unit.all_tags):
        return text("deed.barred", name=unit.name, what=deed.title)
    if isinstance(deed.thing, Item) and deed.thing.verb == "read" and not _can_read(unit, deed):
        return text("deed.cannot_read", name=unit.name, what=deed.title)
    return None


def trap_defense(state: SlayersState, victim: Character) -> Trial:
    facing = Situation(victim)
    return defending.defense_trial(facing, defending.defense_factors(state.rules, facing) or ())


def does_harm(attacker: Character) -> bool:
    """Whether the attack that a character has chosen deals damage."""
    spell = spell_for(attacker, attacker.attack)
    return spell is None or spell.effect == "damage"


def likely_targets(state: SlayersState, attacker: Character, means: deeds.Means | None = None) -> list[Character]:
    """Nearest first: the standing enemies, or for what helps, the living friends."""
    if means is None and (spell := spell_for(attacker, attacker.attack)):
        means = deeds.Means("spell", spell.key)
    deed = deeds.deed_of(attacker, means) if means and means.kind in ("spell", "entry", "thing") else None
    present = state.order or [unit for unit in state.units.values() if unit.map in (None, attacker.map)]
    if (deed and deed.helps) or (means and means.kind == "wake"):
        is_for_the_dead = deed is not None and _revives(deed)
        found = [unit for unit in present if unit.side == attacker.side and (unit.state == "dead") == is_for_the_dead]
    else:
        found = [unit for unit in present if unit.side != attacker.side and unit.standing]
    return sorted(found, key=lambda unit: distance(attacker.at, unit.at) if attacker.at and unit.at else 0)


def own_value(state: SlayersState, deed: Deed) -> int:
    """The value of its test against nobody in particular."""
    return int(total(own_terms(state, deed)))


def own_terms(state: SlayersState, deed: Deed) -> Terms:
    situation, passing = _situation(state, deed, None, frozenset(), 1)
    return tuple(Term(factor.label, factor.number * factor.each) for factor in _own_factors(deed, situation, passing))


class _Aim:
    """One roll serves every target, so its line of fire is one: to the point, or to whoever is first or farthest."""

    def __init__(self, state: SlayersState, deed: Deed, targets: Sequence[Character], point: Square | None) -> None:
        area, doer = deed.use.area, deed.doer
        shape, self.count = area.shape if area else None, len(targets)
        is_single = shape in (None, "chain") or (shape == "chosen" and len(targets) == 1)
        # Size, crowding and the like count against one foe, and not for an area or for a friend's spell.
        self.at = targets[0] if is_single and (deed.is_old_spell or not deed.helps) else None
        if shape in ("around", "line", "cone") or (targets[0].id == doer.id and not point):
            self.line = None
        else:
            far = max(targets, key=lambda u: distance(doer.at, u.at) if doer.at and u.at and shape == "chosen" else 0)
            self.line = factors.line_to(state, doer, far, point)
        is_shot = deed.use.roll in factors.SHOTS and (is_single or shape == "circle")
        self.obstacles = factors.obstacles_on(state, doer, self.at, self.line) if self.line and is_shot else ()


def _plan_for(
    state: SlayersState, strike: Strike, deed: Deed, target: Character, aim: _Aim, further: Sequence[Factor]
) -> Plan:
    rules, edits, stat = state.rules, strike.edits, deed.use.roll
    behind = edits.get("behind", edits.get("position", 0) >= factors.BEHIND)
    is_unaware = not target.standing or any(map(target.has, _UNAWARE)) or deed.doer.has("invisible")
    flags = [
        Factor("behind", text("factor.behind"), int(behind), 0, switch=True),
        Factor("unaware", text("factor.unaware"), int(edits.get("unaware", is_unaware)), 0, switch=True),
    ]
    situation, passing = _situation(state, deed, target, frozenset(f.name for f in flags if f.number), aim.count)
    facing, is_hostile = situation.turned(), target.id != deed.doer.id and not deed.helps

    def is_on(held: Held) -> bool:
        return not edits or bool(edits.get(defending.factor_name(held), 1))

    lines = _own_factors(deed, situation, passing)
    if stat:
        lines += factors.of_place(state, deed, aim.at, aim.line, len(aim.obstacles), bool(behind))
    if deed.rolls and is_hostile:
        hindering = facing.bearing_on(("opponent_attack",), uses.declared_for(facing))
        lines = defending.with_effects(lines, facing, [held for held in hindering if facing.fits(held)])
    on_defense = list(situation.bearing_on(("opponent_defense",), passing)) if deed.wound else []
    late = [held for held in on_defense if not situation.fits(held)]
    on_damage = list(situation.bearing_on(("damage",), passing)) if deed.wound else []
    waivers = [
        held
        for held in (*deed.doer.holdings.waives, *passing)
        if deed.wound and is_a(held, Waive) and held.effect.what == "defense" and situation.fits(held)
    ]
    resists = [*defending.resisting(facing), *_stifling(state, situation)]
    riders = [held for held in passing if held.origin == "declared" and held.effect.on]
    told = {factor.name for factor in lines if factor.switch}
    switchable: list[Held] = [*late, *on_damage, *waivers, *resists, *riders]
    for switch in map(defending.switch, switchable):
        if switch.name not in told:
            told.add(switch.name)
            lines.append(switch)
    lines += (*further, *(flags if stat and is_hostile else ()), Factor("situation", text("factor.situation"), 0))
    attack = defending.edited(lines, edits)

    defense = None
    if deed.wound and not strike.undefendable and not any(map(is_on, waivers)):
        against = [
            *_weapon_factor(deed),
            *defending.with_effects([], situation, [h for h in on_defense if situation.fits(h)]),
        ]
        found = defending.defense_factors(rules, facing, deed.wound.effect.defense, against)
        defense = None if found is None else defending.edited(found, edits)
    resists = [held for held in resists if is_on(held)]
    times = [(resists[-1].title, defending.times_taken(facing, resists))] if resists else []
    if stat == "melee" and defending.is_helpless(rules, target):
        times.append((text("condition.helpless"), 2))
    return Plan(
        strike,
        deed,
        situation,
        rules.combat_style if deed.wound else rules.style,
        attack,
        defense,
        distance(*aim.line) if aim.line else None,
        aim.obstacles,
        passing=tuple(held for held in passing if held.origin == "use" or is_on(held)),
        spends=defending.counted(passing, (*attack, *(defense or ()))),
        target_spends=tuple(held.key for held in resists if held.origin == "declared"),
        on_defense=tuple(filter(is_on, late)),
        on_damage=tuple(filter(is_on, on_damage)),
        times=tuple(times),
    )


def _situation(
    state: SlayersState, deed: Deed, target: Character | None, flags: frozenset[str], count: int
) -> tuple[Situation, list[Held]]:
    """With what holds for this roll only: the deed's own effects, and the declared ones that fit."""
    unit, stat = deed.doer, deed.use.roll
    is_placed = target is not None and unit.at and target.at and unit.map == target.map
    situation = Situation(
        unit,
        target,
        stat,
        True,
        deed.tags | flags,
        deed.using,
        ran=turn.run_up(state, unit) if stat == "melee" else 0,
        metres=space.metres_between(unit, target) if target and is_placed else None,
        values={"targets": count, "attribute": named_tests.attribute_of(unit, stat) if stat else 0},
    )
    declared = [
        held for held in uses.declared_for(situation) if deed.rolls and _is_for_an_attack(held, deed, situation)
    ]
    passing = [*deed.held, *declared]
    traits = (held for held in (*unit.holdings.traits, *passing) if "weapon" in deed.tags and is_a(held, Trait))
    tags = [tag for held in traits if is_a(held, Trait) and situation.fits(held) for tag in held.effect.attack_tags]
    if tags or declared:
        using = situation.using.union(held.key for held in declared)
        situation = situation._replace(tags=situation.tags.union(tags), using=using)
    return situation, passing


def _quantities(deed: Deed) -> tuple[str, ...]:
    stat = deed.use.roll
    if stat is None:
        return ()
    aimed = () if stat == "chant" else ("attacks", "sight_tests")
    return stat, ALL_TESTS, *aimed, *(("spells",) if stat in ("chant", "shoot_chant") else ())


def _is_for_an_attack(held: Held, deed: Deed, situation: Situation) -> bool:
    effect = held.effect
    if isinstance(effect, Modify):
        counts = not {*_quantities(deed), "opponent_defense", "damage"}.isdisjoint(effect.what)
    else:
        counts = (
            effect.on in _OF_THE_ATTACK
            or isinstance(effect, Trait)
            or (is_a(held, Waive) and held.effect.what == "defense")
        )
    return counts and situation.fits(held, before_roll=True)


def _own_factors(deed: Deed, situation: Situation, passing: Sequence[Held]) -> list[Factor]:
    use, unit, spell = deed.use, deed.doer, deed.spell
    if use.roll:
        lines = defending.own_factors("attack", unit, use.roll)
    else:
        lines = [Factor("attack_1", deed.title, situation.whole(use.value, deed.values))] if use.value else []
    if use.roll and spell and not spell.on_sheet and spell.bonus:
        lines.append(Factor(f"attack_{len(lines) + 1}", spell.title, spell.bonus))
    if use.roll and spell and deed.thing and "mind" in deed.values:
        base = unit.but(spells=()).value(use.roll)
        lines += (
            [Factor("item", deed.thing.title, 1, int(deeds.LEAST_CASTING - base), True)]
            if base < deeds.LEAST_CASTING
            else []
        )
    quantities = _quantities(deed)
    counted = unit.spell_bonuses(use.roll or "")
    bearing = situation.bearing_on(quantities, passing, quantities[:2])
    held = [held for held in bearing if situation.fits(held) and held not in counted]
    lines = defending.with_effects(lines, situation, held)
    reads_target = any(name.startswith("target.") or name == "size_gap" for name in formulas.compiled(use.bonus).names)
    is_counted = spell is not None and formulas.constant(use.bonus) is not None
    if not is_counted and (situation.other or not reads_target) and (bonus := situation.whole(use.bonus, deed.values)):
        label = text("factor.against_target", what=deed.title) if reads_target else deed.title
        lines.append(Factor("bonus", label, bonus))
    return lines


def _weapon_factor(deed: Deed) -> Iterator[Factor]:
    if (weapon := deed.weapon) and "weapon" in deed.tags and (amount := weapon.opponent_defense - weapon.plus):
        yield Factor("weapon", text("factor.against", weapon=weapon.title), amount)


def _defense_names(state: SlayersState, first: Plan) -> Iterator[str]:
    """A line of the defense can be named even where none is rolled."""
    lines = defending.defense_factors(state.rules, first.situation.turned(), "normal", _weapon_factor(first.deed))
    return (factor.name for factor in lines or ())


def _stifling(state: SlayersState, situation: Situation) -> Iterator[Held[Resist]]:
    """What a third party stops around itself."""
    parties = [unit for unit in (situation.own, situation.other) if unit and unit.at]
    auras = defending.auras(state.units) if parties else {}
    for unit, held in ((state.units[key], held) for key, own in auras.items() for held in own):
        around = Situation(unit, situation.own, situation.attack, False, situation.tags, situation.using)
        if unit.id != situation.own.id and unit.at and held.effect.around and around.fits(held):
            radius = around.exact(held.effect.around, held.values)
            if any(party.map == unit.map and space.metres_between(unit, party) <= radius for party in parties):
                yield held


def _finds_its_targets(deed: Deed) -> bool:
    area = deed.use.area
    return area is not None and (area.shape == "around" or (area.shape == "chosen" and not deed.helps))


def _revives(deed: Deed) -> bool:
    return any(isinstance(effect, Heal) and effect.how == "revive" for effect in deed.use.effects)


def _can_read(unit: Character, deed: Deed) -> bool:
    entry = deed.spell.entry if deed.spell else None
    callings = {access.calling for access in entry.access} if entry else set()
    return not unit.calling or not callings or not callings.isdisjoint((unit.calling, unit.hero_class))


def _target_refusal(deed: Deed, named: Sequence[Character]) -> Text | None:
    for target in named:
        if target.id == deed.doer.id and deed.wound and len(named) == 1:
            return text("attack.self", name=target.name)
        if (
            target.id == deed.doer.id
            and len(named) == 1
            and not (deed.helps or deed.is_old_spell or deed.use.range == "self")
        ):
            return text("deed.needs_target", what=deed.title)
        if (target.state == "dead") != _revives(deed):
            return text("deed.not_dead" if _revives(deed) else "attack.dead", name=target.name)
    return None
