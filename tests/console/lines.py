"""Typed lines made up from the usage patterns, and spoiled as a hurried GM might."""

import json
import re
from contextlib import suppress

from referee.base.errors import RefereeError, Unreadable
from referee.base.text import LANGUAGES, set_language
from referee.campaign import reports
from referee.console import typed
from referee.console.patterns import Cursor

NAMES = ("Ada", "Orc", '"Old Man"', "O'Hara", "<b>Bob</b>", "Dice", "7", "{0}", "{x!r}", "Jürgen", "Blessing", "Axe")
FIELDS = (
    *("name", "notes", "side", "stat", "amount", "rounds", "on", "secret", "until", "strength", "body", "st", "mhp"),
    *("price", "rank", "loot", "reach", "damage", "healing", "attack", "bonus", "concealment", "armed", "situation"),
    *("id", "at", "map", "portrait", "life_left", "until_turn_of", "type", "experience", "size", "weapons", "timer"),
)
HUGE = ("0", "-1", "201", "2001", "100000", "-100000", "100001", "999999999", "9" * 18, "-" + "9" * 18, "9" * 400)
ODD = (
    *HUGE,
    "0.5",
    "1e9",
    "nan",
    '""',
    '" "',
    '"',
    "'",
    "#",
    ".",
    "dice",
    "force",
    "\0",
    "\ud800",
    "²",
    "٣",
    "x" * 130,
)
# These play hundreds of fights each.
SLOW = ("forecast", "encounter ")


def line_for(pattern, game, state, random):
    usage = re.sub(r"\[(.*?)\]", lambda part: part[1] if random.random() < 0.5 else "", pattern.usage)
    readers = typed.grammar(game)[1]
    return " ".join(
        _filled(item, readers[item], state, random) if item in readers else random.choice(item.split("|"))
        for item in usage.split()
    )


def any_line(game, state, random, without=SLOW):
    pattern = random.choice([p for p in typed.grammar(game)[0] if not p.usage.startswith(without)])
    prefix = random.choice(("", "", "", "force ", "force ", "secret "))
    faces = f" dice {random.randint(1, 20)}" if random.random() < 0.05 else ""
    return prefix + line_for(pattern, game, state, random) + faces


def spoiled(line, random):
    words = line.split(" ")
    at = random.randrange(len(words))
    numbers = [index for index, word in enumerate(words) if re.fullmatch(r"[+-]?\d+", word)]
    match random.randrange(7):
        case 0:
            del words[at]
        case 1:
            words.insert(at, random.choice(ODD + NAMES))
        case 2:
            words[at] = random.choice(ODD + NAMES)
        case 3:
            words[at] = "".join(random.sample(words[at], len(words[at])))
        case 4:
            return line[: random.randrange(len(line))]
        case _:
            words[random.choice(numbers or [at])] = random.choice(HUGE)
    return " ".join(words)


def survive(gm, line):
    """Types a line. It may be refused, and whatever it says or leaves behind must be fit to show."""
    state, position = gm.state, gm.table.position
    try:
        said = gm(line)
        json.dumps(said and said.report, allow_nan=False)
    except Unreadable:
        raise
    except RefereeError as error:
        said = error
        assert (gm.state, gm.table.position) == (state, position) or ". " in line
    saved = gm.table.file.step_entries(gm.table.position.head) if gm.table.position != position else []
    for language in LANGUAGES:
        set_language(language)
        for part in (said, *(part for entry in saved for part in _parts(entry))):
            str(part)
    set_language("en")
    if gm.state is not state:
        for players in (False, True):
            json.dumps(gm.shown(players), allow_nan=False)
            "".join(map(str, reports.summary(gm.table, players)))
    return said


def _parts(entry):
    return entry.text, entry.stamp, entry.public, *(term.label for term in entry.terms)


def _filled(slot, reader, state, random):
    cursor = Cursor("", (), state)
    if slot not in ("TEXT", "MODIFIER"):
        with suppress(RefereeError):
            list(reader(cursor, 0))
    if known := [name for option in cursor.expected for name in option.known]:
        count = random.randint(1, 3) if slot == "NAMES" else 1
        return " ".join(f'"{name}"' if " " in name else name for name in random.choices(known, k=count))
    match slot:
        case "X_Y":
            return f"{random.randint(0, 12)} {random.randint(0, 8)}"
        case "Z_Y_X":
            near = random.choice(list(state.units.values())).at
            return " ".join(map(str, random.choice((near, (random.randint(0, 2), *random.choices(range(10), k=2))))))
        case "N" | "NUMBER":
            return str(random.choice((1, 2, 3, 5, 12, 20, 46)))
        case "MODIFIER":
            return random.choice(("+2", "-3", "hard"))
        case "AMOUNT":
            return random.choice(("1", "5", "12", "d6"))
        case "EXPRESSION" | "DICE":
            return random.choice(("2d6+3", "d%", "4d6kh3", "3d6!"))
        case "VALUE":
            return _value(random)
        case "FIELD_VALUE…":
            return f"{random.choice(FIELDS)} {_value(random)}"
    return random.choice(NAMES)


def _value(random):
    return random.choice(("0", "1", "3", "20", "100", "on", "off", "hero", "foe", "melee", "C", "start", "Ada"))
