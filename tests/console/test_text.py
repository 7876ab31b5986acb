import pytest

from referee.base.text import local_name, number, percent, read_number, set_language


@pytest.mark.parametrize(
    ("typed", "value"),
    [("7", 7), ("+ 7", 7), ("−2", -2), ("2,5", 2.5), (".5", 0.5), ("0,125", 0.125), ("1.125", 1.125)]
    + [(typed, None) for typed in ("", "-", "1e5", "nan", "²", "1,000", "-10.000", "9" * 19)],
)
def test_a_typed_number(typed, value):
    assert read_number(typed) == value


def test_numbers_are_shown_as_the_language_writes_them():
    assert [number(-2.5), number(-0.001), number(3, signed=True)] == ["−2.5", "0", "+3"]
    assert [percent(chance) for chance in (0, 1e-9, 0.55, 1 - 1e-9)] == ["0 %", "< 0.1 %", "55 %", "> 99.9 %"]
    set_language("de")
    assert number(2.5) == "2,5"


def test_only_shipped_names_are_translated():
    assert [local_name(name, "de") for name in ("Orc 2", "Ada 2", "2")] == ["Ork 2", "Ada 2", "2"]
