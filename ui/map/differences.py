"""Which squares look different from one scene to the next, so that only those are drawn again."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from PySide6.QtCore import QRect

from referee.engine.scene import Scene, Token

_BY_SQUARE = ("rows", "revealed", "light")
_FOLLOWED = (*_BY_SQUARE, "tokens", "doors", "name")


def in_ground(old: Scene, new: Scene) -> list[QRect] | None:
    """None where it is not worth telling, and all must be drawn anew."""
    before, after = vars(old), vars(new)
    if any(value != after[field] for field, value in before.items() if field not in _FOLLOWED):
        return None
    if any((before[field] is None) != (after[field] is None) for field in _BY_SQUARE):
        return None
    changed = QRect()
    for field in _BY_SQUARE:
        if before[field] != after[field]:
            for part in _in_rows(before[field], after[field]):
                changed |= part
    for door in set(old.doors) ^ set(new.doors) if old.doors != new.doors else ():
        x, y, to_x, to_y = map(int, door.line or door.at * 2)
        changed |= QRect(x, y, 1, 1) | QRect(to_x, to_y, 1, 1)
    # Hatching, soft light and the way that a door turns all depend on the neighbours.
    return [changed.adjusted(-2, -2, 2, 2)] if changed.isValid() else []


def in_tokens(old: Scene, new: Scene, newly_chosen: set[int]) -> list[QRect]:
    pairs = [pair for pair in zip_longest(old.tokens, new.tokens) if pair[0] is not pair[1]]
    differing: set[Token] = {token for token, _ in pairs if token} ^ {token for _, token in pairs if token}
    if newly_chosen:
        differing.update(token for token in new.tokens if not newly_chosen.isdisjoint(token.units))
    return [QRect(*at, span, span) for at, span in {(token.at, token.span) for token in differing}]


def _in_rows(old: Sequence[str], new: Sequence[str]) -> Iterator[QRect]:
    for y, (row, other) in enumerate(zip(old, new, strict=True)):
        if row != other:
            differing = [x for x, (before, after) in enumerate(zip(row, other, strict=True)) if before != after]
            yield QRect(differing[0], y, differing[-1] - differing[0] + 1, 1)
