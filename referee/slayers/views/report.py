"""The GM's state as JSON and in words."""

from typing import Any

from referee.base.text import Text, text
from referee.engine import scene
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import bestiary, sheet_json
from referee.slayers.queries.maps import knowledge
from referee.slayers.queries.maps.bounds import square_text
from referee.slayers.queries.prose import room_facts
from referee.slayers.views.gm import gm_scene


def as_json(state: SlayersState) -> dict[str, Any]:
    return {
        "round": state.fight.round if state.fight else 0,
        "active": state.active.name if state.active else None,
        "order": [unit.name for unit in state.order],
        "clock": state.clock,
        "units": [_unit(state, unit) for unit in state.units.values()],
        "marching_order": [state.units[key].name for key in state.marching if key in state.units],
        "bestiary": [{"name": creature.name, "stats": creature.stats} for creature in bestiary.every(state)],
        "rooms": room_facts.of_all(state),
        "map": _map(state) if state.maps else None,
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
        known = knowledge.known_as(state, unit)
        name = text("map.known_as", name=unit.name, known=known) if known else unit.name
        lines.append(text("slayers.unit_status", name=name, side=Text(f"side.{unit.side}"), place=place, **values))
    return lines


def _unit(state: SlayersState, unit: Character) -> dict[str, Any]:
    return {
        "name": unit.name,
        "side": unit.side,
        "at": list(unit.at) if unit.at else None,
        "stats": unit.stats,
        "state": unit.state,
        "conditions": list(unit.all_conditions),
        **sheet_json.of(unit),
        "known_as": knowledge.known_as(state, unit),
        "object": unit.is_object,
        "span": unit.span,
    }


def _map(state: SlayersState) -> dict[str, Any]:
    of = state.map
    grid = of.picture.grid if of.picture else None
    return scene.as_json(gm_scene(state, None)) | {
        "grid": {"square": list(grid.square), "offset": list(grid.offset)} if grid else None,
        "lighting": of.lighting,
        "stairs": [
            {"at": list(stairs.at), "to": state.maps[stairs.to[0]].name if stairs.to else None} for stairs in of.stairs
        ],
    }
