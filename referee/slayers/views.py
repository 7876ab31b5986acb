"""The game as the GM, the players and a script see it."""

from dataclasses import replace
from itertools import chain
from typing import Any

from referee.base.caching import remembered
from referee.base.text import Text, text, tr
from referee.engine import fog, scene
from referee.engine.scene import Backdrop, DoorMark, Mark, PlayerView, Scene, Seen, Square, Token
from referee.slayers.characters import bestiary
from referee.slayers.characters.character import Character
from referee.slayers.maps.drawing import square_text
from referee.slayers.maps.ground import ground
from referee.slayers.maps.model import Map
from referee.slayers.state import SlayersState


def gm_scene(state: SlayersState, map_id: int | None) -> Scene:
    map_id = _chosen(state, map_id)
    shown, active = state.maps[map_id], state.fight.active if state.fight else None
    marks = (
        *(Mark(trap.at, "trap" if trap.armed else "spent_trap", secret=not trap.noticed) for trap in shown.traps),
        *(Mark(note.at, "note", secret=True) for note in shown.notes),
    )
    hidden = set(state.hidden)
    tokens = tuple(
        _gm_token(unit, unit.at, unit.id in hidden, unit.id == active)
        for unit in state.units.values()
        if unit.at and unit.map == map_id
    )
    doors = tuple(DoorMark(door.at, door.line, door.state) for door in shown.doors)
    seen = fog.revealed(state, map_id, *shown.size)
    return Scene(shown.name, shown.rows, tokens, marks, doors, shown.walls, _backdrop(shown), seen)


def heroes_sight(state: SlayersState, map_id: int) -> frozenset[Square]:
    land = ground(state.maps[map_id])
    return frozenset[Square]().union(*(land.seen_from(eye, state.rules.sight) for eye in _eyes(state, map_id)))


@remembered()
def _eyes(state: SlayersState, map_id: int) -> list[Square]:
    heroes = (u for u in state.units.values() if u.side == "hero" and u.map == map_id and u.id not in state.hidden)
    return [hero.at for hero in heroes if hero.at and hero.state != "dead"]


def players_see(state: SlayersState, unit_id: int) -> bool:
    unit = state.units.get(unit_id)
    if unit is None or unit_id in state.hidden:
        return False
    if unit.side == "hero" or unit.at is None or unit.map is None:
        return True
    if state.fog == "sight":
        land = ground(state.maps[unit.map])
        return any(land.sees(eye, unit.at, state.rules.sight) for eye in _eyes(state, unit.map))
    return fog.is_revealed(state, unit.map, unit.at)


def foes_in_view(state: SlayersState) -> bool:
    return any(state.units[unit_id].side == "foe" and state.units[unit_id].standing for unit_id in in_view(state))


def in_view(state: SlayersState) -> list[int]:
    """Those whom the players see on the current map, or off every map."""
    here = (unit for unit in state.units.values() if unit.map in (None, state.current_map))
    return [unit.id for unit in here if players_see(state, unit.id)]


def player_view(state: SlayersState, map_id: int | None) -> PlayerView:
    here = in_view(state)
    seen_here = set(here)
    listed = [unit.id for unit in state.order if unit.side == "hero" or unit.id in seen_here] if state.fight else here
    known = {key: unit.without_secrets() for key, unit in state.units.items() if players_see(state, key)}
    active = _seen_to_act(state, [key for key in listed if key in known])
    units = tuple(
        replace(
            Seen.of(unit, unit.role, unit.side == "hero", state.square_of(unit)),
            active=key == active,
            portrait=unit.portrait,
        )
        for key in listed
        if (unit := known.get(key))
    )
    status = tr("slayers.round", round=state.fight.round) if state.fight else ""
    facts = {
        "round": state.fight.round if state.fight else 0,
        "active": None if active is None else known[active].name,
        "order": [unit.name for unit in units if state.fight],
    }
    if not state.maps:
        return PlayerView(state.title, status, None, units, facts)
    map_id = _chosen(state, map_id)
    tokens = tuple(
        _token(unit, unit.at, unit.side == "hero")._replace(active=key == active)
        for key, unit in known.items()
        if unit.at and unit.map == map_id
    )
    return PlayerView(state.title, status, _players_scene(state, map_id, tokens), units, facts)


def as_json(state: SlayersState) -> dict[str, Any]:
    return {
        "round": state.fight.round if state.fight else 0,
        "active": state.active.name if state.active else None,
        "order": [unit.name for unit in state.order],
        "units": [
            {
                "name": unit.name,
                "side": unit.side,
                "at": list(unit.at) if unit.at else None,
                "stats": unit.stats,
                "state": unit.state,
                "conditions": list(unit.conditions),
            }
            for unit in state.units.values()
        ],
        "bestiary": [{"name": creature.name, "stats": creature.stats} for creature in bestiary.every(state)],
        "map": scene.as_json(gm_scene(state, None)) if state.maps else None,
    }


def summary(state: SlayersState) -> list[Text]:
    lines = []
    if state.maps:
        lines.append(text("slayers.map_status", name=state.map.name, width=state.map.width, height=state.map.height))
    if state.fight:
        lines.append(text("slayers.round", round=state.fight.round))
        lines.append(text("fight.order", names=tuple(unit.name for unit in state.order)))
    if state.active:
        lines.append(text("fight.turn", name=state.active.name))
    for unit in state.units.values():
        values = {stat: unit.value(stat) for stat in ("life", "max_life", "defense", "initiative", "melee", "shoot")}
        place = square_text(unit.at) if unit.at else text("slayers.off_map")
        lines.append(text("slayers.unit_status", name=unit.name, side=Text(f"side.{unit.side}"), place=place, **values))
    return lines


def _seen_to_act(state: SlayersState, shown: list[int]) -> int | None:
    """While someone unseen acts, the turn stays with the last one shown, or as a round begins goes to the first."""
    if state.fight is None:
        return None
    earlier = (key for key in reversed(state.fight.recent) if key in shown)
    return next(chain(earlier, (key for key in shown if state.units[key].standing)), None)


def _chosen(state: SlayersState, map_id: int | None) -> int:
    return map_id if map_id in state.maps else next(key for key, of in state.maps.items() if of is state.map)


def _backdrop(of: Map) -> Backdrop | None:
    picture = of.picture
    return Backdrop(picture.hash, picture.x, picture.y, picture.width, picture.height) if picture else None


def _token(unit: Character, at: Square, with_life: bool) -> Token:
    life = scene.life_share([unit]) if with_life else None
    return Token(unit.name, at, unit.role, unit.side == "hero", life, portrait=unit.portrait, down=not unit.standing)


@remembered()
def _gm_token(unit: Character, at: Square, hidden: bool, active: bool) -> Token:
    """Remembered, as a map of hundreds is described anew after every step."""
    return _token(unit, at, True)._replace(units=(unit.id,), hidden=hidden, active=active, marked=bool(unit.conditions))


def _players_scene(state: SlayersState, map_id: int, tokens: tuple[Token, ...]) -> Scene:
    """A secret door is given as the wall that it looks like."""
    shown = state.maps[map_id]
    secret = [door for door in shown.doors if door.state == "secret"]
    rows = fog.painted(shown.rows, (door.at for door in secret if not door.line), scene.SOLID)
    walls = {*shown.walls, *(door.line for door in secret if door.line)}
    revealed = fog.revealed(state, map_id, *shown.size)
    if walls and revealed is not None:
        walls &= ground(shown).walls_beside(revealed)

    def seen(*squares: Square) -> bool:
        return any(fog.is_revealed(state, map_id, square) for square in squares)

    doors = tuple(
        DoorMark(door.at, door.line, door.state)
        for door in shown.doors
        if door.state != "secret" and seen(*(_sides(door.line) if door.line else [door.at]))
    )
    marks = tuple(Mark(t.at, "trap" if t.armed else "spent_trap") for t in shown.traps if t.noticed and seen(t.at))
    return Scene(shown.name, fog.veiled(rows, revealed), tokens, marks, doors, tuple(sorted(walls)), _backdrop(shown))


def _sides(line: scene.Segment) -> list[Square]:
    x, y = (line[0] + line[2]) / 2, (line[1] + line[3]) / 2
    return [(max(0, int(x + dx)), max(0, int(y + dy))) for dx in (-0.4, 0.4) for dy in (-0.4, 0.4)]
