"""What the GM changes by hand in this game. It costs nothing, and is logged as the GM's."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from referee.base import limits
from referee.base.errors import Impossible, Malformed, unknown
from referee.base.names import folded
from referee.base.text import Text, local_name, text
from referee.engine import fog
from referee.engine.units import ids
from referee.wizard import alike, building, exploring, monsters, parties, terrain
from referee.wizard.catalogue import KIND_TYPES, MonsterKind
from referee.wizard.places import SIDE, Place, from_key, key, level, shifted, where
from referee.wizard.rules import Rank
from referee.wizard.state import Calling, Tile, WizardPlay


def paint(play: WizardPlay, tile: Tile, *places: Place) -> None:
    """Stairs get their other end, a second core moves the first, and the surface stays forest."""
    for place in places:
        terrain.require_inside(play.state, place)
        if tile.kind in terrain.STAIRS:
            terrain.require_inside(play.state, shifted(place, terrain.STAIRS[tile.kind]))
            building.lay_stairs(play, place, tile.kind)
            continue
        if tile.kind == "core" and (old := terrain.core(play.state)):
            terrain.set_tile(play, old, terrain.bare(old))
        terrain.set_tile(play, place, terrain.bare(place) if tile.kind in ("floor", "forest") else tile)
    play.log(text("edit.painted", tile=tile.label, places=tuple(map(where, places))), "gm")


def paint_portal(play: WizardPlay, place: Place, to: Place) -> None:
    for end in (place, to):
        terrain.require_inside(play.state, end)
    if place == to:
        raise Impossible("wizard.portal_to_itself")
    building.lay_portal(play, place, to)
    play.log(text("edit.painted", tile=text("tile.portal"), places=(where(place), where(to))), "gm")


def set_concentration(play: WizardPlay, value: int | None, place: Place) -> None:
    """None goes back to what the seed gives."""
    terrain.require_inside(play.state, place)
    old = terrain.concentration(play.state, place)
    if value is not None:
        _within("concentration", value, limits.STAT)
    play.store("concentrations", key(place), value)
    what = text("edit.concentration_at", place=where(place))
    _log(play, what, old, terrain.concentration(play.state, place))


def set_tile_value(play: WizardPlay, place: Place, field: str, value: int) -> None:
    """A trap's strength or a facility's loot."""
    terrain.require_inside(play.state, place)
    tile = play.state.tile(place)
    if tile.kind not in ("trap", "facility"):
        raise Impossible("edit.no_values", tile=tile.label, place=where(place))
    play.store("tiles", key(place), tile.edited({field: value}))
    _log(play, text("wizard.yield", what=tile.label, place=where(place)), getattr(tile, field), value)


def set_mana(play: WizardPlay, value: int) -> None:
    _log(play, text("wizard.mana"), play.state.mana, _within("mana", value, limits.MANA))
    play.update(mana=value)


def set_actions(play: WizardPlay, value: int) -> None:
    _log(play, text("wizard.actions"), play.state.actions_left, _within("actions", value, 100))
    play.update(actions_used=play.state.rules.actions - value)


def set_reputation(play: WizardPlay, value: float) -> None:
    _log(play, text("wizard.reputation"), float(play.state.reputation), _within("reputation", value, limits.MANA))
    parties.add_reputation(play, Fraction(str(value)) - play.state.reputation)


def place_monster(play: WizardPlay, kind: MonsterKind, place: Place) -> None:
    _require_ground(play, place)
    play.log(text("edit.placed", name=monsters.spawn(play, kind, place).name, place=where(place)), "gm")


def place_party(play: WizardPlay, rank: Rank, size: int, place: Place) -> None:
    _require_ground(play, place)
    party = parties.form(play, rank, size, place)
    line = text("party.placed", party=party.name, size=size, rank=rank, place=where(place))
    play.log(line, "gm", about=ids(play.state.members(party)))


def place_unit(play: WizardPlay, unit_id: int, place: Place) -> None:
    """An adventurer takes the whole party along."""
    unit = play.state.units[unit_id]
    if unit.standing and unit.party in play.state.parties:
        move_party(play, unit.party, place)
        return
    _require_ground(play, place)
    play.put(unit.but(at=place))
    play.log(text("edit.placed", name=unit.name, place=where(place)), "gm")


def place_units(play: WizardPlay, unit_ids: Sequence[int], place: Place) -> None:
    for unit_id in unit_ids:
        if play.state.units[unit_id].at != place:
            place_unit(play, unit_id, place)


def move_party(play: WizardPlay, number: int, place: Place) -> None:
    _require_ground(play, place)
    party = play.state.parties[number]
    parties.relocate(play, party.but(trail=(), goal=None), place)
    if party.returning and party.goal:
        moved = play.state.parties[number]
        parties.put(
            play, moved.but(goal=exploring.new_goal(play.state, moved, "exit", party.goal.at, party.goal.reason))
        )
    play.log(text("edit.placed", name=party.name, place=where(place)), "gm")


def set_goal(play: WizardPlay, number: int, place: Place) -> None:
    terrain.require_inside(play.state, place)
    party = play.state.parties[number]
    if terrain.path_to(play.state, party.at, place) is None:
        raise Impossible("wizard.no_way", place=where(place))
    goal = exploring.new_goal(play.state, party, "gm", place, text("why.gm", place=where(place)))
    parties.put(play, party.but(goal=goal))
    play.log(text("edit.goal", party=party.name, place=where(place)), "gm")


def send_home(play: WizardPlay, number: int) -> None:
    parties.go_home(play, play.state.parties[number], "party.sent_home")


def reinforce(play: WizardPlay, number: int, size: int) -> None:
    party = play.state.parties[number]
    play.log(text("edit.joined", names=alike.phrase(parties.recruit(play, party, size)), party=party.name), "gm")


def reinforce_with(play: WizardPlay, number: int, calling: Calling) -> None:
    party = play.state.parties[number]
    joined = parties.recruit(play, party, 1, [calling])
    play.log(text("edit.joined", names=alike.phrase(joined), party=party.name), "gm")


def name_party(play: WizardPlay, number: int, name: str) -> None:
    party = play.state.parties[number]
    named = party.edited({"title": name})
    if any(other.name.casefold() == named.name.casefold() for other in play.state.parties.values() if other != party):
        raise Impossible("unit.name_taken", name=named.name)
    play.keep_as_typed(named.name)
    parties.put(play, named)
    play.log(text("gm.renamed", old=party.name, new=named.name), "gm")


def set_cores_lost(play: WizardPlay, value: int) -> None:
    _log(play, text("dungeon.cores_lost"), play.state.cores_lost, _within("cores", value, 100))
    play.update(cores_lost=value)


def set_loot(play: WizardPlay, number: int, value: int) -> None:
    party = play.state.parties[number]
    _log(play, text("edit.loot_of", party=party.name), party.loot, _within("loot", value, limits.MANA))
    parties.put(play, party.but(loot=value, core_loot=min(party.core_loot, value)))


def fog_room(play: WizardPlay, place: Place, seen: bool) -> None:
    """A room is all the open ground that is joined to a tile on its floor, with the earth around it."""
    terrain.require_inside(play.state, place)
    stairs_away = {from_key(at) for at in play.state.tiles if from_key(at)[0] != place[0]} | set(
        level(0) if place[0] else ()
    )
    room = [
        path[-1] for path in terrain.paths_from(play.state, place, dead_ends=stairs_away) if path[-1][0] == place[0]
    ]
    squares = {(x + dx, y + dy) for _, y, x in room for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    walls = {(x, y) for x, y in squares if play.state.tile((place[0], y, x)).kind == "earth"}
    fog.brush(play, place[0], (SIDE, SIDE), walls | {(x, y) for _, y, x in room}, seen)


def define(play: WizardPlay, kind_type: str, name: str, values: Mapping[str, Any]) -> None:
    """Adds a kind of monster, trap, facility or spell, or changes the one of that name."""
    number = _number_of(play, kind_type, name)
    if number is None:
        kind = KIND_TYPES[kind_type].checked({"name": name, **values})
    else:
        kind = play.state.kinds[number].edited(values)
    if isinstance(kind, MonsterKind) and values.get("summons"):
        kind = kind.but(summons=_monster_called(play, kind.summons, kind))
    if _number_of(play, kind_type, kind.name) not in (None, number):
        raise Impossible("unit.name_taken", name=kind.name)
    if number is None or kind.name != play.state.kinds[number].name:
        play.keep_as_typed(kind.name)
    play.store("kinds", number or max(play.state.kinds, default=0) + 1, kind)
    play.log(text("edit.defined", what=Text(f"kind.{kind_type}"), name=kind.name), "gm")


def _monster_called(play: WizardPlay, typed: str, newest: MonsterKind) -> str:
    """A kind's name as it is saved, from that name or its translation."""
    names = [kind.name for kind in (*play.state.kinds_of(MonsterKind), newest)]
    for name in names:
        if folded(typed) in (folded(name), folded(local_name(name))):
            return name
    raise unknown(text("kind.monster"), typed, names)


def forget(play: WizardPlay, kind_type: str, name: str) -> None:
    number = _number_of(play, kind_type, name)
    if number is None:
        raise Malformed("error.unknown", what=Text(f"kind.{kind_type}"), word=text("word.quoted", word=name))
    play.store("kinds", number, None)
    play.log(text("gm.deleted", name=name), "gm")


def _number_of(play: WizardPlay, kind_type: str, name: str) -> int | None:
    wanted = (kind_type, name.strip().casefold())
    return next((n for n, kind in play.state.kinds.items() if (kind.type, kind.name.casefold()) == wanted), None)


def _require_ground(play: WizardPlay, place: Place) -> None:
    terrain.require_inside(play.state, place)
    if play.state.tile(place).kind == "earth":
        play.refuse("wizard.is_earth", place=where(place))


def _within(name: str, value: float, most: int) -> float:
    if not 0 <= value <= most:
        key_of_fault = "invalid.too_small" if value < 0 else "invalid.too_large"
        raise Malformed(key_of_fault, name=name, value=value, limit=0 if value < 0 else most)
    return value


def _log(play: WizardPlay, what: Text, old: float, new: float) -> None:
    play.log(text("edit.set", what=what, old=old, new=new), "gm")
