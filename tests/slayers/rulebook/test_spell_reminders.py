"""What a spell leaves to the table is told as it works, and what it does by chance is told each round."""

import pytest

from referee.slayers.queries.effects.reminders import reminders
from tests.slayers.rulebook.stage import Stage

_A_BODY = "damage Orc 200; cast Ann"

LEFT_TO_THE_TABLE = [
    ("Bless water", "cast Ann", "clean water"),
    ("Control undead", "is Orc undead; cast Ann on Orc", "find rest"),
    ("Cure poison", "cast Ann on Bob", "magical poison"),
    ("Dominate animal", "is Orc animal; set Orc life 10; cast Ann on Orc", "one syllable"),
    ("Feather fall", "cast Ann on Bob", "1 m a round"),
    ("Healing berries", "cast Ann", "fresh berries"),
    ("Light", "cast Ann on Bob", "handed on"),
    ("Obey", "cast Ann on Orc", "maim itself"),
    ("Raise shadows", _A_BODY, "whoever raised them"),
    ("Raise skeletons", _A_BODY, "whoever raised them"),
    ("Raise zombies", _A_BODY, "whoever raised them"),
    ("Resurrection", "damage Bob 40; cast Ann on Bob", "natural death"),
    ("See hidden", "cast Ann", "must stay hidden"),
]


@pytest.mark.parametrize(("spell", "cast", "clause"), LEFT_TO_THE_TABLE)
def test_a_clause_that_is_not_applied_is_told_once(spell, cast, clause):
    stage = Stage()
    stage.run(f"has Ann {spell}; {cast} dice 3")
    assert sum(clause in line for line in stage.lines) == 1


@pytest.mark.parametrize(
    ("dice", "deed"),
    [("5", "its foes"), ("6 3", "Wanders"), ("10 3", "Wanders"), ("11", "idle"), ("15", "idle"), ("16", "own side")],
)
def test_the_gm_is_told_what_the_confused_do(dice, deed):
    stage = Stage()
    stage.run(f"has Ann Confuse; fight; cast Ann on Orc dice 5; next dice {dice}")
    (told,) = (line for line in stage.lines if "this round" in line)
    assert deed in told
    assert not reminders(stage.unit("Orc"), "turn"), "without the die, no deed is due"
