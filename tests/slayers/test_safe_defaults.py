"""What the GM prepares or imports stays from the players without his doing anything."""

import io

import pytest
from PIL import Image, ImageChops, ImageDraw

from tests.exchange import drawn_maps
from tests.exchange.files import bring
from tests.slayers.asking import at_once
from ui.map import printing

CAVE = (
    "add hero A",
    "map new Cave 20 12 solid",
    "draw floor 1 1 to 6 6",
    "draw floor 10 1 to 11 2",
    "place A 2 2",
    "fog sight",
)
SQUARE = 40


def listed(gm):
    return [unit["name"] for unit in gm.shown(players=True)["units"]]


def scene(gm):
    return gm.table.game.player_view(gm.state, None).scene


def drawn(gm):
    png = printing.draw_map(scene(gm), "Map", "png", gm.table.file.picture)
    return Image.open(io.BytesIO(png)).convert("L")


def look_alike(gm, other):
    """But for the noise of compression."""
    return ImageChops.difference(drawn(gm), drawn(other)).getextrema()[1] < 8


@pytest.mark.parametrize(
    "adding",
    [
        "add 6 Goblin at 10 1",
        "add 4 Goblin at 10 1\nduplicate Goblin 1",
        "room new 1 Den\nroom 1 pin 10 1\nroom 1 creatures 6 Goblin\nroom 1 reveal",
    ],
)
def test_foes_that_find_no_room_stay_unseen_and_the_gm_is_told(slayers, adding):
    slayers(*CAVE, adding)
    assert any(line.startswith("No room for Goblin") for line in slayers.log())
    assert listed(slayers) == ["A"]
    slayers("fight")
    assert listed(slayers) == ["A"]


@pytest.mark.parametrize("adding", ["add foe Spy 1", "add Goblin\nrename Goblin to Spy 1"])
@pytest.mark.parametrize(
    "showing", ["fight", "fight in view", "reveal Spy", "place Spy 3 3", "force attack A Spy melee dice 20"]
)
def test_a_foe_off_the_map_shows_only_once_he_is_brought_in(slayers, adding, showing):
    slayers("add hero A", adding, "test Spy sneak", "condition Spy prone")
    assert (listed(slayers), slayers.log(players=True)) == (["A"], [])
    slayers(showing)
    assert sorted(listed(slayers)) == ["A", "Spy 1"]


def test_whoever_has_been_in_a_fight_stays_known(slayers):
    slayers("add hero A", "add foe Spy", "fight", "end fight")
    assert listed(slayers) == ["A", "Spy"]


def test_a_foe_being_prepared_is_not_drawn_into_a_fight_on_the_map(slayers):
    slayers("add hero A", "place A 1 1", "add Goblin at 3 3", "add foe Spy", "fight in view")
    assert sorted(listed(slayers)) == ["A", "Goblin 1"]


@pytest.mark.parametrize("condition", ["poisoned", "prone", "poisoned for 3 rounds", "cursed"])
def test_a_secret_condition_is_the_gms_alone(slayers, condition):
    slayers("add hero A", "place A 1 1")
    before = slayers.shown(players=True), scene(slayers)
    slayers(f"secret condition A {condition}")
    assert slayers.unit("A").conditions == (condition.split()[0],)
    assert (slayers.shown(players=True), scene(slayers)) == before
    slayers(f"condition A {condition.split()[0]} off")
    assert (slayers.unit("A").conditions, slayers.log(players=True)) == ((), [])


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_the_players_see_through_the_eyes_of_those_who_are_not_blind(slayers, fog):
    slayers("add hero A", "place A 1 1", f"fog {fog}", "add Goblin at 4 1", "condition A blinded")
    assert listed(slayers) == ["A"]
    slayers("add hero B", "place B 1 2")
    assert listed(slayers) == ["A", "Goblin 1", "B"]


def test_a_blind_hero_lifts_no_fog(slayers):
    slayers("add hero A", "condition A blinded", "fog sight", "place A 9 9", "force walk A 15 9")
    assert scene(slayers).rows[12].strip() == ""


def plan(printed=None):
    """8 × 5 squares of pale floor, with a wall down the fifth column."""
    picture = Image.new("RGB", (8 * SQUARE, 5 * SQUARE), (230, 220, 200))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((4 * SQUARE, 0, 5 * SQUARE - 1, 5 * SQUARE), fill=(40, 40, 40))
    if printed:
        x, y = printed
        pen.ellipse((x * SQUARE + 10, y * SQUARE + 10, x * SQUARE + 30, y * SQUARE + 30), fill=(200, 0, 0))
    return drawn_maps.encoded(picture)


@pytest.mark.parametrize("fog", ["off", "hand", "sight"])
def test_an_imported_picture_is_under_fog_until_the_gm_says_otherwise(slayers, fog):
    slayers(f"fog {fog}", "add hero A")
    bring(slayers, "Plan 8x5.png", plan())
    assert set("".join(scene(slayers).rows)) == {" "}
    slayers("add Goblin at 6 2", "place A 1 2")
    assert listed(slayers) == ["A"]
    assert [row[4:] for row in scene(slayers).rows] == ["    "] * 5
    slayers("fog off")
    assert listed(slayers) == ["A", "Goblin 1"]


def test_without_known_walls_the_fog_lifts_room_by_room(slayers):
    bring(slayers, "Plan 8x5.png", plan())
    slayers("add hero A", "room new 1 Hall", "room 1 pin 0 0 to 3 4", "place A 0 0")
    assert scene(slayers).rows == (".....   ",) * 5


def test_an_import_leaves_the_fog_of_other_maps_alone_and_keeps_its_own(slayers):
    slayers("add hero A", "place A 1 1")
    before = scene(slayers)
    bring(slayers, "Plan 8x5.png", plan())
    assert scene(slayers) == before
    slayers("map use Map 1", "fog off", "map use Plan 8x5", "place A 0 0")
    assert scene(slayers).rows[4] == " " * 8


@pytest.mark.parametrize(
    ("printed", "hiding"),
    [
        ((4, 2), ["door 4 2 secret"]),
        ((1, 3), ["room new 7 Den", "room 7 pin 1 3"]),
        ((2, 1), ["paint out 2 1"]),
    ],
)
def test_what_a_picture_prints_is_painted_out_for_the_players(new_gm, qapp, printed, hiding):
    clean, marked = new_gm("slayers"), new_gm("slayers")
    for gm, picture in ((clean, plan()), (marked, plan(printed))):
        bring(gm, "Plan 8x5.png", picture)
        gm("fog off", "draw wall 4 0 to 4 4")
    assert not look_alike(clean, marked)
    marked(*hiding)
    clean(*hiding)
    assert look_alike(clean, marked)


def test_paint_is_erased_and_follows_the_picture_to_a_new_grid(slayers):
    assert "has none" in slayers.refused("paint out 2 1")
    bring(slayers, "Plan 8x5.png", plan())
    slayers("fog off", "paint out 2 1", "map grid 20")
    assert [cover[:4] for cover in scene(slayers).covers] == [(4, 2, 2, 2)]
    slayers("erase 4 2")
    assert scene(slayers).covers == ()


@pytest.mark.parametrize(
    "change",
    ["door 3 1 closed", "draw water 2 0 to 2 2", "draw line 1 0 to 1 3", "stairs 1 1 down", "draw column 2 1"],
)
def test_what_changes_out_of_sight_shows_when_the_heroes_see_it(slayers, change):
    at_once(slayers, "map resize 40 3", "fog sight", "door 3 1 open", "add hero A", "place A 0 1")
    slayers("place A 39 1")
    before = scene(slayers)
    slayers(change)
    assert scene(slayers) == before
    slayers("place A 0 1")
    slayers("place A 39 1")
    assert scene(slayers) != before


def test_the_gm_can_show_what_has_changed_out_of_sight(slayers):
    at_once(slayers, "map resize 40 3", "fog sight", "door 3 1 open", "add hero A", "place A 0 1")
    slayers("place A 39 1", "door 3 1 closed", "fog reveal 3 1")
    assert [door.state for door in scene(slayers).doors] == ["closed"]


def test_a_hidden_foe_betrays_itself_neither_in_a_walk_nor_in_a_shot(slayers):
    at_once(slayers, "map resize 9 1", "add ready-made scout", "add Goblin at 8 0")
    scout = next(iter(slayers.state.units.values())).name
    slayers(f"place {scout} 0 0")
    alone = slayers(f"odds attack {scout} Goblin shoot").report
    slayers("add Orc at 2 0 hidden")
    assert slayers(f"odds attack {scout} Goblin shoot").report == alone
    slayers(f"walk {scout} 3 0")
    slayers("reveal Orc")
    slayers.refused(f"walk {scout} 0 0")


def test_an_object_off_the_map_shows_only_once_it_is_placed(slayers):
    slayers("add hero A", "place A 1 1", "add object Powder keg")
    assert listed(slayers) == ["A"]
    slayers("place Powder keg 3 3")
    assert listed(slayers) == ["A", "Powder keg"]


def test_while_all_heroes_sleep_the_players_see_nobody_come(slayers):
    slayers("add hero A", "place A 1 1", "condition A asleep", "add Goblin at 3 3")
    assert listed(slayers) == ["A"]
    slayers("condition A asleep off")
    assert listed(slayers) == ["A", "Goblin 1"]


def test_no_seam_shows_where_a_secret_door_fills_a_gap_in_the_wall(slayers, qapp):
    picture, saved = Image.new("RGB", (8 * 70, 5 * 70), "white"), io.BytesIO()
    for top, bottom in ((0, 2), (3, 5)):
        ImageDraw.Draw(picture).rectangle((4 * 70, top * 70, 5 * 70 - 1, bottom * 70 - 1), fill="black")
    picture.save(saved, "PNG")
    bring(slayers, "Gap 8x5.png", saved.getvalue())
    slayers("fog off", "draw wall 4 0 to 4 4", "door 4 2 secret")
    seen = drawn(slayers)
    middle = round(seen.width * 4.5 / 8)
    assert seen.crop((middle, seen.height // 5, middle + 1, seen.height * 4 // 5)).getextrema()[1] < 8
