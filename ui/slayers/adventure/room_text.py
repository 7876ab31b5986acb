"""A room's text on its page. Only markup that Referee has written itself is shown, so nothing is loaded."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from referee.base.text import tr
from referee.slayers.queries.prose import long_texts
from referee.slayers.queries.prose.page_text import Block
from ui import theme
from ui.widgets.basics import STRETCH, Button, Choice, Label, column, pop_up, row, tip
from ui.widgets.cards import Links
from ui.widgets.stable_groups import Keyed

_BAR_ROOM = 13


class Passage(QWidget):
    """A paragraph. One to be read aloud has a bar beside it, and any can be shown to the players from its menu."""

    def __init__(
        self,
        follow: Callable[[int], object],
        menu: Callable[[int], list[Choice]],
        explain: Callable[[int], str],
        show: Callable[[str], object],
    ) -> None:
        super().__init__()
        self.block, self._show, self._theme = Block("", "", False), show, ""
        self._menu, self._explain, self._pointed = menu, explain, ""
        self.words = QLabel()
        self.words.setWordWrap(True)
        self.words.setMinimumWidth(1)
        self.words.setFont(theme.font(13))
        self.words.setTextFormat(Qt.TextFormat.RichText)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.words.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.words.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.words.linkActivated.connect(lambda place: follow(int(place)))
        self.words.linkHovered.connect(self._point_at)
        self.button = Button(tr("room.show_passage"), lambda: show(self.block.plain), "link")
        self._column = column(self.words, row(self.button, STRETCH), spacing=3, on=self)

    def put(self, block: Block) -> None:
        if (block, theme.current()) != (self.block, self._theme):
            self.block, self._theme = block, theme.current()
            slant = "italic" if block.read_aloud else "normal"
            style = (
                f"a {{color: {theme.colour('accent').name()}}} p, li, h4 {{line-height: 112%; font-style: {slant}}}"
                "ul, ol {margin: 0 0 0 16px; -qt-list-indent: 0} td, th {font-size: 11px}"
            )
            self.words.setText(f"<style>{style}</style>{block.html}")
            self.words.setAccessibleName(block.plain)
            self.button.setVisible(block.read_aloud)
            self._column.setContentsMargins(_BAR_ROOM if block.read_aloud else 0, 0, 0, 0)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.block.read_aloud:
            with QPainter(self) as painter:
                theme.fill(painter, QRectF(0, 0, 3, self.height()), "accent_fill")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        chosen = self.words.selectedText().replace("\u2029", "\n\n").replace("\u2028", "\n").strip()
        passage = chosen or self.block.plain
        show = Choice(tr("room.show_selection" if chosen else "room.show_paragraph"), lambda: self._show(passage))
        copy = Choice(tr("room.copy"), lambda: QApplication.clipboard().setText(passage))
        ways = self._menu(int(self._pointed)) if self._pointed else []
        pop_up(ways or [show, copy], self, event.globalPos())

    def _point_at(self, place: str) -> None:
        self._pointed = place
        self.words.setToolTip(tip(self._explain(int(place))) if place else "")


class RoomText(Keyed[Passage]):
    def __init__(
        self,
        follow: Callable[[int], object],
        menu: Callable[[int], list[Choice]],
        explain: Callable[[int], str],
        show: Callable[[str], object],
    ) -> None:
        super().__init__(lambda _: Passage(follow, menu, explain, show), spacing=8)

    def put(self, blocks: Sequence[Block]) -> None:
        for passage, block in zip(self.keep(range(len(blocks))), blocks, strict=True):
            passage.put(block)


class TextParts(QWidget):
    """Under a text that is too long to show at once, the way to its other parts."""

    def __init__(self, turned: Callable[[], object]) -> None:
        super().__init__()
        self._turned, self._number = turned, 0
        self._where, self._links = Label(colour="dim", size=11), Links()
        row(self._where, STRETCH, self._links, on=self)

    def part_of(self, text: str) -> str:
        """The one to show now."""
        parts = long_texts.parts(text)
        self._number = min(self._number, len(parts) - 1)
        self._where.put(tr("text_part.of", number=self._number + 1, count=len(parts)))
        back = Choice(tr("text_part.back"), partial(self._turn, -1) if self._number else None)
        on = Choice(tr("text_part.on"), partial(self._turn, 1) if parts[self._number + 1 :] else None)
        self._links.put([back, on])
        self.setVisible(len(parts) > 1)
        return parts[self._number]

    def _turn(self, by: int) -> None:
        self._number += by
        self._turned()
