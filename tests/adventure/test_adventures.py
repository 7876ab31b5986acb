"""Adventures as things of their own, and imports that lose nothing."""

import json

import pytest
from PIL import Image

from referee.base.progress import Progress
from referee.exchange.adventure import importing
from referee.storage.migrations import adventures as migration

CRYPT = """# The Crypt

## 1. Hall

A cold hall. Two goblins wait here.

## 2. Store

Dusty. 10 gold.

## 3. Well

A well.

## 4. Tomb

Quiet.

## Wandering monsters

| d4 | Wandering monsters |
|---|---|
| 1-2 | A rat |
| 3-4 | A bat |
"""
SWAMP = "# The Swamp\n\n## 1. Jetty\n\nWet.\n\n" + CRYPT[CRYPT.index("## Wandering") :].replace("A rat", "A frog")
UNTITLED = "## Introduction\n\nThe {0} story.\n\n## 1. Entrance\n\nA door of the {0}.\n"


def den(title, life, name="Cultist"):
    stats = f"## Creatures\n\n| Name | Life | Defense | Melee |\n|---|---|---|---|\n| {name} | {life} | 9 | 9 |\n"
    return f"# {title}\n\n## 1. Den of {title}\n\nHere wait two **{name}s**.\n\n{stats}"


def rooms(gm):
    return [(room["adventure"], room["key"], room["title"]) for room in gm.shown()["rooms"]]


def listed(gm):
    return [(each["title"], each["state"]) for each in gm("adventures").report["adventures"]]


def lives(gm):
    return [unit.max_life for unit in gm.state.units.values()]


def test_a_key_means_a_room_of_the_current_adventure(slayers, bring):
    bring("crypt.md", CRYPT), bring("swamp.md", SWAMP)
    assert listed(slayers) == [("The Crypt", "prepared"), ("The Swamp", "current")]
    assert slayers("room 1").report["room"]["title"] == "Jetty"
    slayers.refused("room 3")
    assert slayers("room Well").report["room"]["adventure"] == "The Crypt"
    assert slayers("adventure crypt", "room 1").report["room"]["title"] == "Hall"
    slayers("room new 5 Cellar", "adventure The Swamp", "add hero Ann", "room Cellar enter")
    assert listed(slayers)[0] == ("The Crypt", "current")


def test_finishing_renaming_and_deleting(slayers, bring):
    bring("crypt.md", CRYPT), bring("swamp.md", SWAMP)
    slayers("adventure The Crypt", "room 1 pin 2 2", "adventure The Crypt finished", "adventure The Crypt rename Vault")
    assert listed(slayers) == [("Vault", "finished"), ("The Swamp", "current")]
    assert "already" in slayers.refused("adventure Vault rename the swamp")
    before = slayers.state
    slayers("adventure Vault delete")
    assert rooms(slayers) == [("The Swamp", "1", "Jetty")]
    assert (len(slayers.state.tables), slayers.state.units, slayers.state.maps) == (1, {}, {})
    slayers("undo")
    assert slayers.state == before


def test_a_map_with_heroes_on_it_outlives_its_adventure(slayers):
    slayers("title Home", "room new 1 Hall", "room 1 pin 2 2", "add hero Ann", "place Ann 2 2", "adventure Home delete")
    assert (slayers.unit("Ann").at, slayers.state.rooms, slayers.state.exploration.here) == ((2, 2), {}, None)


def test_each_adventure_has_its_own_table_and_the_gms_stays(slayers, bring):
    slayers('table new "Wandering monsters" d4', "table Wandering monsters row 1-4 A ghost")
    bring("crypt.md", CRYPT), bring("swamp.md", SWAMP)
    roll = "roll table Wandering monsters dice 1"
    assert slayers(roll).report["result"] == "A frog"
    assert slayers("adventure The Crypt", roll).report["result"] == "A rat"
    assert slayers("adventure new Third", roll).report["result"] == "A ghost"


def test_texts_without_a_title_are_different_adventures(slayers, bring):
    bring("crypt.md", UNTITLED.format("crypt")), bring("mill.md", UNTITLED.format("mill"))
    for name in ("barn", "tower", "tower"):
        slayers.table.perform(importing.from_text(UNTITLED.format(name), slayers.state, Progress()))
    doors = [room["text"] for room in slayers.shown()["rooms"] if room["key"]]
    assert doors == [f"A door of the {name}." for name in ("crypt", "mill", "barn", "tower")]
    assert len({title for title, _ in listed(slayers)}) == 4


def test_two_adventures_of_one_title_stay_two(slayers, bring):
    bring("a.md", CRYPT), bring("b.md", SWAMP.replace("Swamp", "Crypt"))
    assert [title for title, _ in listed(slayers)] == ["The Crypt", "The Crypt (2)"]


def test_each_adventure_has_its_own_creatures(slayers, bring):
    bring("one.md", den("One", 10)), bring("two.md", den("Two", 80))
    slayers("room 1 place", "room Den of One place", "add Cultist", "add Cultist (One)")
    assert lives(slayers) == [80, 80, 10, 10, 80, 10]


def test_an_adventures_goblin_is_not_that_of_the_next(slayers, bring):
    bring("one.md", den("One", 99, "Goblin")), bring("crypt.md", CRYPT)
    slayers("room 1 place")
    assert lives(slayers) == [8, 8]


@pytest.mark.parametrize("name", ["crypt.md", "crypt, revised.md"])
def test_importing_again_keeps_what_the_gm_changed_and_renews_the_rest(slayers, bring, name):
    bring("crypt.md", CRYPT)
    slayers("room 1 write Mind the step.", "room 2 rename Pantry", "room 3 delete", "room new 9 Mine")
    slayers("table Wandering monsters row 1 A ghost", "adventure The Crypt rename Vault")
    revised = CRYPT.replace("cold", "warm").replace("10 gold", "20 gold").replace("A bat", "An owl")
    told = str(bring(name, revised.replace("## 4. Tomb", "## 3a. Shaft\n\nDeep.\n\n## 4. Grave")))
    assert [room[1:] for room in rooms(slayers)] == [
        ("1", "Hall"), ("2", "Pantry"), ("3a", "Shaft"), ("4", "Grave"), ("9", "Mine"),
    ]  # fmt: skip
    hall, pantry = list(slayers.state.rooms.values())[:2]
    assert hall.text == "A cold hall. Two goblins wait here.\n\nMind the step."
    assert (pantry.text, pantry.treasure[0].copper) == ("Dusty. 20 gold.", 2000)
    assert [row.text for row in slayers.state.tables[1].rows] == ["A ghost", "A rat", "A bat"]
    assert "Your changes are kept: Wandering monsters, 1 Hall, 2 Pantry. Still deleted: 3 Well." in told
    assert listed(slayers) == [("Vault", "current")]


def test_a_room_made_in_a_deleted_ones_place_is_the_gms(slayers, bring):
    bring("crypt.md", CRYPT)
    slayers("room 4 delete", "room new 4 Tomb", "room 4 text Mine.")
    bring("crypt.md", CRYPT.replace("Quiet", "Loud"))
    assert [room["text"] for room in slayers.shown()["rooms"] if room["key"] == "4"] == ["Mine."]


def test_a_list_renews_only_its_own_untouched_creatures(slayers, bring):
    def life_of():
        return {creature.name: creature.max_life for creature in slayers.state.bestiary.values()}

    slayers("add foe Newt", "set Newt max_life 3", "bestiary keep Newt")
    bring("list.csv", "Name,Life,Defense,Melee\nToad,5,1,1\nEel,6,1,1\nNewt,7,1,1\n")
    slayers("add Eel", "set Eel max_life 60", "bestiary keep Eel")
    told = str(bring("list 2.csv", "Name,Life,Defense,Melee\nToad,15,1,1\nEel,16,1,1\nNewt,17,1,1\n"))
    assert life_of() == {"Newt": 3, "Toad": 15, "Eel": 60, "Newt (2)": 17}
    assert "Your changes are kept: Eel." in told


def test_a_file_of_tables_replaces_no_other(slayers, bring):
    slayers("table new Weather d2", "table Weather row 1-2 Mine")
    for weather in ("Rain", "Snow"):
        bring("Weather.csv", f"d2,Weather\n1,{weather}\n2,Sun\n")
    assert [(table.title, table.rows[0].text) for table in slayers.state.tables.values()] == [
        ("Weather", "Mine"), ("Weather (2)", "Snow"),
    ]  # fmt: skip


def test_a_changed_hero_file_renews_the_hero(slayers, bring):
    hero = {"name": "Ann", "volk": "mensch", "klasse": "krieger", "attribute": {"koerper": 8, "geist": 4}}
    bring("ann.json", json.dumps(hero))
    slayers("sheet Ann spirit 5", "sheet Ann notes Afraid")
    bring("ann.json", json.dumps(hero | {"attribute": {"koerper": 9, "geist": 6}}))
    assert [(unit.name, unit.body, unit.spirit, unit.notes) for unit in slayers.state.units.values()] == [
        ("Ann", 9, 5, "Afraid")
    ]


def test_a_changed_picture_renews_its_map_until_the_gm_has_drawn_on_it(slayers, bring, tmp_path):
    def picture(colour):
        Image.new("RGB", (700, 560), colour).save(tmp_path / "cave.png")
        told = str(bring(tmp_path / "cave.png"))
        return slayers.state.map.picture.hash, told

    first, second = picture("white")[0], picture("grey")[0]
    slayers("door 1 1 closed")
    third, told = picture("tan")
    assert first != second == third
    assert slayers.table.file.picture(second)
    assert (len(slayers.state.maps), len(slayers.state.map.doors), "kept: cave" in told) == (2, 1, True)


def test_old_rooms_become_adventures_by_their_source():
    def room(place, source, **more):
        return {"key": str(place), "title": "Room", "place": place, "source": source, **more}

    old = {
        "rooms/1": room(1, ""),
        "rooms/2": room(2, "Crypt", map=7),
        "rooms/3": room(3, ""),
        "rooms/4": room(4, "Fen"),
    }
    new = migration.from_sources({}, {"title": "Home", "exploration": {"here": 3, "visited": [1, 3]}, **old})
    found = [new[f"adventures/{number}"] for number in (1, 2, 3)]
    assert [(each["title"], each["finished"], each["rooms"], each["maps"]) for each in found] == [
        ("Home", True, [1], []), ("Crypt", False, [2, 3], [7]), ("Fen", False, [4], []),
    ]  # fmt: skip
    assert (new["current_adventure"], "source" in new["rooms/2"]) == (2, False)


def test_an_adventure_of_an_older_campaign_is_recognised_and_left_as_it_is(slayers, bring):
    bring("crypt.md", CRYPT)
    slayers.table.perform(lambda play: play.update(imports={}))
    slayers("room 2 rename Pantry", "room 1 text Mine.")
    before = slayers.state
    bring("crypt.md", CRYPT)
    assert (slayers.state.rooms, slayers.state.tables) == (before.rooms, before.tables)


def test_a_room_that_is_new_in_the_file_leaves_the_gms_room_its_key(slayers, bring):
    bring("crypt.md", CRYPT)
    slayers("room new 5 Mine")
    revised = CRYPT.replace("## Wandering monsters", "## 5. Theirs\n\nNew.\n\n## Wandering monsters", 1)
    assert "New in the file: 5a Theirs." in str(bring("crypt.md", revised))
    bring("crypt.md", revised)
    assert sorted(room[1:] for room in rooms(slayers))[4:] == [("5", "Mine"), ("5a", "Theirs")]


@pytest.mark.parametrize("second", ["Guard,80\nEel,4", "Guard,80"])
@pytest.mark.parametrize(("name", "guards"), [("swamp.csv", [10, 80]), ("castle.csv", [80])])
def test_a_namesake_in_another_list_overwrites_no_creature(slayers, bring, second, name, guards):
    bring("castle.csv", "Name,Life\nGuard,10\nBaron,40")
    bring(name, f"Name,Life\n{second}")
    assert [each.max_life for each in slayers.state.bestiary.values() if each.name.startswith("Guard")] == guards
