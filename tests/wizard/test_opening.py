import json
import subprocess
import sys

import pytest

from referee.base.errors import Malformed
from referee.console import examples
from referee.wizard import terrain
from tests.gm import Gm
from tests.wizard.dungeons import hp, kind

LINES = "Stop Turn.\nInstall Downward Stairs\nExcavate left twice.\nInstall Downward Stairs.\nProgress Turn."


def test_a_new_game(wizard):
    shown = wizard.shown()
    assert shown["units"] == [
        {"name": "Wizard", "side": "dungeon", "at": [0, 9, 9], "stats": {"st": 50, "hp": 100, "mhp": 100}}
    ]
    facts = ("game", "turn", "phase", "mana", "actions_left", "reputation", "rank", "tiles")
    assert [shown[fact] for fact in facts] == ["wizard", 1, "building", 200, 4, 0, "E", []]
    assert [kind(wizard, 0, 4, 4), kind(wizard, 1, 4, 4)] == ["forest", "earth"]


def test_starting_values_are_chosen_when_the_campaign_is_made(new_gm):
    gm = new_gm("wizard", depth=1, mana=35, st=7, mhp=9)
    assert (gm.state.mana, gm.shown()["units"][0]["stats"]) == (35, {"st": 7, "hp": 9, "mhp": 9})
    gm("install downward stairs dice 50", "excavate left dice 50")
    assert gm.refused("force install downward stairs") == "The dungeon ends at level 1."


@pytest.mark.parametrize(("name", "value"), [("depth", 0), ("mana", -1), ("mana", 10**10), ("st", -1), ("mhp", 0)])
def test_a_bad_starting_value_is_refused_by_name(new_gm, name, value):
    with pytest.raises(Malformed, match=f"^{name} must be"):
        new_gm("wizard", **{name: value})


def test_the_opening_takes_four_actions_and_forty_mana(wizard):
    wizard(*LINES.splitlines()[:-1])
    assert (wizard.state.wizard.at, wizard.state.mana, wizard.state.actions_left) == ((2, 9, 7), 160, 0)
    assert {tuple(tile["at"]): tile["kind"] for tile in wizard.shown()["tiles"]} == {
        (0, 9, 9): "down",
        (1, 9, 9): "up",
        (1, 9, 8): "floor",
        (1, 9, 7): "down",
        (2, 9, 7): "up",
    }


@pytest.mark.parametrize(
    "script", [LINES, LINES.replace("\n", " "), f"``` {LINES.replace(chr(10), ' ')} ```", f"```\n{LINES}\n```"]
)
def test_the_opening_plays_as_it_is_printed(wizard, script):
    wizard(script)
    state = wizard.state
    assert (state.wizard.at, state.turn, state.actions_left) == ((2, 9, 7), 2, 4)
    assert state.mana == 160 + terrain.concentration(state, (2, 9, 7))


def test_two_orcs_meet_five_apprentices_after_the_opening(wizard):
    wizard(LINES, "summon orc", "summon orc", "move to 1 9 8", "party E 5 at 2 9 7", "progress turn", "step")
    assert hp(wizard, "Orc 1", "Orc 2", "Apprentice 1", "Apprentice 5") == [7, 7, 0, 0]
    assert wizard.shown()["reputation"] == 12.5


def test_play_prints_the_state_as_json(wizard):
    script = "install downward stairs\nset concentration 7 at 1 9 9\nparty E 1 at 0 0 0\nexcavate right\nshow"
    run = "import sys; from referee.console import cli; sys.exit(cli.main(sys.argv[1:], None, None))"
    command = [sys.executable, "-c", run, "play", str(wizard.table.file.path), "--json", "--keep-going"]
    done = subprocess.run(command, input=script, capture_output=True, text=True, check=False)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, [result["ok"] for result in results]) == (1, [True, True, True, False, True])
    assert results[0]["price"] == 10
    assert "off the map" in results[3]["error"]
    state = results[-1]["state"]
    assert state["tiles"] == [
        {"at": [0, 9, 9], "kind": "down", "concentration": 1},
        {"at": [1, 9, 9], "kind": "up", "concentration": 7},
    ]
    assert state["units"][1] == {
        "name": "Apprentice 1",
        "side": "adventurers",
        "at": [0, 0, 0],
        "stats": {"st": 2, "hp": 3, "mhp": 3},
    }


@pytest.fixture(params=[1, 2, 3])
def example(request, tmp_path):
    gm = Gm(examples.create(tmp_path / "example.referee", "wizard", seed=request.param))
    yield gm
    gm.table.file.close()


def test_the_examples_first_fight_is_lost_without_the_wizard_and_won_with_him(example):
    state = example.state
    assert (state.turn, state.phase, state.actions_left, len(state.parties)) == (7, "building", 4, 1)
    assert [rule for rule, _ in state.rules if state.rules.origin(rule) == "changed"] == []
    example("progress turn")
    assert example.state.phase == "intervention"
    assert example.state.fights() == [(1, 3, 4)] != [example.state.wizard.at]
    assert str(example("forecast fight").answers[-1]).startswith("The adventurers win")
    example("teleport to 1 3 4", "cast bolt")
    assert 1 not in example.state.parties
    assert hp(example, "Wizard", "Orc 1") == [100, 12]
