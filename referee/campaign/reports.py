"""The state of a campaign in words and as JSON, for the GM or for the players."""

from typing import Any

from referee.base.text import Text, text
from referee.campaign.table import Table
from referee.engine import scene
from referee.engine.scene import Seen


def as_json(table: Table, players: bool = False) -> dict[str, Any]:
    head = {"game": table.game.name, "title": table.state.title}
    if not players:
        return head | table.game.as_json(table.state)
    view = table.game.player_view(table.state, None)
    life_stats = ("hp", "mhp") if table.game.name == "wizard" else ("life", "max_life")
    units = [
        {
            "name": unit.name,
            "side": unit.side,
            "at": list(unit.at) if unit.at else None,
            "health": unit.health,
            "conditions": list(unit.conditions),
            "stats": {} if unit.life is None else dict(zip(life_stats, (unit.life, unit.max_life), strict=True)),
        }
        for unit in view.units
    ]
    return {**head, **view.facts, "units": units, "map": scene.as_json(view.scene) if view.scene else None}


def summary(table: Table, players: bool = False) -> list[Text]:
    title = text("word.plain", value=table.state.title)
    if not players:
        return [title, *table.game.summary(table.state)]
    view = table.game.player_view(table.state, None)
    status = [text("word.plain", value=view.status)] if view.status else []
    return [title, *status, *(text("check.public", trial=unit.name, roll=health(unit)) for unit in view.units)]


def health(unit: Seen) -> Text:
    if unit.life is None or unit.max_life is None:
        return Text(f"health.{unit.health}")
    return text("health.exact", life=unit.life, most=unit.max_life)
