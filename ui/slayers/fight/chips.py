"""What lies on a character, in a word or two each."""

from referee.base.text import local_name, tr, words
from referee.slayers.characters.character import Character, condition_name
from ui.widgets.rows import Chip


def timed(label: str, rounds: int | None) -> str:
    return tr("roster.timed", what=label, rounds=rounds) if rounds else label


def chips_of(unit: Character) -> list[Chip]:
    conditions = [Chip(words(condition_name(condition)), "foe") for condition in unit.conditions]
    modifiers = [
        Chip(timed(local_name(modifier.name), modifier.timer.rounds), "good" if modifier.amount > 0 else "foe")
        for modifier in unit.modifiers
        if modifier.on and modifier.timer
    ]
    return conditions + modifiers
