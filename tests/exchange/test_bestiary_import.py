import datetime
import io
import re
import zipfile

import pytest

from referee.exchange import source_file
from tests.exchange.files import ROWS, SHEET, as_csv, as_xlsx, bring, own, refusal

GERMAN = [[re.sub(r"(\d)\.(\d)", r"\1,\2", cell) for cell in row] for row in ROWS]
TYPED = [[float(cell) if re.fullmatch(r"[\d.]+", cell) else cell or None for cell in row] for row in ROWS]


def repacked(data, part, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return out.getvalue()


def test_printed_values_win(slayers):
    outcome = bring(slayers, "b.csv", SHEET)
    bear, guard, witch = own(slayers)
    stats = "body agility spirit strength movement mind hardness skill aura max_life initiative walk defense melee"
    for creature, row in zip(own(slayers), ROWS[1:], strict=True):
        assert creature.name == row[0]
        assert [creature.value(stat) for stat in stats.split()] == [float(cell) for cell in row[3:17]]
    assert (bear.size, bear.challenge, bear.experience) == ("large", 8, 133)
    assert (guard.value("shoot"), witch.value("chant"), witch.value("shoot_chant")) == (16, 13, 14)
    assert str(outcome) == "3 creatures are added to the bestiary.\nColumns not read: Quelle.\n" + (
        "Referee has no rules for these, and keeps them in the notes: Wühlen, Zäh, Irrweg, Funke."
    )


def test_gear_roles_and_notes(slayers):
    bring(slayers, "b.csv", SHEET)
    bear, guard, witch = own(slayers)
    assert [(w.name, w.kind, w.bonus, w.initiative, w.opponent_defense, w.ready) for w in guard.weapons] == [
        ("Dolch", "melee", 0, 1, 0, False),
        ("Säbel", "melee", 2, 0, 0, True),
        ("Armbrust, schwer (2h)", "shoot", 3, -4, -2, True),
    ]
    assert [(a.armour, a.walk, a.initiative, a.cloth) for a in guard.armour] == [(2, -0.5, 0, False), (1, 0, -1, False)]
    assert [(w.name, w.natural) for w in bear.weapons] == [("Biss, Tatze oder Rempler", True)]
    assert [(c.role, c.attack) for c in own(slayers)] == [
        ("beast", "melee"),
        ("archer", "shoot"),
        ("mage", "shoot_chant"),
    ]
    assert bear.notes == "Group: Tiere\nTalents: Wühlen, Zäh"
    assert witch.notes.endswith("Spells: Irrweg (-(GEI+VE)/2), Funke (+2)")
    assert [spell.name for spell in witch.spells] == ["Irrweg", "Funke"]


def test_an_imported_weapon_counts_in_an_attack(slayers):
    bring(slayers, "b.csv", SHEET)
    slayers("add 2 Moorbär")
    # The defense of 15 is 13 against GA-2, so a 13 fails.
    assert slayers('attack "Moorbär 1" "Moorbär 2" melee dice 17 13').report["damage"] == 17


FORMS = {
    "German Excel.CSV": as_csv([["Meine Gegner", "", ""], [], *GERMAN, ["", "", ""]], ";", "cp1252"),
    "unicode text.txt": as_csv(ROWS, "\t", "utf-16"),
    "bom.csv": as_csv(ROWS, ",", "utf-8-sig"),
    "hint.csv": b"sep=|\n" + as_csv(ROWS, "|"),
    "old mac.csv": SHEET.replace("\n", "\r"),
    "lower case.csv": as_csv([[f" {cell.lower().replace('ö', 'oe')} " for cell in ROWS[0]], *ROWS[1:]]),
    "pages.csv": as_csv([*ROWS[:2], ["Menschen"], ROWS[0], *ROWS[2:], ["Summe", "", "", "22"]]),
    "numbers.xlsx": as_xlsx(Cover=[["My foes"]], Foes=[["Title"], [], *TYPED]),
    "two sheets.xlsx": as_xlsx(Beasts=TYPED[:2], People=[TYPED[0], *TYPED[2:]]),
    "declared size.xlsx": repacked(
        as_xlsx(Foes=TYPED), "sheet1", lambda xml: re.sub(rb'ref="A1:\w+"', b'ref="A1:XFD1048576"', xml)
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_a_sheet_gives_the_same_creatures(slayers, name):
    bring(slayers, "b.csv", SHEET)
    expected = own(slayers)
    slayers("undo")
    assert not own(slayers)
    bring(slayers, name, FORMS[name])
    assert own(slayers) == expected


@pytest.mark.parametrize("word", ["Bär", "Öl", "Spieß", "Kröte", "Rüde", "KÖR", "HÄ", "Fée", "„Ork“ – 5 €"])
@pytest.mark.parametrize("lines", [0, 3000])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_one_umlaut_among_ascii_is_decoded(word, lines, encoding):
    written = "Name;LK\r\n" + "Wolf;12\r\n" * lines + f"{word};7\r\n"
    assert source_file.decoded(written.encode(encoding)) == written


def test_a_name_and_one_stat_are_enough(slayers):
    bring(slayers, "b.csv", "creature,HIT POINTS,Armor,Weapon\nNewt,4,2,Longbow\n")
    (newt,) = own(slayers)
    assert (newt.max_life, newt.value("defense"), newt.value("shoot"), newt.attack) == (4, 2, 2, "shoot")


@pytest.mark.parametrize(
    ("life", "walk"),
    [("5.200", "4,5"), ("5,200", "4.5 m"), ("5 200", "4½"), ("5.200,00", "4,50"), ("5.2E+03", "４．５")],
)
def test_numbers_as_people_write_them(slayers, life, walk):
    bring(slayers, "b.csv", f"Name;LK;Laufen\nWurm;{life};{walk}\n")
    assert (own(slayers)[0].max_life, own(slayers)[0].value("walk")) == (5200, 4.5)


def test_repeated_names_are_kept_apart_and_a_second_import_adds_nothing(slayers):
    for _ in range(2):
        bring(slayers, "b.csv", 'Name,Life\nImp,5\nImp,5\nImp (2),6\nGoblin,8\n"Old\nImp",9\n')
        found = [(c.name, c.max_life) for c in own(slayers)]
        assert found == [("Imp", 5), ("Imp (3)", 5), ("Imp (2)", 6), ("Goblin", 8), ("Old Imp", 9)]


@pytest.mark.parametrize(
    ("rows", "cause", "note"),
    [
        ("A,lots", "Row 3, column B (Life): Max. life must be a number, not “lots”", "Life: lots"),
        ("A,NaN", "Row 3, column B (Life)", "Life: NaN"),
        ("A,7.5", "whole number", "Life: 7.5"),
        ("A,-3", "at least 0", "Life: -3"),
        ("A,100001", "100000", "Life: 100001"),
        ("A,1.000", "could be 1 or 1000", "Life: 1.000"),
        ("A,3-5", "Row 3, column B (Life)", "Life: 3-5"),
        ("A,7,vast", "column C (GK): size must be one of", "Size: vast"),
        ("A,7,,Axe (WB+x)", "column D (Weapons): WB must be a number", "Weapons: Axe (WB+x)"),
        ("A,7,,,luck=3", "luck", "Overrides: luck=3"),
        ("A,7,,,,-2", "column F (EP)", "Experience: -2"),
    ],
)
def test_a_bad_cell_is_reported_and_kept_as_a_note(slayers, rows, cause, note):
    outcome = bring(slayers, "b.csv", f"Name,Life,GK,Weapons,Overrides,EP\nFirst,5\n{rows}\nLast,6")
    assert cause in str(outcome)
    assert [(c.name, c.notes) for c in own(slayers)] == [("First", ""), ("A", note), ("Last", "")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",7", "Row 3, column A (Name): The name is missing"),
        ("B,4,5,7", "Row 3 has more cells"),
        ('"B,8', "Row 3 cannot be read"),
        pytest.param("B," + "9" * 200_000, "Row 3 cannot be read", id="a huge cell"),
    ],
)
def test_a_bad_row_stops_no_other(slayers, row, cause):
    assert cause in str(bring(slayers, "b.csv", f'Name,Life\nA,7\n{row}\n"C, old",9'))
    assert [(c.name, c.max_life) for c in own(slayers)] == [("A", 7), ("C, old", 9)]
    slayers("undo")
    assert not own(slayers)


def test_of_two_columns_with_one_meaning_the_first_is_read(slayers):
    assert "B (LK) and C (Life)" in str(bring(slayers, "b.csv", "Name,LK,Life\nA,7,8"))
    assert own(slayers)[0].max_life == 7


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name,Life\n,7", "Row 2, column A (Name): The name is missing"),
        ("Name,Walk,Life\nA,4,5,7", "Row 2 has more cells"),
        ("Name,Colour\nA,red", "no header row"),
        ("Name,Life\n", "no creature"),
        ("", "empty"),
        pytest.param("Name,Life\n" + "A,1\n" * 20_001, "limit is 20000", id="20,001 rows"),
    ],
)
def test_a_sheet_with_nothing_readable_is_refused_with_its_cause(slayers, content, cause):
    assert cause in refusal(slayers, "b.csv", content)


def test_a_number_that_excel_took_for_a_date_is_reported_with_its_sheet(slayers):
    header = ["Name", "Laufen"]
    book = as_xlsx(Good=[header, ["A", 4]], Bad=[header, ["B", datetime.date(2020, 5, 4)]])
    assert "Sheet “Bad”, row 2, column B (Laufen)" in str(bring(slayers, "b.xlsx", book))


def test_bad_workbooks(slayers):
    book = as_xlsx(Foes=TYPED)
    assert "damaged" in refusal(slayers, "b.xlsx", book[:-200])
    assert "damaged" in refusal(slayers, "b.xlsx", repacked(book, "sheet1", lambda xml: xml[:-300]))
    assert "once unpacked" in refusal(slayers, "b.xlsx", repacked(book, "sheet1", lambda xml: xml + b" " * 10**7))
    far = repacked(book, "sheet1", lambda xml: xml.replace(b'<row r="4"', b'<row r="2000000000"'))
    assert "too many rows" in refusal(slayers, "b.xlsx", far)


def test_a_file_past_the_size_limit(slayers):
    assert "limit is 50 MB" in refusal(slayers, "b.csv", bytes(50 * 2**20 + 1))
