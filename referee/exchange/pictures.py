"""Pictures that the GM brings, made upright and small enough to keep in a campaign."""

import hashlib
import io
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import ceil
from pathlib import Path
from struct import error as StructError
from typing import TYPE_CHECKING, NamedTuple

from referee.base import limits
from referee.base.errors import Malformed
from referee.exchange import source_file

if TYPE_CHECKING:
    from PIL.Image import Image

MAP_SIDE = 4096
PORTRAIT_SIDE = 256
_SHOWN_SIDE = 2560
_FORMATS = ("PNG", "JPEG", "WEBP")
_ORIENTATION = 0x0112
_MOST_TEXT = 256 * 2**20
_STRIP_PIXELS = 4_000_000
# Above this, a decoder that gives up may have run out of memory. It reports that as it reports damage.
_LARGE = 100_000_000
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, OverflowError, StructError)


class Fitted(NamedTuple):
    data: bytes
    # Of the original, upright.
    width: int
    height: int
    # What `data` holds, before it lost anything to compression.
    image: "Image"

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def for_map(data: bytes) -> Fitted:
    from PIL.Image import Resampling

    picture, size = _reduced(data, MAP_SIDE)
    picture.thumbnail((MAP_SIDE, MAP_SIDE), Resampling.BICUBIC)
    return Fitted(_encoded(picture), *size, picture)


def fitted(picture: "Image") -> Fitted:
    """One that Referee has drawn itself, at a size that it can keep."""
    return Fitted(_encoded(picture), *picture.size, picture)


def opened(data: bytes) -> "Image":
    return _reduced(data, MAP_SIDE)[0]


def for_showing(path: Path) -> "Image":
    data = source_file.read_bytes(path, limits.MAP_BYTES)
    return _reduced(data, _SHOWN_SIDE, (*_FORMATS, "GIF", "BMP"))[0]


def portrait(path: Path) -> bytes:
    return portrait_of(source_file.read_bytes(path, limits.MAP_BYTES))


def portrait_of(data: bytes) -> bytes:
    """A square from the middle, or of a tall picture from above the middle, where the face is."""
    from PIL import ImageOps

    picture, _ = _reduced(data, 4 * PORTRAIT_SIDE)
    side = min(PORTRAIT_SIDE, *picture.size)
    return _encoded(ImageOps.fit(picture, (side, side), centering=(0.5, 0.25)))


def _reduced(data: bytes, side: int, formats: tuple[str, ...] = _FORMATS) -> tuple["Image", tuple[int, int]]:
    """The picture upright and less than twice `side` long, and its full size."""
    from PIL import Image, ImageOps, PngImagePlugin

    # Pillow's own limits are below what real maps and Photoshop's XMP reach.
    Image.MAX_IMAGE_PIXELS = None
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = _MOST_TEXT
    # Its warnings about broken EXIF help nobody.
    warnings.filterwarnings("ignore", module="PIL.TiffImagePlugin")
    with _explaining(maybe_memory=data[8:12] == b"WEBP"):
        source = Image.open(io.BytesIO(data), formats=formats)
    width, height = source.size
    if width * height > limits.PICTURE_PIXELS:
        raise Malformed("picture.too_large", width=width, height=height, limit=limits.PICTURE_PIXELS // 10**6)
    with _explaining(maybe_memory=width * height > _LARGE), closing(source):
        # A JPEG can be decoded straight to a fraction of its size.
        source.draft(None, (ceil(width * side / max(width, height)), ceil(height * side / max(width, height))))
        source.load()
        small = _in_strips(source, max(1, max(source.size) // side))
        orientation = small.getexif()[_ORIENTATION] = _orientation(source)
        ImageOps.exif_transpose(small, in_place=True)
    return small, (height, width) if orientation in (5, 6, 7, 8) else (width, height)


def _orientation(source: "Image") -> int:
    """A picture whose EXIF cannot be read is taken as it lies."""
    try:
        orientation = source.getexif().get(_ORIENTATION)
    except (*_DAMAGE, TypeError, KeyError, ZeroDivisionError):
        return 1
    return orientation if isinstance(orientation, int) and 1 <= orientation <= 8 else 1


def _in_strips(source: "Image", factor: int) -> "Image":
    """The largest picture fills 1.5 GB, so there is no room for a converted copy of the whole."""
    from PIL import Image

    mode = "RGBA" if source.has_transparency_data else "RGB"
    small = Image.new(mode, (ceil(source.width / factor), ceil(source.height / factor)))
    step = max(1, _STRIP_PIXELS // source.width // factor) * factor
    for top in range(0, source.height, step):
        strip = source.crop((0, top, source.width, min(top + step, source.height)))
        if strip.mode.startswith("I"):
            # Converting would clip 16-bit grey to white.
            strip = strip.point(lambda grey: grey / 256)
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small


def _encoded(picture: "Image") -> bytes:
    out = io.BytesIO()
    if picture.mode == "RGBA" and picture.getchannel("A").getextrema() != (255, 255):
        picture.save(out, "WEBP", quality=88, method=1)
    else:
        picture.convert("RGB").save(out, "JPEG", quality=88)
    return out.getvalue()


@contextmanager
def _explaining(maybe_memory: bool) -> Iterator[None]:
    from PIL import UnidentifiedImageError

    try:
        yield
    except UnidentifiedImageError as error:
        raise Malformed("picture.unknown") from error
    except MemoryError as error:
        raise Malformed("picture.no_memory") from error
    except _DAMAGE as error:
        raise Malformed("picture.broken_or_large" if maybe_memory else "picture.broken") from error
