"""A picture that belongs to an adventure, as a map that knows where the keys of its rooms are printed."""

from collections.abc import Collection, Sequence

from referee.engine.scene import Square
from referee.exchange.maps import floor_draft, picture_map, printed_keys, symbols
from referee.exchange.maps.printed_keys import PrintedKey
from referee.exchange.maps.read_map import ReadMap, Spot
from referee.exchange.pictures import Fitted
from referee.slayers.model.map import Box, Picture
from referee.slayers.queries.maps import picture_grid, reaching


def read(fitted: Fitted, name: str, keys: Collection[str], as_text: Sequence[PrintedKey] = ()) -> ReadMap:
    """`as_text` is what a PDF has set on the picture. Unless keys are among that, the picture is searched for them."""
    printed = list(as_text)
    if not any(label.key in keys for label in printed):
        printed += printed_keys.find(fitted.image, keys)
    new, remark = picture_map.laid_out(fitted, name)
    boxes = [_in_squares(label, picture_grid.picture_of(new)) for label in printed]
    spots: dict[str, Spot] = {}
    for label, box in zip(printed, boxes, strict=True):
        if label.key in keys:
            spots.setdefault(label.key, Spot(_middle(box, new.size), label.sure))
    new = new.but(covers=tuple(boxes))
    has_grid = remark.key != "grid.none_found"
    draft = None
    if has_grid or spots:
        draft = floor_draft.draft(fitted.image, new, [spot.at for spot in spots.values()])
    if draft:
        spots = {
            key: spot._replace(at=reaching.nearest_floor(draft, spot.at) or spot.at) for key, spot in spots.items()
        }
    signs = tuple(symbols.find(fitted.image, picture_grid.picture_of(new))) if draft and spots else ()
    return ReadMap(new.but(draft=draft), fitted.data, (remark,), spots, signs)


def _in_squares(key: PrintedKey, picture: Picture) -> Box:
    left, right = (round(picture.x + picture.width * part, 2) for part in key.box[::2])
    top, bottom = (round(picture.y + picture.height * part, 2) for part in key.box[1::2])
    return Box(left=left, top=top, right=right, bottom=bottom)


def _middle(box: Box, size: Square) -> Square:
    x, y = int((box.left + box.right) / 2), int((box.top + box.bottom) / 2)
    return min(max(0, x), size[0] - 1), min(max(0, y), size[1] - 1)
