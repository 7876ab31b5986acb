"""Like dice that are thrown together, with what other rollers let one do to them: `4d6dl1`, `d20r1`, `3d6>4`."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.text import Text, text
from referee.dice.source import Dice, Face

_COMPARED = r"(?:[<>]=?|=)"
_OPTION = (
    rf"!!?(?:{_COMPARED}[0-9]+)?|k[hl]?[0-9]*|[dp][hl][0-9]*|d[0-9]+|r[or]?{_COMPARED}?[0-9]+"
    rf"|(?:min?|max?)[0-9]+|(?:cs)?{_COMPARED}[0-9]+"
)
# A bare `d` drops dice only where it follows them at once: `2d6 d8` is a slip.
PATTERN = rf"(?:([0-9]+) ?)?[dw] ?([0-9]+|%|f)((?:(?: (?!d[0-9]))?(?:{_OPTION}))*)"
_NONE = range(0)


@dataclass(frozen=True)
class Pool:
    count: int
    sides: int
    keep: int
    lowest: bool = False
    # Each of these holds the faces to which it applies.
    explodes: range = _NONE
    rerolls: range = _NONE
    successes: range | None = None
    rerolls_once: bool = False
    least: int = 1
    most: int = limits.SIDES
    # A Fate die is a d3 that counts −1, 0 and +1.
    fate: bool = False

    def worth(self, face: int) -> int:
        """What a face counts before successes are looked for."""
        return face - 2 if self.fate else min(max(face, self.least), self.most)

    def score(self, worth: int) -> int:
        return worth if self.successes is None else int(worth in self.successes)


@dataclass(frozen=True)
class Throw:
    total: int
    faces: tuple[Face, ...]
    shown: Text


def read(word: str) -> Pool:
    count, sides, options = re.findall(PATTERN, word)[0]
    number = int(count or 1)
    pool = Pool(number, {"%": 100, "f": 3}.get(sides) or int(sides), number, fate=sides == "f")
    if not 1 <= pool.count <= limits.DICE:
        raise Malformed("dice.too_many" if pool.count else "dice.none", limit=limits.DICE)
    if not 1 <= pool.sides <= limits.SIDES:
        raise Malformed("dice.sides", limit=limits.SIDES)
    seen = set()
    for option in re.findall(_OPTION, options):
        kind, pool = _with_option(pool, option)
        if kind in seen or (pool.fate and kind != "keep"):
            raise Malformed("dice.unexpected", rest=option[:20])
        seen.add(kind)
    if {"explode", "keep", "count"} <= seen:
        raise Malformed("dice.unexpected", rest=options[:20])
    # With more than nine faces in ten, one roll could take millions of dice.
    if len(pool.explodes) > 0.9 * pool.sides or (not pool.rerolls_once and len(pool.rerolls) > 0.9 * pool.sides):
        raise Malformed("dice.endless")
    if pool.explodes and pool.rerolls and len(pool.explodes) + len(pool.rerolls) > 0.9 * pool.sides:
        raise Malformed("dice.endless")
    return pool


def throw(pool: Pool, dice: Dice, purpose: Text) -> Throw:
    """An exploding die is rolled again at once, and counts as one die when the highest or lowest are kept."""
    thrown = [_one_die(pool, dice, purpose) for _ in range(pool.count)]
    worths = [[pool.worth(face.value) for face, counts in die if counts] for die in thrown]
    kept = set(sorted(range(pool.count), key=lambda index: sum(worths[index]), reverse=not pool.lowest)[: pool.keep])
    total = sum(pool.score(worth) for index in kept for worth in worths[index])
    faces = tuple(
        _shown(pool, face) if counts and index in kept else text("face.dropped", face=_shown(pool, face))
        for index, die in enumerate(thrown)
        for face, counts in die
    )
    shown = text("dice.pool", faces=faces)
    if (counted := pool.successes) is not None:
        shown = text("dice.successes", pool=shown, count=total, low=counted.start, high=counted.stop - 1)
    return Throw(total, tuple(face for die in thrown for face, _ in die), shown)


def _one_die(pool: Pool, dice: Dice, purpose: Text) -> list[tuple[Face, bool]]:
    """Its faces, each with whether it counts."""
    faces = []
    while True:
        face, may_reroll = dice.roll(pool.sides, purpose), True
        while may_reroll and face.value in pool.rerolls:
            faces.append((face, False))
            face, may_reroll = dice.roll(pool.sides, purpose), not pool.rerolls_once
        faces.append((face, True))
        if face.value not in pool.explodes:
            return faces


def _shown(pool: Pool, face: Face) -> Text:
    worth = pool.worth(face.value)
    return face.text if worth == face.value else text("face.counts_as", face=face.text, worth=worth)


def _with_option(
    pool: Pool, option: str
) -> tuple[Literal["explode", "keep", "reroll", "least", "most", "count"], Pool]:
    name, comparison, digits = re.findall(rf"([a-z!]*)({_COMPARED}?)([0-9]*)", option)[0]
    number = int(digits or 1)
    if name.startswith("!"):
        return "explode", replace(pool, explodes=_faces(pool, comparison, number if digits else pool.sides))
    if name.startswith("r"):
        return "reroll", replace(pool, rerolls=_faces(pool, comparison, number), rerolls_once=name == "ro")
    if name in ("mi", "min"):
        return "least", replace(pool, least=min(number, limits.SIDES))
    if name in ("ma", "max"):
        return "most", replace(pool, most=number)
    if comparison:
        if not (faces := _faces(pool, comparison, number)):
            raise Malformed("dice.no_success", wanted=option[:20], sides=pool.sides)
        return "count", replace(pool, successes=faces)
    keeps = name.startswith("k")
    keep = number if keeps else pool.count - number
    if not 1 <= keep <= pool.count:
        raise Malformed("dice.keep" if keeps else "dice.drop", keep=digits[:20] or "1", count=pool.count)
    return "keep", replace(pool, keep=keep, lowest=name.endswith("l" if keeps else "h"))


def _faces(pool: Pool, comparison: str, number: int) -> range:
    low = {">": number + 1, ">=": number, "<": 1, "<=": 1}.get(comparison, number)
    high = {">": pool.sides, ">=": pool.sides, "<": number - 1}.get(comparison, number)
    return range(max(low, 1), min(high, pool.sides) + 1)
