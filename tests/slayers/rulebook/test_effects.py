"""Every entry that says it is applied fully is played, against values worked out from the rulebook."""

import re

import pytest

from referee.slayers.book import rulebook
from tests.slayers.rulebook import mechanism_cases
from tests.slayers.rulebook.ability_cases import ABILITIES
from tests.slayers.rulebook.spell_cases import SPELLS
from tests.slayers.rulebook.stage import Stage
from tests.slayers.rulebook.talent_cases import TALENTS

CASES = {
    "talent": TALENTS | mechanism_cases.TALENTS,
    "spell": SPELLS | mechanism_cases.SPELLS,
    "ability": ABILITIES | mechanism_cases.ABILITIES,
}


@pytest.mark.parametrize(("kind", "entry"), [(kind, entry) for kind, cases in CASES.items() for entry in cases])
def test_it_takes_effect(kind, entry):
    Stage().run(f"has Ann {entry}; {CASES[kind][entry]}")


@pytest.mark.parametrize("kind", rulebook.KINDS)
def test_no_fully_applied_entry_is_without_a_case(kind):
    played = {re.sub(r" \d.*", "", entry) for entry in CASES[kind]}
    assert played >= {entry.name for entry in rulebook.entries(kind).values() if entry.applied == "fully"}


@pytest.mark.parametrize(
    ("entry", "too_early", "moment"),
    [
        ("Ageing", "attack Ann Orc dice 3 9", "attack Ann Orc dice 9 3"),
        ("Climbing", "fight", "walk Ann 4 4"),
        ("Antimagic", "damage Ann 1", "fight"),
        ("Field of knowledge 1 maps", "test Ann sneak dice 3", "test Ann knowledge dice 3"),
        ("Reaper's mocker", "damage Ann 20", "damage Ann 20"),
        ("Alchemy", "pass 5 minutes", "pass 8 hours"),
        ("Might of the beast", "award Ann 10", "award Ann 9000"),
        ("Message", "cast Ann dice 19", "cast Ann dice 3"),
        ("Bear form", "fight", "use Ann Bear form"),
    ],
)
def test_a_reminder_comes_at_its_moment(entry, too_early, moment):
    stage = Stage()
    stage.run(f"has Ann {entry}; {too_early}")
    assert not any(line.startswith("Reminder") for line in stage.lines)
    stage.run(moment)
    assert sum(line.startswith(f"Reminder for Ann. {entry.split(' 1')[0]}") for line in stage.lines) == 1
