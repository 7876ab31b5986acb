"""`all`, `any` and `none` over facts, and the 16 fields that formats 1 and 2 had in their place."""

import pytest

from referee.base.errors import Malformed
from referee.slayers.model.when import When
from referee.storage.migrations.facts import as_facts

NO_HARMFUL_ELEMENT = {"none": [{"all": ["tag:harm"], "any": ["tag:fire", "tag:ice"]}]}


@pytest.mark.parametrize(
    ("when", "tags", "holds"),
    [
        ({}, "", True),
        ({"all": ["tag:fire", "tag:harm"]}, "fire", False),
        ({"all": ["tag:fire", "tag:harm"]}, "fire harm", True),
        ({"any": ["tag:fire", "tag:ice"]}, "ice", True),
        ({"any": ["tag:fire", "tag:ice"]}, "harm", False),
        (NO_HARMFUL_ELEMENT, "fire", True),
        (NO_HARMFUL_ELEMENT, "ice harm", False),
        ({"any": ["tag:fire", "own:armed"], "none": ["other:undead"]}, "", True),
    ],
)
def test_it_can_hold_unless_a_known_fact_forbids_it(when, tags, holds):
    assert When.checked(when).suits(tag=tags.split()) == holds


@pytest.mark.parametrize("fact", ["tags:fire", "tag:fier", "face:2*", "own"])
def test_a_misspelt_fact_is_refused(fact):
    with pytest.raises(Malformed):
        When.checked({"all": [fact]})


def test_an_old_condition_is_rewritten():
    old = {"attack": ["melee"], "tags": ["fire", "ice"], "other": ["undead", "demon"], "not_own": ["shield"]}
    new = as_facts({**old, "least_size_gap": 0, "face": "rank", "chosen": True, "ran": None, "using": []})
    assert new == {
        "all": ["attack:melee", {"any": ["other:undead", "other:demon"]}, "chosen", "larger_by:0", "face:rank"],
        "any": ["tag:fire", "tag:ice"],
        "none": ["own:shield"],
    }
    assert len(When.checked(new).facts()) == 9
