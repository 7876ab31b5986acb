"""From an adventure or a file of dice tables to the command that brings it into a campaign, as one undo step."""

from functools import partial
from pathlib import Path

from referee.base import limits
from referee.base.errors import Malformed, RefereeError
from referee.base.progress import Progress
from referee.engine.play import Command
from referee.exchange import renewing, source_file
from referee.exchange.adventure import dice_tables, neighbours, outline, proposals, reading
from referee.exchange.adventure.bringing_in import bring_in
from referee.exchange.adventure.reading import Adventure
from referee.slayers.model.state import SlayersState

_SHEETS = (".csv", ".tsv")
# So many lines tell what kind of file it is.
_SAMPLE = 200


def is_dice_table(data: bytes) -> bool:
    """Whether a CSV file's first column holds the numbers of a die, and it is no list of creatures."""
    try:
        start = "\n".join(source_file.decoded(data).splitlines()[:_SAMPLE])
        return not _lists_creatures(start) and bool(dice_tables.from_csv("table", start).tables)
    except RefereeError:
        return False


def is_adventure(data: bytes) -> bool:
    """Whether a text file is prose or a dice table, and no list of creatures."""
    try:
        written = source_file.decoded(data)
    except RefereeError:
        return False
    lines = [line for line in written.splitlines()[:_SAMPLE] if line.strip()]
    # Rows under a header that names no creature's columns are still a list, and are told what they lack.
    separators = ({line.count(mark) for line in lines} for mark in ",;\t")
    is_list = any(len(counts) == 1 and min(counts) > 0 for counts in separators)
    has_headings = any(line.startswith("#") for line in lines) and outline.is_markdown("\n".join(lines))
    return has_headings or not ((is_list and len(lines) > 1) or _lists_creatures("\n".join(lines)))


def from_file(path: Path, state: SlayersState, progress: Progress) -> Command:
    """Reads and checks all that it needs. It changes no campaign, so it can run on any thread."""
    written = source_file.decoded(source_file.read_bytes(path, limits.ADVENTURE_BYTES))
    is_sheet = path.suffix.lower() in _SHEETS
    if is_sheet or (path.suffix.lower() == ".txt" and not outline.is_markdown(written) and _is_tabular(written)):
        found = dice_tables.from_csv(source_file.name_of(path), written)
        if found.tables or is_sheet:
            return from_tables(path, found)
    adventure = reading.pasted_text(written, source_file.name_of(path))
    adventure.place = renewing.place_of(path)
    neighbours.add_stat_blocks(adventure, path)
    neighbours.add_maps(adventure, path.parent, progress)
    return _filled(adventure, state, progress)


def from_pdf(path: Path, data: bytes, state: SlayersState, progress: Progress) -> Command:
    from referee.exchange.pdf import importing as pdfs

    adventure = pdfs.read(data, source_file.name_of(path), progress)
    adventure.place = renewing.place_of(path)
    return _filled(adventure, state, progress)


def from_text(written: str, state: SlayersState, progress: Progress) -> Command:
    adventure = reading.pasted_text(written)
    neighbours.add_maps(adventure, None, progress)
    return _filled(adventure, state, progress)


def from_tables(path: Path, found: dice_tables.Found) -> Command:
    if not found.tables:
        raise Malformed("dice_table.not_found")
    name, place = source_file.name_of(path), renewing.place_of(path)
    return partial(bring_in, read=Adventure(name, False, tables=found.tables, remarks=found.remarks, place=place))


def _filled(adventure: Adventure, state: SlayersState, progress: Progress) -> Command:
    proposals.fill(adventure, state, progress)
    return partial(bring_in, read=adventure)


def _is_tabular(written: str) -> bool:
    cells = dice_tables.csv_cells(written)
    return sum(len(row) > 1 and row[0][:1].isdigit() for row in cells) * 2 > len(cells)


def _lists_creatures(start: str) -> bool:
    from referee.exchange import spreadsheets
    from referee.exchange.bestiary import layout

    try:
        return bool(spreadsheets.read_csv(start.encode(), layout.columns_named))
    except Malformed:
        return True
