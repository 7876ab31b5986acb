import pytest

from referee.base.errors import Impossible
from referee.wizard import forecast
from tests.wizard.dungeons import draw, hp


@pytest.mark.parametrize(
    ("setting", "verdict"),
    [
        ("pad dungeon 0", "The dungeon wins after 2 rounds. Left: Ogre 1."),
        ("pad dungeon -20", "The adventurers win after 2 rounds. Left: Journeyman 1, Journeyman 2."),
        ("modify Ogre st -15 for 1 round", "Both sides fall after 2 rounds."),
        ("party B 1 at 0 5 4\nparty 2 goal 0 5 5", "The adventurers win after 2 rounds. Left: Veteran 1."),
        ("add orc at 0 5 4\norder Orc to 0 5 5", "The dungeon wins after 2 rounds. Left: Ogre 1, Orc 1."),
    ],
)
def test_a_fights_forecast_is_what_playing_it_gives(wizard, setting, verdict):
    wizard("add ogre at 0 5 5", "party C 2 at 0 5 5", "progress turn", setting)
    if "Ogre 1." in verdict:
        wizard("pad adventurers -2")
    *_, told = forecast.forecast_fight(wizard.state, (0, 5, 5))
    assert (str(told.verdict), told.exact) == (verdict, True)
    for units in told.rounds:
        wizard("step")
        assert hp(wizard, *(unit.name for unit in units)) == [unit.life for unit in units]
    assert wizard.state.fights() == []


def test_a_forecast_leaves_out_the_healing_after_the_fight(wizard):
    wizard("rule rounds 1", "add ogre at 0 5 5", "party C 1 at 0 5 5")
    assert wizard("forecast fight at 0 5 5").report == {"rounds": 1, "survivors": {"Ogre 1": 22}, "exact": True}


def test_the_wizards_death_elsewhere_ends_a_forecast(wizard):
    wizard("add clay golem at 0 5 5", "party C 1 at 0 5 5", "set Journeyman mhp 99", "party A 2 at 0 9 9")
    assert str(wizard("forecast fight").answers[-1]) == "The wizard dies after 2 rounds."


def test_a_forecast_says_when_it_depends_on_a_trap(wizard):
    wizard("paint trap 500 at 0 5 5", "add goblin at 0 5 5", "party E 1 at 0 5 5")
    outcome = wizard("forecast fight")
    assert outcome.report == {"rounds": 1, "survivors": {"Goblin 1": 6}, "exact": False}
    assert "Trap rolls" in str(outcome)


def test_there_must_be_something_to_forecast(wizard):
    assert "no such fight" in wizard.refused("forecast fight", Impossible)
    assert "no core" in wizard.refused("forecast", Impossible)


@pytest.mark.parametrize(("guard", "chance", "falls"), [("0 9 0", 1, {}), ("1 0 1", 0, {(1, 0, 1)})])
def test_a_raid_on_an_open_and_on_a_guarded_core(wizard, guard, chance, falls):
    draw(wizard, "<.C")
    wizard(f"add dragon at {guard}")
    *_, told = forecast.forecast_raid(wizard.state)
    runs = told.core_taken.runs
    assert (told.core_taken.chance, told.visits[1, 0, 1], told.visits[1, 0, 2]) == (chance, runs, chance * runs)
    assert told.falls == dict.fromkeys(falls, runs)


def test_a_raids_chance_is_within_its_margin_of_the_exact_one(wizard):
    draw(wizard, "<^C")
    wizard("rule party_sides_e 1")
    report = wizard("forecast").report
    # Three of rank E all die of the trap unless one of them rolls 89 or more.
    assert abs(report["chance"] - (1 - 0.88**3)) <= report["margin"] <= 0.03


def test_forecasts_change_neither_the_campaign_nor_its_next_roll(new_gm):
    asked, twin = new_gm("wizard"), new_gm("wizard")
    for gm in (asked, twin):
        draw(gm, "<C")
        gm("title Twin", "add orc at 0 5 5", "party E 2 at 0 5 5")
    asked("forecast", "forecast fight")
    assert (asked.state, asked.table.position.head) == (twin.state, twin.table.position.head)
    assert asked("roll 9d100").report == twin("roll 9d100").report


def test_a_party_one_tile_from_the_core_is_counted(wizard):
    draw(wizard, "<..C")
    wizard("add dragon at 1 0 1")
    assert wizard("forecast").report["chance"] == 0
    wizard("party E 1 at 1 0 2")
    assert wizard("forecast").report["chance"] == 1


def test_the_next_party_is_counted_beside_those_inside(wizard):
    draw(wizard, "<.C", "", "..")
    wizard("add dragon at 1 2 0", "party E 1 at 1 2 0", "progress turn")
    assert wizard("forecast").report["chance"] == 1


def test_a_raid_that_does_not_end_is_named(wizard):
    draw(wizard, "<.C")
    wizard("rule party_sides_e 1", "add orc at 1 0 1", "set Orc st 0", "set Orc mhp 99999", "rule strength_e 9999")
    wizard("rule st_share 0")
    assert "still going on after 2000 rounds" in str(wizard("forecast"))


def test_long_raids_stop_at_the_budget_with_the_margin_that_they_have(wizard, monkeypatch):
    monkeypatch.setattr(forecast, "WORK", 3000)
    draw(wizard, "<^C")
    outcome = wizard("forecast")
    assert 1 < outcome.report["runs"] < 100 and outcome.report["margin"] > 0.05
    assert "stopped early" in str(outcome)
