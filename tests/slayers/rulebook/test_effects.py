"""Every entry that says it is applied fully is played, against values worked out from the rulebook."""

import re

import pytest

from referee.slayers.characters import rulebook
from tests.slayers.rulebook.ability_cases import ABILITIES
from tests.slayers.rulebook.spell_cases import SPELLS
from tests.slayers.rulebook.stage import Stage
from tests.slayers.rulebook.talent_cases import TALENTS

CASES = {"talent": TALENTS, "spell": SPELLS, "ability": ABILITIES}


@pytest.mark.parametrize(("kind", "entry"), [(kind, entry) for kind, cases in CASES.items() for entry in cases])
def test_it_takes_effect(kind, entry):
    Stage().run(f"has Ann {entry}; {CASES[kind][entry]}")


@pytest.mark.parametrize("kind", rulebook.KINDS)
def test_no_fully_applied_entry_is_without_a_case(kind):
    played = {re.sub(r" \d.*", "", entry) for entry in CASES[kind]}
    assert played >= {entry.name for entry in rulebook.entries(kind).values() if entry.applied == "fully"}
