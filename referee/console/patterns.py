"""Matching a typed line against usage patterns. One declaration gives a command's parser, its help and its errors."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from referee.base.errors import Malformed, nearest, unknown
from referee.base.text import Text, catalogue, text

# A # begins a comment, except in `roll 6#4d6`.
_TOKEN = re.compile(
    r"""["“„”]([^"“„”]*)["“”]|'([^']*)'(?=[\s.]|$)|(#.*)|((?:(?<=(?i:roll|odds) )[0-9]+#(?=\S))?[^\s"“„”#]+)|(\S)"""
)

_MOST_USAGES = 5
_MOST_WORDS = 4
_MOST_CHOICES = 10


class Word(NamedTuple):
    text: str
    quoted: bool
    start: int

    def says(self, literal: str) -> bool:
        return not self.quoted and self.text.casefold() == literal

    @property
    def ends_sentence(self) -> bool:
        return not self.quoted and self.text.endswith(".")


def comment(line: str) -> str:
    return next((found[3][1:].strip() for found in _TOKEN.finditer(line) if found[3]), "")


def split(line: str) -> list[Word]:
    """The words of a line, without its comment and its closing full stop."""
    words = []
    for found in _TOKEN.finditer(line):
        double, single, remark, bare, stray = found.groups()
        if remark is None:
            quoted = double if double is not None else single
            words.append(Word(bare or stray or quoted, quoted is not None, found.start()))
    if words and words[-1].ends_sentence:
        last = words.pop()
        if last.text != ".":
            words.append(last._replace(text=last.text[:-1]))
    return words


class Expected(NamedTuple):
    what: str
    known: Iterable[str]
    usage: str


@dataclass
class Cursor:
    """A line being matched. It remembers what was expected at the furthest word that any pattern reached."""

    line: str
    words: Sequence[Word]
    state: Any
    usage: str = ""
    furthest: int = -1
    expected: list[Expected] = field(default_factory=list)
    # By position: what a slot knows to be wrong there, and what might be.
    causes: dict[int, Text] = field(default_factory=dict)
    hints: dict[int, Text] = field(default_factory=dict)
    # For what slots work out from the state once a line.
    memo: dict[Any, Any] = field(default_factory=dict)

    def expect(self, at: int, what: str, known: Iterable[str] = ()) -> None:
        if at > self.furthest:
            self.furthest, self.expected = at, []
        if at == self.furthest:
            self.expected.append(Expected(what, known, self.usage))

    def error(self) -> Malformed:
        if cause := self.causes.get(self.furthest):
            return Malformed(cause.key, **cause.args)
        expected = [option._replace(known=list(option.known)) for option in self.expected]
        if self.furthest >= len(self.words):
            return _with_usage(text("typed.missing", what=_wanted(expected)), expected)
        word = self.words[self.furthest].text
        known = list(dict.fromkeys(name for option in expected for name in option.known))
        if self.furthest == 0:
            return Malformed("typed.see_help", cause=unknown(text("expected.command"), word, known).text)
        kinds = {option.what for option in expected}
        number = "".join(f" {w.text}" for w in self.words[self.furthest + 1 :][:1] if w.text.isdigit())
        if "unit" in kinds and (nearest(word + number, known) or " ")[-1].isdigit():
            word += number
        if near := nearest(word, known):
            expected = [option for option in expected if near in option.known]
            cause = unknown(Text(f"expected.{expected[0].what}"), word, [near]).text
        elif len(kinds) == 1 and known and "word" not in kinds:
            cause = unknown(Text(f"expected.{expected[0].what}"), word, ()).text
            if len(known) <= _MOST_CHOICES:
                cause = text("typed.choices", cause=cause, choices=tuple(known))
        else:
            cause = text("typed.expected", what=_wanted(expected), word=word[:60])
            if hint := self.hints.get(self.furthest):
                cause = text("word.sentences", parts=(cause, hint))
        return _with_usage(cause, expected)


def _wanted(expected: Sequence[Expected]) -> tuple[Text, ...]:
    words = dict.fromkeys(word for option in expected if option.what == "word" for word in option.known)
    listed = [text("word.quoted", word=word) for word in words] if len(words) <= _MOST_WORDS else []
    kinds = dict.fromkeys(option.what for option in expected if not (listed and option.what == "word"))
    named = (Text(f"wanted.{k}" if f"wanted.{k}" in catalogue("en") else f"expected.{k}") for k in kinds)
    return (*listed, *named)


def _with_usage(cause: Text, expected: Sequence[Expected]) -> Malformed:
    usages = list(dict.fromkeys(option.usage for option in expected))
    shown = usages[:_MOST_USAGES] + (["…"] if len(usages) > _MOST_USAGES else [])
    return Malformed("typed.with_usage", cause=cause, usages=tuple(shown))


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
    # And such a one is given the host.
    on_host: bool = False
    # Such a rule is given the table, and returns longer work for any thread, which in turn returns the command.
    takes_long: bool = False
    # The window opens its page for this, as running it to its end would freeze the window.
    is_forecast: bool = False
    # False for one that another pattern's usage covers in the help.
    listed: bool = True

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
                yield [choice] if len(choices) > 1 else [], at + 1
