"""Text that was copied out of a PDF, as Markdown. It comes with hard line breaks, split words and no markup."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.exchange.adventure import headings, loose_forms
from referee.slayers.commands.adventure.tables import RANGE
from referee.slayers.queries.adventure.wording import DICE

_LIGATURES = {
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬀ": "ff",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
    "ﬅ": "st",
    "\xa0": " ",
    "\u200b": "",
    "\ufeff": "",
}
_ENDS = re.compile(r"[.!?:…][\"”“’')\]]*$")
_BULLET = re.compile(r"[•▪◦●■*–-]\s+")
_PAGE_NUMBER = re.compile(
    r"(?i)dungeonslayers( 4)?|[-–\s]*((seite|page|s\.|p\.) ?)?\d{1,3}( ?(/|von|of) ?\d{1,3})?[-–\s]*"
)
_NUMBERED = re.compile(
    r"(?i:(?:raum|room|area|bereich) )?([A-Z]?)(\d{1,3})([a-z]?)([.:)]|\s[-–—])?\s+(?=[\"“„]?[A-ZÄÖÜ])"
)
_LETTERED = re.compile(r"([A-Z])[.:)]\s+(?=[A-ZÄÖÜ])|[A-ZÄÖÜ][^\W\d]+ ([A-H])$")
_GEAR_HEADING = re.compile(
    r"(?im)^(Bewaffnung|Panzerung|Weapons|Armou?r):?[ \t]*\r?\n(?![^\n]{1,35}: |Panzerung|Armou?r)"
)
# One-page dungeons end in such a line, which has no heading.
_EXPERIENCE_LINE = re.compile(r"(?m)^(EP|XP): (?=(?i:pro|per|für|for|je) )")
_LABELLED = re.compile(r"[A-ZÄÖÜ][\w ()äöüß-]{2,35}: ")
_LONGEST_HEADING = 50
# A key is looked for among so many lines that could be keys before it.
_LOOK_BACK = 40


class _Key(NamedTuple):
    line: int
    series: str
    number: int
    weight: float


def as_markdown(written: str) -> str:
    written = _GEAR_HEADING.sub(r"\1: ", written.translate(str.maketrans(_LIGATURES)).strip())
    lines = _without_page_furniture(_EXPERIENCE_LINE.sub("\n\\1\n", written))
    lengths = sorted(len(line) for line in lines if line)
    width = max(30, lengths[len(lengths) * 4 // 5]) if lengths else 30
    tables = dict(_tables(lines))
    in_tables = {index for start, (end, _) in tables.items() for index in range(start, end)}
    rooms = _room_lines(lines, width, in_tables)
    compounds = set(re.findall(r"\b[^\W\d]+-[^\W\d]+", written))
    blocks: list[str] = []
    # Whether the last block is a paragraph that the next line may continue.
    is_open, index = False, 0
    while index < len(lines):
        line, end = lines[index], index + 1
        if index in tables:
            end, table = tables[index]
            blocks.append(table)
            is_open = False
        elif index in rooms:
            heading, rest = _split_heading(line, width)
            blocks += [f"## {_escaped(heading)}", *filter(None, [_escaped(rest)])]
            is_open = bool(rest) and not _ends_paragraph(line, width)
        elif line and _is_heading(lines, index, width, is_open, end in tables):
            blocks.append(f"## {_escaped(line)}")
            is_open = False
        elif line:
            bullet = _BULLET.match(line)
            is_labelled = _LABELLED.match(line) and (
                len(lines[index - 1]) < width * 0.85 or lines[index - 1][-1] in ")."
            )
            starts = bullet or is_labelled
            words = _escaped(line[bullet.end() :] if bullet else line)
            if is_open and not starts:
                blocks[-1] = _joined(blocks[-1], words, compounds)
            else:
                blocks.append(f"- {words}" if bullet else re.sub(r"^(\d+)([.)])", r"\1\\\2", words))
            is_open = not _ends_paragraph(line, width)
        else:
            # A page or a column may end in the middle of a sentence.
            following = next((other for other in lines[end : end + 4] if other), "")
            is_open = is_open and not _ENDS.search(blocks[-1]) and (following[:1].islower() or blocks[-1][-1] in "-,")
        index = end
    return "\n\n".join(map(_finished, blocks))


def _without_page_furniture(written: str) -> list[str]:
    """Drops page numbers, and the running heads that stand beside them again and again."""
    lines = [" ".join(line.split()) for line in written.replace("\f", "\n0\n").splitlines()]
    filled = [index for index, line in enumerate(lines) if line]
    breaks = {place for place, index in enumerate(filled) if _PAGE_NUMBER.fullmatch(lines[index])}
    beside = {filled[near] for place in breaks for near in (place - 1, place + 1) if 0 <= near < len(filled)}
    heads = {line for line, times in Counter(lines[index] for index in beside).items() if times > 1}
    dropped = {filled[place] for place in breaks} | {index for index in beside if lines[index] in heads}
    return [line for index, line in enumerate(lines) if index not in dropped or (index == 0 and line in heads)]


def _tables(lines: Sequence[str]) -> Iterator[tuple[int, tuple[int, str]]]:
    """Dice tables and stat blocks by their first line, each with the line after it and its Markdown."""
    index = 0
    while index < len(lines):
        end, rows = _dice_rows(lines, index)
        if len(rows) < 3:
            end, rows = _stat_rows(lines, index)
        if len(rows) >= 3:
            yield index, (end, loose_forms.table(rows))
        index = end if len(rows) >= 3 else index + 1


def _dice_rows(lines: Sequence[str], start: int) -> tuple[int, list[list[str]]]:
    header = re.fullmatch(rf"({DICE}|(?i:ergebnis|wurf|roll|result))(?: ([^.]{{1,50}}))?", lines[start])
    rows, last, index = [[header[1], header[2] or ""]] if header else [], None, start + 1
    while rows and index < len(lines):
        row = re.fullmatch(rf"({RANGE}\+?):? (.+)", lines[index])
        if row and (last is None or int(row[2]) == last + 1):
            rows.append([row[1], row[4]])
            last = int(row[3] or row[2])
        elif last is not None and lines[index][:1].islower():
            rows[-1][1] = _joined(rows[-1][1], lines[index], set())
        else:
            break
        index += 1
    return index, rows


def _stat_rows(lines: Sequence[str], start: int) -> tuple[int, list[list[str]]]:
    rows: list[list[str]] = []
    index = start
    while index < len(lines) and (pairs := loose_forms.stats_in(lines[index])):
        rows += pairs
        index += 1
    return index, rows


def _room_lines(lines: Sequence[str], width: int, taken: set[int]) -> set[int]:
    """Of all lines that begin like a room, the weightiest run in which the keys count up or start anew."""
    keys = [key for index in range(len(lines)) if index not in taken and (key := _key(lines, index, width))]
    runs: list[tuple[float, int | None]] = []
    for place, key in enumerate(keys):
        earlier = range(max(0, place - _LOOK_BACK), place)
        ways = [(runs[other][0] + _step(keys[other], key), other) for other in earlier]
        weight, before = max([(0.0 if key.number <= 1 else -1.5, None), *ways], key=lambda way: way[0])
        runs.append((weight + key.weight, before))
    last = max(range(len(runs)), key=lambda place: runs[place][0], default=None)
    chosen: set[int] = set()
    while last is not None and (chosen or runs[last][0] > 0):
        chosen.add(keys[last].line)
        last = runs[last][1]
    return chosen


def _key(lines: Sequence[str], index: int, width: int) -> _Key | None:
    line, before = lines[index], lines[index - 1] if index else ""
    if not (_NUMBERED.match(line) or _LETTERED.match(line)):
        return None
    after_break = not before or bool(_ENDS.search(before)) or len(before) < width * 0.6
    heading, rest = _split_heading(line, width)
    looks = (1 if after_break else -1.5) + (1 if heading.isupper() else 0) + (0.5 if not rest else 0)
    looks += -1.5 if heading == line.split()[0] else 0
    if found := _NUMBERED.match(line):
        return _Key(index, found[1], int(found[2]), looks + (1 if found[4] or line[0].isalpha() else -1))
    if (found := _LETTERED.match(line)) and headings.keyed(heading)[0]:
        return _Key(index, "letters", ord(found[1] or found[2]) - ord("A") + 1, looks + 0.5)
    return None


def _step(earlier: _Key, later: _Key) -> float:
    gap = later.number - earlier.number
    if earlier.series == later.series and gap >= 0:
        return 1 if gap == 1 else -1.5 if gap <= 3 else -4
    return -2 if later.number == 1 else -6


def _split_heading(line: str, width: int) -> tuple[str, str]:
    """A room's heading, and the start of its text if that is on the same line."""
    key = _NUMBERED.match(line) or _LETTERED.match(line)
    start = key.end() if key else 0
    title = line[start:]
    run_in = re.match(r"([^a-zäöü:]{3,}) (?=[A-ZÄÖÜ(][a-zäöü ]|\d)|([^.:]{2,45}?)(?:[.:]| [–—]) (?=\S)", title)
    if run_in and not title.isupper():
        return line[:start] + (run_in[1] or run_in[2]), title[run_in.end() :]
    if (
        len(title) <= _LONGEST_HEADING
        and (title.isupper() or len(line) < width * 0.9)
        and not line.endswith((",", "-"))
    ):
        return line.rstrip(".:"), ""
    return line[:start].strip(), title


def _is_heading(lines: Sequence[str], index: int, width: int, is_open: bool, above_table: bool) -> bool:
    """A line that ends although the next word would have fitted, and is no sentence."""
    line, following = lines[index], next((other for other in lines[index + 1 : index + 3] if other), "")
    if headings.is_page_title(line) and line[0].isupper() and not line.endswith("."):
        return True
    if not following or not line[0].isupper() or _ENDS.search(line) or line[-1] in ",-;)" or "EP" in line[-4:]:
        return False
    if is_open and not _ENDS.search(lines[index - 1]) and len(lines[index - 1]) > width * 0.8:
        return False
    is_short = len(line) <= _LONGEST_HEADING and len(f"{line} {following.split()[0]}") < width * 0.95
    if index == 0:
        return is_short
    if _LABELLED.match(line) or _GEAR_HEADING.match(f"{line}\n"):
        return False
    stands_out = above_table or not (following[0].islower() or line.endswith("XP"))
    return (line.isupper() and len(line) > 3) or (is_short and stands_out)


def _ends_paragraph(line: str, width: int) -> bool:
    if re.search(r"[\d)] ?(EP|XP)$", line):
        return True
    return len(line) < width * 0.85 and (bool(_ENDS.search(line)) or (bool(_LABELLED.match(line)) and line[-1] == ")"))


def _joined(before: str, line: str, compounds: set[str]) -> str:
    """A hyphen at the end of a line splits a word, unless the text spells that word with one elsewhere."""
    split = re.search(r"([^\W\d]+)([-\xad‐])$", before[-60:])
    word = re.match(r"[^\W\d]+", line)
    if not (split and word) or re.match(r"(und|oder|bzw|sowie|and|or)\b", line):
        return f"{before} {line}"
    keeps = split[2] != "\xad" and (f"{split[1]}-{word[0]}" in compounds or (word[0].istitle() and len(word[0]) > 1))
    return (before if keeps else before[:-1]) + line


def _escaped(words: str) -> str:
    return re.sub(r"([*_`\[\]<\\]|^[#>+])", r"\\\1", words)


def _finished(block: str) -> str:
    """A paragraph that is all in quotes is meant to be read aloud."""
    block = block.replace("\xad", "")
    return f"> {block}" if re.fullmatch(r"[\"“„»][^\"“„”»«]+[\"”“«]\.?", block) else block
