"""A map as the GM sees it."""

from referee.base.caching import remembered
from referee.engine import fog, scene
from referee.engine.scene import Badge, DoorMark, Mark, Pin, Scene, Square, Token
from referee.slayers.adventure import room_key
from referee.slayers.characters.character import Character
from referee.slayers.maps import knowledge
from referee.slayers.state import SlayersState
from referee.slayers.views import parts


def gm_scene(state: SlayersState, map_id: int | None) -> Scene:
    """With None, the current map."""
    key = map_id if map_id in state.maps else state.current_map or 0
    shown = state.maps.get(key) or state.map
    marks = (
        *parts.fixtures(shown),
        *(Mark(trap.at, "trap" if trap.armed else "spent_trap", secret=not trap.noticed) for trap in shown.traps),
        *(Mark(note.at, "note", secret=True) for note in shown.notes),
    )
    hidden, badges, active = set(state.hidden), parts.badges(state), state.fight.active if state.fight else None
    names = knowledge.known_names(state)
    tokens = tuple(
        _token(unit, unit.at, unit.id in hidden, unit.id == active, badges.get(unit.id), names.get(unit.id))
        for unit in state.units.values()
        if unit.at and unit.map == key
    )
    return Scene(
        shown.name,
        shown.rows,
        tokens,
        marks,
        tuple(DoorMark(door.at, door.line, door.state) for door in shown.doors),
        shown.walls,
        parts.backdrop(shown),
        fog.revealed(state, key, *shown.size),
        columns=shown.columns,
        windows=shown.windows,
        pins=tuple(Pin(pin.at, pin.key, pin.here) for pin in room_key.pins(state, key)),
        zones=parts.spell_areas(state, key, secrets=True),
        light=parts.shading(state, key),
        key=key,
    )


@remembered()
def _token(unit: Character, at: Square, hidden: bool, active: bool, badge: Badge | None, known: str | None) -> Token:
    """Remembered, as a map of hundreds is described anew after every step."""
    return Token(
        unit.name,
        at,
        parts.role(unit),
        unit.side == "hero",
        scene.life_share([unit]),
        (unit.id,),
        portrait=unit.portrait,
        down=not unit.standing,
        hidden=hidden,
        active=active,
        marked=bool(unit.conditions or unit.lasting),
        badge=badge,
        span=unit.span,
        conditions=parts.signs(unit, secrets=True),
        mark=knowledge.number_in(known),
    )
