"""What a character can do now, and what always applies to it. It lists nothing that the character lacks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from referee.base.caching import remembered_each
from referee.base.text import Text, text
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Applied, Entry
from referee.slayers.model.gear import Item, Spell, Thing
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.combat import areas, deeds, manoeuvres, readiness, targeting
from referee.slayers.queries.combat.deeds import Deed, Means
from referee.slayers.queries.effects import uses
from referee.slayers.queries.effects.situation import Situation

Kind = Literal["attack", "spell", "talent", "ability", "item", "manoeuvre", "other"]
Aim = Literal["none", "unit", "units", "point"]


@dataclass(frozen=True)
class Option:
    """`perform` does it. One with an `aim` needs targets or a square, and `strike_of` gives its plan for them."""

    means: Means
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
    owned = (owned for owned in (*unit.abilities, *unit.all_talents) if owned.entry.effects or not owned.entry.use)
    return [
        Standing(talent.entry.title, talent.entry.about, talent.entry.applied, talent.rank, talent.choices)
        for talent in owned
    ]


def attacks_left(state: SlayersState, unit: Character, means: Means) -> int:
    """How often it can still do this in its present turn, without a new action."""
    deed, fight = deeds.deed_of(unit, means), state.fight
    situation = Situation(unit, None, deed.use.roll, True, deed.tags, deed.using)
    most = readiness.attacks_a_round(situation) if deed.use.roll and not deed.thing else 1
    turn = fight.turn if fight and fight.active == unit.id else None
    granted = readiness.declared_attack(situation) if deed.use.roll else None
    extra = uses.spent_of(unit, granted.key).declared if granted else 0
    if turn is None or not turn.acted:
        return most + extra
    return max(0, most - turn.attacks) + extra if turn.attacks else 0


def of_deed(state: SlayersState, deed: Deed, kind: Kind) -> Option:
    unit, use = deed.doer, deed.use
    situation = Situation(unit, None, use.roll, True, deed.tags, deed.using)
    entry = deed.of if isinstance(deed.of, Entry) else None
    return Option(
        deed.means,
        kind,
        deed.title,
        deed.of.about if deed.of and deed.of.summary else "",
        targeting.own_value(state, deed) if deed.rolls else None,
        _aim(deed),
        areas.most_targets(deed),
        areas.metres_of(deed),
        targeting.why_not(deed, situation) or readiness.hindrance(state, deed),
        uses.left(unit, deed.key, use, int(deed.values.get("rank", 1))),
        free=use.how != "action",
        harms=deed.wound is not None,
        helps=deed.helps,
        is_planned=True,
        applied=entry.applied if entry else "fully",
    )


def _aim(deed: Deed) -> Aim:
    use = deed.use
    if use.area is None:
        is_drunk = isinstance(deed.thing, Item) and deed.thing.verb == "drink"
        return "none" if use.range == "self" or is_drunk or _only_calls(deed) else "unit"
    if use.area.shape in areas.AIMED:
        return "point"
    if use.area.shape == "around":
        return "units" if use.area.count and not deed.helps else "none"
    return "unit" if use.area.shape == "chain" else "units"


def _only_calls(deed: Deed) -> bool:
    effects = deed.use.effects
    return not deed.is_old_spell and all(effect.kind in ("summon", "note") for effect in effects) and deed.helps


def _attacks(state: SlayersState, unit: Character) -> Iterator[Option]:
    has_shot = unit.weapon("shoot") or unit.attack == "shoot" or (unit.printed.get("shoot", 0) > 0 and not unit.weapons)
    kinds = ["melee", *(["shoot"] if has_shot and not deeds.natural_shot(unit) else [])]
    for kind in (*kinds, *(["shoot_chant"] if unit.attack == "shoot_chant" and not unit.spells else [])):
        deed = deeds.deed_of(unit, Means(kind))  # type: ignore[arg-type]
        weapon = deed.weapon
        found = of_deed(state, deed, "attack")
        yield (
            replace(found, name=weapon.title, summary=weapon.about if weapon.summary else found.name)
            if weapon
            else found
        )


def _spells(state: SlayersState, unit: Character) -> Iterator[Option]:
    for spell in sorted(unit.spells, key=lambda spell: not spell.ready):
        found = of_deed(state, deeds.deed_of(unit, Means("spell", spell.key)), "spell")
        found = replace(found, summary=found.summary or _old_summary(spell))
        if deeds.is_active(unit, spell):
            yield found
        else:
            cooling = uses.cooling_text(spell.title, spell.cooling) if spell.cooling else None
            summary = text("option.switch", summary=cooling or found.summary)
            is_free = state.fight is None
            yield Option(
                Means("switch", spell.key),
                "spell",
                spell.title,
                summary,
                found.value,
                free=is_free,
                harms=found.harms,
                helps=found.helps,
                applied=found.applied,
            )


def _old_summary(spell: Spell) -> Text | str:
    return text("option.note", note=spell.note) if spell.effect == "note" else Text(f"effect.{spell.effect}")


def _entries(state: SlayersState, unit: Character) -> Iterator[Option]:
    for key, (owned, use) in uses.usable(unit).items():
        found = of_deed(
            state, deeds.deed_of(unit, Means("entry", key)), "talent" if owned.entry.kind == "talent" else "ability"
        )
        if not readiness.waits(use):
            yield found
            continue
        declared = uses.spent_of(unit, key).declared
        is_full = declared >= Situation(unit).whole(use.at_once, {"rank": owned.rank}) or found.left == 0
        found = replace(found, aim="none", declared=declared, is_planned=False, harms=False)
        yield replace(found, means=Means("withdraw", key), why_not=None) if declared and is_full else found


def _things(state: SlayersState, unit: Character) -> Iterator[Option]:
    things: tuple[Thing, ...] = (*unit.items, *(thing for thing in (*unit.weapons, *unit.armour) if thing.ready))
    for key, thing in {thing.key: thing for thing in things}.items():
        count = sum(item.count for item in unit.items if item.key == key) or None
        if readiness.is_carried_out(thing):  # type: ignore[arg-type]
            found = of_deed(state, deeds.deed_of(unit, Means("thing", key)), "item")
            yield replace(found, name=thing.title, summary=thing.about if thing.summary else found.summary, left=count)
        elif isinstance(thing, Item) and (thing.verb == "light" or (thing.verb == "wand" and not thing.ready)):
            summary = text("option.put_out" if thing.ready else "option.light" if thing.light else "option.take_up")
            yield Option(Means("ready", thing.name), "item", thing.title, summary, left=count, free=True)
    for weapon in {weapon.key: weapon for weapon in unit.weapons if not (weapon.ready or weapon.off_hand)}.values():
        if not any(other.ready and other.key == weapon.key for other in unit.weapons):
            is_free = not state.rules.combat_details
            yield Option(Means("ready", weapon.name), "item", weapon.title, text("option.take_up"), free=is_free)


def _manoeuvres(state: SlayersState, unit: Character) -> Iterator[Option]:
    second, details = manoeuvres.second_weapon(unit), state.rules.combat_details
    if not (details or (second and second.off_hand)):
        return
    melee = replace(of_deed(state, deeds.deed_of(unit, Means("melee")), "manoeuvre"), aim="unit")

    def offered(base: Option, key: str) -> Option:
        name, summary = Text(f"manoeuvre.{key}"), Text(f"manoeuvre.{key}_about")
        return replace(base, means=base.means._replace(key=key), name=name, summary=summary)

    if second:
        yield replace(offered(melee, "two_weapons"), value=(melee.value or 0) - manoeuvres.two_weapons_penalty(unit))
    if details:
        yield replace(offered(melee, "split"), aim="units", most_targets=manoeuvres.MOST_SPLIT)
        yield offered(melee, "push")
        if unit.weapon("shoot") and not deeds.natural_shot(unit):
            yield offered(of_deed(state, deeds.deed_of(unit, Means("shoot")), "manoeuvre"), "crowd")


def _escapes(unit: Character) -> Iterator[Option]:
    if grip := next((lasting for lasting in unit.lasting if lasting.state.escape and not lasting.zone), None):
        yield Option(Means("escape"), "other", text("option.escape"), text("word.plain", value=grip.title))


@remembered_each
def _sleepers(unit: Character) -> Character | None:
    return unit if unit.state == "unconscious" or unit.has("asleep") else None


def _others(state: SlayersState, unit: Character) -> Iterator[Option]:
    rules, shoots = state.rules, unit.weapon("shoot") or (unit.spell and unit.spell.kind == "shoot_chant")
    if rules.combat_details and shoots:
        summary = text("option.aim_about", bonus=rules.aim_bonus, most=rules.aim_limit)
        yield Option(Means("aim"), "manoeuvre", text("option.aim"), summary)
    if any(
        (sleeper.side, sleeper.map) == (unit.side, unit.map) and sleeper.id != unit.id
        for sleeper in _sleepers(state.units).values()
    ):
        yield Option(
            Means("wake"), "other", text("option.wake"), text("option.wake_about"), aim="unit", metres=1, helps=True
        )
