"""How a step stores the change of one record: both texts if they are short, else only the parts that differ."""

import json
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import Any

_SHORT = 300
# So many characters are not worth dividing into several splices.
_FEW = 120
# Matching takes time with the product of the two lengths.
_MOST_PAIRS = 250_000
_BETWEEN_VALUES = re.compile(r'(?<=,)(?=["\[{])')
_NAME, _READER = re.compile(r'[{,]"\w+":'), json.JSONDecoder()

# An offset in the earlier text, what stood there, and what stands there afterwards.
Splice = tuple[int, str, str]


def between(before: str | None, after: str | None) -> Any:
    if before is None or after is None or min(len(before), len(after)) <= _SHORT:
        return [before, after]
    single = _splice(0, before, after)
    if len(single[1]) + len(single[2]) <= _FEW:
        return {"splices": [single]}
    old, new = _members(before), _members(after)
    if len(old) != len(new):
        old, new = [before], [after]
    parts = zip(accumulate(map(len, old), initial=0), old, new, strict=False)
    return {"splices": [splice for at, was, now in parts if was != now for splice in _splices(at, was, now)]}


def applied(change: Any, record: str | None, backwards: bool) -> str | None:
    """The record on the other side of a change. One that does not fit raises ValueError."""
    if isinstance(change, list):
        other: str | None = change[0 if backwards else 1]
        return other
    if record is None:
        raise ValueError("There is no record to splice")
    pieces, done, growth = [], 0, 0
    for offset, old, new in change["splices"]:
        at, found, wanted = (offset + growth, new, old) if backwards else (offset, old, new)
        if not record.startswith(found, at):
            raise ValueError("The splice does not fit its record")
        pieces += [record[done:at], wanted]
        done, growth = at + len(found), growth + len(new) - len(old)
    return "".join(pieces) + record[done:]


def _members(record: str) -> list[str]:
    """An object's text, cut after each of its values. What lies between two changed fields is then never stored."""
    cuts = [0]
    while name := _NAME.match(record, cuts[-1]):
        cuts.append(_READER.raw_decode(record, name.end())[1])
    return [record[start:stop] for start, stop in pairwise((*cuts, len(record)))]


def _splices(offset: int, was: str, now: str) -> Iterator[Splice]:
    old, new = _BETWEEN_VALUES.split(was), _BETWEEN_VALUES.split(now)
    offsets = list(accumulate(map(len, old), initial=offset))
    for start, stop, new_start, new_stop in _differing(old, new):
        yield _splice(offsets[start], "".join(old[start:stop]), "".join(new[new_start:new_stop]))


def _splice(offset: int, was: str, now: str) -> Splice:
    head = _alike(was, now)
    was, now = was[head:], now[head:]
    tail = _alike(was[::-1], now[::-1])
    return offset + head, was[: len(was) - tail], now[: len(now) - tail]


def _differing(old: list[str], new: list[str]) -> list[tuple[int, int, int, int]]:
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) == len(new) and len(unequal := [i for i in range(len(old)) if old[i] != new[i]]) * 2 <= len(old) + 1:
        runs = [(index, index + 1, index, index + 1) for index in unequal]
    elif len(old) * len(new) <= _MOST_PAIRS:
        runs = [run[1:] for run in SequenceMatcher(None, old, new).get_opcodes() if run[0] != "equal"]
    else:
        runs = [(0, len(old), 0, len(new))]
    return [(a + head, b + head, c + head, d + head) for a, b, c, d in runs]


def _alike(old: Sequence[str], new: Sequence[str]) -> int:
    """The length of their common beginning."""
    return bisect(range(1, min(len(old), len(new)) + 1), False, key=lambda length: old[:length] != new[:length])
