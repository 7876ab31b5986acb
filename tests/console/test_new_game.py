"""Without options, a new campaign is the game as its author published it."""

import json

import pytest

from tests.console.shell import referee


def rules_of(tmp_path, *options):
    assert referee("new", tmp_path / "game.referee", *options).status == 0
    return json.loads(referee("play", tmp_path / "game.referee", "--json", typed="rules").out)["rules"]


@pytest.mark.parametrize("example", [(), ("--example",)])
def test_dungeonslayers_is_the_rulebooks(tmp_path, example):
    rules = rules_of(tmp_path, "--game", "slayers", *example)
    switches = ("succeed_on_equal", "assign_dice", "combat_details", "conditions_count", "group_like_foes", "wading")
    assert (rules["obstacle_penalty"], {rules[switch] for switch in switches}) == (1, {True})


@pytest.mark.parametrize("example", [(), ("--example",)])
def test_the_wizards_game_is_no_siege(tmp_path, example):
    rules = rules_of(tmp_path, "--game", "wizard", *example)
    assert (rules["study"], rules["cores_to_lose"], rules["succeed_on_equal"]) == (False, 0, False)
    assert {rules[switch] for switch in ("stop_at_core", "claim_defeated", "party_names")} == {True}
