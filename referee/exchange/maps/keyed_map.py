"""A picture that belongs to an adventure, as a map that knows where the keys of its rooms are printed."""

from collections.abc import Collection, Sequence

from PIL import Image, ImageStat

from referee.engine.scene import Square
from referee.exchange.maps import floor_draft, picture_map, printed_keys
from referee.exchange.maps.grid_finding import on_white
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
    has_grid = remark.key != "grid.none_found"
    draft = None
    if has_grid or spots:
        draft = floor_draft.draft(_without(printed, fitted.image), new, [spot.at for spot in spots.values()])
    if draft:
        spots = {
            key: spot._replace(at=reaching.nearest_floor(draft, spot.at) or spot.at) for key, spot in spots.items()
        }
    return ReadMap(new.but(draft=draft, covers=tuple(boxes)), fitted.data, (remark,), spots)


def _without(printed: Sequence[PrintedKey], picture: Image.Image) -> Image.Image:
    """A key that is printed beside its room would count as floor. It gets the colour along its box."""
    bare = on_white(picture)
    for key in printed:
        left, top, right, bottom = (round(part * length) for part, length in zip(key.box, bare.size * 2, strict=True))
        box = max(0, left), max(0, top), min(right + 1, bare.width), min(bottom + 1, bare.height)
        if box[0] < box[2] and box[1] < box[3]:
            rim = Image.new("1", (box[2] - box[0], box[3] - box[1]), 1)
            rim.paste(0, (1, 1, rim.width - 1, rim.height - 1))
            bare.paste(tuple(ImageStat.Stat(bare.crop(box), rim).median), box)
    return bare


def _in_squares(key: PrintedKey, picture: Picture) -> Box:
    left, right = (round(picture.x + picture.width * part, 2) for part in key.box[::2])
    top, bottom = (round(picture.y + picture.height * part, 2) for part in key.box[1::2])
    return Box(left=left, top=top, right=right, bottom=bottom)


def _middle(box: Box, size: Square) -> Square:
    x, y = int((box.left + box.right) / 2), int((box.top + box.bottom) / 2)
    return min(max(0, x), size[0] - 1), min(max(0, y), size[1] - 1)
