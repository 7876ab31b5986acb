"""The typed commands for characters and what they own."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from referee.base.errors import unknown
from referee.base.text import text
from referee.console import arguments
from referee.console.patterns import Pattern
from referee.console.patterns import Slot as Reader
from referee.slayers.characters import roster
from referee.slayers.characters.gear import GEAR_TYPES, Gear, Slot, shipped_gear
from referee.slayers.combat import attacks
from referee.slayers.state import SlayersPlay

_SLOT_OF: dict[str, Slot] = {"weapon": "weapons", "armour": "armour", "spell": "spells"}


def _owned(play: SlayersPlay, unit_id: int, name: str) -> tuple[Slot, int]:
    unit = play.state.units[unit_id]
    owned = {gear.name: (slot, index) for slot in GEAR_TYPES for index, gear in enumerate(getattr(unit, slot))}
    for other, place in owned.items():
        if arguments.folded(other) == arguments.folded(name):
            return place
    raise unknown(text("expected.gear"), name, owned)


def _use(play: SlayersPlay, unit_id: int, name: str) -> None:
    slot, index = _owned(play, unit_id, name)
    if slot == "spells":
        attacks.switch_spell(play, unit_id, index)
    else:
        roster.ready(play, unit_id, slot, index)


def _give(play: SlayersPlay, unit_id: int, what: str, name: str, values: Mapping[str, Any] | None) -> None:
    gear: Gear = GEAR_TYPES[_SLOT_OF[what]].checked({"name": name, **(values or {})})
    roster.give(play, unit_id, gear)


def _portrait(play: SlayersPlay, unit_id: int, path: str) -> None:
    from referee.exchange import pictures

    roster.set_portrait(play, unit_id, pictures.portrait(Path(path)))


SLOTS: dict[str, Reader] = {
    "GEAR": arguments.named(
        "gear", lambda _: {name: gear for slot in GEAR_TYPES for name, gear in shipped_gear(slot).items()}
    ),
}

PATTERNS: list[Pattern] = [
    Pattern("add hero|foe TITLE", roster.add_blank),
    Pattern("portrait NAME off", lambda play, unit: roster.set_portrait(play, unit, None)),
    Pattern("portrait NAME from TEXT", _portrait),
    Pattern("duplicate NAME", roster.duplicate),
    Pattern("sheet NAME FIELD_VALUE…", roster.edit),
    Pattern("give NAME GEAR", roster.give),
    Pattern("give NAME weapon|armour|spell LABEL [FIELD_VALUE…]", _give),
    Pattern(
        "gear NAME LABEL FIELD_VALUE…",
        lambda play, unit, name, values: roster.edit_gear(play, unit, *_owned(play, unit, name), values),
    ),
    Pattern("take NAME TITLE", lambda play, unit, name: roster.take(play, unit, *_owned(play, unit, name))),
    Pattern("use NAME TITLE", _use),
]
