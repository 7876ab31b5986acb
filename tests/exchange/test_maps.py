import io
import struct
import zlib

import pytest
from PIL import Image

from referee.exchange import pictures
from referee.slayers.queries.maps.ground import ground
from tests.exchange.files import bring, dungeon, picture, points, refusal, saved, vtt


def stored(gm):
    return Image.open(io.BytesIO(gm.table.file.picture(gm.state.map.picture.hash)))


def claiming(width, height):
    """A small PNG whose header claims another size."""
    data = picture((4, 4))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def test_a_cropped_vtt_map_has_its_walls_and_doors_on_the_picture(slayers):
    bring(slayers, "Gatehouse.dd2vtt", vtt(objects_line_of_sight=[points((8, 21), (12, 25))]))
    slayers.reopen()
    new = slayers.state.map
    assert (new.name, new.rows) == ("Gatehouse", ("......",) * 4)
    assert new.walls == ((3, 0, 3, 1), (3, 2, 3, 4), (0, 3, 1, 4))
    assert [(d.at, d.line, d.state) for d in new.doors] == [((3, 1), (3, 1, 3, 2), "closed")]
    assert new.windows == ((6, 3, 6, 4),)
    assert slayers.shown()["map"]["grid"] == {"square": [10, 10], "offset": [0, 0]}
    assert (new.picture.width, new.picture.height, stored(slayers).size) == (6, 4, (60, 40))
    assert not ground(new).clear((1, 1), (4, 1))
    slayers("door 3 1 open")
    assert ground(slayers.state.map).clear((1, 1), (4, 1))
    slayers("undo", "undo")
    assert [old.name for old in slayers.state.maps.values()] == ["Map 1"]


def test_a_vtt_map_is_known_by_its_content_and_needs_neither_walls_nor_picture(slayers):
    bring(slayers, "field.json", {"resolution": {"map_size": {"x": 3.5, "y": 2}}})
    assert (slayers.state.map.size, slayers.state.map.picture) == ((4, 2), None)


def test_one_page_dungeon(slayers):
    bring(slayers, "d.json", dungeon())
    new = slayers.state.map
    assert new.name == "Vault of Geese"
    assert new.rows == ("#########", "#####.###", "#..#...##", "#~......#", "####...##", "#####.###", "#########")
    assert (new.open_cells, new.columns) == (17, ((6, 2),))
    assert [(door.at, door.state) for door in new.doors] == [((3, 3), "secret"), ((5, 1), "closed")]
    assert [(note.at, note.text) for note in new.notes] == [((7, 3), "Nobody has fed them."), ((5, 3), "1. Feathers.")]


@pytest.mark.parametrize(
    ("name", "size", "squares"),
    [
        ("inn.png", (700, 350), (10, 5)),
        ("inn 30x20.png", (600, 400), (30, 20)),
        ("inn [20 x 30].png", (600, 400), (30, 20)),
        ("inn 30x20.png", (700, 700), (10, 10)),
        ("inn 140x140.png", (140, 140), (2, 2)),
        ("dot.png", (1, 1), (1, 1)),
        ("road.png", (21_000, 210), (200, 2)),
    ],
)
def test_a_picture_gets_a_first_grid(slayers, name, size, squares):
    bring(slayers, name, picture(size))
    assert slayers.state.map.size == squares
    assert slayers.state.map.open_cells == squares[0] * squares[1]
    assert stored(slayers).width == min(size[0], 4096)


def test_a_photo_is_turned_upright(slayers):
    photo, exif, out = Image.new("RGB", (280, 140), "white"), Image.Exif(), io.BytesIO()
    photo.paste("black", (0, 0, 140, 140))
    exif[0x0112] = 6
    photo.save(out, "JPEG", exif=exif)
    bring(slayers, "photo.jpg", out.getvalue())
    upright = stored(slayers).convert("L")
    assert (slayers.state.map.size, upright.size) == ((2, 4), (140, 280))
    assert upright.getpixel((70, 20)) < 10 < 245 < upright.getpixel((70, 260))


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "expected"),
    [
        ("PNG", "I;16", 0x8000, (128, 128, 128, 255)),
        ("PNG", "P", (200, 0, 0), (200, 0, 0, 255)),
        ("PNG", "LA", (90, 128), (90, 90, 90, 128)),
        ("JPEG", "CMYK", (0, 255, 255, 0), (255, 0, 0, 255)),
        ("WEBP", "RGB", (0, 0, 200), (0, 0, 200, 255)),
    ],
)
def test_colours_survive(slayers, kind, mode, colour, expected):
    bring(slayers, "any.png", picture((16, 16), kind, mode, colour))
    assert stored(slayers).convert("RGBA").getpixel((8, 8)) == pytest.approx(expected, abs=4)


@pytest.mark.parametrize(("size", "side"), [((3000, 900), 256), ((40, 90), 40)])
def test_a_portrait_is_a_small_square(slayers, size, side):
    data = pictures.portrait(saved(slayers, "face.jpg", picture(size, "JPEG")))
    assert Image.open(io.BytesIO(data)).size == (side, side)


BROKEN = {
    "cut.png": (picture((300, 300))[:-100], "damaged or cut off"),
    "text.jpg": ("hello", "not a PNG, JPEG or WebP"),
    "vast.png": (claiming(20_001, 20_000), "400 megapixels"),
    "wide.uvtt": (vtt(resolution={"map_size": {"x": 10**6, "y": 4}}), "1000000 × 4"),
    "sizeless.uvtt": (vtt(resolution={}), "resolution.map_size"),
    "picture.uvtt": (vtt(image="abcde", line_of_sight=[], portals=[]), "picture is damaged"),
    "scribble.uvtt": (
        vtt(
            resolution={"map_size": {"x": 200, "y": 200}},
            line_of_sight=[points(*((n % 2 * 200, n / 2) for n in range(400)))],
        ),
        "walls are too long",
    ),
    "wide.json": (dungeon(rects=[{"x": 0, "y": 0, "w": 10**6, "h": 1}]), "1000002 × 3"),
    "flat.json": (dungeon(rects=[{"x": 0, "y": 0, "w": 0, "h": 1}]), "rects[0].w"),
    "roomless.json": (dungeon(rects=[]), "rects"),
    "deep.json": ("[" * 100_000, "nested too deeply"),
    "much.json": ("[" + "0," * 2_000_000 + "0]", "too many values"),
    "cut.json": ('{"rects":\n [', "line 2"),
    "list.json": ("[1]", "neither"),
    "map.gif": ("GIF89a", "cannot import map.gif"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_refused_with_its_cause(slayers, name):
    content, cause = BROKEN[name]
    assert cause in refusal(slayers, name, content)


def test_a_wizard_takes_no_maps_or_bestiaries(wizard):
    for name, content in {"a.png": picture((9, 9)), "a.uvtt": vtt(), "a.json": dungeon(), "a.csv": "Name,LK"}.items():
        assert "are for Dungeonslayers" in refusal(wizard, name, content)
