"""The d20 test of Dungeonslayers, which the wizard's game may use as well."""

from collections.abc import Callable
from typing import NamedTuple

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.terms import Term, Terms
from referee.base.text import Text, text
from referee.dice.source import Face, shown

DIFFICULTIES = {"routine": 8, "very_easy": 4, "easy": 2, "hard": -2, "very_hard": -4, "extremely_hard": -8}


class Style(NamedTuple):
    """The house rules that bear on a test."""

    succeed_on_equal: bool
    assign_dice: bool
    slaying: bool = False

    def succeeds(self, face: int, value: int) -> bool:
        return face <= value if self.succeed_on_equal else face < value


class Check(NamedTuple):
    value: int
    faces: tuple[Face, ...]
    # What each die counts for, in the order of the faces.
    counts: tuple[int, ...]

    @property
    def result(self) -> int:
        return sum(self.counts)

    @property
    def success(self) -> bool:
        return any(self.counts)

    @property
    def fumble(self) -> bool:
        return self.faces[0].value == 20

    @property
    def ever_success(self) -> bool:
        return self.faces[0].value == 1

    @property
    def verdict(self) -> Text:
        if not self.success:
            return text("check.fumble" if self.fumble else "check.failure")
        return text("check.ever_success" if self.ever_success else "check.success", result=self.result)

    @property
    def text(self) -> Text:
        return text("check.rolled", faces=shown(self.faces), verdict=self.verdict)

    def terms(self, style: Style) -> Terms:
        dice = (Term(text("check.die", face=f.text), count) for f, count in zip(self.faces, self.counts, strict=True))
        value = Term(text("check.value", needs=needs(self.value, style)), self.value, result=True)
        return (value, *dice, Term(text("check.result"), self.result, result=True))


def blocks(value: int) -> list[int]:
    """One block for each die: 46 is 20 + 20 + 6."""
    if abs(value) > limits.TEST_VALUE:
        raise Malformed("check.too_large", value=value, limit=limits.TEST_VALUE)
    full, rest = divmod(value, 20)
    return [value] if value <= 20 else [20] * full + [rest] * (rest > 0)


def highest_success(value: int, style: Style) -> int:
    """Of the first die. A 1 always succeeds, and a 20 never does."""
    return max(1, min(19, value if style.succeed_on_equal else value - 1))


def needs(value: int, style: Style) -> Text:
    if value > 20:
        return text("check.needs_blocks", dice=-(-value // 20))
    highest = highest_success(value, style)
    return text("check.needs", face=highest) if highest > 1 else text("check.needs_one")


def roll_check(value: int, style: Style, d20: Callable[[], Face]) -> Check:
    faces, counts = _one_test(value, style, d20, can_fumble=True)
    first = faces[0]
    while style.slaying and first.value == 1:
        more_faces, more_counts = _one_test(value, style, d20, can_fumble=False)
        faces, counts, first = faces + more_faces, counts + more_counts, more_faces[0]
    return Check(value, tuple(faces), tuple(counts))


def single_count(face: int, value: int, style: Style) -> int:
    """What a die counts for in a test of 20 or less."""
    if face == 1:
        return max(value, 1)
    return face if style.succeeds(face, value) else 0


def block_count(face: int, block: int, style: Style) -> int:
    """What a die counts for on one block of a test over 20."""
    if face == 1:
        return block if style.assign_dice else 1
    return face if block == 20 or style.succeeds(face, block) else 0


def opposed(first: Check, second: Check) -> int:
    """1 when the first wins, -1 when the second does, 0 when it is undecided."""
    own, other = ((c.success, c.ever_success, c.result) for c in (first, second))
    return (own > other) - (own < other)


def _one_test(value: int, style: Style, d20: Callable[[], Face], can_fumble: bool) -> tuple[list[Face], list[int]]:
    parts = blocks(value)
    first = d20()
    if first.value == 20 and can_fumble:
        return [first], [0]
    if value <= 20:
        return [first], [single_count(first.value, value, style)]
    if first.value == 1 and not style.assign_dice:
        return [first], [value]
    faces = [first, *(d20() for _ in parts[1:])]
    counts = [block_count(face.value, 20, style) for face in faces]
    on_last = [block_count(face.value, parts[-1], style) for face in faces]
    # Only the last block can differ from the others, so the best assignment puts the die there that loses least.
    last = min(range(len(faces)), key=lambda die: counts[die] - on_last[die]) if style.assign_dice else -1
    counts[last] = on_last[last]
    return faces, counts
