"""What lies on a character, in a word or two each."""

from referee.base.text import words
from referee.slayers.model.character import Character
from referee.slayers.queries.effects import status, uses
from referee.slayers.queries.effects.status import Shown
from referee.slayers.views.sheet import is_welcome
from ui.widgets.rows import Chip


def chips_of(unit: Character) -> list[Chip]:
    chips = [_chip(shown, colour_of(unit, shown)) for shown in status.shown(unit)]
    for modifier in unit.modifiers:
        if modifier.on and modifier.timer:
            shown = Shown(modifier.name, modifier.timer.rounds, None, None)
            chips.append(_chip(shown, "good" if modifier.amount > 0 else "foe"))
    return chips


def colour_of(unit: Character, shown: Shown) -> str:
    return "good" if is_welcome(unit, shown) else "foe"


def _chip(shown: Shown, colour: str) -> Chip:
    left = "" if shown.rounds is None else f" · {uses.duration(shown.rounds)}"
    return Chip(words(shown.label) + left, colour)
