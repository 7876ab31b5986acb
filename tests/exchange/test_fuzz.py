"""Damaged files either import or are refused with a message. Nothing else may be raised."""

import copy
import os
import random

import pytest

from referee.base.errors import RefereeError
from tests.exchange.files import ROWS, SHEET, as_csv, as_xlsx, bring, dungeon, exported, picture, vtt

# For a longer search: FUZZ_ROUNDS=5000 pytest tests/exchange/test_fuzz.py
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "30"))
VALUES = [None, True, -1, 0, 0.5, 1e-300, 1e308, 10**30, float("nan"), float("inf"), "", "x", "\ud800", [], {}, [[]]]
CELLS = [
    *(
        "",
        "-",
        "x",
        "-1",
        "99999",
        "-100000",
        "1e99",
        "²",
        "٣",
        "1,5",
        '"',
        "((",
        ")",
        "\0",
        "x" * 200,
        "epic",
        "spell",
    ),
    *("(WB+1)", "A (WB+99999)", "A (PA+1.5)", "A (AU+99999)", "A (kind=x)", "A (timer=1)", '"\\x" (WB+1)', "body=1.5"),
    *("A (effect=damage)", "A (stat=walk, amount=nan)", '"\\ud800" (WB+1)', "A (ready=true), B (ready=true)"),
]


def attempt(gm, name, content):
    try:
        bring(gm, name, content)
    except RefereeError as error:
        assert " " in str(error)


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.png", "a.jpg", "a.webp"])
def test_damaged_bytes(slayers, name):
    kinds = {"a.png": "PNG", "a.jpg": "JPEG", "a.webp": "WEBP"}
    sheets = {"a.csv": SHEET.encode(), "a.xlsx": as_xlsx(Foes=ROWS)}
    whole, chance = sheets.get(name) or picture((20, 20), kinds[name]), random.Random(name)
    for _ in range(ROUNDS):
        data, at, length = bytearray(whole), chance.randrange(len(whole)), chance.choice((1, 1, 4, 50))
        data[at : at + length] = chance.randbytes(chance.choice((0, length, length)))
        attempt(slayers, name, bytes(data))


@pytest.mark.parametrize(
    "document", [vtt(), dungeon(), {"game": "slayers", "rules": {"sight": 3, "assign_dice": True}}]
)
def test_wrong_values_in_json(slayers, document):
    chance = random.Random(1)
    for _ in range(ROUNDS):
        damaged = copy.deepcopy(document)
        node, key = chance.choice(list(places(damaged)))
        node[key] = chance.choice(VALUES)
        attempt(slayers, "a.json", damaged)


def test_wrong_cells(slayers):
    header = exported(slayers, "out.csv", bestiary=True).decode("utf-8-sig").splitlines()[0].split(",")
    chance = random.Random(1)
    for _ in range(5 * ROUNDS):
        row = ["Imp", "3", *[""] * (len(header) - 2)]
        for _ in range(2):
            row[chance.randrange(len(row))] = chance.choice(CELLS)
        attempt(slayers, "a.csv", as_csv([header, row]))
