"""What is a room, a list, a table or a secret, in the forms that authors and their tools write."""

import json

import pytest

from referee.base import limits
from referee.base.errors import RefereeError
from referee.slayers.queries.prose import page_text


def rooms(gm):
    return [(room["key"], room["title"], room["numbers"]) for room in gm.shown()["rooms"] if room["key"]]


def rolled(gm, table, dice):
    return gm(f"roll table {table} dice {dice}").report["result"]


def test_places_without_numbers_are_rooms(slayers, bring):
    bring("a.md", "# Tannery\n## Background\nTwo orcs came.\n## Areas\n### Vats\nThree rats.\n### Loft\nHides.")
    assert rooms(slayers) == [("1", "Vats", {"Rat": 3}), ("2", "Loft", {})]


def test_a_place_with_foes_after_the_numbered_rooms_is_one_too(slayers, bring):
    bring("a.md", "# Zoll\n## 1. Tor\nEs ist leer.\n## Der Waldweg\nHier ist ein Wolf.\n## Nachspiel\nEin Ork kommt.")
    assert rooms(slayers) == [("1", "Tor", {}), ("2", "Der Waldweg", {"Wolf": 1})]


def test_chapters_that_speak_of_creatures_are_no_rooms(slayers, bring):
    bring("a.md", "# Gods\n## Ur\nHe sends two wolves.\n## Mab\nShe sends an ogre.\n## Tal\nNobody prays to him.")
    assert rooms(slayers) == []


def test_pasted_columns_in_any_order_and_bare_numbers(slayers, bring):
    written = (
        "The Ice House\n\n3 Chute with a rusted hatch and a heap of wet\nsawdust.\n4 Sump. 2 rats swim here.\n"
        "1 Porch. A sledge leans against the wall and\nblocks the door.\n2 Store with a dozen blocks that weigh about\n"
        "40 pounds.\n5 Ladder going up to a trapdoor.\n4 2\n1"
    )
    bring("ice.txt", written)
    assert [(key, title) for key, title, _ in rooms(slayers)] == [
        ("1", "Porch"),
        ("2", "Store"),
        ("3", "Chute"),
        ("4", "Sump"),
        ("5", "Ladder going up to a trapdoor"),
    ]


@pytest.mark.parametrize(
    "written",
    [
        "## Customs\n\n1. **Bow.** Always.\n1. **Tip.** Often.\n1. **Leave.** Early.",
        "## Rules of the road\n\n1. **Bow.** Always.\n2. **Tip.** Often.\n3. **Leave.** Early.",
        "## Wares\n\n1. Pots\n2. Pans\n3. Lids",
        "## Here\n\n**2 orcs** are asleep.",
    ],
)
def test_lists_that_are_no_rooms(slayers, bring, written):
    bring("a.md", f"# Inn\n\n{written}")
    assert (rooms(slayers), len(slayers.state.rooms)) == ([], 1)


@pytest.mark.parametrize("depth", [12, 200])
def test_nothing_is_lost_after_a_deep_list(slayers, bring, depth):
    deep = "".join(f"{'  ' * level}- a\n" for level in range(depth))
    bring("a.md", f"## 1. A\n{deep}\n{'> ' * depth}b\n\n## 2. B\nb\n## 3. C\nc")
    assert [key for key, _, _ in rooms(slayers)] == ["1", "2", "3"]


@pytest.mark.parametrize(("start", "between"), [("## 1. Hall\n", " "), ("", "\n")])
def test_one_huge_paragraph_is_cut_and_says_so(slayers, bring, start, between):
    line = "the wind blows through the long and empty hall, and on and" + between
    outcome = bring("long.md", start + line * (1_700_000 // len(line)))
    assert "only the first 50000 characters" in str(outcome)
    assert [len(room.text) for room in slayers.state.rooms.values()] == [limits.ROOM_TEXT]


def test_a_list_under_a_die_is_a_table(slayers, bring):
    bring("a.md", "## 1d4 Noises\n\n`dice: [[Town#^noises]]`\n\n1. Bells\n1. Dogs\n1. Carts\n1. Rain\n\n^noises")
    assert (rooms(slayers), rolled(slayers, "Noises", 3)) == ([], "Carts")


def test_a_d66_is_two_dice_read_as_digits(slayers, bring):
    bring("a.md", "## Signs\n\n| d66 | Sign |\n|-|-|\n| 11-26 | Smoke |\n| 31-32 | Owls |\n| 33-66 | Frost |")
    assert [rolled(slayers, "Signs", faces) for faces in ("3 2", "2 3")] == ["Owls", "Smoke"]


def test_stacked_tables_and_obsidians_rollers(slayers, bring):
    stacked = "## Fund\n\n| W4 | Feld |\n|-|-|\n| 1-4 | `dice: [[x#^erz]]` |\n"
    stacked += "| **W4** | **Bach** |\n| 1-4 | `dice: 1d6` Fische |"
    bring("a.md", f"{stacked}\n\n## Erz\n\n| dice: 1d2 | Art |\n|-|-|\n| 1 | Zinn |\n| 2 | Blei |\n\n^erz")
    assert (rolled(slayers, "Feld", "1 2"), rolled(slayers, "Bach", "1 5")) == ("Blei", "5 Fische")


def test_a_number_that_two_rows_claim_gives_both(slayers, bring):
    bring("finds.csv", "d6,Find\n1-3,A nail\n3,A cork\n4-6,Lint")
    assert [rolled(slayers, "finds", face) for face in (2, 3)] == ["A nail", "A nail; A cork"]


def test_a_table_of_foundry(slayers, bring):
    results = [{"range": [1, 2], "text": "<p>[[/r 1d4]] pins</p>"}, {"range": [3, 4], "name": "@UUID[Item.x]{Thimble}"}]
    bring("t.json", json.dumps({"name": "Drawer", "formula": "1d4", "results": results}))
    assert (rolled(slayers, "Drawer", "1 3"), rolled(slayers, "Drawer", 4)) == ("3 pins", "Thimble")


def test_a_hero_of_another_tool_is_no_creature(bring):
    hero = {"name": "Wim", "stufe": 2, "kor": 8, "agi": 6, "gei": 6, "talents": [{"name": "Reiten"}]}
    with pytest.raises(RefereeError, match="holds a hero"):
        bring("wim.json", json.dumps(hero))


def test_obsidians_markup_is_read_and_its_secrets_are_never_passages(slayers, bring):
    written = (
        "## 1. Jetty\n\n> [!read-aloud] At first\n> Gulls wheel.\n^gulls\n\n> [!secret]- Hush\n> The cook did it.\n>\n"
        "> *She keeps the knife in her boot.*\n\n> [!warning]\n> The planks are rotten.\n\n%% louder %%\n\n"
        "3 [[Rat|rats]] and an [[Ogre]] wait. See [[#2. Hut]].\n\n## 2. Hut\n\n{{descriptive\nIt reeks.\n}}\n\n\\page"
    )
    bring("a.md", written)
    slayers("room 2 write > [!secret] Typed later.")

    jetty, hut = slayers.state.rooms.values()
    assert [page_text.passages(slayers.state, room) for room in (jetty, hut)] == [["Gulls wheel."], ["It reeks."]]
    assert (rooms(slayers)[0][2], jetty.treasure) == ({"Rat": 3, "Ogre": 1}, ())
    page = page_text.of(slayers.state, jetty)
    plain = " ".join(block.plain for block in page.blocks)
    assert "The cook did it." in plain and not any(mark in plain for mark in ("[", "%", "^", "louder"))
    assert page_text.Link("room", "2") in page.links


def test_a_short_stat_block_is_completed_from_the_book_or_with_a_remark(slayers, bring):
    table = "| NSC | LK | Abwehr | Angriff |\n|-|-|-|-|\n| Wolf | 40 | 9 | 15 |\n| Torfkauz | 6 | 5 | 7 Schnabel |"
    outcome = bring("a.md", f"# Moor\n## 1. Ufer\nEs ist leer.\n## Gegner\n{table}")

    stats = ("max_life", "melee", "walk", "initiative")
    found = {creature.name: [creature.value(stat) for stat in stats] for creature in slayers.state.bestiary.values()}
    assert found == {"Wolf": [40, 15, 7, 11], "Torfkauz": [6, 7, 4, 6]}
    assert "Torfkauz: It lacks values" in str(outcome) and "Wolf: It lacks" not in str(outcome)
