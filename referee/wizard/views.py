"""The game as the GM, the players and a script see it."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from referee.base.model import plain
from referee.base.text import Text, text, tr
from referee.engine import fog, scene
from referee.engine.scene import Mark, PlayerView, Scene, Seen, Token
from referee.engine.units import ids
from referee.wizard import parties, sight, terrain
from referee.wizard.places import SIDE, Place, from_key, level, where
from referee.wizard.state import Fighter, Tile, WizardState

_LETTERS = {"earth": scene.EARTH, "forest": scene.FOREST}


def floor_name(z: int) -> str:
    return tr("wizard.floor", z=z) if z else tr("wizard.surface")


def gm_scene(state: WizardState, z: int | None) -> Scene:
    z = state.focus[0] if z is None else z
    marks = [_mark(place, tile) for place, tile in _installations(state, z)]
    marks += [Mark(_square(from_key(at)), "dropped", str(n)) for at, n in state.dropped.items() if from_key(at)[0] == z]
    goals = [party.goal.at for party in state.parties.values() if party.goal and party.goal.at != party.at]
    marks += [Mark(_square(goal), "goal") for goal in goals if goal[0] == z]
    trails = [
        tuple(map(_square, part))
        for party in state.parties.values()
        for floor, part in groupby(party.trail, lambda place: place[0])
        if floor == z
    ]
    return Scene(
        floor_name(z),
        _rows(state, z),
        _tokens(state, (unit for unit in state.units.values() if unit.at[0] == z), for_gm=True),
        tuple(marks),
        revealed=fog.revealed(state, z, SIDE, SIDE),
        numbers=tuple(tuple(terrain.concentration(state, (z, y, x)) for x in range(SIDE)) for y in range(SIDE)),
        trails=tuple(trails),
    )


def players_see(state: WizardState, unit_id: int) -> bool:
    """A unit newer than the state came and went within one command. Its lines were judged round by round."""
    return unit_id > state.last_id or sight.shows(state, unit_id)


def player_view(state: WizardState, z: int | None) -> PlayerView:
    known = [unit.without_secrets() for unit in state.units.values() if players_see(state, unit.id)]
    if z is None:
        z = next((unit.at[0] for unit in known if state.is_hero(unit) and unit.standing), 0)
    marks = tuple(
        Mark(_square(place), _mark(place, tile).kind)
        for place, tile in _installations(state, z)
        if (tile.kind != "trap" or tile.found) and fog.is_revealed(state, z, _square(place))
    )
    rows = fog.veiled(_rows(state, z), fog.revealed(state, z, SIDE, SIDE))
    tokens = _tokens(state, (unit for unit in known if unit.at[0] == z), for_gm=False)
    units = tuple(Seen.of(unit, unit.role, state.is_hero(unit), unit.at) for unit in known)
    return PlayerView(
        state.title,
        tr("wizard.turn", turn=state.turn),
        Scene(floor_name(z), rows, tokens, marks),
        units,
        {"turn": state.turn},
    )


def as_json(state: WizardState) -> dict[str, Any]:
    return {
        "turn": state.turn,
        "round": state.round,
        "phase": state.phase,
        "mana": state.mana,
        "actions_left": state.actions_left,
        "reputation": plain(float(state.reputation)),
        "rank": state.rank,
        "units": [
            {
                "name": unit.name,
                "side": unit.side,
                "at": list(unit.at),
                "stats": {stat: unit.value(stat) for stat in ("st", "hp", "mhp")},
            }
            for unit in state.units.values()
        ],
        "parties": [
            {"name": party.name, "at": list(party.at), "loot": party.loot, "returning": party.returning}
            for party in state.parties.values()
        ],
        "tiles": [
            {"at": list(from_key(at)), "kind": tile.kind, "concentration": terrain.concentration(state, from_key(at))}
            for at, tile in state.tiles.items()
        ],
    }


def summary(state: WizardState) -> list[Text]:
    status = text(
        "wizard.status",
        turn=state.turn,
        phase=Text(f"phase.{state.phase}"),
        mana=state.mana,
        actions=state.actions_left,
        reputation=float(state.reputation),
        rank=state.rank,
        title=parties.title(state.rank),
    )
    units = (
        text("wizard.unit_status", name=u.name, place=where(u.at), st=u.value("st"), hp=u.life, mhp=u.max_life)
        for u in state.units.values()
    )
    built = ((from_key(at), tile) for at, tile in state.tiles.items() if tile.kind != "floor")
    return [status, *units, *(text("wizard.yield", what=tile.label, place=where(place)) for place, tile in built)]


def _square(place: Place) -> scene.Square:
    return place[2], place[1]


def _rows(state: WizardState, z: int) -> tuple[str, ...]:
    letters = "".join(_LETTERS.get(state.tile(place).kind, scene.FLOOR) for place in level(z))
    return tuple(letters[y * SIDE : (y + 1) * SIDE] for y in range(SIDE))


def _installations(state: WizardState, z: int) -> list[tuple[Place, Tile]]:
    return [(from_key(at), tile) for at, tile in state.tiles.items() if from_key(at)[0] == z and tile.kind != "floor"]


def _mark(place: Place, tile: Tile) -> Mark:
    kind = "treasure" if tile.loot else "spring" if tile.healing_factor > 1 else tile.kind
    return Mark(_square(place), kind, str(tile.strength or tile.loot or ""))


def _tokens(state: WizardState, units: Iterable[Fighter], for_gm: bool) -> tuple[Token, ...]:
    """The wizard is one token; so are the monsters on a tile, and so is a party."""
    groups: defaultdict[tuple[str, Place, int | None], list[Fighter]] = defaultdict(list)
    for unit in units:
        if unit.standing or unit.role == "wizard":
            groups[unit.role, unit.at, unit.party].append(unit)
    return tuple(
        Token(
            name=group[0].name if party is None else f"Party {party}",
            at=_square(place),
            role=role,
            friendly=group[0].side == "dungeon" if for_gm else state.is_hero(group[0]),
            life=scene.life_share(group) if for_gm or state.is_hero(group[0]) else None,
            units=ids(group) if for_gm else (),
            number=len(group),
            down=not group[0].standing,
            hidden=all(unit.id in state.hidden for unit in group),
        )
        for (role, place, party), group in groups.items()
    )
