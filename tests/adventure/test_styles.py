"""Adventures of our own, in the ways in which others write theirs."""

import pytest

from referee.slayers.queries.prose import page_text, treasure

CHAPEL = """\
The Drowned Chapel
==================

### Rumours (d4)

1. The bell rings.
2-3. A troll lives under the bridge.
4. Nobody returns.

### Area 1 – Nave {#nave}
**Read aloud:** Pews float in black water.

**Creatures:** 4 skeletons, a pair of orcs and a giant spider. A giant toad looks on.

**Treasure:** 120 gp, 2 potions of healing, a +1 longsword

A blade swings out (Melee Attack 14). XP: 25

### 🕯️ 2 · Tomb
The mummy sleeps beside three wolves.

**Abbot Wen**
BOD 8, MOB 5, MND 7
HP 28, Defense 14, Movement Rate 3.5, Melee Attack 12
Weapons: Mace (WB+1)
"""


def rooms(gm):
    return [(room["key"], room["title"], room["numbers"]) for room in gm.shown()["rooms"] if room["key"]]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_labels_lists_and_stats_in_lines(slayers, bring, ending):
    bring("chapel.md", CHAPEL.replace("\n", ending))
    assert rooms(slayers) == [
        ("1", "Nave", {"Skeleton": 4, "Orc": 2, "Monster spider": 1}),
        ("2", "Tomb", {"Mummy": 1, "Wolf": 3, "Abbot Wen": 1}),
    ]
    nave, tomb = slayers.state.rooms.values()
    assert [str(treasure.described(find)) for find in nave.treasure] == [
        "120 gold",
        "2 × Healing potion",
        "Longsword +1",
    ]
    assert ([reward.experience for reward in nave.rewards], tomb.treasure) == ([25], ())
    assert page_text.passages(slayers.state, nave) == ["Pews float in black water."]
    assert page_text.Link("blow", "Melee Attack 14", 14) in page_text.of(slayers.state, nave).links
    assert [(each.name, each.max_life) for each in slayers.state.bestiary.values()] == [("Abbot Wen", 28)]
    assert slayers("roll table Rumours dice 3").report["result"] == "A troll lives under the bridge."


@pytest.mark.parametrize(
    "key",
    [
        "1. Gate: Two orcs stand here.\n2. Yard. Mud.\n3. Well\n",
        "| No. | Room | Contents |\n|-|-|-|\n| 1 | Gate | Two orcs. |\n| 2 | Yard | Mud. |\n| 3 | Well | Dry. |\n",
        "**1: Gate**\nTwo orcs.\n\n__2 — Yard__: Mud.\n\n***3. Well.*** Dry.\n",
        "## 1. The way there\nLong.\n## 2. The keep\n### 1 Gate\nTwo orcs.\n### 2 | Yard\nMud.\n### #3 Well\nDry.\n",
    ],
)
def test_other_forms_of_a_key(slayers, bring, key):
    bring("keep.md", f"# The keep\n\nIt is old.\n\n{key}")
    assert rooms(slayers) == [("1", "Gate", {"Orc": 2}), ("2", "Yard", {}), ("3", "Well", {})]


def test_an_object_whose_values_run_over_a_line_break(slayers, bring):
    bring("gruft.md", "# Gruft\n\n## 1. Halle\n\nWird der Altar zerschlagen (LK 20; Abwehr:\n25), ist der Spuk vorbei.")
    assert rooms(slayers) == [("1", "Halle", {"Altar": 1})]


def test_tables_that_the_treasure_needs_are_named(bring):
    assert "lacks: Q7." in str(bring("gruft.md", "# Gruft\n\n## 1. Halle\n\nHier liegt Plunder (2x Beutetabelle Q7)."))
