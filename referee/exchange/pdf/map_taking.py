"""Taking what lies in a box on a page of a PDF as a map of the current adventure."""

import io
from contextlib import closing
from functools import partial
from pathlib import Path

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.text import tr
from referee.engine.play import Command
from referee.exchange import source_file
from referee.exchange.adventure import keying, pins
from referee.exchange.pdf import document, figures, importing, lines
from referee.exchange.pdf.document import Box, Frame
from referee.slayers.model.state import SlayersState
from referee.slayers.queries import ownership

_PREVIEW_PIXELS = 1600
# In points.
_NARROWEST = 10


def page_picture(path: Path, number: int) -> tuple[bytes, int]:
    """As a PNG, and how many pages there are."""
    with document.opened(source_file.read_bytes(path, limits.PDF_BYTES)) as pdf, closing(pdf[number]) as page:
        out = io.BytesIO()
        document.drawn(page, Frame(page).whole, _PREVIEW_PIXELS).save(out, "PNG", compress_level=1)
        return out.getvalue(), len(pdf)


def command(path: Path, number: int, part: tuple[float, float, float, float], state: SlayersState) -> Command:
    """`part` is the box's left, top, right and bottom, in parts of the page. It can run on any thread."""
    keys = [state.rooms[room_id].key or "" for room_id in ownership.rooms_of(state)]
    wanted = [spelling for key in keys if key for spelling in keying.spellings(key)]
    with document.opened(source_file.read_bytes(path, limits.PDF_BYTES)) as pdf:
        with closing(pdf[number]) as page:
            whole = Frame(page).whole
            box = Box(*(share * length for share, length in zip(part, whole[2:] * 2, strict=True))).within(whole)
            if min(box.width, box.height) < _NARROWEST:
                raise Malformed("pdf.box_too_small")
            figure = figures.with_labels(figures.taken(number, box), lines.on_page(page, number))
        new = importing.as_map(pdf, figure, tr("pdf.map_on_page", page=number + 1), wanted)
    return partial(pins.add_map, new=new)
