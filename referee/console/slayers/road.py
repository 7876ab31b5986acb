"""The typed commands for journeys and wandering encounters."""

from typing import get_args

from referee.console import arguments
from referee.console.patterns import Pattern, Slot
from referee.slayers.commands.adventure import road, wandering
from referee.slayers.model.road import Terrain, Transport
from referee.slayers.model.state import SlayersPlay


def _travel(
    play: SlayersPlay,
    kilometres: float,
    by: str | None,
    over: str | None,
    laden: bool,
    halt_after: float | None,
    to: str | None,
) -> None:
    road.set_out(play, {"kilometres": kilometres, "by": by, "over": over, "laden": laden, "to": to}, halt_after)


def _wander(play: SlayersPlay, table_id: int, count: int, unit: int, chance: int | None) -> None:
    wandering.begin(play, table_id, count * unit, chance)


SLOTS: dict[str, Slot] = {
    "TRANSPORT": arguments.one_of("transport", get_args(Transport)),
    "TERRAIN": arguments.one_of("terrain", get_args(Terrain)),
}

PATTERNS = [
    Pattern("travel NUMBER km [by TRANSPORT] [over TERRAIN] [laden] [halt after NUMBER] [to TITLE]", _travel),
    Pattern("travel on [halt after NUMBER]", road.travel_on),
    Pattern("ambush", road.spring_ambush),
    Pattern("travel off", road.give_up),
    Pattern("wandering TABLE every N UNIT [on N]", _wander),
    Pattern("wandering off", wandering.end),
]
