"""A map as the GM sees it."""

from referee.base.caching import remembered_each
from referee.engine import fog, scene
from referee.engine.scene import Badge, Mark, Pin, Scene, Token
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.maps import covers
from referee.slayers.views import parts


def gm_scene(state: SlayersState, map_id: int | None) -> Scene:
    """With None, the current map."""
    key = map_id if map_id in state.maps else state.current_map or 0
    shown = state.maps.get(key) or state.map
    marks = (
        *parts.fixtures(shown),
        *parts.things(state, key, secrets=True),
        *(Mark(trap.at, "trap" if trap.armed else "spent_trap", secret=not trap.noticed) for trap in shown.traps),
        *(Mark(note.at, "note", secret=True) for note in shown.notes),
    )
    hidden, active = dict.fromkeys(state.hidden, True), {state.fight.active or 0: True} if state.fight else {}
    tokens = _tokens(state.units, hidden, active, parts.badges(state), map_id=key)
    return Scene(
        shown.name,
        shown.rows,
        tuple(tokens.values()),
        marks,
        tuple(parts.door_mark(state, key, door, secrets=True) for door in shown.doors),
        shown.walls,
        parts.backdrop(shown),
        covered=tuple(map(covers.plain, shown.covers)),
        revealed=fog.revealed(state, key, *shown.size),
        columns=shown.columns,
        windows=shown.windows,
        pins=tuple(Pin(pin.at, pin.key, pin.here) for pin in room_key.pins(state, key)),
        zones=parts.spell_areas(state, key, secrets=True),
        light=parts.shading(state, key),
        key=key,
        for_gm=True,
    )


@remembered_each
def _tokens(
    unit: Character, hidden: bool | None, active: bool | None, badge: Badge | None, *, map_id: int
) -> Token | None:
    if unit.at is None or unit.map != map_id:
        return None
    return Token(
        unit.name,
        unit.at,
        parts.role(unit),
        unit.side == "hero",
        scene.life_share([unit]),
        (unit.id,),
        portrait=unit.portrait,
        down=not unit.standing,
        hidden=bool(hidden),
        active=bool(active),
        marked=bool(unit.conditions or unit.lasting),
        badge=badge,
        span=unit.span,
        side=unit.side,
        conditions=parts.signs(unit, secrets=True),
    )
