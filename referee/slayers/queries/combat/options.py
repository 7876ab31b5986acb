"""What a character can do now, and what always applies to it. It lists nothing that the character lacks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from referee.base.caching import remembered_each
from referee.base.text import Text, text
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Applied, Entry
from referee.slayers.model.gear import Item, Ware
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import describing
from referee.slayers.queries.combat import areas, manoeuvres, readiness, refusals, targeting
from referee.slayers.queries.combat.actions import Action, ActionKind, Manoeuvre
from referee.slayers.queries.combat.means import Means, is_active, means_of, natural_shot, weapon_for
from referee.slayers.queries.effects import status, uses
from referee.slayers.queries.effects.situation import Situation

Kind = Literal["attack", "spell", "talent", "ability", "item", "manoeuvre", "other"]
Aim = Literal["none", "unit", "units", "point"]


@dataclass(frozen=True)
class Option:
    """With an `aim`, its action still needs targets or a square."""

    action: Action
    kind: Kind
    name: Text | str
    summary: Text | str = ""
    # Of its test, against nobody in particular.
    value: int | None = None
    aim: Aim = "none"
    most_targets: int | None = 1
    # None is as far as one can see.
    metres: float | None = None
    why_not: Text | None = None
    # Uses or pieces, and how many uses wait for a roll.
    left: int | None = None
    declared: int = 0
    # It takes no action.
    free: bool = False
    harms: bool = False
    helps: bool = False
    # Whether it has a plan, with or without a target. A declaration, a change of spell and the like have none.
    is_planned: bool = False
    applied: Applied = "fully"


@dataclass(frozen=True)
class Standing:
    """A talent or an ability that needs no using."""

    title: Text | str
    about: Text
    applied: Applied
    rank: int
    choices: tuple[str, ...]


def options(state: SlayersState, unit: Character) -> list[Option]:
    if unit.is_object:
        return []
    found = [*_attacks(state, unit), *_spells(state, unit), *_entries(state, unit), *_things(state, unit)]
    return [*_escapes(unit), *found, *_manoeuvres(state, unit), *_others(state, unit)]


def always(unit: Character) -> list[Standing]:
    passive = (owned for owned in (*unit.abilities, *unit.all_talents) if owned.entry.effects or not owned.entry.use)
    return [
        Standing(owned.entry.title, owned.entry.about, owned.entry.applied, owned.rank, owned.choices)
        for owned in passive
    ]


def attacks_left(state: SlayersState, unit: Character, action: Action) -> int:
    """How often it can still do this in its present turn, without a new action."""
    means, fight = means_of(unit, action), state.fight
    situation = means.situation()
    most = readiness.attacks_a_round(situation) if means.use.roll and not means.thing else 1
    turn = fight.turn if fight and fight.active == unit.id else None
    granted = readiness.declared_attack(situation) if means.use.roll else None
    extra = uses.spent_of(unit, granted.key).declared if granted else 0
    if turn is None or not turn.acted:
        return most + extra
    return max(0, most - turn.attacks) + extra if turn.attacks else 0


def option_for(state: SlayersState, unit: Character, action: Action, kind: Kind) -> Option:
    means = means_of(unit, action)
    return Option(
        action,
        kind,
        means.title,
        means.of.about if means.of and means.of.summary else "",
        targeting.own_value(state, means) if means.rolls else None,
        _aim(means),
        areas.most_targets(means),
        areas.metres_of(means),
        refusals.why_not(state, means, means.situation()) or readiness.hindrance(state, means),
        means.uses_left,
        free=means.use.how != "action",
        harms=means.wound is not None,
        helps=means.helps,
        is_planned=True,
        applied=means.of.applied if isinstance(means.of, Entry) else "fully",
    )


def _aim(means: Means) -> Aim:
    use = means.use
    if use.area is None:
        is_drunk = isinstance(means.thing, Item) and means.thing.verb == "drink"
        return "none" if use.range == "self" or is_drunk or _only_calls(means) else "unit"
    if use.area.shape in areas.AIMED:
        return "point"
    if use.area.shape == "around":
        return "units" if use.area.count and not means.helps else "none"
    return "unit" if use.area.shape == "chain" else "units"


def _only_calls(means: Means) -> bool:
    effects = means.use.effects
    return all(effect.kind in ("summon", "make", "note") for effect in effects) and means.helps


def _attacks(state: SlayersState, unit: Character) -> Iterator[Option]:
    kinds: list[ActionKind] = ["melee"]
    has_shot = unit.weapon("shoot") or unit.attack == "shoot" or (unit.printed.get("shoot", 0) > 0 and not unit.weapons)
    if has_shot and not natural_shot(unit):
        kinds.append("shoot")
    if unit.attack == "shoot_chant" and not unit.spells:
        kinds.append("shoot_chant")
    for kind in kinds:
        option = option_for(state, unit, Action(unit.id, kind), "attack")
        if weapon := weapon_for(unit, kind):
            option = replace(option, name=weapon.title, summary=weapon.about if weapon.summary else option.name)
        yield option


def _spells(state: SlayersState, unit: Character) -> Iterator[Option]:
    for spell in sorted(unit.spells, key=lambda spell: not spell.ready):
        casting = option_for(state, unit, Action(unit.id, "spell", spell.key), "spell")
        casting = replace(casting, summary=casting.summary or describing.workings(spell.entry))
        if is_active(unit, spell):
            yield casting
        else:
            cooling = uses.cooling_text(spell.title, spell.cooling) if spell.cooling else None
            yield Option(
                Action(unit.id, "switch", spell.key),
                "spell",
                spell.title,
                text("option.switch", summary=cooling or casting.summary),
                casting.value,
                free=state.fight is None,
                harms=casting.harms,
                helps=casting.helps,
                applied=casting.applied,
            )


def _entries(state: SlayersState, unit: Character) -> Iterator[Option]:
    for key, (owned, use) in uses.usable(unit).items():
        kind: Kind = "talent" if owned.entry.kind == "talent" else "ability"
        option = option_for(state, unit, Action(unit.id, "entry", key), kind)
        if readiness.waits(use):
            declared = uses.spent_of(unit, key).declared
            is_full = declared >= Situation(unit).whole(use.at_once, {"rank": owned.rank}) or option.left == 0
            option = replace(option, aim="none", declared=declared, is_planned=False, harms=False)
            if declared and is_full:
                option = replace(option, action=Action(unit.id, "withdraw", key), why_not=None)
        yield option


def _things(state: SlayersState, unit: Character) -> Iterator[Option]:
    things: tuple[Ware, ...] = (*unit.items, *(weapon for weapon in unit.weapons if weapon.ready), *unit.worn)
    for key, thing in {thing.key: thing for thing in things}.items():
        count = sum(item.count for item in unit.items if item.key == key) or None
        if readiness.is_carried_out(thing):
            option = option_for(state, unit, Action(unit.id, "thing", key), "item")
            summary = thing.about if thing.summary else option.summary
            yield replace(option, name=thing.title, summary=summary, left=count)
        elif isinstance(thing, Item) and (thing.verb == "light" or (thing.verb == "wand" and not thing.ready)):
            to_begin = "option.light" if thing.light else "option.take_up"
            summary = text("option.put_out" if thing.ready else to_begin)
            yield Option(Action(unit.id, "ready", thing.name), "item", thing.title, summary, left=count, free=True)
    in_hand = {weapon.key for weapon in unit.weapons if weapon.ready}
    spare = {weapon.key: weapon for weapon in unit.weapons if not (weapon.key in in_hand or weapon.off_hand)}
    for weapon in spare.values():
        taking = Action(unit.id, "ready", weapon.name)
        yield Option(taking, "item", weapon.title, text("option.take_up"), free=not state.rules.combat_details)


def _manoeuvres(state: SlayersState, unit: Character) -> Iterator[Option]:
    second, details = manoeuvres.second_weapon(unit), state.rules.combat_details
    if not (details or (second and second.off_hand)):
        return
    melee = option_for(state, unit, Action(unit.id, "melee"), "manoeuvre")

    def offered(base: Option, key: Manoeuvre) -> Option:
        name, summary = Text(f"manoeuvre.{key}"), Text(f"manoeuvre.{key}_about")
        return replace(base, action=replace(base.action, key=key), name=name, summary=summary)

    if second:
        yield replace(offered(melee, "two_weapons"), value=(melee.value or 0) - manoeuvres.two_weapons_penalty(unit))
    if details:
        yield replace(offered(melee, "split"), aim="units", most_targets=manoeuvres.MOST_SPLIT)
        yield offered(melee, "push")
        if unit.weapon("shoot") and not natural_shot(unit):
            yield offered(option_for(state, unit, Action(unit.id, "shoot"), "manoeuvre"), "crowd")


def _escapes(unit: Character) -> Iterator[Option]:
    if grip := status.grip_on(unit):
        yield Option(Action(unit.id, "escape"), "other", text("option.escape"), text("word.plain", value=grip.title))


@remembered_each
def _sleepers(unit: Character) -> Character | None:
    return unit if unit.state == "unconscious" or unit.has("asleep") else None


def _others(state: SlayersState, unit: Character) -> Iterator[Option]:
    rules, shoots = state.rules, unit.weapon("shoot") or (unit.spell and unit.spell.kind == "shoot_chant")
    if rules.combat_details and shoots:
        summary = text("option.aim_about", bonus=rules.aim_bonus, most=rules.aim_limit)
        yield Option(Action(unit.id, "aim"), "manoeuvre", text("option.aim"), summary)
    sleepers = (other for other in _sleepers(state.units).values() if other.id != unit.id)
    if any(sleeper.sides_with(unit) and sleeper.map == unit.map for sleeper in sleepers):
        waking, name = Action(unit.id, "wake"), text("option.wake")
        yield Option(waking, "other", name, text("option.wake_about"), aim="unit", metres=1, helps=True)
