import os

import pytest
from PIL import Image

from referee.base import limits
from referee.base.errors import RefereeError
from referee.exchange.adventure import headings, reading
from referee.slayers.queries.prose import page_text, treasure
from tests.adventure.conftest import TOWER


def room(gm, key):
    return next(each for each in gm.state.rooms.values() if key in (each.key, each.title))


def groups(of):
    return [(group.creature, group.number, group.per) for group in of.creatures]


def test_an_adventure_comes_in_whole_as_one_step(slayers, bring, tower):
    before, outcome = slayers.state, bring(tower)

    assert [(each["key"], each["title"], each["creatures"]) for each in slayers.shown()["rooms"]] == [
        (None, "Abenteuer 2: Der Turm im Moor", []),
        ("A", "TURM A", ["Giant rat"]),
        ("1", "Halle", ["Wolf", "Goblin"]),
        ("2", "Gruft", ["Moorvogt"]),
        (None, "Erfahrungspunkte", []),
    ]
    assert groups(room(slayers, "A")) == [("Giant rat", 1, 2)]
    assert groups(room(slayers, "1")) == [("Wolf", 2, 0), ("Goblin", 1, 1)]
    assert "Dann W20 Minuten Ruhe." in room(slayers, "1").text
    assert [find.copper for find in room(slayers, "1").treasure] == [440]
    assert [str(treasure.described(find)) for find in room(slayers, "2").treasure] == [
        "2 × Healing potion",
        "Longsword +1",
        "Ring (5 gold)",
        "2 × Table P",
    ]
    coffin = room(slayers, "2").creatures[0].own
    assert (coffin.name, coffin.is_object, coffin.max_life, coffin.value("defense")) == ("Sarg", True, 15, 12)
    assert [(r.reason, r.experience) for r in room(slayers, "Erfahrungspunkte").rewards] == [("Vogt erlöst", 30)]
    assert room(slayers, "2").rewards[0].experience == 2
    (warden,) = slayers.state.bestiary.values()
    assert (warden.max_life, warden.value("defense"), warden.value("melee"), warden.experience) == (31, 14, 14, 88)
    assert warden.has("dark_vision")
    assert (slayers.state.map.name, room(slayers, "1").map) == ("Turmplan", slayers.state.current_map)
    assert "Left out fehlt.png: The file is missing." in [str(entry.text) for entry in outcome.entries]

    state = slayers.state
    slayers.reopen()
    assert slayers.state == state
    slayers("undo")
    assert slayers.state == before


def test_tests_dice_creatures_and_rooms_are_links(slayers, bring, tower):
    bring(tower)

    assert [tuple(link) for link in page_text.of(slayers.state, room(slayers, "1")).links] == [
        ("creature", "Wolf", 0),
        ("creature", "Goblin", 0),
        ("creature", "Orc", 0),
        ("test", "spirit+mind", 2),
        ("room", "2", 0),
        ("dice", "W20", 0),
    ]
    assert page_text.of(slayers.state, room(slayers, "2")).links[1:] == [
        ("table", "P", 2),
        ("test", "feat_of_strength", -4),
    ]
    first = next(iter(slayers.state.rooms.values()))
    assert page_text.passages(slayers.state, first) == ["“Geht nicht dorthin, wenn der Nebel steigt!”"]


def test_a_second_import_brings_new_text_and_keeps_what_was_played(slayers, bring, tower):
    bring(tower)
    slayers("room 1 pin 3 3")
    tower.write_text(TOWER.replace("Minuten Ruhe", "Minuten Stille"), "utf-8")
    bring(tower)

    assert (len(slayers.state.rooms), len(slayers.state.maps), len(slayers.state.bestiary)) == (5, 2, 1)
    assert room(slayers, "1").pin == (3, 3)
    assert "Minuten Stille" in room(slayers, "1").text


def test_nothing_outside_the_folder_is_read(slayers, bring, tower, tmp_path):
    Image.new("RGB", (140, 140)).save(outside := tmp_path / "private.png")
    (tmp_path / "private.md").write_text((tower.parent / "vogt.md").read_text("utf-8"), "utf-8")
    targets = ["../private.png", "bilder/../../private.png", "%2e%2e/private.png", outside.as_posix()]
    targets += ["https://maps.invalid/a.png", "//maps.invalid/a.png"]
    if os.name != "nt":
        (tower.parent / "link.png").symlink_to(outside)
        (tower.parent / "up").symlink_to(tmp_path)
        targets += ["link.png", "up/private.png"]
    pictures = "\n".join(f"![](<{target}>)" for target in targets)
    tower.write_text(f"## 1. Hall\n{pictures}\n[A](../private.md) [B](up/private.md)", "utf-8")

    remarks = [entry for entry in bring(tower).entries if str(entry.text).startswith("Left out")]

    assert (len(slayers.state.maps), slayers.state.bestiary) == (1, {})
    # The encoded path is the first one over again.
    assert len(remarks) == len(targets) - 1


@pytest.mark.parametrize(
    ("heading", "key", "title"),
    [
        ("3. Lager", "3", "Lager"),
        ("2 Inn", "2", "Inn"),
        ("B. Feuerstelle", "B", "Feuerstelle"),
        ("TURM A", "A", "TURM A"),
        ("Room 12: The well", "12", "The well"),
        ("Area B4 – Stables", "B4", "Stables"),
        ("7a) Nische", "7a", "Nische"),
        ("1.2 Cells", "1.2", "Cells"),
        ("Kitchen (5)", "5", "Kitchen"),
        ("6. Herberge - Erdgeschoss", "6", "Herberge - Erdgeschoss"),
        ("A dark night", None, "A dark night"),
        ("Abenteuer 1: Nebel", None, "Abenteuer 1: Nebel"),
        ("Appendix B", None, "Appendix B"),
        ("1. Introduction", None, "1. Introduction"),
    ],
)
def test_headings(heading, key, title):
    assert headings.keyed(heading) == (key, title)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Three hungry wolves sleep here.", [("Wolf", 3, 0)]),
        ("One giant rat for every two heroes lurks here.", [("Giant rat", 1, 2)]),
        ("Skeletons (2/PC) rise beside an ogre.", [("Skeleton", 2, 1), ("Ogre", 1, 0)]),
        ("Four hounds (as wolves) bark at a dead troll.", [("Wolf", 4, 0)]),
        ("Two harpies nest here. No goblin dares come.", [("Harpy", 2, 0)]),
        ("Hier sitzen pro Charakter 2 Riesenratten.", [("Giant rat", 2, 1)]),
        ("Ein Rudel von acht Wölfen ist hier.", [("Wolf", 8, 0)]),
        ("Hier hausen drei Sumpfgoblins mit 2 Schriftrollen.", [("Goblin", 3, 0)]),
        ("Der Lärm weckt einen Oger bei 11, und die Ratten sind fort.", []),
    ],
)
def test_creatures_are_proposed_from_plain_words(slayers, bring, written, expected):
    bring("plain.md", f"## 1. Here\n{written}")

    assert groups(room(slayers, "1")) == expected


PASTED = """\
The Salt Mine
The mine has been shut for eleven years, and no-
body in the village will say why. A foreman's wid-
ow pays well for his tally book.
1. Winch house
A rusted winch stands over the shaft. Two skele-
tons in aprons turn it, day and night, and after the
2. round of any ﬁght they stop to look.
14
“Mind the rope,” one of them creaks.
2. LOWER GALLERY Salt glitters on every wall of
the long gallery. Under a cart lie 25 silver pieces.
3. Tally room: The book lies on the desk (search).
d4 Echoes
1-2 Dripping
3 A cough
4 Nothing at all
Foreman
Body 8 Mobility 5 Mind 3
HP 24 Defense 11 Melee Attack 12
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_text_from_a_pdf(ending):
    read = reading.pasted_text(PASTED.replace("\n", ending))

    assert [(s.room.key, s.room.title) for s in read.sections if s.room.key or s.room.title != "Foreman"] == [
        (None, "The Salt Mine"),
        ("1", "Winch house"),
        ("2", "LOWER GALLERY"),
        ("3", "Tally room"),
    ]
    assert "nobody in the village will say why. A foreman's widow pays" in read.sections[0].room.text
    assert read.sections[1].room.text == (
        "A rusted winch stands over the shaft. Two skeletons in aprons turn it, day and night, and after the "
        "2. round of any fight they stop to look.\n\n“Mind the rope,” one of them creaks."
    )
    assert [(table.title, len(table.rows)) for table in read.tables] == [("Echoes", 3)]
    assert [(creature.name, creature.max_life) for creature in read.creatures] == [("Foreman", 24)]


def test_rooms_may_be_paragraphs_in_bold():
    read = reading.pasted_text("# Barrow\n\nOld.\n\n**1. Porch.** Wet.\n\n2. **Tomb:** Dry.\n")

    assert [(s.room.key, s.room.title, s.room.text) for s in read.sections][1:] == [
        ("1", "Porch", "Wet."),
        ("2", "Tomb", "Dry."),
    ]


def test_a_text_file_is_an_adventure_unless_it_lists_creatures(slayers, bring):
    bring("list.txt", "Name;LK;Abwehr\nWache;20;9\n")
    assert ([creature.name for creature in slayers.state.bestiary.values()], slayers.state.rooms) == (["Wache"], {})

    bring("mine.txt", PASTED.replace("ﬁ", "fi"), "cp1252")
    assert groups(room(slayers, "1")) == [("Skeleton", 2, 0)]


@pytest.mark.parametrize(
    ("written", "cause"),
    [(" \n\n", "no text"), ("x" * (limits.ADVENTURE_BYTES + 1), "2 MB"), ("## 1. A\nb\n" * 4_100, "2000 rooms")],
    ids=["empty", "long", "many"],
)
def test_what_is_refused(bring, written, cause):
    with pytest.raises(RefereeError, match=cause):
        bring("bad.md", written)
