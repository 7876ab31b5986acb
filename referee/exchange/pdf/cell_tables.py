"""The tables among a PDF's lines, which are known by the wide gaps between their cells."""

import re
from collections.abc import Sequence

from referee.exchange.adventure import printed_lines
from referee.exchange.adventure.printed_lines import GEAR_WORD, Table
from referee.exchange.pdf.lines import Line

_NUMBERS = re.compile(r"\d{1,3}(?: ?[-–] ?\d{1,3})?\+?")
_HEADER = re.compile(r"\d*[dDwW]\d+\b|[A-ZÄÖÜ][^\W\d]")
_FEWEST_ROWS = 3


def among(lines: Sequence[Line]) -> dict[int, Table]:
    """By their first lines. Stat blocks and short dice tables are also known by their words alone."""
    by_words = dict(printed_lines.tables([line.text for line in lines]))
    found, index = {}, 0
    while index < len(lines):
        table = by_words.get(index)
        by_cells = _from_cells(lines, index)
        if by_cells and not (table and len(table.rows[0]) == 2 and table.end >= by_cells.end):
            table = by_cells
        if table:
            found[index] = table
        index = table.end if table else index + 1
    return found


def _from_cells(lines: Sequence[Line], start: int) -> Table | None:
    header = lines[start].cells
    if len(header) < 2 or not _HEADER.match(lines[start].text) or _is_justified(lines[start]):
        return None
    rows, end = [[cell.text.strip() for cell in header]], start + 1
    # Where the first column ends. It moves when the table goes on in another column of the page.
    first_column = header[0].box.right
    for line in lines[start + 1 :]:
        cells = [cell.text.strip() for cell in line.cells]
        is_below = 0 <= line.box.left - first_column < lines[start].box.width + 200
        is_near = abs(line.box.top - lines[end - 1].box.bottom) < line.style.size
        if len(rows) > 1 and is_below and is_near:
            rows[-1] = _continued(rows[-1], cells, len(header))
        elif (len(cells) > 1 and not _is_justified(line)) or _NUMBERS.fullmatch(line.text):
            rows += [cells] if cells != rows[0] else []
            first_column = line.cells[0].box.right
        else:
            break
        end += 1
    is_gear = len(rows) > 1 and GEAR_WORD.fullmatch(rows[0][0])
    if len(rows) < _FEWEST_ROWS and not is_gear and not (len(rows) == 2 and len(rows[1]) == len(header) > 3):
        return None
    return Table(end, [row + [""] * (len(header) - len(row)) for row in rows])


def _continued(row: list[str], cells: list[str], columns: int) -> list[str]:
    """A line that begins right of the first column goes on with the row's last cell, or fills those that it lacks."""
    if len(row) == 1:
        return row + cells
    joined = printed_lines.ready_for(row[-1], cells[0], ()) + cells[0]
    return [*row[:-1], joined, *cells[1:]] if len(row) < columns else [*row[:-1], " ".join((joined, *cells[1:]))]


def _is_justified(line: Line) -> bool:
    """In a narrow column, the spaces of a line can be as wide as a table's gaps."""
    cells = line.cells
    is_word_by_word = len(cells) >= len(line.text.split()) - 1
    is_prose = any(cell.text[0].islower() and len(cell.text) > 3 for cell in cells[1:])
    return is_word_by_word and is_prose and not _NUMBERS.fullmatch(cells[0].text.strip())
