"""Grids, drafts of the floor, and map files of which only a part can be read."""

import pytest
from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

from referee.base.errors import Impossible, Refusal
from referee.exchange.maps import grid_finding
from referee.slayers.commands.maps import backdrop
from tests.exchange import drawn_maps
from tests.exchange.files import bring, dungeon, picture, points, vtt


@pytest.mark.parametrize(
    ("square", "offset", "style"),
    [
        ((24.5, 24.5), (7, 18), {}),
        ((41.3, 41.3), (30, 3), {"colour": "white", "width": 3}),
        ((35, 38.5), (12, 12), {}),
    ],
)
def test_a_grid_is_found(square, offset, style):
    drawn = drawn_maps.gridded((420, 330), square, offset, **style)
    grid = grid_finding.find(drawn, drawn.size)
    assert grid.square == pytest.approx(square, rel=0.005)
    assert grid.offset == pytest.approx(offset, abs=1.5)


def test_hexes_and_bare_ground_have_none(slayers):
    assert grid_finding.find(drawn_maps.mottled((420, 330)), (420, 330)) is None
    outcome = bring(slayers, "Isle.jpg", drawn_maps.encoded(drawn_maps.hexed((420, 330), 20), "JPEG"))
    assert "No square grid was found" in str(outcome)
    assert (slayers.shown()["map"]["grid"], slayers.state.map.draft) == (None, None)


def test_the_floor_is_drafted_mended_and_accepted(slayers):
    bring(slayers, "Crypt.png", drawn_maps.encoded(drawn_maps.dungeon()))
    shown = slayers.shown()["map"]
    assert (shown["width"], shown["height"], shown["open_cells"]) == (12, 8, 96)
    assert shown["grid"]["square"] == pytest.approx([30, 30], rel=0.005)
    slayers("map draft drop")
    assert "no draft" in slayers.refused("map draft accept", Impossible)
    slayers("map draft", "draw floor 0 0", "add Goblin at 11 7", "map draft accept")
    first, *middle, last = drawn_maps.PLAN
    assert slayers.state.map.rows == (f".{first[1:]}", *middle, f"{last[:-1]}.")


def test_squares_need_not_be_square(slayers):
    bring(slayers, "Scan 10x10.png", picture((700, 770)))
    assert slayers.state.map.size == (10, 10)
    bring(slayers, "Scan.png", picture((700, 770)))
    slayers.table.perform(lambda play: backdrop.align_picture(play, (1, 1.1), (4, 4.4), 3))
    assert (slayers.state.map.size, slayers.shown()["map"]["grid"]["square"]) == ((10, 10), [70, 77])
    slayers("map grid 35 at 0 0")
    assert slayers.state.map.size == (20, 22)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize(
    "exif", [b"Exif\0\0nonsense", b"Exif\0\0II*\0\xff\xff\xff\x7f", b"Exif\0\0MM\0*\0\0\0\x08\0\x09\x01"]
)
def test_broken_exif_is_passed_over(slayers, kind, exif):
    bring(slayers, "Inn.png", drawn_maps.encoded(Image.new("RGB", (140, 70)), kind, exif=exif))
    assert slayers.state.map.size == (2, 1)


def test_columns_block_no_square(slayers):
    corners = points(*((x, y) for x in (1, 2) for y in range(4)))
    bring(slayers, "Hall.json", {"rects": [{"x": 0, "y": 0, "w": 4, "h": 3}], "columns": corners})
    assert slayers("add hero A", "place A 1 2", "walk A 4 2").report["steps"] == 3
    assert len(slayers.state.map.columns) == 8


def test_an_open_portal_is_a_window(slayers):
    portal = {"bounds": points((13, 21), (13, 22)), "closed": False}
    bring(slayers, "Inn.dd2vtt", vtt(portals=[portal], lights=[{"position": {"x": 11.5, "y": 21.5}, "range": 4.2}]))
    slayers("add hero A", "place A 2 1", "add Orc at 4 1", "map light dark")
    assert "no way" in slayers.refused("walk A 3 1", Refusal)
    assert len(slayers.shown(players=True)["units"]) == 2


def test_what_cannot_be_read_of_a_vtt_map_is_listed(slayers):
    wall = points((11, 20), (11, 21), (float("nan"), 22), (11, 23), (11, 24))
    said = str(bring(slayers, "Torn.uvtt", vtt(line_of_sight=[wall, 7], portals=[{}], image="abcde")))
    assert (slayers.state.map.walls, slayers.state.map.picture) == (((1, 0, 1, 1), (1, 3, 1, 4)), None)
    assert all(place in said for place in ("line_of_sight[0][2].x", "line_of_sight[1]", "portals[0].bounds", "image"))


def test_what_cannot_be_read_of_a_dungeon_is_listed(slayers):
    whole = dungeon()
    torn = dungeon(rects=[*whole["rects"], {"x": 1}], notes=[{"text": "Lost"}], doors="none", title=[])
    said = str(bring(slayers, "Torn.json", torn))
    assert (slayers.state.map.name, slayers.state.map.open_cells) == ("Torn", 17)
    assert all(place in said for place in ("rects[7].y", "notes[0].pos", "doors", "title"))


def test_a_dungeons_steps_lead_nowhere_and_water_under_its_rock_is_no_fault(slayers):
    doors = [{"x": x, "y": y, "type": kind} for x, y, kind in ((0, 0, 3), (-4, 0, 9), (-2, 2, 8))]
    outcome = bring(slayers, "Steps.json", dungeon(doors=doors))
    assert [(stairs.at, stairs.way) for stairs in slayers.state.map.stairs] == [((5, 5), "down"), ((7, 3), "up")]
    assert (slayers.state.map.doors, "".join(slayers.state.map.rows).count("~")) == ((), 1)
    assert "water" not in str(outcome)


@pytest.mark.parametrize("packed", [False, True])
def test_a_picture_with_megabytes_of_xmp_is_a_map(slayers, packed):
    facts = PngInfo()
    facts.add_itxt("XML:com.adobe.xmp", "<rdf:li>xmp.did:0</rdf:li>" * 100_000, zip=packed)
    bring(slayers, "Edited.png", picture((200, 100), pnginfo=facts))
    assert (slayers.state.map.name, slayers.state.map.picture is not None) == ("Edited", True)


def test_a_line_drawing_has_its_floor_where_the_grid_is_ruled(slayers):
    bring(slayers, "Ink.png", drawn_maps.encoded(drawn_maps.line_drawing()))
    slayers("map draft accept")
    assert slayers.shown()["map"]["grid"]["square"] == pytest.approx([30, 30], rel=0.02)
    assert tuple(row[1:-1] for row in slayers.state.map.rows[1:-1]) == drawn_maps.PLAN
    assert slayers.state.map.walls == ((4, 2, 4, 3), (4, 3, 4, 4))


def test_a_strip_of_ground_between_two_rooms_is_a_thin_wall(slayers):
    drawn = drawn_maps.dungeon()
    ImageDraw.Draw(drawn).rectangle((86, 28, 94, 92), "white")
    # This one would shut the corner off, and stays open.
    ImageDraw.Draw(drawn).rectangle((268, 56, 332, 64), "white")
    bring(slayers, "Crypt.png", drawn_maps.encoded(drawn))
    slayers("map draft accept")
    assert [wall for wall in slayers.state.map.walls if wall[0] == 3] == [(3, 1, 3, 2), (3, 2, 3, 3)]
    assert slayers("add hero A", "place A 9 3", "walk A 9 1").report["steps"] <= 3
