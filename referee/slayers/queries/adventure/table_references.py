"""Where a text asks for a roll on a dice table: `2x table Z1`, `(WN)`, `2C:10` or `[[Title]]`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from referee.base.names import folded
from referee.slayers.model.adventure import DiceTable
from referee.slayers.queries.adventure.wording import DICE

TABLE_WORD = r"(?:(?i:\w*tabellen?|(?:loot |treasure |random )?tables?))"
CODE = r"[A-Z]{1,3}\d{0,2}\b"
_TIMES = r"(?:(?P<times>\d{1,2}) ?[x×] ?)?"
_VALUE = rf"(?P<value>{DICE}|\d{{1,3}}\b)"
# The words after a code that only repeat what the table is about: `T: potions`.
_GLOSS = r"(?:: ?(?!\d)[^\W\d][\w. ]{0,30}?(?= (?:mit|with|und|and) | ?[),]|$))?"
_TITLED = re.compile(rf"{_TIMES}\[\[(?P<name>[^\[\]]{{1,120}})\]\]")
_CALLED = re.compile(rf"{_TIMES}\b{TABLE_WORD} (?P<name>{CODE})(?:: ?{_VALUE}|{_GLOSS})")
_FURTHER = re.compile(rf"(?:,| &| und| and| mit| with) (?P<ref>(?P<name>{CODE}){_GLOSS})")
_LOOT_VALUE = re.compile(rf"(?<![\w+])(?P<lead>(?:BW|LV):? ?)?(?P<times>\d{{1,2}})?(?P<name>{CODE}): ?{_VALUE}")
_BRACKETED = re.compile(rf"(?<=\()(?P<name>{CODE})(?=\)| & {CODE}\))")


class Reference(NamedTuple):
    """`value` is the book's loot value: a number to be tested, or dice that take the place of the table's."""

    name: str
    times: int = 1
    value: str = ""
    start: int = 0
    end: int = 0

    @property
    def spelled(self) -> str:
        """Without the times."""
        return f"{self.name}:{self.value}" if self.value else self.name


def table_called(tables: Iterable[DiceTable], name: str) -> DiceTable | None:
    """By its title, its code, the start of its title, or its subject, in that order."""
    wanted, tables = folded(name), list(tables)
    code = folded(re.sub(rf"^{TABLE_WORD} ", "", name.strip()))
    for fitting in (
        (table for table in tables if folded(table.title) == wanted),
        (table for table in tables if table.code and folded(table.code) == code),
        (table for table in tables if wanted in map(folded, table.title.split(":"))),
        (table for table in tables if wanted in map(folded, (table.subject, table.subject.partition(":")[2]))),
    ):
        if wanted and (found := next(fitting, None)):
            return found
    return None


def read(spelled: str) -> Reference:
    """A table's name as it is typed, with or without a loot value."""
    found = _LOOT_VALUE.fullmatch(spelled.strip().upper()) or re.fullmatch(rf"(?P<name>.+?): ?{_VALUE}", spelled)
    return _reference(found) if found else Reference(spelled)


def within(written: str, tables: Iterable[DiceTable]) -> list[Reference]:
    """In the text's order. One that plainly means a table counts even if the campaign lacks it."""
    found: list[Reference] = []
    for new in _candidates(written, list(tables)):
        if all(new.end <= old.start or old.end <= new.start for old in found):
            found.append(new)
    return sorted(found, key=lambda reference: reference.start)


def _candidates(written: str, tables: list[DiceTable]) -> Iterator[Reference]:
    codes = {table.code for table in tables}
    yield from map(_reference, _TITLED.finditer(written))
    for word in re.finditer(rf"{_TIMES}\b{TABLE_WORD}:? [„“\"]?", written):
        rest = written[word.end() : word.end() + 121].casefold()
        titles = [table.title for table in tables if re.match(rf"{re.escape(table.title.casefold())}(?!\w)", rest)]
        if title := max(titles, key=len, default=""):
            yield Reference(title, int(word["times"] or 1), "", word.start(), word.end() + len(title))
    bracketed = (found for found in _BRACKETED.finditer(written) if found["name"] in codes)
    for found in (*_CALLED.finditer(written), *bracketed):
        yield _reference(found)
        end = found.end()
        while further := _FURTHER.match(written, end):
            yield Reference(further["name"], 1, "", *further.span("ref"))
            end = further.end()
    for found in _LOOT_VALUE.finditer(written):
        if found["lead"] or found["times"] or found["name"] in codes or found[0] == written.strip():
            yield _reference(found)


def _reference(found: re.Match[str]) -> Reference:
    parts = found.groupdict()
    return Reference(
        parts["name"].strip(), max(1, int(parts.get("times") or 1)), parts.get("value") or "", *found.span()
    )
