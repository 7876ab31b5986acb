"""Random dungeons and random commands. `REFEREE_MAPS=750` runs these at length."""

import os
from random import Random

import pytest

from referee.base.text import LANGUAGES, catalogue, set_language
from referee.storage import records
from referee.wizard import building, editing, scenes, terrain, turn, views
from referee.wizard.places import DOWN, beside, from_key, shifted
from referee.wizard.rules import RANKS
from referee.wizard.state import FLOOR, WizardState
from tests.wizard.dungeons import TILES
from tests.wizard.unsaved import UnsavedGame

SEEDS = range(int(os.environ.get("REFEREE_MAPS", "8")))
MOST_TURNS = 300

ACTIONS = [
    *["excavate {way}"] * 6,
    *["progress turn"] * 6,
    *["move {way}", "move to {place}", "teleport to {place}", "step"] * 2,
    *("install downward stairs", "install upward stairs", "landfill {way}", "landfill stairs", "excavate {way} twice"),
    *("install core", "install core {way}", "install circle {way}", "install trap 10 {way}", "install chest {way}"),
    *("install healing spring", "install portal to {place}", "remove", "remove {way}", "relocate core {way}"),
    *("summon goblin", "summon orc", "cast bolt", "cast heal", "dismiss defeated", "dismiss {unit}"),
    *("order {unit} to {place}", "order {unit} patrol {place}", "order {unit} follow"),
]
EDITS = [
    *(f"paint {what} at {{place}}" for what in ("earth", "floor", "down", "up", "core", "circle", "trap 20", "gem")),
    *("paint portal at {place} to {other}", "place {unit} at {place}", "add orc at {place}", "delete {unit}"),
    *("party D 2 at {place}", "party {party} to {place}", "party {party} goal {place}", "party {party} home"),
    *("party {party} add 1", "party {party} loot 30", "set {unit} hp {number}", "set {unit} mhp {number}"),
    *("set {unit} st {number}", "clear {unit} hp", "modify {unit} mhp {number} for 1 round", "cast heal on {unit}"),
    *("effect Gas dungeon {number}", "pad adventurers {number}", "set mana 0", "set actions 9", "break traps"),
    *("rules siege", "rule stop_at_core on", "rule claim_defeated on", "repair {way}", "study mhp", "play on"),
    *("install circle {way} 3 times", "summon 2 orc", "dismiss all", "order all to {place}", "reveal {unit}"),
    *("rule stop_at_traps on", "rule stop_at_thefts on", "rule rounds 3", "fog sight", "hide {unit}", "forecast fight"),
]


def dug(seed, furnishings=""):
    """Up to four levels of winding passages, loops and rooms, with the core somewhere that can be reached."""
    random, game = Random(seed), UnsavedGame(seed)

    def dig(play):
        for _ in range(random.randint(1, 3)):
            place = (0, random.randrange(10), random.randrange(10))
            for _ in range(random.randint(1, 4)):
                if {play.state.tile(end).kind for end in (place, shifted(place, DOWN))} & {"up", "down"}:
                    break
                building.lay_stairs(play, place, "down")
                place = shifted(place, DOWN)
                for _ in range(random.randint(2, 30)):
                    place = random.choice(beside(place))
                    if play.state.tile(place).kind == "earth":
                        terrain.set_tile(play, place, FLOOR)
        floors = [from_key(at) for at, tile in play.state.tiles.items() if tile.kind == "floor"]
        random.shuffle(floors)
        for letter, place in zip("C" + furnishings, floors, strict=False):
            editing.paint(play, TILES[letter], place)

    game.perform(dig)
    game("paint floor at 9 9 9", "place Wizard at 9 9 9")
    return game, random


def random_line(random, state, templates):
    def place():
        anywhere = (random.randrange(3), random.randrange(10), random.randrange(10))
        known = [*map(from_key, sorted(state.tiles)), *(unit.at for unit in state.units.values()), anywhere]
        return " ".join(map(str, random.choice(known)))

    return random.choice(templates).format(
        way=random.choice(("north", "east", "south", "west")),
        place=place(),
        other=place(),
        unit=random.choice([unit.name for unit in state.units.values()]),
        party=random.choice([1, *state.parties]),
        number=random.choice((-20, -1, 0, 1, 7, 40)),
    )


def play_until_all_have_gone(game):
    game("rule arrival_chance 0")
    last = game.state.turn + MOST_TURNS
    while game.state.parties and game.state.phase != "over":
        assert game.state.turn < last
        game.perform(turn.progress)


def assert_whole(state):
    assert state.mana >= 0 and state.reputation >= 0 and all(loot > 0 for loot in state.dropped.values())
    assert [tile.kind for tile in state.tiles.values()].count("core") <= 1
    for at, tile in state.tiles.items():
        place = from_key(at)
        assert tile.kind not in ("earth", "forest") and 0 <= place[0] <= state.depth
        if tile.kind in terrain.STAIRS:
            assert {tile.kind, state.tile(shifted(place, terrain.STAIRS[tile.kind])).kind} == {"up", "down"}
        if tile.kind in ("portal", "exit"):
            assert state.tile(tile.link).link == place
    for unit in state.units.values():
        assert unit.life >= 0 and unit.defeated != unit.standing
        assert not (unit.party and unit.standing) or state.parties[unit.party].at == unit.at
    assert all(state.members(party) for party in state.parties.values())


@pytest.mark.parametrize("seed", SEEDS)
def test_an_unguarded_core_is_found_and_carried_home_on_foot(seed):
    game, _ = dug(seed)
    assert terrain.core(game.state) in terrain.open_to_adventurers(game.state)
    game("party E 3 at 0 0 0")
    play_until_all_have_gone(game)
    assert (len(game.logged("raid.core_lost")), len(game.logged("party.returns"))) == (1, 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_party_leaves_or_dies(seed):
    game, random = dug(seed, "o$^" * 3)
    for template in ["add orc at {place}", "order {unit} patrol {place}"] * 3:
        game.tries(random_line(random, game.state, [template]))
    game(*(f"party {random.choice(RANKS[:4])} 3 at 0 0 0" for _ in range(3)))
    play_until_all_have_gone(game)
    ends = [game.logged(f"party.{end}") for end in ("returns", "drops", "wiped_out")]
    assert sum(map(len, ends)) == 3


@pytest.mark.parametrize("seed", SEEDS)
def test_legal_actions_keep_the_dungeon_open_and_the_same_commands_give_the_same_game(seed):
    random, game = Random(seed), UnsavedGame(seed)
    lines = ["set mana 600", "teleport to 0 1 1", "install downward stairs", "excavate east", "install core"]
    game(*lines)
    for _ in range(120):
        if game.tries(line := random_line(random, game.state, ACTIONS)):
            lines.append(line)
            state = game.state
            assert_whole(state)
            must_be_open = {terrain.core(state), *(party.at for party in state.parties.values())} - {None}
            assert must_be_open <= terrain.open_to_adventurers(state)
            assert all(state.tile(unit.at).kind != "earth" for unit in state.units.values() if unit.standing)
    again = UnsavedGame(seed)
    again(*lines)
    assert (again.state, again.entries) == (game.state, game.entries)
    play_until_all_have_gone(game)


@pytest.mark.parametrize("seed", SEEDS)
def test_forced_commands_and_edits_never_break_the_data(seed):
    game, random = dug(seed, "o$^")
    game("place Wizard at 0 0 1")
    for _ in range(120):
        if game.tries("force " + random_line(random, game.state, ACTIONS + EDITS)):
            assert_whole(game.state)
    assert records.join(WizardState, records.split(game.state)) == game.state
    for z in range(game.state.depth + 1):
        assert len(scenes.gm_scene(game.state, z).rows) == len(views.player_view(game.state, z).scene.rows) == 10
    play_until_all_have_gone(game)
    for language in LANGUAGES:
        set_language(language)
        assert all(entry.text.key in catalogue(language) and str(entry.text) for entry in game.entries)


def test_a_saved_game_repeats_too_whether_or_not_it_is_reopened(new_gm):
    steady, reopened = new_gm("wizard", seed=4), new_gm("wizard", seed=4)
    script = ["install downward stairs", "excavate left", "install trap 10", "summon orc", "progress turn"]
    for line in [*script, "excavate left", "install core", "summon goblin", "move to 0 9 9", *["progress turn"] * 12]:
        steady(line)
        reopened(line)
        reopened.reopen()
    assert steady.state.last_party > 1
    assert (steady.state.but(title="Twin"), steady.log()) == (reopened.state.but(title="Twin"), reopened.log())
