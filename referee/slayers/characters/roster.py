"""Adding characters, and editing their sheets, gear and conditions."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from referee.base.errors import Impossible
from referee.base.text import text
from referee.engine import by_hand
from referee.engine.scene import Square
from referee.engine.units import names
from referee.slayers.characters.character import CONDITIONS, AttackKind, Character, Side, condition_name
from referee.slayers.characters.gear import GEAR_TYPES, Gear, Slot, Spell, Weapon, rivals, slot_of
from referee.slayers.maps.ground import ground
from referee.slayers.state import SlayersPlay, SlayersState

_NOT_ON_THE_SHEET = ("id", "map", "at", "portrait", "life_left", "overrides", "aimed")


def add_blank(play: SlayersPlay, side: Side, name: str) -> None:
    character = Character.checked({"name": name, "side": side, "role": "fighter" if side == "hero" else "brute"})
    by_hand.refuse_taken(play.state, character.name)
    _log_added(play, play.enlist([character]))


def add_unnamed(play: SlayersPlay, side: Side) -> None:
    add_blank(play, side, next(play.numbered_names(side.title())))


def add_copies(play: SlayersPlay, number: int, of: Character, near: Square | None = None, hidden: bool = False) -> None:
    """Numbered copies, on the free squares nearest to one if it is given. A single hero keeps its name if it can."""
    stem = re.sub(r" \d+$", "", of.name) if of.id else of.name
    taken = any(unit.name.casefold() == stem.casefold() for unit in play.state.units.values())
    new_names = iter([stem]) if of.side == "hero" and number == 1 and not taken else play.numbered_names(stem)
    squares = free_squares(play.state, near) if near else iter(())
    fresh = of.but(life_left=None, aimed=0, slayer_points=0, map=None, at=None)
    copies = (fresh.but(name=name) for name in new_names)
    added = play.enlist(copies, number)
    play.put(*(unit.but(map=play.state.current_map, at=square) for unit, square in zip(added, squares, strict=False)))
    if hidden:
        play.update(hidden=(*play.state.hidden, *(unit.id for unit in added)))
    _log_added(play, added)


def duplicate(play: SlayersPlay, unit_id: int) -> None:
    unit = play.state.units[unit_id]
    add_copies(play, 1, unit, play.state.square_of(unit), unit_id in play.state.hidden)


def edit(play: SlayersPlay, unit_id: int, changes: Mapping[str, Any]) -> None:
    """Changes fields of the sheet. A new value for an attribute also ends its override."""
    unit = play.state.units[unit_id]
    for name in changes:
        if name in _NOT_ON_THE_SHEET:
            raise Impossible("slayers.not_editable", field=name)
    edited = unit.edited({**changes, "overrides": {s: v for s, v in unit.overrides.items() if s not in changes}})
    by_hand.refuse_taken(play.state, edited.name, unit_id)
    by_hand.put_edited(play, edited)
    by_hand.log_edits(play, unit.name, unit, edited, changes)


def set_portrait(play: SlayersPlay, unit_id: int, picture: bytes | None) -> None:
    unit = play.state.units[unit_id]
    play.put(unit.but(portrait=store_picture(play, picture) if picture else None))
    play.log(text("slayers.portrait", name=unit.name), "gm")


def store_picture(play: SlayersPlay, picture: bytes) -> str:
    digest = hashlib.sha256(picture).hexdigest()
    play.pictures[digest] = picture
    return digest


def set_condition(play: SlayersPlay, unit_id: int, condition: str, on: bool) -> None:
    unit = play.state.units[unit_id]
    condition = condition.casefold() if condition.casefold() in CONDITIONS else condition
    others = tuple(other for other in unit.conditions if other.casefold() != condition.casefold())
    if on and len(others) < len(unit.conditions):
        return
    play.put(unit.edited({"conditions": (*others, condition) if on else others}))
    line = text(
        "slayers.condition_on" if on else "slayers.condition_off", name=unit.name, condition=condition_name(condition)
    )
    play.log(line, about=(unit_id,), public=condition == "prone")


def give(play: SlayersPlay, unit_id: int, gear: Gear) -> None:
    """New gear is made ready, unless a rival already is."""
    unit, slot = play.state.units[unit_id], slot_of(gear)
    owned: tuple[Gear, ...] = getattr(unit, slot)
    gear = gear.but(ready=not any(other.ready and rivals(gear, other) for other in owned))
    given = unit.edited({slot: (*owned, gear)})
    if not unit.weapons and not unit.spells and not isinstance(gear, GEAR_TYPES["armour"]):
        given = given.but(attack=gear.kind if isinstance(gear, Weapon) else "spell")
    by_hand.put_edited(play, given)
    play.log(text("slayers.given", name=unit.name, gear=gear.name), "gm")


def take(play: SlayersPlay, unit_id: int, slot: Slot, index: int) -> None:
    unit = play.state.units[unit_id]
    owned: tuple[Gear, ...] = getattr(unit, slot)
    taken = unit.but(**{slot: owned[:index] + owned[index + 1 :]})
    by_hand.put_edited(play, taken.but(attack="melee") if taken.attack == "spell" and not taken.spells else taken)
    play.log(text("slayers.taken", name=unit.name, gear=owned[index].name), "gm")


def edit_gear(play: SlayersPlay, unit_id: int, slot: Slot, index: int, changes: Mapping[str, Any]) -> None:
    old: Gear = getattr(play.state.units[unit_id], slot)[index]
    new = old.edited(changes)
    _put_gear(play, unit_id, slot, index, new)
    by_hand.log_edits(
        play, text("check.of_unit", name=play.state.units[unit_id].name, what=old.name), old, new, changes
    )


def ready(play: SlayersPlay, unit_id: int, slot: Slot, index: int) -> None:
    """Takes a weapon in hand or makes a spell active, and chooses it for attacks."""
    gear: Gear = getattr(play.state.units[unit_id], slot)[index]
    _put_gear(play, unit_id, slot, index, gear.but(ready=True))
    unit = play.state.units[unit_id]
    if isinstance(gear, Weapon | Spell):
        play.put(unit.but(attack=gear.kind if isinstance(gear, Weapon) else "spell"))
    play.log(text("slayers.readies", name=unit.name, gear=gear.name), "quiet")


def choose_attack(play: SlayersPlay, unit_id: int, kind: AttackKind) -> None:
    unit = play.state.units[unit_id]
    play.put(unit.but(attack=kind))
    play.log(text("slayers.readies", name=unit.name, gear=text(f"stat.{kind}")), "quiet")


def change_spell(play: SlayersPlay, unit_id: int, **changes: Any) -> None:
    """Changes the active spell."""
    unit = play.state.units[unit_id]
    play.put(unit.but(spells=tuple(spell.but(**changes) if spell.ready else spell for spell in unit.spells)))


def _put_gear(play: SlayersPlay, unit_id: int, slot: Slot, index: int, gear: Gear) -> None:
    unit = play.state.units[unit_id]
    owned = [other.but(ready=False) if gear.ready and rivals(gear, other) else other for other in getattr(unit, slot)]
    owned[index] = gear
    by_hand.put_edited(play, unit.but(**{slot: tuple(owned)}))


def free_squares(state: SlayersState, near: Square) -> Iterator[Square]:
    if not state.map.holds(near):
        raise Impossible("map.outside", x=near[0], y=near[1], last_x=state.map.width - 1, last_y=state.map.height - 1)
    land, taken = ground(state.map), state.standing_on(state.current_map)
    return (square for square, _, _ in land.walks_from(near) if square not in taken and land.walkable(square))


def _log_added(play: SlayersPlay, added: list[Character]) -> None:
    play.log(text("slayers.added", names=names(added)), "gm")
    play.report["names"] = list(names(added))
