"""A picture that belongs to an adventure, as a map that knows where the keys of its rooms are printed."""

from collections.abc import Collection, Sequence

from referee.engine.scene import Square
from referee.exchange.maps import blobs, floor_draft, lettering, picture_map, printed_keys, secret_doors, symbols
from referee.exchange.maps.blobs import Part
from referee.exchange.maps.printed_keys import PrintedKey
from referee.exchange.maps.read_map import ReadMap, Spot
from referee.exchange.pictures import Fitted
from referee.slayers.model.map import Box, Picture
from referee.slayers.queries.maps import picture_grid, reaching


def read(
    fitted: Fitted, name: str, keys: Collection[str], as_text: Sequence[PrintedKey] = (), drawn: Sequence[Part] = ()
) -> ReadMap:
    """`as_text` is what a PDF has set on the picture, and `drawn` are its signs for secret doors.

    Unless keys are among the text, the picture is searched for them.
    """
    cut, printed = blobs.cut_out(fitted.image), list(as_text)
    if not any(label.key in keys for label in printed):
        printed += printed_keys.find(cut, keys)
    new, remark = picture_map.laid_out(fitted, name)
    picture = picture_grid.picture_of(new)
    spots: dict[str, Spot] = {}
    for label in printed:
        if label.key in keys:
            spots.setdefault(label.key, Spot(_middle(_in_squares(label.box, picture), new.size), label.sure))
    has_grid = remark.key != "grid.none_found"
    draft = None
    if has_grid or spots:
        draft = floor_draft.draft(fitted.image, new, [spot.at for spot in spots.values()])
    if draft:
        spots = {
            key: spot._replace(at=reaching.nearest_floor(draft, spot.at) or spot.at) for key, spot in spots.items()
        }
    signs = tuple(symbols.find(fitted.image, picture)) if draft and spots else ()
    labels = [label.box for label in printed]
    words = [part for part in lettering.find(cut, picture.height) if not _is_among(part, (*labels, *drawn))]
    new = new.but(draft=draft, covers=tuple(_in_squares(part, picture) for part in (*labels, *words, *drawn)))
    lettered = (label.box for label in as_text if label.key in secret_doors.LETTERS and label.key not in keys)
    new = secret_doors.at_marks(new, [_in_squares(part, picture) for part in (*drawn, *lettered)])
    return ReadMap(new, fitted.data, (remark,), spots, signs)


def _is_among(part: Part, others: Sequence[Part]) -> bool:
    return any(lettering.lies_in(part, other) and part[2] - part[0] < 2 * (other[2] - other[0]) for other in others)


def _in_squares(part: Part, picture: Picture) -> Box:
    left, right = (round(picture.x + picture.width * share, 2) for share in part[::2])
    top, bottom = (round(picture.y + picture.height * share, 2) for share in part[1::2])
    return Box(left=left, top=top, right=right, bottom=bottom)


def _middle(box: Box, size: Square) -> Square:
    x, y = int((box.left + box.right) / 2), int((box.top + box.bottom) / 2)
    return min(max(0, x), size[0] - 1), min(max(0, y), size[1] - 1)
