"""Two campaigns that differ only in a secret must look the same to the players."""

import pytest

from referee.campaign import reports
from tests.slayers.asking import at_once
from tests.slayers.own_spells import LEAD

STAGE = """
map resize 12 6
draw wall 6 0 to 6 5
draw line 0 4 to 2 4
add hero Ann
sheet Ann body 8 strength 4 agility 6
add foe Orc
sheet Orc body 10 hardness 5 agility 4
place Ann 1 1
place Orc 3 1
"""
FOGS = {"off": "fog off", "hand": "fog reveal room 1 1", "sight": "fog sight"}
PLAY = ("fight", "walk Ann 2 1", "attack Ann Orc melee dice 9 4", "next", "attack Orc Ann melee dice 7 19")
SECRETS = {
    "hidden foe": "add Vampire bat at 4 4 hidden\ntest Vampire bat sneak\nforce attack Vampire bat Ann shoot dice 19",
    "foe hidden later": "add foe Spy\ntest Spy sneak\ncondition Spy prone\nhide Spy\ndelete Spy",
    "unfound trap": "trap 4 3 name Pit\nnotice Ann at 4 3 dice 19",
    "secret door": "door 6 2 secret",
    "secret thin door": "fog off\nerase line 0 4 to 2 4\ndoor 0 4 to 2 4 secret\nfog {fog}",
    "secret modifiers": "modify Orc defense +1 Ward secret\nmodify Ann melee +1 Omen secret\nmodify Ann aura +1 Glow "
    "until end of Ann secret\nsecret modify Ann defense +1 Fate for 1 round\nmodifier Ann Omen off",
    "secret rolls": "secret roll 2d6\nsecret test Ann notice\nsecret break trap 20 Ann",
    "foe's numbers": "sheet Orc hardness 7 strength 3 experience 500\ngive Orc Chain mail\nmodify Orc aura +2",
    "notes": 'note The orc lies.\ndraw note 2 2 Gold below.\nsheet Orc notes "A coward"\nsheet Ann notes Cursed',
    "foe on another map": 'map new "Lair" 3 3\nadd Rat at 1 1\nmap use Map 1',
}


def seen(gm):
    table = gm.table
    view, summary = table.game.player_view(gm.state, None), reports.summary(table, players=True)
    return view, gm.shown(players=True), summary, list(table.log(players=True))


@pytest.fixture(params=FOGS)
def stage(request, new_gm):
    def make():
        gm = new_gm("slayers")
        at_once(gm, *STAGE.strip().splitlines(), FOGS[request.param])
        return gm

    return make


def test_no_secret_shows_before_or_during_a_fight(stage):
    gm = stage()
    start = gm.table.position.head
    expected = [seen(gm), *(gm(line) and seen(gm) for line in PLAY)]
    assert len(expected[-1][3]) == 3
    for name, secret in SECRETS.items():
        gm.table.jump(start)
        gm(secret.format(fog=gm.state.fog))
        found = [seen(gm)]
        for line in PLAY:
            gm(line)
            while gm.state.active.name not in ("Ann", "Orc"):
                assert seen(gm) == expected[len(found)], name
                gm("next")
            found.append(seen(gm))
        assert found == expected, name


def test_secrets_that_arrive_in_mid_fight_change_nothing(stage):
    gm = stage()
    gm(*PLAY)
    expected = seen(gm)
    gm("add Goblin at 4 4 hidden", "force attack Goblin Ann shoot dice 19", "modify Orc initiative +9 Haste secret")
    gm("modify Orc max_life +30 Bulk secret", "set Goblin initiative 6", "damage Goblin 99", "delete Goblin")
    assert seen(gm) == expected


def test_a_long_run_of_hidden_turns_shows_nothing(stage):
    gm = stage()
    at_once(gm, "add foe Spy", "set Spy initiative 5", "hide Spy", *["duplicate Spy"] * 15, "fight")
    expected = seen(gm)
    assert expected[1]["active"] == "Ann"
    assert all(gm("next") and seen(gm) == expected for _ in range(16))
    gm("next")
    assert seen(gm)[1]["active"] == "Orc"


@pytest.mark.parametrize("stage", ["hand", "sight"], indirect=True)
def test_fog_keeps_what_lies_behind_a_wall(stage):
    gm = stage()
    gm(*PLAY)
    expected = seen(gm)
    gm("draw water 8 1", "draw line 9 0 to 9 3", "door 10 4 closed", "door 11 1 to 11 2 closed", "trap 8 3 noticed on")
    gm("add Goblin at 8 5", "test Goblin sneak", "damage Goblin 99")
    assert seen(gm) == expected
    assert expected[0].scene.walls == ((0, 4, 2, 4),)


def test_the_players_get_numbers_for_heroes_only(stage):
    gm = stage()
    gm(*PLAY)
    ann, orc = gm.shown(players=True)["units"]
    assert (ann["stats"], orc["stats"], orc["health"]) == ({"life": 11, "max_life": 18}, {}, "hurt")
    assert gm.log(players=True)[1:] == [
        "5 damage to Orc. Ann attacks Orc, Melee: d20 [9✎] succeeds with 9. Defense: d20 [4✎] succeeds with 4.",
        "7 damage to Ann, life 18 → 11. Orc attacks Ann, Melee: d20 [7✎] succeeds with 7. Defense: d20 [19✎] fails.",
    ]


@pytest.mark.parametrize("stage", ["hand", "sight"], indirect=True)
def test_a_spell_from_the_fog_leaves_a_secret_modifier(stage):
    gm = stage()
    expected = seen(gm)
    gm("add Goblin at 8 5", f"give Goblin {LEAD}", "force cast Goblin on Ann dice 1")
    assert gm.unit("Ann").lasting[0].secret
    assert seen(gm) == expected
