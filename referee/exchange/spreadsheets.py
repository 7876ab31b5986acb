"""CSV and xlsx files as rows of cells. Text stays text in both directions."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice, pairwise, repeat, zip_longest
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from referee.base import limits
from referee.base.errors import Malformed, RefereeError
from referee.base.model import plain
from referee.base.text import language
from referee.exchange import source_file

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Cell = str | float
# The most that Excel holds.
CELL_LENGTH = 32_767
_LAST_ROW = 1_048_576

COLUMNS = 256
ROWS_ABOVE_HEADER = 100
UNPACKED_BYTES = 100 * 2**20
# Real sheets pack to about a tenth, and the parts around them are small.
_PACKING = 200
_SIDE_PART_BYTES = 8 * 2**20
_ROWS_FOR_WIDTH = 500
_SEPARATORS = ",;\t|"
# What a spreadsheet would run, also behind spaces. Apostrophes count, so that the guard can be taken off again.
_RUNS = re.compile(r"'*[=+\-@\s]")
# What XML cannot hold, and the underscore of anything that would be read as xlsx's escape for it.
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_NO_RESULT = re.compile(rb'(?<!t="str")><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


class Row(NamedTuple):
    number: int
    cells: Sequence[Cell]
    # It has a quotation mark too many, or a cell that is far too long.
    is_broken: bool = False


class Sheet(NamedTuple):
    title: str
    header: Row
    rows: list[Row]
    # The row before the header, which may hold a part of it.
    above: Row | None = None
    form: Literal["csv", "xlsx", "json"] = "csv"
    # It has its headings down the left. Its rows are then the file's columns.
    is_turned: bool = False


# How many columns a row names; 0 if it is not the header.
HeaderTest = Callable[[Sequence[Cell]], int]


def read_csv(data: bytes, named: HeaderTest) -> list[Sheet]:
    """The separator is the one that makes the best header."""
    written = source_file.decoded(data)

    def fit(separator: str, is_turned: bool) -> int:
        rows = _csv_rows(written[:100_000], separator)
        start = _filled(_turned(rows) if is_turned else rows)
        return max((_fit(row, named, is_turned) for row in islice(start, ROWS_ABOVE_HEADER + 1)), default=0)

    for is_turned in (False, True):
        if fit(separator := max(_SEPARATORS, key=partial(fit, is_turned=is_turned)), is_turned):
            return list(_sheet("", _csv_rows(written, separator), named, 0, is_turned))
    return []


def read_xlsx(data: bytes, named: HeaderTest) -> list[Sheet]:
    """Every visible sheet that has a header."""
    sheets: list[Sheet] = []
    with _opening(data):
        formulas = {page.title: page for page in _pages(data, as_results=False)} if _lacks_results(data) else {}
        for page in _pages(data, as_results=True):
            for is_turned in (False, True):
                rows = _xlsx_rows(page, formulas.get(page.title))
                if found := list(_sheet(page.title, rows, named, sum(len(sheet.rows) for sheet in sheets), is_turned)):
                    sheets.append(found[0]._replace(form="xlsx"))
                    break
    return sheets


def xlsx_as_texts(data: bytes, most_rows: int) -> dict[str, str]:
    """By title, the first filled rows of every visible sheet, with tabs between their cells."""
    texts = {}
    with _opening(data):
        for page in _pages(data, as_results=True):
            rows = islice(_filled(_xlsx_rows(page, None)), most_rows)
            out = io.StringIO()
            cells = ([cell if isinstance(cell, str) else plain(cell) for cell in row.cells] for row in rows)
            csv.writer(out, delimiter="\t").writerows(cells)
            texts[page.title] = out.getvalue()
    return texts


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """As Excel expects it in the current language. The BOM tells it the encoding."""
    separator, point = (";", ",") if language() == "de" else (",", ".")

    def written(cell: Cell) -> str:
        if isinstance(cell, str):
            return f"'{cell}" if _RUNS.match(cell) else cell
        return str(plain(cell)).replace(".", point)

    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([written(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def as_xlsx(title: str, rows: Iterable[Sequence[Cell]]) -> bytes:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def written(value: Cell) -> object:
        if not isinstance(value, str):
            return value
        escaped = _NOT_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        if not escaped.startswith(("=", "#")):
            return escaped or None
        # Or else openpyxl takes `=1+1` for a formula and `#N/A` for an error.
        cell = WriteOnlyCell(page, escaped)
        cell.data_type = "s"
        return cell

    book = openpyxl.Workbook(write_only=True)
    page = book.create_sheet(title)
    page.freeze_panes = "B2"
    rest = iter(rows)
    first = list(islice(rest, _ROWS_FOR_WIDTH))
    for x, column in enumerate(zip(*first, strict=True), 1):
        page.column_dimensions[get_column_letter(x)].width = min(40, 2 + max(len(str(value)) for value in column))
    headings = [WriteOnlyCell(page, heading) for heading in first[0]]
    for heading in headings:
        heading.font = Font(bold=True)
    page.append(headings)
    for row in chain(first[1:], rest):
        page.append([written(value) for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _sheet(
    title: str, cells: Iterable[Sequence[Cell] | None], named: HeaderTest, rows_before: int, is_turned: bool
) -> Iterator[Sheet]:
    rows = _filled(_turned(cells) if is_turned else cells)
    for above, header in pairwise(chain([None], islice(rows, ROWS_ABOVE_HEADER + 1))):
        if header and _fit(header, named, is_turned):
            below = list(islice(rows, limits.BESTIARY_ROWS + 1))
            if rows_before + len(below) > limits.BESTIARY_ROWS:
                raise Malformed("sheet.too_many_rows", limit=limits.BESTIARY_ROWS)
            yield Sheet(title, header, below, above, is_turned=is_turned)
            return


def _fit(row: Row, named: HeaderTest, is_turned: bool) -> int:
    """Down the left of any prose, a few lines may happen to be headings."""
    count = named(row.cells)
    return 0 if is_turned and 2 * count < sum(bool(str(cell).strip()) for cell in row.cells) else count


def _turned(rows: Iterable[Sequence[Cell] | None]) -> list[Sequence[Cell]]:
    """Only a sheet that is short enough to be turned whole, so that none of it is dropped unseen."""
    start = [row or () for row in islice(rows, 4 * COLUMNS)]
    return [] if any(map(any, start[COLUMNS:])) else list(zip_longest(*start[:COLUMNS], fillvalue=""))


def _filled(rows: Iterable[Sequence[Cell] | None]) -> Iterator[Row]:
    for number, cells in enumerate(rows, 1):
        if number > _LAST_ROW:
            raise Malformed("sheet.too_many_rows", limit=limits.BESTIARY_ROWS)
        if cells is None:
            yield Row(number, (), is_broken=True)
        elif any(str(cell).strip() for cell in cells):
            yield Row(number, cells)


def _csv_rows(written: str, separator: str) -> Iterator[list[Cell] | None]:
    """A row that cannot be read is None, and reading goes on with its second line."""
    source = io.StringIO(written, newline="")
    while (start := source.tell()) < len(written):
        try:
            row = next(csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            source.seek(start)
            line = source.readline()
            if line.count('"') % 2 or len(line) > csv.field_size_limit():
                yield None
                continue
            # Only text after a closing quotation mark is amiss, as in `"Old" Tom` or `"Tom" ,7`.
            row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        yield [cell[1:] if cell[:1] == "'" and _RUNS.match(cell) else cell for cell in row[:COLUMNS]]


@contextmanager
def _opening(data: bytes) -> Iterator[None]:
    try:
        _refuse_bomb(data)
        # openpyxl warns of every style and extension that it drops.
        warnings.filterwarnings("ignore", module="openpyxl")
        yield
    except (RefereeError, MemoryError):
        raise
    except Exception as error:
        # openpyxl has no error of its own: a damaged part raises whatever its parser happens to.
        raise Malformed("sheet.not_xlsx") from error


def _pages(data: bytes, as_results: bool) -> list["Worksheet"]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=as_results, keep_links=False)
    return [page for page in book.worksheets if page.sheet_state == "visible"]


def _lacks_results(data: bytes) -> bool:
    """A workbook that a script has written holds formulas that nobody has worked out."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return any(_NO_RESULT.search(archive.read(name)) for name in archive.namelist() if "worksheets/sheet" in name)


def _xlsx_rows(page: "Worksheet", formulas: "Worksheet | None") -> Iterator[Sequence[Cell]]:
    def values(of: Any) -> Iterator[Sequence[object]]:
        # The size that a sheet declares can be anything.
        of.reset_dimensions()
        yield from of.iter_rows(max_col=COLUMNS, values_only=True)

    for row, written in zip(values(page), values(formulas) if formulas else repeat(()), strict=False):
        if written.count(None) < len(written):
            row = [formula if result is None else result for result, formula in zip(row, written, strict=True)]
        yield () if row.count(None) == COLUMNS else _xlsx_cells(row)


def _xlsx_cells(values: Sequence[object]) -> list[Cell]:
    from openpyxl.utils.escape import unescape

    filled = len(values) - values.count(None)
    cells: list[Cell] = []
    for value in values:
        if not filled:
            break
        filled -= value is not None
        if isinstance(value, int | float) and not isinstance(value, bool):
            cells.append(value)
        else:
            cells.append("" if value is None else unescape(str(value)))
    return cells


def _refuse_bomb(data: bytes) -> None:
    """zipfile unpacks no more than a part declares, so the declared sizes can be trusted."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    for part in parts:
        holds_data = any(folder in part.filename for folder in ("worksheets/sheet", "sharedStrings", "media/", "calc"))
        if part.file_size > max(_SIDE_PART_BYTES, part.compress_size * _PACKING * holds_data):
            raise Malformed("sheet.bomb")
    if sum(part.file_size for part in parts) > UNPACKED_BYTES:
        raise Malformed("sheet.bomb")
