"""Lines as they were printed: joining them again, and the dice tables and stat blocks among them."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from referee.exchange.adventure import loose_forms
from referee.slayers.commands.adventure.tables import RANGE
from referee.slayers.queries.adventure.wording import DICE

LIGATURES = str.maketrans(
    {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "\xa0": " ", "\u200b": "", "\ufeff": ""}
)
SENTENCE_END = re.compile(r"[.!?:…][\"”“’')\]]*$")
BULLET = re.compile(r"[•▪◦●■*–−-]\s+")
GEAR_WORD = re.compile(r"(?i)(Bewaffnung|Panzerung|Weapons|Armou?r):?")
# One-page dungeons end in such a line, which has no heading.
EXPERIENCE_LINE = re.compile(r"(?m)^(EP|XP): (?=(?i:pro|per|für|for|je) )")
_FEWEST_ROWS = 3


class Table(NamedTuple):
    # The line after its last.
    end: int
    rows: list[list[str]]


def hyphenated(written: str) -> set[str]:
    """The words that a text spells with a hyphen."""
    return set(re.findall(r"\b[^\W\d]+-[^\W\d]+", written))


def ready_for(before: str, line: str, compounds: Container[str]) -> str:
    """A line as the next is put straight after it. Its hyphen splits a word, unless that word has one elsewhere."""
    split = re.search(r"([^\W\d]+)([-\xad‐])$", before[-60:])
    word = re.match(r"[^\W\d]+", line)
    if not (split and word) or re.match(r"(und|oder|bzw|sowie|and|or)\b", line):
        return f"{before} "
    is_noun = word[0].istitle() and len(word[0]) > 1
    keeps = split[2] != "\xad" and (f"{split[1]}-{word[0]}" in compounds or is_noun)
    return before if keeps else before[:-1]


def escaped(words: str) -> str:
    return re.sub(r"([*_`\[\]<\\]|^[#>+])", r"\\\1", words).replace("\xad", "")


def is_speech(paragraph: str) -> bool:
    """A paragraph that is all in quotes is meant to be read aloud."""
    return bool(re.fullmatch(r"[\"“„»][^\"“„”»«]+[\"”“«]\.?", paragraph))


def tables(lines: Sequence[str]) -> Iterator[tuple[int, Table]]:
    """Each with its first line."""
    index = 0
    while index < len(lines):
        table = max(_dice_rows(lines, index), stat_rows(lines, index), key=lambda table: len(table.rows))
        if len(table.rows) >= _FEWEST_ROWS:
            yield index, table
            index = table.end
        else:
            index += 1


def stat_rows(lines: Sequence[str], start: int) -> Table:
    rows: list[list[str]] = []
    index = start
    while index < len(lines) and (pairs := loose_forms.stats_in(lines[index])):
        rows += pairs
        index += 1
    return Table(index, rows)


def _dice_rows(lines: Sequence[str], start: int) -> Table:
    header = re.fullmatch(rf"({DICE}|(?i:ergebnis|wurf|roll|result))(?: ([^.]{{1,50}}))?", lines[start])
    if header is None:
        return Table(start, [])
    rows, last = [[header[1], header[2] or ""]], None
    for index in range(start + 1, len(lines)):
        row = re.fullmatch(rf"({RANGE}\+?):? (.+)", lines[index])
        if row and (last is None or int(row[2]) == last + 1):
            rows.append([row[1], row[4]])
            last = int(row[3] or row[2])
        elif last is not None and lines[index][:1].islower():
            rows[-1][1] = ready_for(rows[-1][1], lines[index], ()) + lines[index]
        else:
            return Table(index, rows)
    return Table(len(lines), rows)
