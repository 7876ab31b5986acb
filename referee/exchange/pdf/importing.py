"""From a PDF to an adventure with its maps."""

from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import replace

import pypdfium2 as pdfium

from referee.base import limits
from referee.base.progress import Progress
from referee.base.text import text, tr
from referee.exchange import pictures
from referee.exchange.adventure import reading
from referee.exchange.adventure.reading import Adventure
from referee.exchange.maps import keyed_map
from referee.exchange.maps.printed_keys import PrintedKey
from referee.exchange.maps.read_map import ReadMap
from referee.exchange.pdf import contents, document, drawn_letters, figures
from referee.exchange.pdf.figures import Figure

# How much of the work is done once the text has been read, and the maps.
_TEXT_SHARE, _MAPS_SHARE = 0.4, 0.9


def read(data: bytes, name: str, progress: Progress) -> Adventure:
    with document.opened(data) as pdf:
        markdown, found = contents.read(pdf, progress, _TEXT_SHARE)
        adventure = reading.printed_text(markdown, name) if markdown else _scan(name, len(pdf))
        if len(found) > limits.ADVENTURE_FILES:
            adventure.remarks.append(text("pdf.too_many_pictures", count=len(found), limit=limits.ADVENTURE_FILES))
            likeliest = sorted(found, key=lambda figure: (not figure.labels, -figure.box.area))
            found = sorted(likeliest[: limits.ADVENTURE_FILES], key=lambda figure: figure.page)
        _add_maps(adventure, pdf, found, progress)
    return adventure


def _scan(name: str, pages: int) -> Adventure:
    return Adventure(name, german=False, remarks=[text("pdf.scan", count=pages)])


def _add_maps(adventure: Adventure, pdf: pdfium.PdfDocument, found: Sequence[Figure], progress: Progress) -> None:
    """A picture with neither keys nor a grid is an illustration, unless it is the best that there is."""
    keys = adventure.printed_keys
    largest: tuple[float, ReadMap] | None = None
    for index, figure in enumerate(progress.through(found, len(found), _MAPS_SHARE)):
        name = adventure.title if len(found) == 1 else tr("pdf.map_on_page", page=figure.page + 1)
        new = as_map(pdf, figure, name, keys)
        if new.spots and len(found) > 1:
            new = replace(new, map=new.map.but(name=_called_after([key for key in keys if key in new.spots])))
        if new.spots or new.has_grid or not adventure.sections:
            adventure.add_map(index, new)
        elif largest is None or figure.box.area > largest[0]:
            largest = figure.box.area, new
    if largest and not adventure.maps:
        adventure.add_map(0, largest[1])
    if left_out := len(found) - len(adventure.maps):
        adventure.remarks.append(text("pdf.pictures_left_out", count=left_out))


def _called_after(keys: Sequence[str]) -> str:
    return tr("pdf.map_of_rooms", count=len(keys), keys="–".join(dict.fromkeys((keys[0], keys[-1]))))


def as_map(pdf: pdfium.PdfDocument, figure: Figure, name: str, keys: Collection[str]) -> ReadMap:
    with closing(pdf[figure.page]) as page:
        picture = figures.picture(page, figure)
    box = figure.box
    as_text = []
    for label in figure.labels:
        left, right = ((x - box.left) / box.width for x in (label.box.left - 1, label.box.right + 1))
        top, bottom = ((y - box.top) / box.height for y in (label.box.top, label.box.bottom))
        as_text.append(PrintedKey(label.text.strip(" .()"), (left, top, right, bottom), sure=True))
    return keyed_map.read(pictures.fitted(picture), name, keys, as_text, list(drawn_letters.on_figure(pdf, figure)))
