"""Dice tables as a spreadsheet saves them."""

from datetime import datetime

import pytest

from tests.exchange.files import as_csv, as_xlsx, bring

FINDS = ("Moss", "Bones", "A key", "Gold")
RANGES = [(1, 5), (6, 10), (11, 15), (16, 20)]


def rows_of(gm):
    return {table.title: [(row.low, row.high, row.text) for row in table.rows] for table in gm.state.tables.values()}


@pytest.mark.parametrize(
    "ranges",
    [
        ("5-Jan", "10-Jun", "15-Nov", "16-20"),
        ("01-May", "06-Oct", "Nov-15", "16-20"),
        ("01. Mai", "06. Okt", "Nov 15", "16-20"),
        ("1/5/2026", "6/10/2026", "11/15/2026", "16-20"),
        ("01.05.2026", "06.10.2026", "01.11.2015", "16-20"),
    ],
)
@pytest.mark.parametrize("header", [[("d20", "Find")], []])
def test_ranges_that_became_dates_are_read_as_ranges(slayers, ranges, header):
    bring(slayers, "Finds.csv", as_csv([*header, *zip(ranges, FINDS, strict=True)], ";"))
    assert rows_of(slayers) == {"Finds": [(*faces, find) for faces, find in zip(RANGES, FINDS, strict=True)]}


def test_such_ranges_may_stand_in_the_last_column(slayers):
    bring(slayers, "Finds.csv", as_csv([("Find", "d10"), ("Moss", "5-Jan"), ("Bones", "10-Jun")]))
    assert rows_of(slayers) == {"Finds": [(1, 5, "Moss"), (6, 10, "Bones")]}


def test_a_date_that_follows_on_no_range_is_named(slayers):
    said = bring(slayers, "Finds.csv", as_csv([("d6", "Find"), ("1-2", "Moss"), ("24-Dec", "Snow"), ("5-6", "Gold")]))
    assert ("24-Dec" in str(said), len(rows_of(slayers)["Finds"])) == (True, 2)


def test_each_sheet_of_a_workbook_is_a_table(slayers):
    dates = (datetime(2026, 1, 5), datetime(2026, 10, 6), datetime(2015, 11, 1), "16-20")
    finds = [("d20", "Find"), *zip(dates, FINDS, strict=True)]
    weather = [(), (None, "d2", "Sky"), (None, 1, "Rain, cold"), (None, 2.0, "Sun")]
    bring(slayers, "Tables.xlsx", as_xlsx(Finds=finds, Weather=weather, Notes=[("Nothing here",)]))
    assert rows_of(slayers) == {
        "Finds": [(*faces, find) for faces, find in zip(RANGES, FINDS, strict=True)],
        "Weather": [(1, 1, "Rain, cold"), (2, 2, "Sun")],
    }


@pytest.mark.parametrize(("heading", "ticks"), [("Remarks", ["checked"] * 4), ("Used", ["x", "", "x", ""])])
def test_a_column_of_ticks_is_no_part_of_the_table(slayers, heading, ticks):
    bring(slayers, "Finds.csv", as_csv([("d4", "Find", heading), *zip("1234", FINDS, ticks, strict=True)], ";"))
    assert rows_of(slayers) == {"Finds": [(face, face, find) for face, find in enumerate(FINDS, 1)]}
