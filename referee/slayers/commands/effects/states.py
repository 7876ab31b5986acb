"""Putting a state on a character, changing one, or laying it on an area as a zone."""

from collections.abc import Iterator

from referee.base import limits
from referee.base.caching import remembered
from referee.base.model import Model, plain
from referee.base.text import Text, text
from referee.engine.by_hand import put_edited
from referee.engine.units import LONGEST
from referee.slayers.commands.effects import conditions, spending
from referee.slayers.model import formulas
from referee.slayers.model.character import Character
from referee.slayers.model.condition_effects import condition_name
from referee.slayers.model.holdings import Held
from referee.slayers.model.lasting import MOST_LASTING, Lasting, Zone
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Alter, Effect, Modify, Save, State
from referee.slayers.model.when import MEASURES, When
from referee.slayers.model.words import Quantity
from referee.slayers.queries.effects import status, uses
from referee.slayers.queries.effects.durations import Die, rounds_of
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import knowledge

_FORMULAS = ("add", "times", "amount", "count", "metres", "rounds", "around", "bonus", "values", "walk", "test")
_READ_ANEW = ("damage", "metres", "attribute")
_ROLLED_EACH_TIME = frozenset(("damage", "force"))


def die_for(play: SlayersPlay, situation: Situation, what: Text | str) -> Die:
    unit = situation.own
    purpose = text("check.of_unit", name=unit.name, what=what)
    return lambda sides: play.dice.roll(sides, purpose, play.state.is_hero(unit), unit.id).value


def timed_once(play: SlayersPlay, held: Held, situation: Situation) -> Held:
    """Where a state's time is rolled, one roll holds for all the targets of a use."""
    state = held.effect
    if not (isinstance(state, State) and state.time and formulas.compiled(state.time.amount).has_dice):
        return held
    amount = situation.exact(state.time.amount, held.values, die_for(play, situation, held.title))
    return held.carrying(state.but(time=state.time.but(amount=str(amount))))


def made(play: SlayersPlay, held: Held[State], situation: Situation) -> Lasting | None:
    """None if it would last no time at all."""
    state, of, source = held.effect, held.of, situation.own
    die = die_for(play, situation, held.title)
    rounds = rounds_of(state.time, situation, held, die)
    if rounds is not None and rounds < 1:
        return None
    timer = None if rounds is None else spending.timer(play, rounds)
    if state.time and state.time.unit == "remaining" and isinstance(of, Lasting):
        timer = of.timer
    values = {name: held.values[name] if name in held.values else situation.read(name) for name in _names(state)}
    if any(map(_is_rolled_once, state.effects)):
        state = state.but(effects=tuple(_rolled(effect, situation, held, die) for effect in state.effects))
    distances = {"shuns": state.shuns, "leash": state.leash}
    if measured := {name: str(situation.whole(spelt, held.values)) for name, spelt in distances.items() if spelt}:
        state = state.but(**measured)
    weapon, mark = of.piece if isinstance(of, Lasting) and state.to == "self" else (None, 0)
    return Lasting.model_construct(
        key=held.key,
        name=of.name if of else str(held.title),
        german=of.german if of else "",
        tags=(*held.tags, "magic") if "magic" in situation.tags and "magic" not in held.tags else held.tags,
        source=source.id,
        state=state,
        values=values,
        choices=held.choices,
        timer=timer,
        rounds=rounds or 0,
        level=source.level,
        with_party=_serves_party(state, source),
        weapon=weapon,
        mark=mark,
        secret=play.secret or (play.keeps_log and not knowledge.players_see(play.state, source.id)),
    )


def put(play: SlayersPlay, unit_id: int, lasting: Lasting) -> None:
    unit, state = play.state.units[unit_id], lasting.state
    if state.condition == "prone" and not (state.time or state.effects or lasting.zone):
        conditions.set_condition(play, unit_id, "prone", True)
        return
    if state.weapon:
        lasting = _on_a_weapon(play, unit, lasting)
        unit = play.state.units[unit_id]
    kept = [other for other in unit.lasting if state.stacks or not _replaces(lasting, other)]
    put_edited(play, unit.but(lasting=(*kept[1 - MOST_LASTING :], lasting)))
    if play.keeps_log:
        what = lasting.title
        if state.condition and not lasting.zone:
            what = text("lasting.through", condition=condition_name(state.condition), what=what)
        line = text("lasting.begins", name=unit.name, what=what)
        if lasting.timer:
            line = text("lasting.begins_for", name=unit.name, what=what, time=uses.duration(lasting.timer.rounds))
        play.log(line, about=(unit_id,), public=not lasting.secret)
    unit = play.state.units[unit_id]
    if unit.has("dies_without_body") and unit.value("body") <= 0:
        play.put(status.slain(unit))


def lay(play: SlayersPlay, held: Held[State], situation: Situation, zone: Zone) -> None:
    if lasting := made(play, held, situation):
        put(play, situation.own.id, lasting.but(zone=zone))


def _replaces(new: Lasting, old: Lasting) -> bool:
    """One entry may put several different states on someone."""
    if old.by_hand or old.summoned or old.inside is not None or old.piece != new.piece:
        return False
    is_of_its_group = new.state.group is not None and new.state.group == old.state.group
    return is_of_its_group or _shape(new) == _shape(old)


def _shape(lasting: Lasting) -> tuple[object, ...]:
    state = lasting.state
    return lasting.key, state.condition, state.on, [effect.kind for effect in state.effects]


def _is_rolled_once(effect: Effect) -> bool:
    return (
        isinstance(effect, Modify)
        and _ROLLED_EACH_TIME.isdisjoint(effect.what)
        and formulas.compiled(effect.add).has_dice
    )


def _rolled(effect: Effect, situation: Situation, held: Held, die: Die) -> Effect:
    if isinstance(effect, Modify) and _is_rolled_once(effect):
        return effect.but(add=str(min(situation.whole(effect.add, held.values, die), limits.STAT)))
    return effect


@remembered()
def _names(state: State) -> tuple[str, ...]:
    """Those in its effects that are read as it begins."""
    spelt = (formula for part in (*state.effects, state.escape) if part for formula in _formulas_in(part))
    names = {name for formula in spelt for name in formulas.compiled(formula).names}
    anew = {name for name in names if name in _READ_ANEW or name.startswith("target.") or formulas.sides_of(name)}
    return tuple(sorted(names - anew))


def _formulas_in(model: Model) -> Iterator[str]:
    if isinstance(model, When):
        yield from (argument for subject, argument in model.facts() if subject in MEASURES)
        return
    for name, value in model:
        if isinstance(value, str) and name in _FORMULAS and not (name == "test" and isinstance(model, Save)):
            yield value
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, Model):
                yield from _formulas_in(part)


def _on_a_weapon(play: SlayersPlay, bearer: Character, lasting: Lasting) -> Lasting:
    key, mark = "melee", 0
    stat: Quantity = "melee"
    if weapons := status.enchantable(bearer, lasting.state):
        question = text("uses.which_weapon", what=lasting.title)
        free = [weapon for weapon in weapons if not status.rival(bearer, weapon, lasting.key, lasting.state)]
        weapon = play.choices.pick(question, free or weapons, lambda weapon: weapon.title, lasting.source)
        key, stat, mark = weapon.key, weapon.kind, weapon.mark or play.new_id()
        marked = (held.but(mark=mark) if held is weapon else held for held in bearer.weapons)
        play.put(bearer.but(weapons=tuple(marked)))
    effects = tuple(
        effect.but(what=(stat,)) if isinstance(effect, Modify) and "weapon_bonus" in effect.what else effect
        for effect in lasting.state.effects
    )
    return lasting.but(weapon=key, mark=mark, state=lasting.state.but(effects=effects))


def is_one_too_many(play: SlayersPlay, held: Held[State], situation: Situation, bearer: Character) -> bool:
    if held.effect.at_most is None:
        return False
    origin = (held.key, situation.own.id)
    others = (unit for unit in play.state.under_effects if unit.id != bearer.id and unit.state != "dead")
    bearers = [unit for unit in others if any((lasting.key, lasting.source) == origin for lasting in unit.lasting)]
    return len(bearers) >= situation.whole(held.effect.at_most, held.values)


def _serves_party(state: State, source: Character) -> bool | None:
    """A neutral has no side to draw anyone to."""
    if state.serves == "source" and source.camp != "neutral":
        return source.camp == "party"
    if state.serves == "opponents" and source.side != "neutral":
        return not source.is_with_party
    return None


def alter(play: SlayersPlay, held: Held[Alter], situation: Situation, unit: Character) -> None:
    effect = held.effect
    named = (lasting for lasting in reversed(unit.lasting) if lasting.key == effect.of)
    old = next(named, None) if effect.of else unit.latest_spell
    if old is None:
        return
    if effect.how == "end":
        alike = [lasting for lasting in unit.lasting if _is_stacked_with(lasting, old)]
        conditions.end_these(play, unit.id, [old, *alike])
        return
    times = situation.exact(effect.times, held.values)
    new = _stretched(old, times) if effect.how == "time" else _strengthened(old, times)
    put_edited(play, unit.but(lasting=tuple(new if lasting is old else lasting for lasting in unit.lasting)))
    line = text(f"lasting.altered_{effect.how}", name=unit.name, what=old.title, times=plain(times))
    play.log(line, about=(unit.id,), public=not old.secret)


def _is_stacked_with(lasting: Lasting, other: Lasting) -> bool:
    return lasting.state.stacks and (lasting.key, lasting.source) == (other.key, other.source)


def _stretched(lasting: Lasting, times: float) -> Lasting:
    """It is the whole time that is multiplied, and not what is left of it."""
    if lasting.timer is None:
        return lasting
    whole = lasting.rounds or lasting.timer.rounds
    left = lasting.timer.rounds + formulas.rounded(whole * (times - 1))
    return lasting.but(timer=lasting.timer.but(rounds=max(1, min(left, LONGEST))))


def _strengthened(lasting: Lasting, times: float) -> Lasting:
    def changed(effect: Effect) -> Effect:
        return effect.edited({"add": f"({effect.add})*{times:g}"}) if isinstance(effect, Modify) else effect

    return lasting.but(state=lasting.state.but(effects=tuple(map(changed, lasting.state.effects))))
