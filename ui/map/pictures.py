"""The campaign's pictures, decoded when they are first drawn and forgotten when memory gets short."""

from collections.abc import Callable

from PySide6.QtGui import QPixmap

Pictures = Callable[[str], QPixmap]
_MOST_PIXELS = 40_000_000


def picture_source(fetch: Callable[[str], bytes]) -> Pictures:
    # The one that was used last comes last.
    kept: dict[str, QPixmap] = {}

    def picture(digest: str) -> QPixmap:
        if digest in kept:
            kept[digest] = kept.pop(digest)
            return kept[digest]
        kept[digest] = pixmap = QPixmap()
        pixmap.loadFromData(fetch(digest))
        # Two always stay, as the GM and the players may look at different maps.
        while len(kept) > 2 and sum(each.width() * each.height() for each in kept.values()) > _MOST_PIXELS:
            del kept[next(iter(kept))]
        return pixmap

    return picture
