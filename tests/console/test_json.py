import pytest

from tests.console.shell import referee


def played(campaign, *lines):
    return referee("play", campaign, "--json", "--keep-going", typed="\n".join(lines)).objects


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("roll 2d6+3 dice 4 5", {"total": 12, "faces": [4, 5]}),
        ("test 12 dice 9", {"value": 12, "faces": [9], "success": True, "result": 9}),
        ("test Ada melee -2 dice 11", {"value": 10, "faces": [11], "success": False, "result": 0}),
        ("break trap 20 st 4 dice 86", {"faces": [86], "total": 70, "success": False}),
        ("break trap 20 st 4 dice 87", {"faces": [87], "total": 71, "success": True}),
        ("attack Ada Orc melee dice 9 4", {"faces": [9, 4], "damage": 5}),
        ("odds 2d6+3", {"mean": 10.0}),
        ("odds test 12", {"chance": 0.55, "mean": 3.85}),
        ("odds break trap 20 st 4", {"chance": 0.14, "mean": 34.5}),
        ("odds attack Ada Orc melee undefendable", {"chance": 0.55, "mean": 3.85}),
    ],
)
def test_a_command_reports_its_numbers(campaign, line, values):
    [result] = played(campaign, line)
    assert (result["ok"], type(result["text"]), "error" in result) == (True, str, False)
    assert {key: (result[key], type(result[key])) for key in values} == {k: (v, type(v)) for k, v in values.items()}


def test_a_refusal_is_an_object_too_and_a_blank_line_is_none(campaign):
    placed, far, unknown = played(campaign, "place Orc 9 9", "", "# Far off", "attack Ada Orc melee", "hide Bob")
    assert placed["ok"] is True
    for refused, can_force in ((far, True), (unknown, False)):
        assert refused == {"ok": False, "text": refused["error"], "error": refused["error"], "can_force": can_force}


def test_a_bad_file_is_an_object_too(tmp_path):
    [result] = played(tmp_path / "none.referee", "show")
    assert (result["ok"], result["error"]) == (False, f"There is no file {tmp_path / 'none.referee'}.")


def test_the_state_of_dungeonslayers(campaign):
    *_, shown = played(
        campaign, "set Ada initiative 5", "door 4 2 secret", "draw wall 0 0", "fight", "add foe Imp", "show"
    )
    [state] = referee("show", campaign, "--json").objects
    assert shown["state"] == state
    assert (state["game"], state["round"], state["active"]) == ("slayers", 1, "Ada")
    assert sorted(state["order"]) == ["Ada", "Imp", "Orc"]
    units = [(unit["name"], unit["side"], unit["at"], unit["stats"]["melee"]) for unit in state["units"]]
    assert units == [("Ada", "hero", [1, 1], 12), ("Orc", "foe", [2, 1], 0), ("Imp", "foe", None, 0)]
    assert [state["map"][key] for key in ("width", "height", "open_cells")] == [30, 20, 599]
    assert [(door["at"], door["secret"]) for door in state["map"]["doors"]] == [([4, 2], True)]
    assert next(row["stats"]["life"] for row in state["bestiary"] if row["name"] == "Goblin") > 0


def test_the_state_of_the_wizards_game(tmp_path):
    path = tmp_path / "game.referee"
    referee("new", path, "--game", "wizard")
    played(path, "rule find_chance 0", "install downward stairs", "set mana 77", "set reputation 3.5")
    [state] = referee("show", path, "--json").objects
    facts = [state[key] for key in ("game", "turn", "phase", "mana", "actions_left", "reputation", "rank")]
    assert facts == ["wizard", 1, "building", 77, 3, 3.5, "E"]
    wizard = {"name": "Wizard", "side": "dungeon", "at": [1, 9, 9], "stats": {"st": 50, "hp": 100, "mhp": 100}}
    assert [{key: unit[key] for key in wizard} for unit in state["units"]] == [wizard]
    tiles = [(tile["at"], tile["kind"], type(tile["concentration"])) for tile in state["tiles"]]
    assert tiles == [([0, 9, 9], "down", int), ([1, 9, 9], "up", int)]
