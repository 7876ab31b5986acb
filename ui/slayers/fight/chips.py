"""What lies on a character, in a word or two each."""

from referee.base.text import words
from referee.slayers.characters.character import Character
from referee.slayers.effects import conditions, uses
from referee.slayers.effects.conditions import Shown
from ui.widgets.rows import Chip


def chips_of(unit: Character) -> list[Chip]:
    chips = [_chip(shown, "foe" if shown.condition else "good") for shown in conditions.shown(unit)]
    for modifier in unit.modifiers:
        if modifier.on and modifier.timer:
            shown = Shown(modifier.name, modifier.timer.rounds, None, None)
            chips.append(_chip(shown, "good" if modifier.amount > 0 else "foe"))
    return chips


def _chip(shown: Shown, colour: str) -> Chip:
    left = "" if shown.rounds is None else f" · {uses.duration(shown.rounds)}"
    return Chip(words(shown.label) + left, colour)
