"""A floor as it is drawn for the GM and for the players of either side, live or in a round that is played back."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from referee.base.text import tr
from referee.engine import fog, scene
from referee.engine.scene import Mark, Scene, Token
from referee.engine.units import ids
from referee.wizard import meeting, playback, sight, terrain
from referee.wizard.catalogue import Look, tile_look
from referee.wizard.places import ENTRANCE, SIDE, Place, from_key, level
from referee.wizard.state import Fighter, Figure, Frame, Tile, WizardState

ICONS: dict[Look, str] = {
    "wizard": "wizard-hat", "adventurer": "sword", "monster": "demon", "goblin": "goblin",
    "rat": "rodent", "slime": "liquid-spot", "orc": "orc", "wolf": "wolf", "skeleton": "skull",
    "ogre": "ogre", "hound": "dog", "golem": "golem", "wyvern": "bat", "manticore": "cat", "tree": "tree",
    "dragon": "dragon", "lich": "ghost", "behemoth": "elephant", "demon": "crown", "reaper": "sickle",
    "titan": "hammer",
}  # fmt: skip
_LETTERS = {"earth": scene.EARTH, "forest": scene.FOREST}
_TRAIL_FOR_PLAYERS = 10


def floor_name(z: int) -> str:
    return tr("wizard.floor", z=z) if z else tr("wizard.surface")


def gm_scene(state: WizardState, z: int | None, frame: Frame | None = None) -> Scene:
    z = state.focus[0] if z is None else z
    ground = playback.ground_at(state, frame) if frame else state
    marks = [*(_mark(place, tile) for place, tile in _installations(ground, z)), *_dropped(state, z)]
    marks += _entrance(state, z)
    if frame:
        tokens, trails = _figures(state, frame, z, for_gm=True), _trails(playback.ways(state, frame, for_gm=True), z)
    else:
        goals = [party.goal.at for party in state.parties.values() if party.goal and party.goal.at != party.at]
        marks += [Mark(_square(goal), "goal") for goal in goals if goal[0] == z]
        tokens = _tokens(state, state.units.values(), z, for_gm=True)
        trails = _trails((party.trail for party in state.parties.values()), z)
    revealed = fog.revealed(state, z, SIDE, SIDE)
    numbers = _concentrations(state, z)
    return Scene(
        floor_name(z), _rows(state, z), tokens, tuple(marks), revealed=revealed, numbers=numbers, trails=trails, key=z
    )


def players_scene(state: WizardState, z: int, frame: Frame | None = None) -> Scene:
    """The wizard's player knows his traps and every number. Adventurers know a trap once they have met it."""
    ground = playback.ground_at(state, frame) if frame else state
    rows = fog.veiled(_rows(state, z), fog.revealed(state, z, SIDE, SIDE))
    shown = (unit.without_secrets() for unit in state.units.values() if sight.shows(state, unit.id))
    tokens = _figures(state, frame, z, for_gm=False) if frame else _tokens(state, shown, z, for_gm=False)
    built = [(at, tile) for at, tile in _installations(ground, z) if fog.is_revealed(state, z, _square(at))]
    if state.rules.players_side != "dungeon":
        kinds = ((at, tile.but(worn=0)) for at, tile in built if tile.kind != "trap" or tile.found)
        return Scene(floor_name(z), rows, tokens, tuple(Mark(_square(at), mark_kind(t)) for at, t in kinds), key=z)
    loose = (mark for mark in (*_dropped(state, z), *_entrance(state, z)) if fog.is_revealed(state, z, mark.at))
    marks = (*(_mark(at, tile) for at, tile in built), *loose)
    numbers = tuple(
        tuple(0 if letter == scene.UNSEEN else number for letter, number in zip(letters, row, strict=True))
        for letters, row in zip(rows, _concentrations(state, z), strict=True)
    )
    ways = playback.ways(state, frame, for_gm=False)
    trails = _trails(ways if frame else (way[-_TRAIL_FOR_PLAYERS:] for way in ways), z)
    return Scene(floor_name(z), rows, tokens, marks, numbers=numbers, trails=trails, key=z)


def _square(place: Place) -> scene.Square:
    return place[2], place[1]


def _rows(state: WizardState, z: int) -> tuple[str, ...]:
    letters = "".join(_LETTERS.get(state.tile(place).kind, scene.FLOOR) for place in level(z))
    if z == 0:
        # The entrance is a clearing.
        letters = scene.FLOOR + letters[1:]
    return tuple(letters[y * SIDE : (y + 1) * SIDE] for y in range(SIDE))


def _concentrations(state: WizardState, z: int) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(terrain.concentration(state, (z, y, x)) for x in range(SIDE)) for y in range(SIDE))


def _installations(state: WizardState, z: int) -> list[tuple[Place, Tile]]:
    return [(from_key(at), tile) for at, tile in state.tiles.items() if from_key(at)[0] == z and tile.kind != "floor"]


def _dropped(state: WizardState, z: int) -> list[Mark]:
    return [Mark(_square(from_key(at)), "dropped", str(n)) for at, n in state.dropped.items() if from_key(at)[0] == z]


def _entrance(state: WizardState, z: int) -> list[Mark]:
    return [Mark(_square(ENTRANCE), "entrance")] if z == 0 and state.tile(ENTRANCE).kind == "forest" else []


def mark_kind(tile: Tile) -> str:
    if tile.worn and not tile.strength:
        return "spent_trap"
    own = tile_look(tile.name) if tile.name else None
    return own or ("treasure" if tile.loot else "spring" if tile.healing_factor > 1 else tile.kind)


def _mark(place: Place, tile: Tile) -> Mark:
    label = f"{tile.strength}/{tile.strength + tile.worn}" if tile.worn else str(tile.strength or tile.loot or "")
    return Mark(_square(place), mark_kind(tile), label)


def _trails(ways: Iterable[Iterable[Place]], z: int) -> tuple[tuple[scene.Square, ...], ...]:
    parts = (part for way in ways for floor, part in groupby(way, lambda place: place[0]) if floor == z)
    return tuple(tuple(map(_square, part)) for part in parts)


def _party_name(state: WizardState, number: int, for_gm: bool) -> str:
    title = state.parties[number].title if number in state.parties else None
    return (title or f"Party {number}") if for_gm else meeting.party_name(state, number, title)


def _tokens(state: WizardState, units: Iterable[Fighter], z: int, for_gm: bool) -> tuple[Token, ...]:
    """The wizard is one token; so are the monsters on a tile, with the icon of the strongest, and so is a party."""
    groups: defaultdict[tuple[str, Place, int | None], list[Fighter]] = defaultdict(list)
    for unit in units:
        if unit.at[0] == z and (unit.standing or unit.role == "wizard"):
            groups[unit.role, unit.at, unit.party].append(unit)
    return tuple(
        Token(
            name=_party_name(state, party, for_gm) if party else group[0].name if for_gm else group[0].public_name,
            at=_square(place),
            role=role,
            friendly=group[0].side == "dungeon" if for_gm else state.is_hero(group[0]),
            life=scene.life_share(group) if for_gm or state.is_hero(group[0]) else None,
            units=ids(group) if for_gm else (),
            number=len(group),
            down=not group[0].standing,
            hidden=all(unit.id in state.hidden for unit in group),
            icon=ICONS[max(group, key=lambda unit: unit.paid).look],
            mark="",
        )
        for (role, place, party), group in groups.items()
    )


def _figures(state: WizardState, frame: Frame, z: int, for_gm: bool) -> tuple[Token, ...]:
    groups: defaultdict[tuple[str, Place, int | None], list[Figure]] = defaultdict(list)
    for figure in frame.figures:
        if figure.at[0] == z and playback.count(state, figure, for_gm):
            role = figure.look if figure.look in ("wizard", "adventurer") else "monster"
            groups[role, figure.at, figure.party].append(figure)
    friends = "dungeon" if for_gm else state.rules.players_side
    return tuple(
        Token(
            name=_party_name(state, party, for_gm) if party else "",
            at=_square(place),
            role=role,
            friendly=(party is None) == (friends == "dungeon"),
            life=None,
            number=sum(playback.count(state, figure, for_gm) for figure in group),
            down=group[0].fallen,
            icon=ICONS[group[-1].look],
            mark="",
        )
        for (role, place, party), group in groups.items()
    )
