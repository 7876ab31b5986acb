"""Sight, darkness and torches. The figures are those of the rulebook's tables of light and of sight."""

from itertools import product
from random import Random

import pytest

from referee.slayers.model.map import Door, Map
from referee.slayers.queries.maps import light, square_sets
from referee.slayers.queries.maps.ground import ground
from referee.slayers.queries.maps.sight import sight
from tests.slayers.asking import at_once


@pytest.fixture
def road(slayers):
    at_once(slayers, "map resize 45 1", "add hero Ann", "place Ann 0 0", "rule sight 40")
    return slayers


def metres_seen(gm):
    return gm.shown(players=True)["map"]["open_cells"] - 1


@pytest.mark.parametrize("seed", range(4))
def test_a_view_holds_just_the_squares_to_which_the_line_is_clear(seed):
    dice = Random(seed)
    rows = tuple("".join(dice.choices("#.", (1, 5), k=19)) for _ in range(14))
    ends = [(dice.randrange(36) / 2, dice.randrange(26) / 2) for _ in range(8)]
    walls = tuple((x, y, x + dice.randint(0, 4), y + dice.randint(1, 4)) for x, y in ends)
    of = Map(name="Cave", rows=rows, walls=walls, doors=(Door(at=(5, 5)),))
    squares = list(product(range(19), range(14)))
    for eye in dice.sample(squares, 12):
        expected = {square for square in squares if ground(of).sees(eye, square, 12)}
        assert set(square_sets.squares(sight(of).view(eye, 12))) == expected


def test_so_does_the_farthest_view():
    dice = Random(1)
    of = Map(name="Plain", rows=tuple("".join(dice.choices("#.", (1, 25), k=60)) for _ in range(60)))
    for eye in ((30, 30), (3, 55), (57, 2)):
        expected = {square for square in product(range(60), repeat=2) if ground(of).sees(eye, square, 40)}
        assert set(square_sets.squares(sight(of).view(eye, 40))) == expected


@pytest.mark.parametrize(
    ("race", "lighting", "metres"),
    [
        ("human", "dim", 10),
        ("human", "dark", 0),
        ("elf", "dim", 40),
        ("elf", "dark", 0),
        ("dwarf", "dim", 40),
        ("dwarf", "dark", 40),
    ],
)
def test_how_far_each_race_sees(road, race, lighting, metres):
    road(f"sheet Ann race {race}", f"map light {lighting}")
    assert metres_seen(road) == metres


def test_a_torch_lights_ten_metres_for_two_hours(road):
    road("map light dark", "give Ann 2 Torch", "use Ann Torch", "add Orc at 10 0", "pass 119 minutes")
    assert (metres_seen(road), len(road.shown(players=True)["units"])) == (10, 2)
    assert light.flames(road.state)[0].rounds_left == 12
    road("pass 1 minutes")
    assert (len(road.shown(players=True)["units"]), road.unit("Ann").items[0].count) == (1, 1)
    assert "Ann's light goes out: Torch." in road.log(players=True)


def test_a_lantern_burns_its_oil_and_stays(road):
    road("give Ann Lantern", "give Ann Lantern oil", "use Ann Lantern", "pass 3 hours", "use Ann Lantern")
    road("pass 5 hours", "use Ann Lantern", "pass 59 minutes")
    assert len(light.flames(road.state)) == 1
    road("pass 1 minutes")
    assert (light.flames(road.state), road.unit("Ann").items[0].name) == ([], "Lantern")


def test_a_far_lamp_is_seen_across_the_dark(road):
    road("map light dark", "lamp 30 0 2")
    assert metres_seen(road) == 5


@pytest.mark.parametrize(
    ("lighting", "x", "penalty"), [("dim", 9, -2), ("dim", 12, -8), ("dark", 1, -8), ("dark", 20, 0)]
)
def test_what_cannot_be_seen_well_is_harder(road, lighting, x, penalty):
    road(f"map light {lighting}", "lamp 20 0 1")
    assert light.sight_penalty(road.state, road.unit("Ann"), (x, 0)) == penalty
