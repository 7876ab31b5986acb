"""Matching a typed line against usage patterns. One declaration gives a command's parser, its help and its errors."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from referee.errors import Malformed, unknown
from referee.text import Text, text

_TOKEN = re.compile(r"""["“„”]([^"“”]*)["“”]|'([^']*)'(?=[\s.]|$)|(#.*)|([^\s"“„”#]+)|(\S)""")


class Word(NamedTuple):
    text: str
    quoted: bool
    start: int

    def says(self, literal: str) -> bool:
        return not self.quoted and self.text.casefold() == literal


def split(line: str) -> list[Word]:
    """The words of a line, without its comment and its closing full stop."""
    words = []
    for found in _TOKEN.finditer(line):
        double, single, comment, bare, stray = found.groups()
        if comment is None:
            quoted = double if double is not None else single
            words.append(Word(bare or stray or quoted, quoted is not None, found.start()))
    if words and not words[-1].quoted and words[-1].text.endswith("."):
        last = words.pop()
        words += [last._replace(text=last.text[:-1])] * (last.text != ".")
    return words


@dataclass
class Cursor:
    """A line being matched. It remembers what was expected at the furthest word that any pattern reached."""

    line: str
    words: Sequence[Word]
    state: Any
    usage: str = ""
    furthest: int = -1
    expected: dict[str, tuple[Text, list[str]]] = field(default_factory=dict)
    usages: list[str] = field(default_factory=list)

    def expect(self, at: int, what: str, known: Iterable[str] = ()) -> None:
        if at > self.furthest:
            self.furthest, self.expected, self.usages = at, {}, []
        if at == self.furthest:
            self.expected.setdefault(what, (Text(f"expected.{what}"), []))[1].extend(known)
            self.usages += [self.usage] * (self.usage not in self.usages)

    def error(self) -> Malformed:
        usages = tuple(self.usages[:4])
        if self.furthest >= len(self.words):
            return Malformed("typed.unfinished", usages=usages)
        word = self.words[self.furthest].text
        known = [name for _, names in self.expected.values() for name in names]
        if self.furthest == 0:
            return Malformed("typed.see_help", cause=unknown(text("expected.command"), word, known).text)
        kinds = [what for key, (what, _) in self.expected.items() if key not in ("word", "end")]
        if known and (len(kinds) < 2 or "unit" in self.expected):
            what = text("expected.unit") if "unit" in self.expected else next(iter(kinds), text("expected.word"))
            cause = unknown(what, word, known).text
        else:
            cause = text("typed.expected", what=tuple(kinds) or text("expected.end"), word=word[:60])
        return Malformed("typed.with_usage", cause=cause, usages=usages)


# Given the cursor and a position, every way of reading a value there, each with the position after it.
Slot = Callable[[Cursor, int], Iterator[tuple[Any, int]]]


@dataclass(frozen=True)
class Pattern:
    """In a usage, CAPITALS are slots, `a|b` is a choice and `[…]` is optional.

    The rule gets the value of each slot and choice in order, None for those left out, and for an optional part
    that has neither, whether it was typed.
    """

    usage: str
    rule: Callable[..., Any]
    # Such a rule is given the table and not a play: it is no step of the game.
    on_table: bool = False

    @property
    def help(self) -> str:
        return re.sub(r"(?<=[A-Z])_(?=[A-Z])", " ", self.usage)


def matches(cursor: Cursor, pattern: Pattern, slots: Mapping[str, Slot], at: int) -> Iterator[tuple[list[Any], int]]:
    cursor.usage = pattern.help
    return _match(cursor, _items(pattern.usage), slots, at)


_Item = str | tuple[str, ...]


@cache
def _items(usage: str) -> tuple[_Item, ...]:
    return tuple(tuple(group.split()) if group else word for group, word in re.findall(r"\[(.*?)\]|(\S+)", usage))


def _match(
    cursor: Cursor, items: Sequence[_Item], slots: Mapping[str, Slot], at: int
) -> Iterator[tuple[list[Any], int]]:
    if not items:
        yield [], at
        return
    for values, after in _read(cursor, items[0], slots, at):
        for rest, end in _match(cursor, items[1:], slots, after):
            yield values + rest, end


def _read(cursor: Cursor, item: _Item, slots: Mapping[str, Slot], at: int) -> Iterator[tuple[list[Any], int]]:
    if isinstance(item, tuple):
        valued = sum(part in slots or "|" in part for part in item)
        yield from ((values or [True], end) for values, end in _match(cursor, item, slots, at))
        yield [None] * valued or [False], at
    elif item in slots:
        yield from (([value], end) for value, end in slots[item](cursor, at))
    else:
        choices = item.split("|")
        cursor.expect(at, "word", choices)
        for choice in choices:
            if at < len(cursor.words) and cursor.words[at].says(choice):
                yield [choice] * (len(choices) > 1), at + 1
