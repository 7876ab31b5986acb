import pytest

from referee.engine.scene import UNSEEN
from referee.wizard import scenes, views
from tests.wizard.dungeons import draw


def seen(gm):
    floors = [views.player_view(gm.state, z) for z in (None, 0, 1, 2)]
    return floors, gm.shown(players=True), gm.log(players=True)


def names(gm):
    return [unit["name"] for unit in gm.shown(players=True)["units"]]


def lit(gm, y, z=1):
    return [x for x, letter in enumerate(views.player_view(gm.state, z).scene.rows[y]) if letter != UNSEEN]


SECRETS = [
    "add ogre at 1 0 2\nhide Ogre\norder Ogre follow\ndamage Ogre 3\ntest Ogre st",
    "party C 2 at 1 0 2\nhide Journeyman 1\nhide Journeyman 2",
    "add ogre at 1 0 1\nhide Ogre\ndelete Ogre",
    'modify Orc mhp +9 "Curse" secret\nmodify Novice 1 mhp +9 "Curse" secret\nmodify Wizard st -5 secret',
    "secret roll 1d20\nsecret test Wizard st\nsecret break trap 20 Novice 1",
    "note The chest is a mimic",
    "party 1 loot 5\nparty 1 goal 1 0 4",
]
# The wizard's player knows these.
HIS_OWN = [
    "install trap 20",
    "install trap 20\nremove",
    "paint trap 50 at 1 0 2",
    "set Orc st 30\nset Novice 1 st 30\nset concentration 9 at 1 0 2",
]


@pytest.mark.parametrize("fog", ["off", "hand", "sight"])
@pytest.mark.parametrize("side", ["dungeon", "adventurers"])
def test_no_secret_changes_what_the_players_see(wizard, side, fog):
    draw(wizard, "<...C")
    wizard(f"rule players_side {side}", "place Wizard at 1 0 3", "summon orc", "party D 2 at 1 0 1")
    wizard(*(f"fog reveal 1 0 {x}" for x in range(5)), f"fog {fog}")
    without, step = seen(wizard), wizard.table.position.head
    assert names(wizard) == ["Wizard", "Orc 1", "Novice 1", "Novice 2"]
    for secret in SECRETS + (HIS_OWN if side == "adventurers" else []):
        wizard(secret)
        assert seen(wizard) == without, secret
        wizard(f"jump to {step}")


@pytest.mark.parametrize(("side", "hero", "foe"), [("dungeon", "Ogre", "Veteran"), ("adventurers", "Veteran", "Ogre")])
def test_only_their_own_side_has_numbers(wizard, side, hero, foe):
    wizard(f"rule players_side {side}", "add ogre at 0 5 5", "party B 1 at 0 5 5", f"set {foe} mhp 777")
    wizard("progress turn", "step", f"effect Balm {'adventurers' if side == 'dungeon' else 'dungeon'} 1")
    units = {unit["name"]: unit for unit in wizard.shown(players=True)["units"]}
    assert (units[f"{hero} 1"]["stats"], units[f"{foe} 1"]["stats"]) == ({"hp": 8, "mhp": 30}, {})
    assert units[f"{foe} 1"]["health"] == "hurt"
    tokens = [token for token in views.player_view(wizard.state, 0).scene.tokens if token.at == (5, 5)]
    assert sorted((token.friendly, token.life, token.units) for token in tokens) == [
        (False, None, ()),
        (True, 8 / 30, ()),
    ]
    wizard("progress turn", "dismiss defeated")
    assert [line for line in wizard.log(players=True) if " 1 is " in line] == [f"{hero} 1 is defeated."]
    assert "777" not in str(wizard.log(players=True))


def test_adventurers_do_not_read_of_the_wizards_doings(wizard):
    wizard("rule players_side adventurers", "rule find_chance 100", "install downward stairs", "excavate left")
    wizard("install core", "summon orc", "order Orc follow", "dismiss Orc", "progress turn")
    assert wizard.log(players=True) == []


def test_a_trap_shows_once_it_is_met_and_its_strength_never(wizard):
    draw(wizard, "<^")
    wizard("rule players_side adventurers", "party B 1 at 1 0 0", "step dice 5")
    assert [(mark.kind, mark.label) for mark in views.player_view(wizard.state, 1).scene.marks] == [
        ("up", ""),
        ("trap", ""),
    ]
    public = wizard.log(players=True)
    assert (len(public), public[1]) == (2, "Spike trap hits Veteran 1.")
    assert "20" not in public[0]


def test_hiding_a_unit_takes_its_earlier_lines_until_it_is_revealed(wizard):
    wizard("summon orc", "hide Orc")
    assert (names(wizard), wizard.log(players=True)) == (["Wizard"], [])
    wizard("reveal Orc")
    assert wizard.log(players=True) == ["The wizard summons Orc 1 at (0, 9, 9): 20 mana."]


def test_fog_by_hand(wizard):
    draw(wizard, "<.C")
    wizard("party E 1 at 1 0 2")
    assert lit(wizard, 0) == list(range(10))
    wizard("fog reveal 1 0 1")
    assert (lit(wizard, 0), names(wizard), views.player_view(wizard.state, 1).scene.marks) == ([1], ["Wizard"], ())
    wizard("fog reveal 1 0 2", "fog cover 1 0 1")
    assert (lit(wizard, 0), names(wizard)) == ([2], ["Wizard", "Apprentice 1"])


def test_sight_remembers_every_round_of_the_way_but_not_who_stands_there(wizard):
    draw(wizard, "<.........", "         .", "         .", "", "..")
    wizard("rule players_side adventurers", "party E 1 at 1 0 0", "fog sight")
    assert lit(wizard, 0) == [0, 1, 2, 3]
    wizard("progress turn", "add orc at 1 0 2")
    assert (lit(wizard, 0), lit(wizard, 4), names(wizard)) == (list(range(10)), [], ["Apprentice 1"])


def test_the_wizard_sees_along_his_move(wizard):
    draw(wizard, "<", "....", ".", "..")
    wizard("place Wizard at 1 0 0", "fog sight", "move to 1 3 1")
    assert 3 in lit(wizard, 1)


def test_a_theft_in_the_dark_stays_there_when_the_thieves_come_into_view(wizard):
    draw(wizard, "<o......")
    wizard("place Wizard at 1 0 7", "fog sight", "party D 2 at 1 0 0", "progress turn")
    assert ("Novice 1" in names(wizard), wizard.log(players=True)) == (True, ["Party 1 against Wizard at (1, 0, 7)."])


@pytest.mark.parametrize(("fog", "lines"), [("off", 5), ("hand", 0), ("sight", 0)])
def test_a_raid_that_begins_and_ends_in_one_turn_is_told_unless_it_is_in_the_dark(wizard, fog, lines):
    draw(wizard, "<C")
    wizard(f"fog {fog}", "rule arrival_chance 100", "progress turn dice 1 1")
    told = [
        "Party 1 arrives at (0, 0, 0): 3 of rank E.",
        "Party 1: down the stairs to (1, 0, 0).",
        "Party 1 robs: Core.",
        "Party 1: up the stairs to (0, 0, 0).",
        "Party 1 has left.",
    ]
    assert [line for line in wizard.log(players=True) if "Party" in line] == told[:lines]


def test_the_gms_map_has_the_trail_the_goal_and_the_numbers(wizard):
    draw(wizard, "<^5$")
    wizard("party B 1 at 1 0 0", "step dice 1")
    scene = scenes.gm_scene(wizard.state, None)
    assert (scene.trails, scene.numbers[0][:4]) == ((((0, 0), (1, 0)),), (1, 1, 5, 1))
    assert [(mark.at[0], mark.kind, mark.label) for mark in scene.marks] == [
        (0, "up", ""),
        (1, "trap", "20"),
        (3, "treasure", "20"),
        (3, "goal", ""),
    ]


def test_players_who_change_sides_no_longer_read_of_the_wizards_affairs(wizard):
    wizard("install downward stairs", "excavate left", "install trap 20", "summon orc")
    wizard("order Orc follow", "progress turn", "dismiss Orc")
    assert len(wizard.log(players=True)) == 7
    wizard("rule players_side adventurers")
    assert wizard.log(players=True) == []
