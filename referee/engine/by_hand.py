"""What the GM does by hand in either game: overrides, modifiers, hiding, notes and house rules."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from referee.base import limits
from referee.base.errors import Impossible, Malformed, unknown
from referee.base.labels import field_name, value_text
from referee.base.model import Model, plain
from referee.base.text import Text, text
from referee.engine.play import Play
from referee.engine.state import GameState
from referee.engine.units import ALL_TESTS, Modifier, Unit, stat_name

AnyPlay = Play[GameState]


def whole(stat: str, value: float) -> float:
    """A value within the limit for stats. Only a walk has fractions."""
    if abs(value) > limits.STAT:
        raise Malformed("stat_error.too_large", stat=stat_name(stat), limit=limits.STAT)
    if stat != "walk" and value != int(value):
        raise Malformed("invalid.whole", name=stat_name(stat), value=value)
    return plain(value)


def for_each(play: AnyPlay, unit_ids: Iterable[int], rule: Callable[..., object], *args: object) -> None:
    for unit_id in unit_ids:
        rule(play, unit_id, *args)


def set_stat(play: AnyPlay, unit_id: int, stat: str, value: float) -> None:
    unit = play.state.units[unit_id]
    _known(stat, (unit.LIFE, *unit.STATS))
    value = whole(stat, value)
    changed = unit.with_life(int(value)) if stat == unit.LIFE else unit.with_value(stat, value)
    _restat(play, changed, stat, "gm.set")


def set_final(play: AnyPlay, unit_id: int, stat: str, value: float) -> None:
    """Sets a stat so that it shows this value with its modifiers, as typing over that value should."""
    unit = play.state.units[unit_id]
    set_stat(play, unit_id, stat, value - sum(term.amount or 0 for term in unit.modifier_terms(stat)))


def change_final(play: AnyPlay, unit_id: int, stat: str, amount: float) -> None:
    """Adds to what a stat shows. For life, that is healing or damage."""
    unit = play.state.units[unit_id]
    if stat == unit.LIFE:
        change_life(play, unit_id, int(amount))
    else:
        set_final(play, unit_id, stat, unit.value(stat) + amount)


def set_life_of(play: AnyPlay, unit_id: int, life: int, most: int) -> None:
    """Life and its maximum in one step. The maximum is overridden only if it differs."""
    unit = play.state.units[unit_id]
    if most != unit.max_life:
        set_final(play, unit_id, unit.MAX_LIFE, most)
    set_stat(play, unit_id, unit.LIFE, life)


def clear_stat(play: AnyPlay, unit_id: int, stat: str) -> None:
    unit = play.state.units[unit_id]
    _known(stat, (unit.LIFE, *unit.STATS))
    overrides = {name: value for name, value in unit.overrides.items() if name != stat}
    _restat(play, unit.but(life_left=None) if stat == unit.LIFE else unit.but(overrides=overrides), stat, "gm.cleared")


def change_life(play: AnyPlay, unit_id: int, amount: int) -> None:
    """Damage when below 0, else healing, which stops at the maximum."""
    unit = play.state.units[unit_id]
    whole(unit.LIFE, amount)
    healed = min(unit.life + amount, max(unit.life, unit.max_life))
    play.put(unit.hurt(-amount) if amount < 0 else unit.with_life(healed))
    life = play.state.units[unit_id].life
    line = text("gm.healed" if amount >= 0 else "gm.hurt", name=unit.name, amount=abs(amount), old=unit.life, new=life)
    play.log(line, "good" if amount >= 0 else "harm", about=(unit_id,), public=play.state.life_is_known(unit))


def add_modifier(
    play: AnyPlay, unit_id: int, stat: str, amount: float, name: str | None, rounds: int | None, secret: bool
) -> None:
    values = {"name": name or "Modifier", "stat": stat, "amount": amount, "secret": secret or play.secret}
    put_modifier(play, unit_id, None, {**values, "rounds": rounds})


def put_modifier(play: AnyPlay, unit_id: int, index: int | None, changes: Mapping[str, Any]) -> None:
    """Adds a modifier, or with an index edits one. `rounds` among the changes starts its timer anew."""
    unit = play.state.units[unit_id]
    values = dict(changes)
    if "rounds" in values:
        rounds = values.pop("rounds")
        values["timer"] = None if rounds is None else play.state.start_timer(rounds)
    modifiers = list(unit.modifiers)
    if index is None:
        require_room_for_modifier(unit)
        modifier, key = Modifier.checked(values), "modifier.added"
        modifiers.append(modifier)
    else:
        modifier = modifiers[index] = modifiers[index].edited(values)
        key = "modifier.edited" if list(changes) != ["on"] else "modifier.on" if modifier.on else "modifier.off"
    if modifier.name != "Modifier":
        play.keep_as_typed(modifier.name)
    _known(modifier.stat, (*unit.STATS, ALL_TESTS))
    whole(modifier.stat, modifier.amount)
    put_edited(play, unit.but(modifiers=tuple(modifiers)))
    log_modifier(play, key, unit, modifier)


def require_room_for_modifier(unit: Unit) -> None:
    if len(unit.modifiers) >= limits.MODIFIERS:
        raise Impossible("modifier.too_many", name=unit.name, limit=limits.MODIFIERS)


def remove_modifier(play: AnyPlay, unit_id: int, index: int) -> None:
    unit = play.state.units[unit_id]
    put_edited(play, unit.but(modifiers=unit.modifiers[:index] + unit.modifiers[index + 1 :]))
    log_modifier(play, "modifier.removed", unit, unit.modifiers[index])


def log_modifier(play: AnyPlay, key: str, unit: Unit, modifier: Modifier) -> None:
    public = play.state.is_hero(unit) and not modifier.secret
    play.log(text(key, name=unit.name, modifier=modifier.text), "gm", about=(unit.id,), public=public)


def put_edited(play: AnyPlay, unit: Unit) -> None:
    """Puts a unit back after an edit. Life does not stay above a maximum that has just fallen."""
    old = play.state.units[unit.id]
    if unit.life_left is not None and unit.life_left == old.life_left and unit.max_life < unit.life <= old.max_life:
        # It stays a number, or the maximum's return would heal the wounds.
        unit = unit.but(life_left=max(unit.max_life, -limits.STAT))
    play.put(unit)


def log_edits(play: AnyPlay, of: Text | str, old: Model, new: Model, fields: Iterable[str]) -> None:
    for field in fields:
        before, after = getattr(old, field), getattr(new, field)
        if before != after:
            values = {"old": value_text(before, field), "new": value_text(after, field)}
            play.log(text("gm.set", name=of, stat=field_name(field), **values), "gm")


def rename(play: AnyPlay, unit_id: int, name: str) -> None:
    unit = play.state.units[unit_id]
    renamed = unit.edited({"name": name})
    refuse_taken(play.state, renamed.name, unit_id)
    play.put(renamed)
    play.keep_as_typed(renamed.name)
    play.log(text("gm.renamed", old=unit.name, new=renamed.name), "gm")


def refuse_taken(state: GameState, name: str, but_for: int | None = None) -> None:
    if any(unit.name.casefold() == name.casefold() and unit.id != but_for for unit in state.units.values()):
        raise Impossible("unit.name_taken", name=name)


def set_hidden(play: AnyPlay, hidden: bool, *unit_ids: int) -> None:
    others = tuple(other for other in play.state.hidden if other not in unit_ids)
    offstage = tuple(other for other in play.state.offstage if other not in unit_ids)
    play.update(hidden=others + unit_ids if hidden else others, offstage=offstage)
    for unit_id in unit_ids:
        play.log(text("gm.hidden" if hidden else "gm.revealed", name=play.state.units[unit_id].name), "gm")


def delete(play: AnyPlay, *unit_ids: int) -> None:
    for unit_id in unit_ids:
        play.log(text("gm.deleted", name=play.state.units[unit_id].name), "gm")
        play.store("units", unit_id, None)


def note(play: AnyPlay, written: str) -> None:
    if len(written) > limits.NOTE_LENGTH:
        raise Malformed("invalid.too_long", name=text("word.note"), limit=limits.NOTE_LENGTH)
    play.log(text("gm.note", note=written), "note")


def set_title(play: AnyPlay, title: str) -> None:
    play.log(text("gm.renamed", old=play.state.title, new=title.strip()), "gm")
    play.update(title=title)
    play.keep_as_typed(title.strip())


def set_rules(play: AnyPlay, changes: Mapping[str, Any]) -> None:
    old = play.state.rules
    for rule in changes:
        if rule not in type(old).model_fields:
            raise unknown(text("word.house_rule"), rule, type(old).model_fields)
    new = old.edited(changes)
    new.refuse_contradictions()
    play.update(rules=new)
    for rule in changes:
        before, after = getattr(old, rule), getattr(new, rule)
        line = text("gm.rule", rule=Text(f"rule.{rule}"), old=value_text(before, rule), new=value_text(after, rule))
        if before != after:
            play.log(line, "gm")
    if new == old:
        play.answers.append(text("gm.rules_unchanged"))


def use_preset(play: AnyPlay, preset: str) -> None:
    set_rules(play, play.state.rules.preset(preset))


def _known(stat: str, stats: tuple[str, ...]) -> None:
    if stat not in stats:
        raise unknown(text("word.stat"), stat, stats)


def _restat(play: AnyPlay, changed: Unit, stat: str, key: str) -> None:
    old = play.state.units[changed.id].value(stat)
    put_edited(play, changed)
    line = text(key, name=changed.name, stat=stat_name(stat), old=old, new=changed.value(stat))
    play.log(line, "gm", terms=changed.terms(stat), about=(changed.id,))
