"""What speaks against an action: its doer, its targets, or too many talents at once."""

from collections.abc import Sequence

from referee.base.text import Text, text
from referee.engine.units import ids
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Item
from referee.slayers.model.holdings import is_a
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Heal, State, Summon
from referee.slayers.queries.combat import readiness, settings
from referee.slayers.queries.combat.means import Means, is_active, weapon_for
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.effects import corpses, defending, status, uses
from referee.slayers.queries.effects.situation import Situation, done_by


def why_not(state: SlayersState, means: Means, situation: Situation) -> Text | None:
    """What speaks against it whoever its target is."""
    unit, use = situation.own, means.use
    if readiness.lacks_ammunition(state, means):
        return text("deed.no_ammunition", name=unit.name)
    if means.of is None:
        return None
    if readiness.repeats_a_spell(state, means):
        return text("deed.cast_already", spell=means.title)
    if means.spell and not means.thing and not is_active(unit, means.spell):
        return text("deed.not_active", spell=means.title)
    cooling = means.cooling(unit)
    if cooling and not uses.waiver(situation, "cooldown"):
        return uses.cooling_text(means.title, cooling)
    if means.uses_left == 0:
        return text(f"uses.none_left_{use.per}", what=means.title)
    if use.when and not use.when.suits(own=unit.all_tags):
        return text("deed.barred", name=unit.name, what=means.title)
    if use.when and not use.when.suits(done=done_by(state, unit)):
        return text("deed.too_late", name=unit.name, what=means.title)
    if isinstance(means.thing, Item) and means.thing.verb == "read" and not _can_read(unit, means):
        return text("deed.cannot_read", name=unit.name, what=means.title)
    return _lacks_its_matter(state, means)


def why_not_on(means: Means, named: Sequence[Character]) -> Text | None:
    if ids(named) == (means.doer.id,):
        if means.wound:
            return text("attack.self", name=means.doer.name)
        if not (means.helps or means.use.range == "self"):
            return text("deed.needs_target", what=means.title)
    for target in named:
        if (target.state == "dead") != revives(means):
            return text("deed.not_dead" if revives(means) else "attack.dead", name=target.name)
        if refusal := _enchanting_refusal(means, target):
            return refusal
    return None


def why_too_much(plan: Plan) -> Text | None:
    """Some talents share a roll with only so many uses of others."""
    unit = plan.attacker
    declared = {key: unit.spent[key].declared for key in plan.spends if key in unit.spent}
    for key in declared:
        owned, use = uses.usable(unit)[key]
        most = Situation(unit).whole(use.combines, {"rank": owned.rank}) if use.combines else None
        if most is not None and sum(declared.values()) - declared[key] > most:
            return text("uses.combines", what=owned.entry.title, most=most)
    return None


def why_forbidden(state: SlayersState, plan: Plan) -> Text | None:
    if not (plan.is_futile and plan.means.is_hostile):
        return None
    for held in defending.stifling(state, plan.situation):
        if held.effect.forbids:
            return text("lasting.cannot_attack", name=plan.attacker.name, why=held.title)
    return None


def revives(means: Means) -> bool:
    return any(isinstance(effect, Heal) and effect.how == "revive" for effect in means.use.effects)


def _lacks_its_matter(state: SlayersState, means: Means) -> Text | None:
    """A spell to refresh, or a body to raise. Off the map, bodies are the GM's to tell of."""
    if settings.refreshable(state, means) == []:
        return text("deed.nothing_to_refresh", what=means.title)
    for effect in means.use.effects:
        if isinstance(effect, Summon) and effect.bodies_within and means.doer.at:
            metres = means.measure(effect.bodies_within)
            if not corpses.around(state, means.doer, metres):
                return text("deed.no_bodies", what=means.title, metres=metres)
    return None


def _can_read(unit: Character, means: Means) -> bool:
    entry = means.spell.entry if means.spell else None
    callings = {access.calling for access in entry.access} if entry else set()
    return not unit.calling or not callings or not callings.isdisjoint((unit.calling, unit.hero_class))


def _enchanting_refusal(means: Means, target: Character) -> Text | None:
    """Whoever has no weapon entered, and is not unarmed by that, is taken to have one."""
    has_figures = target.weapons or weapon_for(target, "melee")
    for held in means.held:
        if not (is_a(held, State) and held.effect.weapon):
            continue
        weapons = status.enchantable(target, held.effect)
        if has_figures and not weapons:
            return text(f"deed.no_{held.effect.weapon}_weapon", name=target.name, what=means.title)
        rivals = [status.rival(target, weapon, held.key, held.effect) for weapon in weapons or (None,)]
        if rivals[0] and all(rivals):
            return text("hero.excluded", what=means.title, other=rivals[0].title)
    excluded = means.spell.entry.excludes if means.spell else ()
    for lasting in target.lasting:
        if lasting.key in excluded:
            return text("hero.excluded", what=means.title, other=lasting.title)
    return None
