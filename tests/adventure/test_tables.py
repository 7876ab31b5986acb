import pytest

from referee.base import limits

LOOT = """\
### Beutetabelle A

| W20 | GELD |
| - | - |
| 1-4 | 1d20 KM |
| 5-20 | 2d6 GM |

### Beutetabelle B: Beutel

| W6 | INHALT |
| - | - |
| 1 | Knöpfe¹ |
| 2-3 | Beutetabelle A:5 |
| 4-5 | Waffe (Beutetabelle W: Waffen mit E: Effekt) |
| 6+ | Krume + weiterer Wurf |

¹: aus Horn

### Beutetabelle W

| W4 | WAFFE | W4 | WAFFE |
| - | - | - | - |
| 1 | Dolch | 3 | Speer |
| 2 | Keule | 4 | Schwert, Lang- |

### Beutetabelle E

| W4 | BONUS | W4 | WEITERES | W4 | ART DES ZEICHENS |
| - | - | - | - | - | - |
| 1-3 | Bonus +1 | 1-3 | schmucklos | 1-2 | Mond |
| 4 | Bonus +2 | 4 | 2 Zeichen | 3-4 | Stern |

### Beutetabelle F

| | | (2. W6) | |
| - | - | - | - |
| **1. W6** | **STEIN** | klein | groß |
| 1-5 | Quarz | 1-4 | 5-6 |
| 6 | Opal | 1-5 | 6 |
"""


def result(gm, line):
    return gm(line).results[-1].result


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("roll table Beutetabelle A dice 5 3 4", "7 GM"),
        ("roll table geld dice 1 17", "17 KM"),
        ("roll table B dice 1", "Knöpfe (aus Horn)"),
        ("roll table Beutel dice 2 4 9", "9 KM"),
        ("roll table B dice 2 6", ""),
        ("roll table B dice 6 1", "Krume + Knöpfe (aus Horn)"),
        ("roll table B dice 4 3 4 4 1 3", "Waffe (Speer mit Bonus +2, 2 Zeichen (Mond; Stern))"),
        ("roll table 2A:4 dice 5 4 11", "11 KM"),
        ("roll table A:W4+10 dice 1 6 6", "12 GM"),
        ("roll table F dice 6 6", "Opal (groß)"),
    ],
)
def test_nested_tables(slayers, bring, line, expected):
    bring("loot.md", LOOT)

    assert result(slayers, line) == expected


def test_a_rolled_weapon_is_a_real_one_and_the_players_read_no_roll(slayers, bring):
    bring("loot.md", LOOT)
    slayers("add hero Ann", "room new 1 Hoard", "room 1 roll table B dice 4 4 1 1")
    assert slayers.log(players=True) == []

    slayers("room 1 give to Ann")
    (weapon,) = slayers.unit("Ann").weapons
    assert (weapon.name, weapon.identified().name, weapon.plus) == ("Longsword", "Longsword +1", 1)


@pytest.mark.parametrize(
    "written",
    [
        'd6,Weather\n1-3,Rain\n4-6,"Fog, thick"\n',
        "\ufeffWeather;\r\n\r\nW6;Weather\r\n1–3;Rain\r\n4 - 6;Fog, thick\r\n",
        "1-3\tRain\n4-6\tFog, thick\n",
        "Roll,Weather\n1-3,Rain\n4-6,Fog, thick\n",
    ],
)
def test_a_table_from_csv(slayers, bring, written):
    bring("Weather.csv", written)

    assert result(slayers, "roll table Weather dice 4") == "Fog, thick"
    slayers.refused("roll table Weather dice 7")


def test_comments_are_no_title_and_remarks_no_second_table(slayers, bring):
    bring("Weather.csv", "# Saved on Friday\nd4,Sky,Notes\n1-3,Clear,\n4,Fog,no shooting\n")

    assert [table.title for table in slayers.state.tables.values()] == ["Weather"]
    assert [result(slayers, f"roll table Weather dice {face}") for face in (1, 4)] == ["Clear", "Fog (no shooting)"]


def test_editing_and_tables_that_call_each_other(slayers):
    slayers("table new Echo d4", "table Echo row 1-4 again [[Echo]] [[Echo]]")
    assert result(slayers, "roll table Echo").count("again") == limits.TABLE_ROLLS

    slayers("table Echo row 2 silence")
    assert [(row.low, row.high) for row in slayers.state.tables[1].rows] == [(1, 1), (2, 2), (3, 4)]
    assert result(slayers, "roll table echo dice 2") == "silence"
    assert "Echo" in slayers.refused("roll table Ecko")
    assert "already" in slayers.refused("table new echo")
