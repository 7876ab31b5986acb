"""The passages and pictures that the GM has shown. They stay to be read under Story, also on a later evening."""

import hashlib
from contextlib import suppress
from functools import cache, partial

from markdown_it import MarkdownIt
from markupsafe import Markup
from PySide6.QtGui import QImage

from referee.base.errors import FileProblem
from referee.campaign import asides
from referee.campaign.asides import Handout
from referee.campaign.table import Table
from ui.phones.gallery import MOST_SHOWN, Gallery, small_jpeg


class Handouts:
    def __init__(self, table: Table, gallery: Gallery) -> None:
        self._table, self._gallery = table, gallery
        self.shown = asides.shown(table)
        # The one that is in front of the phones.
        self.open: Handout | None = None
        # By digest, the pictures that could not be saved yet.
        self._unsaved: dict[str, bytes] = {}

    def show(self, title: str, content: str | QImage | None) -> None:
        """None puts it away."""
        if isinstance(content, QImage):
            jpeg = small_jpeg(content)
            self.open = Handout(title, picture=hashlib.sha256(jpeg).hexdigest())
            self._unsaved[self.open.picture] = jpeg
        else:
            self.open = Handout(title, content) if content else None
        if self.open:
            self.shown = (*(other for other in self.shown if other != self.open), self.open)[-MOST_SHOWN:]
            with suppress(FileProblem):
                asides.keep_shown(self._table, self.shown, self._unsaved)
                self._unsaved.clear()

    def drawn(self, handout: Handout) -> dict[str, object]:
        """For the template."""
        address = handout.picture and self._gallery.shown(handout.picture, partial(self._jpeg, handout.picture))
        return {"title": handout.title, "html": Markup(_markdown().render(handout.markdown)), "picture": address}

    def _jpeg(self, digest: str) -> bytes:
        return self._unsaved.get(digest) or self._table.file.picture(digest)


@cache
def _markdown() -> MarkdownIt:
    """HTML in a passage stays text, and nothing that it names is fetched or linked."""
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable(["image", "link", "autolink"])
