"""Opening a PDF within the limits, and drawing a part of a page."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import RLock
from typing import NamedTuple

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from referee.base import limits
from referee.base.errors import Malformed

# PDFium must not be entered by two threads at once, even for different files.
_IN_USE = RLock()
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)


class Box(NamedTuple):
    """In points from the top left corner of a page, as it is shown."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return max(0, self.width) * max(0, self.height)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def joined(self, other: "Box") -> "Box":
        return Box(min(self[0], other[0]), min(self[1], other[1]), max(self[2], other[2]), max(self[3], other[3]))

    def within(self, other: "Box") -> "Box":
        return Box(max(self[0], other[0]), max(self[1], other[1]), min(self[2], other[2]), min(self[3], other[3]))

    def holds(self, other: "Box") -> bool:
        """Whether the other's middle lies in it."""
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Frame:
    """A page's own coordinates count from the bottom, and know nothing of how it is cropped and turned."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self._shown, self._turn = page.get_bbox(), page.get_rotation()
        self.whole = Box(0, 0, *page.get_size())

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        page_left, page_bottom, page_right, page_top = self._shown
        if self._turn == 90:
            return Box(bottom - page_bottom, left - page_left, top - page_bottom, right - page_left)
        if self._turn == 180:
            return Box(page_right - right, bottom - page_bottom, page_right - left, top - page_bottom)
        if self._turn == 270:
            return Box(page_top - top, page_right - right, page_top - bottom, page_right - left)
        return Box(left - page_left, page_top - top, right - page_left, page_top - bottom)


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    with _IN_USE:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                if len(document) > limits.PDF_PAGES:
                    raise Malformed("pdf.too_many_pages", pages=len(document), limit=limits.PDF_PAGES)
                yield document
        except pdfium.PdfiumError as error:
            raise Malformed("pdf.locked" if error.err_code in _LOCKED else "pdf.damaged") from error


def drawn(page: pdfium.PdfPage, box: Box, pixels: int) -> Image.Image:
    """With so many pixels along its longer side."""
    width, height = page.get_size()
    cut_off = (box.left, height - box.bottom, width - box.right, box.top)
    with closing(page.render(pixels / max(box.width, box.height), crop=cut_off, draw_annots=False)) as bitmap:
        picture: Image.Image = bitmap.to_pil().convert("RGB")
        return picture
