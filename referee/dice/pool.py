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
    rf"(?:![!po]?|e(?=[0-9<>=]|\b))(?:{_COMPARED}?[0-9]+)?|k[hl]?[0-9]*|[dp][hl][0-9]*|[dbw][0-9]+|-[lh]\b"
    rf"|r[or]?(?:{_COMPARED}?[0-9]+)?|(?:min?|max?|t)[0-9]+|(?:cs|d?f){_COMPARED}?[0-9]+|{_COMPARED}[0-9]+|s[ad]?"
)
# A bare `d` or `w` chooses dice only where it follows them at once: `2d6 d8` is a slip.
PATTERN = rf"(?:([0-9]+) ?)?[dw] ?([0-9]+|%|f)((?:(?: (?![dw][0-9]))?(?:{_OPTION}))*)"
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
    failures: range = _NONE
    rerolls_once: bool = False
    explodes_once: bool = False
    # Every further roll of a penetrating die counts one less.
    penetrates: bool = False
    order: Literal["", "rising", "falling"] = ""
    least: int = 1
    most: int = limits.SIDES
    # A Fate die is a d3 that counts −1, 0 and +1.
    fate: bool = False

    def worth(self, face: int) -> int:
        """What a face counts before successes are looked for."""
        return face - 2 if self.fate else min(max(face, self.least), self.most)

    def score(self, worth: int) -> int:
        return worth if self.successes is None else (worth in self.successes) - (worth in self.failures)


@dataclass(frozen=True)
class Throw:
    total: int
    faces: tuple[Face, ...]
    shown: Text


def read(word: str) -> Pool:
    count, sides, options = re.findall(PATTERN, word)[0]
    number = int(count or 1)
    pool = Pool(number, {"%": 100, "00": 100, "f": 3}.get(sides) or int(sides), number, fate=sides == "f")
    if not 1 <= pool.count <= limits.DICE:
        raise Malformed("dice.too_many" if pool.count else "dice.none", limit=limits.DICE)
    if not 1 <= pool.sides <= limits.SIDES:
        raise Malformed("dice.sides", limit=limits.SIDES)
    seen = set()
    for option in re.findall(_OPTION, options):
        kind, pool = _with_option(pool, option)
        if (kind in seen and kind != "reroll") or (pool.fate and kind not in ("keep", "order")):
            raise Malformed("dice.unexpected", rest=option[:20])
        seen.add(kind)
    # Where an exploded die counts as one, its sum is no face that could be a success.
    is_summed = "keep" in seen or "!!" in options or pool.penetrates
    if ({"explode", "count"} <= seen and is_summed) or ("fail" in seen and "count" not in seen):
        raise Malformed("dice.unexpected", rest=options[:20])
    # With more than nine faces in ten, one roll could take millions of dice.
    for faces, once in ((pool.explodes, pool.explodes_once), (pool.rerolls, pool.rerolls_once)):
        if not once and len(faces) > 0.9 * pool.sides:
            raise Malformed("dice.endless")
    if pool.explodes and pool.rerolls and len(pool.explodes) + len(pool.rerolls) > 0.9 * pool.sides:
        raise Malformed("dice.endless")
    return pool


def keeping(option: str, count: int) -> tuple[int, bool]:
    """How many of so many an option such as `kh3`, `dl1`, `b2` or `-l` keeps, and whether those are the lowest."""
    name, digits = re.findall(r"([a-z-]+)([0-9]*)", option)[0]
    keeps = name[0] in "kbw"
    keep = int(digits or 1) if keeps else count - int(digits or 1)
    if not 1 <= keep <= count:
        raise Malformed("dice.keep" if keeps else "dice.drop", keep=digits[:20] or "1", count=count)
    return keep, name.endswith(("l", "w") if keeps else "h")


def throw(pool: Pool, dice: Dice, purpose: Text) -> Throw:
    """An exploding die is rolled again at once, and counts as one die when the highest or lowest are kept."""
    thrown = [_one_die(pool, dice, purpose) for _ in range(pool.count)]
    worths = [[worth for _, worth in die if worth is not None] for die in thrown]
    ranked = sorted(range(pool.count), key=lambda index: sum(worths[index]), reverse=not pool.lowest)
    kept = set(ranked[: pool.keep])
    total = sum(pool.score(worth) for index in kept for worth in worths[index])
    listed = (ranked if pool.lowest == (pool.order == "rising") else ranked[::-1]) if pool.order else range(pool.count)
    faces = tuple(_shown(face, worth, index in kept) for index in listed for face, worth in thrown[index])
    shown = text("dice.pool", faces=faces)
    if (counted := pool.successes) is not None:
        key = "dice.less_failures" if pool.failures else "dice.successes"
        failing = {"least": pool.failures[0], "most": pool.failures[-1]} if pool.failures else {}
        shown = text(key, pool=shown, count=total, low=counted[0], high=counted[-1], **failing)
    return Throw(total, tuple(face for die in thrown for face, _ in die), shown)


def _one_die(pool: Pool, dice: Dice, purpose: Text) -> list[tuple[Face, int | None]]:
    """Its faces, each with its worth, or None if it was rolled again."""
    faces: list[tuple[Face, int | None]] = []
    has_exploded = False
    while True:
        face, may_reroll = dice.roll(pool.sides, purpose), True
        while may_reroll and face.value in pool.rerolls:
            faces.append((face, None))
            face, may_reroll = dice.roll(pool.sides, purpose), not pool.rerolls_once
        faces.append((face, pool.worth(face.value) - (has_exploded and pool.penetrates)))
        if face.value not in pool.explodes or (has_exploded and pool.explodes_once):
            return faces
        has_exploded = True


def _shown(face: Face, worth: int | None, is_kept: bool) -> Text:
    shown = face.text if worth in (face.value, None) else text("face.counts_as", face=face.text, worth=worth)
    return shown if is_kept and worth is not None else text("face.dropped", face=shown)


def _with_option(
    pool: Pool, option: str
) -> tuple[Literal["explode", "keep", "reroll", "least", "most", "count", "fail", "order"], Pool]:
    name, comparison, digits = re.findall(rf"([a-z!-]*)({_COMPARED}?)([0-9]*)", option)[0]
    number = int(digits or 1)
    match name:
        case "!" | "!!" | "!p" | "!o" | "e":
            faces = _faces(pool, comparison, number if digits else pool.sides)
            return "explode", replace(pool, explodes=faces, penetrates=name == "!p", explodes_once=name == "!o")
        case "r" | "rr" | "ro":
            both = _joined(pool.rerolls, _faces(pool, comparison, number))
            if both is None or (pool.rerolls and pool.rerolls_once != (name == "ro")):
                raise Malformed("dice.unexpected", rest=option[:20])
            return "reroll", replace(pool, rerolls=both, rerolls_once=name == "ro")
        case "mi" | "min":
            return "least", replace(pool, least=min(number, limits.SIDES))
        case "ma" | "max":
            return "most", replace(pool, most=number)
        case "s" | "sa" | "sd":
            return "order", replace(pool, order="falling" if name == "sd" else "rising")
        case "f" | "df":
            return "fail", replace(pool, failures=_faces(pool, comparison, number))
        case "" | "cs" | "t":
            if not (faces := _faces(pool, ">=" if name == "t" else comparison, number)):
                raise Malformed("dice.no_success", wanted=option[:20], sides=pool.sides)
            return "count", replace(pool, successes=faces)
    keep, lowest = keeping(option, pool.count)
    return "keep", replace(pool, keep=keep, lowest=lowest)


def _joined(first: range, other: range) -> range | None:
    """The faces of both, if there is no gap between them."""
    if not (first and other):
        return first or other
    both = range(min(first.start, other.start), max(first.stop, other.stop))
    return both if len(both) <= len(first) + len(other) else None


def _faces(pool: Pool, comparison: str, number: int) -> range:
    low = {">": number + 1, ">=": number, "<": 1, "<=": 1}.get(comparison, number)
    high = {">": pool.sides, ">=": pool.sides, "<": number - 1}.get(comparison, number)
    return range(max(low, 1), min(high, pool.sides) + 1)
