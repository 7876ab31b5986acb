"""What the wizard's player is told about adventurers."""

import pytest

from referee.wizard import arrivals, playback, threats, views
from tests.wizard.dungeons import draw


def test_the_next_party_and_the_trap_that_it_cannot_break(wizard):
    wizard(
        "rules siege", "rule announce_parties off", "rule st_share 40", "rule arrival_chance 50", "set reputation 30"
    )
    # Strength 10 with 20 to 60 % as ST. ST 6 + 100 − 36 is 70, which does not break a trap.
    told = str(threats.next_party(wizard.state, arrivals.size_range(wizard.state))).replace("\u00a0", " ")
    assert told == "Next party (65 %): 2–6 of rank D, with ST 2–6 and HP 4–8. They cannot break a trap of 36."


@pytest.mark.parametrize(
    ("mana", "told"),
    [(309, "Riches are 309, and from 310 they draw more."), (310, "Riches of 310 draw 1 of them.")],
)
def test_where_riches_begin_to_draw(wizard, mana, told):
    wizard("rule riches_draw 50", f"set mana {mana}")
    assert str(threats.lure(wizard.state)) == told


def test_a_partys_steps_to_the_core(wizard):
    draw(wizard, "<..C", "", "..")
    wizard("party E 1 at 0 0 2", "party E 1 at 1 2 0")
    assert [threats.steps_to_core(wizard.state, party) for party in wizard.state.parties.values()] == [2 + 1 + 3, None]


@pytest.mark.parametrize(
    ("party", "told"),
    [
        # (55 + 8) / 4 = 15 against HP 6, and 16 / 2 = 8.
        ("D 4", "If he teleports there, 4 of 4 fall, and each on his side loses 8 HP."),
        # 3 × 88 / 2 = 132 against HP 100.
        ("S 3", "If he teleports there and does no more, he dies."),
    ],
)
def test_a_fight_as_it_would_go_with_the_wizard(wizard, party, told):
    wizard("add orc at 0 5 5", f"party {party} at 0 5 5", "progress turn")
    assert str(threats.if_he_comes(wizard.state, (0, 5, 5))) == told


def test_the_window_follows_a_fight_and_the_json_stays_with_the_wizard(wizard):
    draw(wizard, "<.")
    wizard("add orc at 1 0 1", "party D 4 at 1 0 1", "progress turn")
    followed = views.player_view(wizard.state, None, follows=True)
    assert (followed.scene.name, wizard.shown(players=True)["map"]["name"]) == ("Floor 1", "Surface")


def test_the_round_in_which_a_party_falls_is_played_back_where_it_fell(wizard):
    draw(wizard, "<..C")
    wizard("rule arrival_chance 0", "add ogre at 1 0 2", "party E 1 at 1 0 0", "party E 1 at 0 9 0")
    wizard("progress turn", "progress turn")
    frame = next(frame for frame in playback.latest_raid(wizard.state) if frame.round == 2)
    scene = views.player_view(wizard.state, None, frame).scene
    assert (scene.name, [token.at for token in scene.tokens if token.down]) == ("Floor 1", [(2, 0)])
