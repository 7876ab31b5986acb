import pytest

from referee.base.errors import Impossible, Malformed, Refusal
from referee.wizard import building, price_preview, terrain
from referee.wizard.places import level
from tests.wizard.dungeons import cost, draw, kind


@pytest.fixture
def deep(wizard):
    """The wizard is on level 2 at (2, 1, 1). There is floor to his north, west and east, and earth to his south."""
    draw(wizard, "<>")
    draw(wizard, "  ..", "...", z=2)
    wizard("paint floor at 2 0 0", "place Wizard at 2 1 1")
    return wizard


@pytest.mark.parametrize(
    ("words", "place"),
    [("left west", (3, 5, 4)), ("right east", (3, 5, 6)), ("front north", (3, 4, 5)), ("behind south", (3, 6, 5))],
)
def test_directions(wizard, words, place):
    wizard("paint floor at 3 5 5", "place Wizard at 3 5 5")
    for word in words.split():
        assert cost(wizard, f"excavate {word}") == (15, 1)
        assert (wizard.state.wizard.at, kind(wizard, *place)) == (place, "floor")
        wizard("undo")


@pytest.mark.parametrize(("times", "count"), [("once", 1), ("twice", 2), ("thrice", 3), ("4 times", 4)])
def test_each_tile_dug_is_an_action_and_all_are_one_undo_step(deep, times, count):
    before = deep.state
    assert cost(deep, f"excavate south {times}") == (10 * count, count)
    assert deep.state.wizard.at == (2, 1 + count, 1)
    deep("undo")
    assert deep.state == before


def test_what_cannot_be_dug(deep):
    assert "no action left" in deep.refused("excavate south 5 times", Refusal)
    assert "Only earth" in deep.refused("excavate left", Refusal)
    deep.refused("excavate south 0 times", Malformed)
    deep("place Wizard at 2 1 0")
    assert "off the map" in deep.refused("force excavate left", Impossible)
    deep("place Wizard at 0 5 5")
    assert "surface" in deep.refused("force excavate left", Impossible)


def test_only_the_four_neighbours_light_up(wizard):
    wizard("paint floor at 2 5 5", "place Wizard at 2 5 5")
    legal, _ = price_preview.survey(
        wizard.state, lambda at: lambda play: building.excavate(play, at), level(2) + level(3)
    )
    assert legal == {(2, 4, 5): 10, (2, 5, 4): 10, (2, 5, 6): 10, (2, 6, 5): 10}
    assert "Diagonals" in str(price_preview.price_of(wizard.state, lambda play: building.excavate(play, (2, 4, 4))))


def test_an_action_needs_its_whole_price(deep):
    deep("set mana 9")
    assert deep.refused("excavate south", Refusal) == "That costs 10 mana, and there is only 9."
    deep("set mana 10", "excavate south")
    assert deep.state.mana == 0


def test_stairs_down(deep):
    assert cost(deep, "install downward stairs") == (30, 1)
    assert (kind(deep, 2, 1, 1), kind(deep, 3, 1, 1), deep.state.wizard.at) == ("down", "up", (3, 1, 1))
    assert "bare floor" in deep.refused("install downward stairs", Refusal)


def test_stairs_up(deep):
    assert cost(deep, "install upward stairs") == (20, 1)
    assert (kind(deep, 2, 1, 1), kind(deep, 1, 1, 1), deep.state.wizard.at) == ("up", "down", (1, 1, 1))
    deep("excavate east")
    assert cost(deep, "install upward stairs") == (10, 1)
    assert (kind(deep, 0, 1, 2), deep.state.wizard.at) == ("down", (0, 1, 2))
    assert "nothing above" in deep.refused("force install upward stairs", Impossible)


def test_the_far_end_of_stairs_may_be_bare_floor_and_nothing_more(deep):
    deep("paint circle at 3 1 1")
    assert "far end" in deep.refused("install downward stairs", Refusal)
    deep("paint floor at 3 1 1", "install downward stairs")
    assert kind(deep, 3, 1, 1) == "up"


def test_level_nine_is_the_deepest(wizard):
    wizard("paint floor at 9 0 0", "place Wizard at 9 0 0")
    assert wizard.refused("install downward stairs", Impossible) == "The dungeon ends at level 9."


def test_landfill(deep):
    assert cost(deep, "landfill right") == (10, 1)
    assert (kind(deep, 2, 1, 2), deep.state.wizard.at) == ("earth", (2, 1, 1))
    for not_floor in ("right", "north"):
        assert "bare floor" in deep.refused(f"landfill {not_floor}", Refusal)
    assert "own tile" in str(price_preview.price_of(deep.state, lambda play: building.landfill(play, (2, 1, 1))))
    assert "Diagonals" in str(price_preview.price_of(deep.state, lambda play: building.landfill(play, (2, 0, 0))))


@pytest.mark.parametrize(
    ("at", "price", "ends"),
    [
        ("2 0 1", 10, {(1, 0, 1): "floor", (2, 0, 1): "floor"}),
        ("1 0 1", 10, {(1, 0, 1): "floor", (2, 0, 1): "floor"}),
        ("1 0 0", 5, {(0, 0, 0): "forest", (1, 0, 0): "floor"}),
        ("0 0 0", 5, {(0, 0, 0): "forest", (1, 0, 0): "floor"}),
    ],
)
def test_landfill_stairs_takes_both_ends_at_the_deeper_ends_price(deep, at, price, ends):
    deep(f"place Wizard at {at}")
    place = deep.state.wizard.at
    assert cost(deep, "landfill stairs") == (price, 1)
    assert ({end: kind(deep, *end) for end in ends}, deep.state.wizard.at) == (ends, place)
    assert "no stairs" in deep.refused("landfill stairs", Impossible)


def test_nobody_is_buried_or_cut_off(wizard):
    draw(wizard, "<...")
    wizard("place Wizard at 1 0 1", "add orc at 1 0 2")
    assert wizard.refused("landfill right", Refusal) == "That would bury Orc 1."
    wizard("delete Orc", "party E 1 at 1 0 3")
    assert "cut Party 1 off" in wizard.refused("landfill right", Refusal)
    wizard("party 1 home", "paint core at 1 0 3")
    assert "cut the core off" in wizard.refused("landfill right", Refusal)
    wizard("place Wizard at 1 0 0")
    assert "cut the core off" in wizard.refused("landfill stairs", Refusal)
    wizard("paint up at 1 1 3")
    assert cost(wizard, "landfill stairs") == (5, 1)


def test_the_core_cannot_be_put_where_only_a_portal_leads(deep):
    deep("paint floor at 5 5 5", "paint floor at 5 5 6", "paint portal at 2 1 0 to 5 5 6", "teleport to 5 5 5")
    assert "cut the core off" in deep.refused("install core", Refusal)
    deep("paint core at 2 1 1")
    assert "cut the core off" in deep.refused("relocate core", Refusal)


@pytest.mark.parametrize(("direction", "place"), [("", (2, 1, 1)), ("left", (2, 1, 0))])
@pytest.mark.parametrize(
    ("what", "price", "tile"),
    [
        ("core", 30, {"kind": "core"}),
        ("circle", 10, {"kind": "circle"}),
        ("trap 10", 20, {"kind": "trap", "strength": 10, "name": "Snare"}),
        ("trap spike trap", 40, {"kind": "trap", "strength": 20}),
        ("trap 50", 100, {"kind": "trap", "strength": 50}),
        ("trap 33", 66, {"kind": "trap", "strength": 33}),
        ("chest", 20, {"kind": "facility", "loot": 20}),
        ("facility gem", 50, {"kind": "facility", "loot": 50}),
        ("weapon rack", 100, {"kind": "facility", "loot": 100}),
        ("healing spring", 30, {"kind": "facility", "loot": 0, "healing_factor": 2, "reach": 2}),
    ],
)
def test_installing_moves_the_wizard_onto_the_tile(deep, what, price, tile, direction, place):
    assert cost(deep, f"install {what} {direction}") == (price, 1)
    assert deep.state.wizard.at == place
    assert tile.items() <= dict(deep.state.tile(place)).items()


def test_installations_need_bare_floor_underground(deep):
    for direction in ("south", "north"):
        assert "bare floor" in deep.refused(f"install circle {direction}", Refusal)
    assert "Diagonals" in str(price_preview.price_of(deep.state, lambda play: building.install_circle(play, (2, 0, 0))))
    deep.refused("install trap 0", Malformed)
    deep("place Wizard at 0 5 5")
    for what in ("core", "circle", "trap 10", "chest", "portal to 2 1 1"):
        assert deep.refused(f"install {what}", Refusal) == "Nothing is installed on the surface."


def test_there_is_one_core_even_by_force(deep):
    deep("install core")
    assert "only one core" in deep.refused("force install core left", Impossible)


def test_relocating_the_core(deep):
    assert "no core" in deep.refused("relocate core", Impossible)
    deep("paint core at 1 1 0", "party E 1 at 1 0 0")
    deep("relocate core left", "undo", "rule core_pinned on")
    assert "while adventurers are on its level" in deep.refused("relocate core left", Refusal)
    deep("party 1 to 2 0 3")
    assert "bare floor" in deep.refused("relocate core south", Refusal)
    assert cost(deep, "relocate core left") == (20, 1)
    assert (terrain.core(deep.state), kind(deep, 1, 1, 0), deep.state.wizard.at) == ((2, 1, 0), "floor", (2, 1, 1))


@pytest.mark.parametrize(
    ("words", "price", "entry", "exit_"),
    [
        ("to 0 5 5", 20, (2, 1, 1), (0, 5, 5)),
        ("left to 4 4 4", 40, (2, 1, 0), (4, 4, 4)),
        ("to 2 0 3 left", 20, (2, 1, 0), (2, 0, 3)),
    ],
)
def test_a_portal_costs_by_its_deeper_end_and_takes_its_exit_along(deep, words, price, entry, exit_):
    deep("paint floor at 4 4 4")
    assert cost(deep, f"install portal {words}") == (price, 1)
    assert (kind(deep, *entry), kind(deep, *exit_), deep.state.wizard.at) == ("portal", "exit", entry)
    assert cost(deep, "remove") == (0, 1)
    assert (kind(deep, *entry), kind(deep, *exit_)) == ("floor", "floor" if exit_[0] else "forest")


def test_a_portal_leads_to_floor_or_forest_elsewhere(deep):
    for place in ("5 5 5", "1 0 0"):
        assert "bare floor" in deep.refused(f"install portal to {place}", Refusal)
    assert "its own tile" in deep.refused("install portal to 2 1 1", Impossible)


def test_a_portal_is_one_step_and_one_way(deep):
    deep("paint floor at 4 4 4", "install portal to 4 4 4", "move to 4 4 4")
    assert "no way" in deep.refused("move to 2 1 1", Refusal)


@pytest.mark.parametrize("what", ["circle", "trap 20", "chest", "healing spring"])
def test_removing_is_free_and_takes_an_action(deep, what):
    deep(f"paint {what} at 2 1 0")
    assert cost(deep, "remove left") == (0, 1)
    assert (kind(deep, 2, 1, 0), deep.state.wizard.at) == ("floor", (2, 1, 1))


def test_stairs_the_core_and_an_exit_are_not_removed(deep):
    assert "Nothing is installed" in deep.refused("remove", Impossible)
    deep("paint core at 2 1 0", "paint portal at 2 0 3 to 2 1 2", "paint down at 2 2 1")
    for direction in ("north", "south", "left", "right"):
        assert "cannot be removed" in deep.refused(f"remove {direction}", Refusal)


def test_teleporting_goes_anywhere_but_into_earth(deep):
    assert cost(deep, "teleport to 0 7 3") == (10, 1)
    assert deep.state.wizard.at == (0, 7, 3)
    assert "solid earth" in deep.refused("teleport to 1 7 3", Refusal)
    assert "off the map" in deep.refused("force teleport to 10 0 0", Impossible)


def test_a_move_is_four_steps_with_stairs_as_one(deep):
    assert deep.refused("move to 0 0 1", Refusal) == "(0, 0, 1) is 5 steps away, and a move has 4."
    assert cost(deep, "move to 0 0 0") == (0, 1)
    assert "5 steps" in deep.refused("move to 0 2 3", Refusal)
    deep("move to 0 2 2")
    assert deep.state.wizard.at == (0, 2, 2)


def test_a_move_goes_through_neither_earth_nor_a_party(wizard):
    draw(wizard, "<.. .")
    wizard("place Wizard at 1 0 0", "party E 1 at 1 0 1")
    assert "solid earth" in wizard.refused("move to 1 0 3", Refusal)
    for place in ("1 0 2", "1 0 4"):
        assert "no way" in wizard.refused(f"move to {place}", Refusal)
    wizard("move to 1 0 1")
    assert wizard.state.fights() == [(1, 0, 1)]


def test_single_steps_share_a_move_until_another_action_comes_between(wizard):
    assert [cost(wizard, "move left")[1] for _ in range(5)] == [1, 0, 0, 0, 1]
    wizard("summon goblin")
    assert cost(wizard, "move north") == (0, 1)
    assert wizard.state.wizard.at == (0, 8, 4)


@pytest.mark.parametrize(("faces", "found"), [("11", 0), ("00", 0), ("10 5", 20), ("1 1", 20), ("10 6", 40)])
def test_treasure(deep, faces, found):
    deep("rule find_chance 10")
    assert cost(deep, f"excavate south dice {faces}") == (10 - found, 1)


def test_stairs_find_treasure_of_the_level_that_they_open(deep):
    deep("rule find_chance 10")
    assert cost(deep, "install downward stairs dice 3 6") == (30 - 60, 1)


def test_a_tile_is_searched_only_once(deep):
    deep("rule find_chance 10", "excavate south dice 50", "move north", "landfill south", "rule find_chance 100")
    assert cost(deep, "excavate south") == (10, 1)


def test_faces_go_to_the_tiles_in_order(deep):
    deep("rule find_chance 10")
    assert cost(deep, "excavate south 3 times dice 4 6 99 7 2") == (30 - 40 - 20, 3)
    for faces in ("101", "5 7", "50 3"):
        deep.refused(f"excavate south dice {faces}", Malformed)
