"""Journeys, the time that exploring takes, and taking the party elsewhere. Distances are the book's."""

import pytest

from referee.exchange import importing
from referee.slayers.queries.effects.durations import HOUR, MINUTE


@pytest.fixture
def party(slayers):
    slayers("add hero Ann", "sheet Ann body 8 agility 6")
    return slayers


@pytest.mark.parametrize(
    ("journey", "hours"),
    [
        ("40 km", 12),
        ("25 km over rough", 12),
        ("20 km laden", 12),
        ("50 km", 12 + 12 + 3),
        ("15 km by oxcart over plain", 12),
        ("110 km by horse", 36),
        ("90 km by rowboat", 6),
        ("15 km by raft over upstream", 12),
        # Ann walks 4 m: 4.3 km an hour, and 1.4 on difficult ground.
        ("43 km by pace", 12),
        ("7 km over difficult", 6),
        # (12 - 10) × 15 % more than 100 km.
        ("65 km by sailboat dice 12", 6),
        # A calm, and then a usual day.
        ("50 km by sailboat dice 1 10", 24 + 6),
    ],
)
def test_travel_moves_the_clock(party, journey, hours):
    party(f"travel {journey}")
    assert (party.state.clock, party.state.journey) == (hours * HOUR, None)


@pytest.mark.parametrize("journey", ["0 km", "99999 km", "5 km by coach over rough", "5 km over sea", "on"])
def test_an_impossible_journey_is_refused(party, journey):
    party.refused(f"travel {journey}")


def test_a_journey_stops_at_an_encounter_that_the_players_do_not_read(party):
    party("table new Road d2", "table Road row 1-2 Bandits", "wandering Road every 3 hours on 5")
    assert "An encounter: Bandits" in str(party("travel 40 km to Eschbach dice 6 5 1"))
    assert (party.state.clock, party.state.journey.kilometres) == (6 * HOUR, pytest.approx(20))
    party("travel on dice 20 20")
    assert party("journal players").report["evenings"][0]["lines"] == [
        "They travelled 20 km on foot along the road towards Eschbach.",
        "They travelled 20 km on foot along the road to Eschbach.",
    ]
    assert "Bandits" not in " ".join(party.log(players=True))


def test_exploring_takes_time_burns_lights_and_brings_encounters(party):
    party(
        "give Ann Torch",
        "use Ann Torch",
        "pass 100 minutes",
        "room new 1 Hall",
        "room new 2 Cell",
        "room 2 pin 9 9 to 9 9",
    )
    party("table new Dark d2", "table Dark row 1-2 Rats", "wandering Dark every 20 minutes", "place Ann 8 9")
    assert "burning low: Torch, 10 minutes left" in str(party("room 1 enter"))
    told = str(party("walk Ann 9 9"))
    assert ("goes out" in told, "An encounter: Rats" in told) == (True, True)
    party("room 1 enter", "table Dark delete")
    assert (party.state.clock, party.state.wandering) == (120 * MINUTE, None)


def test_a_journey_leads_out_of_the_dungeon_onto_one_open_map(party):
    party("room new 1 Hall", "room 1 pin 2 2", "room 1 enter", "travel 5 km", "room 1 enter", "travel 5 km")
    state = party.state
    assert (state.maps[party.unit("Ann").map].name, state.exploration.here, len(state.maps)) == (
        "The open road",
        None,
        2,
    )


def test_an_ambush_is_sprung_and_left_behind(party):
    party("room new 1 Hall", "room 1 pin 2 2", "room 1 enter", "travel 5 km", "add Orc at 3 3 hidden", "ambush")
    assert sorted(party.shown(players=True)["order"]) == ["Ann", "Orc 1"]
    party("end fight", "travel 5 km")
    assert [unit["name"] for unit in party.shown(players=True)["units"]] == ["Ann"]
    party.refused("ambush")


def test_a_party_under_a_short_spell_hurries(party):
    party("room new 1 Hall", "modify Ann defense 2 Ward for 5 rounds", "room 1 enter")
    assert (party.state.clock, len(party.unit("Ann").modifiers)) == (0, 1)


def test_a_party_is_taken_into_another_campaign_and_replaces_nobody(party, new_gm):
    party(
        "add hero Bob",
        "add ally Otmar",
        "add Orc",
        "give Ann Longsword",
        "award Ann 120",
        "damage Ann 3",
        "place Ann 1 1",
    )
    party.table.close()
    before = party.table.file.path.read_bytes()
    other = new_gm("slayers")
    other("add hero Bob", "sheet Bob body 3")
    told = str(other.table.perform(importing.command_for(party.table.file.path, "slayers")))
    assert [(unit.name, unit.side) for unit in other.state.units.values()][1:] == [("Ann", "hero"), ("Otmar", "ally")]
    ann = other.unit("Ann")
    assert (ann.level, ann.life, ann.at, ann.weapons[0].name, other.unit("Bob").body) == (2, 15, None, "Longsword", 3)
    assert "taken here: Bob" in told
    assert party.table.file.path.read_bytes() == before


def test_a_journey_halts_where_the_gm_wants_an_ambush(party):
    party("travel 40 km halt after 10 to Eschbach")
    assert (party.state.clock, party.state.journey.kilometres) == (3 * HOUR, pytest.approx(30))
    party.refused("travel on halt after 0")
    party("travel on halt after 500")
    assert (party.state.clock, party.state.journey, party.state.exploration.place) == (12 * HOUR, None, "Eschbach")


@pytest.mark.parametrize("moving_on", ["travel 5 km", "room 1 enter"])
def test_the_people_of_a_town_stay_there_and_an_escort_comes_along(party, moving_on):
    party("room new 1 Hall", "place Ann 5 5", "travel 5 km to Eschbach", "add neutral Otmar", "add neutral Gerda")
    party("reveal Otmar Gerda", "sheet Gerda side ally")
    assert party.unit("Otmar").person.met_in == "Eschbach"
    assert party.unit("Gerda").at is not None
    party(moving_on)
    assert [unit["name"] for unit in party.shown(players=True)["units"]] == ["Ann", "Gerda"]


def test_an_escort_who_is_off_the_map_is_on_it_for_the_journey(party):
    party("add ally Gerda", "reveal Gerda", "place Ann 5 5", "travel 5 km")
    assert max(abs(hers - 5) for hers in party.unit("Gerda").at) == 1


def test_shops_and_bodies_stay_where_a_journey_began(party):
    party("place Ann 5 5", "add Orc at 6 5", "fight", "damage Orc 1 99", "end fight", "shop open inn")
    assert str(party("travel 5 km")).startswith("They travelled")
    party.refused("search bodies")
    party.refused("shop inn buy Ann Meal")
