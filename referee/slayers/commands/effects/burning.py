"""Torches and lanterns that burn down."""

from math import ceil

from referee.base.text import text
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Item
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.effects.durations import MINUTE

# Longer than exploring a room usually takes, so that a warning always comes first.
_BURNING_LOW = 15 * MINUTE


def burn_down(play: SlayersPlay) -> None:
    """By as much as the command has moved the clock on."""
    rounds = play.state.clock - play.before.clock
    for unit in play.state.units.values() if rounds > 0 else ():
        if any(map(_is_burning, unit.items)):
            items = (_burnt(play, unit, item, rounds) if _is_burning(item) else item for item in unit.items)
            play.put(unit.but(items=tuple(item for item in items if item)))


def _is_burning(item: Item) -> bool:
    return item.ready and item.light > 0 and item.burns > 0


def _burnt(play: SlayersPlay, bearer: Character, item: Item, rounds: int) -> Item | None:
    """A torch is used up. A lantern stays, and waits for oil."""
    left = item.burns - item.burnt - rounds
    if 0 < left <= _BURNING_LOW < left + rounds:
        warning = text("light.burns_low", name=bearer.name, light=item.title, minutes=ceil(left / MINUTE))
        play.log(warning, "alert", about=(bearer.id,), public=True)
    if left > 0:
        return item.but(burnt=item.burnt + rounds)
    play.log(text("light.goes_out", name=bearer.name, light=item.title), "alert", about=(bearer.id,), public=True)
    if item.fuel:
        return item.but(ready=False, burnt=item.burns)
    return item.but(ready=False, burnt=0, count=item.count - 1) if item.count > 1 else None
