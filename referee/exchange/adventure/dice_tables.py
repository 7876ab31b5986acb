"""Dice tables from the cells of a Markdown table or of a CSV file."""

import csv
import io
import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.text import Text, text
from referee.exchange import spreadsheets
from referee.exchange.adventure import dated_ranges
from referee.slayers.commands.adventure import tables
from referee.slayers.model.adventure import DiceTable, Row
from referee.slayers.queries.adventure.table_references import CODE, TABLE_WORD
from referee.slayers.queries.adventure.wording import DICE, stem

Cells = Sequence[Sequence[str]]

_OPEN_END = r"(?:\s*(?:\+|-|oder (?:mehr|weniger|höher|niedriger)|or (?:more|less|higher|lower)))?"
_NUMBERS = re.compile(rf"[<>≤≥=\s]*{tables.RANGE}(?:[.,]0)?\.?{_OPEN_END}")
_DIE_HEADING = re.compile(rf"(?:\d\. |\w+ \(|(?i:roll|wurf) )?({DICE})\)?")
_ROLL_HEADING = re.compile(r"(?i)(roll|result|dic?e|wurf|würfel\w*|ergebnis|range)")
_REMARK_HEADING = re.compile(r"(?i)(remark|note|comment)s?|(bemerkung|anmerkung|notiz)(en)?|kommentare?")
_TICK = re.compile(r"(?i)checked|done|used|ok|true|false|geprüft|erledigt|benutzt|wahr|falsch|[x✓✔☐☑]|\[[ x]?\]")
_FOOTNOTE = re.compile(r"(?m)^([¹²³⁴⁵])\W*(.+?)\s*$")
_ROWS_ABOVE = 5
_USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)


@dataclass
class Found:
    tables: list[DiceTable] = field(default_factory=list)
    remarks: list[Text] = field(default_factory=list)


@dataclass
class _Column:
    dice: str
    subject: str
    rows: list[Row]
    # It has a die of its own, and does not share the one of the column before it.
    own_die: bool


def from_cells(title: str, cells: Cells, note: str = "") -> Found:
    """None, if no column holds the numbers of a die. Tables side by side or stacked each become one."""
    tops = [index for index, row in enumerate(cells) if len(row) > 1 and _DIE_HEADING.fullmatch(row[0])]
    stacked = [top for top, above in zip(tops[1:], tops, strict=False) if list(cells[top]) != list(cells[above])]
    if not stacked or len(stacked) > limits.TABLES:
        return _from_cells(title, [row for index, row in enumerate(cells) if index not in tops[1:]], note)
    found = Found()
    for number, (top, end) in enumerate(pairwise([tops[0], *stacked, len(cells)]), 1):
        part = _from_cells(f"{title[:50]}: {cells[top][1] or number}", cells[top:end], note)
        found.tables += part.tables
        found.remarks += part.remarks
    return found


def _from_cells(title: str, cells: Cells, note: str) -> Found:
    found = Found()
    top = next((index for index in range(min(len(cells), _ROWS_ABOVE)) if _is_header(cells, index)), None)
    if top is None:
        return found
    if len(cells) > limits.TABLE_ROWS + _ROWS_ABOVE:
        raise Malformed("dice_table.too_long", table=title, limit=limits.TABLE_ROWS)
    footnotes = dict(_FOOTNOTE.findall(note))
    header = [re.sub("[¹²³⁴⁵]", "", cell) for cell in cells[top]]
    body = [(number, [_with_footnotes(cell, footnotes) for cell in row]) for number, row in enumerate(cells, 1)]
    columns = _joined(list(_columns(header, body[top + 1 :], title, found.remarks)))
    found.tables = list(_named(title or columns[0].subject or columns[0].dice, columns, note)) if columns else []
    return found


def csv_cells(written: str) -> list[list[str]]:
    """With the separator that gives the most rows a number and a text."""

    def split(separator: str) -> list[list[str]]:
        rows = csv.reader(io.StringIO(re.sub(r"\Asep=.\r?\n", "", written), newline=""), delimiter=separator)
        try:
            cells = [[" ".join(cell.split()) for cell in row] for row in rows]
        except csv.Error:
            return []
        margin = min((next(i for i, cell in enumerate(row) if cell) for row in cells if any(row)), default=0)
        return dated_ranges.restored([row[margin:] for row in cells if any(row)])

    def fit(cells: Cells) -> tuple[int, int]:
        parted = [row for row in cells if len(row) > 1]
        return sum(any(_NUMBERS.fullmatch(cell) for cell in row) for row in parted), len(parted)

    return max(map(split, "\t;,|"), key=fit)


def from_csv(name: str, written: str) -> Found:
    """A lone cell above the rows is the title, unless it is a comment. Rows without a header are a table too."""
    cells = csv_cells(written)
    above = next((index for index, row in enumerate(cells) if sum(map(bool, row)) > 1), 0)
    title, cells = next((row[0] for row in cells[:above] if not row[0].startswith(("#", "```"))), name), cells[above:]
    if cells and _NUMBERS.fullmatch(cells[0][0]) and len(cells[0]) > 1:
        cells = [["roll", *[""] * (len(cells[0]) - 1)], *cells]
    elif cells and len(cells[0]) > 1 and _DIE_HEADING.fullmatch(cells[0][-1]):
        cells = dated_ranges.restored([[*row[-1:], *row[:-1]] for row in cells])
    return from_cells(title or name, cells)


def from_workbook(name: str, data: bytes) -> Found:
    """Each visible sheet is read as a CSV file is. A lone sheet goes by the file's name."""
    found, sheets = Found(), spreadsheets.xlsx_as_texts(data, limits.TABLE_ROWS + 2 * _ROWS_ABOVE)
    for title, written in sheets.items():
        part = from_csv(title if len(sheets) > 1 else name, written)
        found.tables += part.tables
        found.remarks += part.remarks
    return found


def _is_header(cells: Cells, index: int) -> bool:
    row, below = cells[index], cells[index + 1 :]
    if len(row) < 2 or not below:
        return False
    numbered = sum(bool(line and _NUMBERS.fullmatch(line[0])) for line in below)
    return bool(_DIE_HEADING.fullmatch(row[0]) or _ROLL_HEADING.fullmatch(row[0])) and numbered * 2 >= len(below)


def _columns(
    header: Sequence[str], body: Sequence[tuple[int, list[str]]], title: str, remarks: list[Text]
) -> Iterator[_Column]:
    texts = [list(column) for column in zip_longest(*(row for _, row in body), fillvalue="")]
    texts += [[""] * len(body)] * (len(header) - len(texts))
    die, numbers, fresh = "", texts[0], True
    last: _Column | None = None
    for index, (heading, column) in enumerate(zip_longest(header, texts, fillvalue="")):
        filled = [cell for cell in column if cell]
        ranges = all(_NUMBERS.fullmatch(cell) for cell in filled)
        if index == 0 or (ranges and _DIE_HEADING.fullmatch(heading)):
            named = _DIE_HEADING.fullmatch(heading)
            die, numbers, fresh = named[1] if named else "", list(column), True
        elif both := re.fullmatch(rf"({DICE}) (.+)", heading):
            pairs = [[*cell.split(maxsplit=1), "", ""][:2] for cell in column]
            yield _Column(both[1], both[2], _rows(pairs, both[1], body, title, remarks), own_die=True)
        elif filled and ranges and last and any("-" in cell or "–" in cell for cell in filled):
            last.rows = [
                _with_choice(row, last.dice, cell, heading) for row, cell in zip(last.rows, column, strict=False)
            ]
        elif filled and not (last and all(map(_TICK.fullmatch, filled))):
            rows = _rows(list(zip(numbers, column, strict=True)), die, body, title, remarks)
            is_remark = _REMARK_HEADING.fullmatch(heading)
            if rows and (is_remark or index >= len(header)) and last:
                # Without a heading, a text that holds the separator has run on into further cells.
                more = {row.low: f" ({row.text})" if is_remark else f", {row.text}" for row in rows if row.text}
                last.rows = [row.but(text=row.text + more.get(row.low, "")) for row in last.rows]
            elif rows:
                yield (last := _Column(die or _die_for(rows), heading, rows, fresh))
            fresh = False


def _rows(
    pairs: Sequence[Sequence[str]], die: str, body: Sequence[tuple[int, list[str]]], title: str, remarks: list[Text]
) -> list[Row]:
    rows: list[Row] = []
    for (numbers, written), (line, _) in zip(pairs, body, strict=True):
        found = _NUMBERS.fullmatch(numbers)
        low, high = (_face(found[1]), _face(found[2] or found[1])) if found else (1, 0)
        if low <= high:
            rows.append(Row(low=low, high=high, text=written[: limits.NOTE_LENGTH]))
        elif numbers or written:
            remark = text("dice_table.row_left_out", table=title, row=line, numbers=numbers[:30], words=written[:60])
            remarks += [remark] if remark not in remarks else []
    return _without_overlap(rows)


def _without_overlap(rows: Sequence[Row]) -> list[Row]:
    """A number that several rows claim gives them all."""
    edges = sorted({edge for row in rows for edge in (row.low, row.high + 1)})
    texts: dict[int, list[str]] = {}
    for row in rows:
        for low in edges[bisect_left(edges, row.low) : bisect_left(edges, row.high + 1)]:
            texts.setdefault(low, []).append(row.text)
    ranges = ((low, end - 1) for low, end in pairwise(edges) if low in texts)
    return [Row(low=low, high=high, text="; ".join(texts[low])[: limits.NOTE_LENGTH]) for low, high in ranges]


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _with_choice(row: Row, dice: str, numbers: str, heading: str) -> Row:
    """Further columns of numbers are a second roll, which picks one of their headings."""
    option = f"{numbers}: {heading})"
    return row.but(text=f"{row.text[:-1]}, {option}" if "->" in row.text else f"{row.text} ({dice} -> {option}")


def _with_footnotes(cell: str, footnotes: Mapping[str, str]) -> str:
    return re.sub("[¹²³⁴⁵]", lambda mark: f" ({footnotes[mark[0]]})" if mark[0] in footnotes else mark[0], cell)


def _die_for(rows: Sequence[Row]) -> str:
    low, high = rows[0].low, max(rows[-1].high, 1)
    if low > 1 and high % low == 0 and high // low in _USUAL_DICE:
        return f"{low}d{high // low}"
    return f"d{high}"


def _as_rolled(column: _Column) -> str:
    """A d66 is two six-sided dice that are read as digits, where no row has a number that they cannot show."""
    found = re.fullmatch(r"1?([dDwW])(([468])\3\3?)", column.dice)
    if found is None:
        return column.dice
    die, digits = found[1] + found[3], len(found[2])
    if column.rows[0].low < int("1" * digits):
        return column.dice
    return "+".join([*(f"{die}*{10**place}" for place in range(digits - 1, 0, -1)), die])


def _joined(columns: list[_Column]) -> list[_Column]:
    """A long table that is printed in two halves is one."""
    whole: list[_Column] = []
    for column in (column for column in columns if column.rows):
        if whole and whole[-1].subject == column.subject and whole[-1].rows[-1].high < column.rows[0].low:
            whole[-1].rows += column.rows
        else:
            whole.append(column)
    return whole


def _named(title: str, columns: Sequence[_Column], note: str) -> Iterator[DiceTable]:
    """The first has the title. It takes along those with a die of their own that no row sends the roll to."""
    title = title[: limits.NAME_LENGTH]
    coded = re.search(rf"{TABLE_WORD} ({CODE})", title) or re.match(rf"({CODE}):", title)
    stem_title = title.partition(":")[0][:50]
    titles = [title, *(f"{stem_title}: {column.subject or index}"[:120] for index, column in enumerate(columns[1:], 2))]
    codes = [coded[1] if coded else None, *(_code_in(column.subject) for column in columns[1:])]
    last_word = stem(columns[-1].subject.rpartition(" ")[2])

    def sent_on(found: re.Match[str]) -> str:
        """`2 effects`, beside a table of the kinds of effect, is two rolls on that."""
        fits = len(columns) > 1 and columns[-1].own_die and stem(found[2]) == last_word
        return f"{found[0]} ({found[1]}× [[{titles[-1]}]])" if fits else found[0]

    rows = [[row.but(text=re.sub(r"\b(\d) (\w+)", sent_on, row.text)) for row in column.rows] for column in columns]
    rows[-1] = columns[-1].rows
    sent = "".join(row.text for each in rows for row in each)
    along = [t for t, c, code in zip(titles, columns, codes, strict=True) if c.own_die and not code and t not in sent]
    for index, column in enumerate(columns):
        values = {"title": titles[index], "code": codes[index], "dice": _as_rolled(column), "rows": rows[index]}
        own = {"along": [t for t in along if t != title], "note": note[: limits.NOTE_LENGTH]} if index == 0 else {}
        yield DiceTable.checked({**values, **own, "subject": column.subject[: limits.NAME_LENGTH]})


def _code_in(subject: str) -> str | None:
    return found[1] if (found := re.match(rf"({CODE}):", subject)) else None
