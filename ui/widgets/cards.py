"""Cards, and the headings over them. All are filled by `put`, which writes only what differs."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from referee.base.terms import Terms
from referee.engine.scene import Badge
from ui import icons, theme
from ui.widgets.basics import STRETCH, Button, Choice, Label, column, finish_typing, heading, pop_up, row, tip
from ui.widgets.rows import CHIP_HEIGHT, Chip, draw_badge, draw_chip
from ui.widgets.stable_groups import Keyed


class CardRow(NamedTuple):
    key: Hashable
    title: str
    value: str = ""
    # At the right end stand the note and then the links.
    note: str = ""
    links: Sequence[Choice] = ()
    summary: str = ""
    # What taking it would change. It stands over the summary.
    outlook: str = ""
    chosen: bool = False
    # What a click on the card does, and what a right click offers.
    act: Callable[[], object] | None = None
    menu: Sequence[Choice] = ()
    icon: str = ""
    icon_colour: str = "dim"
    note_colour: str = "dim"
    faded: bool = False
    # For the tooltip.
    explanation: str = ""
    terms: Terms = ()


class Links(Keyed[Button]):
    """A row of links. One with choices of its own opens them as a menu."""

    def __init__(self) -> None:
        super().__init__(lambda _: Button("", look="link"), columns=6, spacing=2, stretch=False)

    def put(self, links: Sequence[Choice]) -> None:
        for button, link in zip(self.keep(range(len(links))), links, strict=True):
            button.offer(link)


def _show(label: Label, words: str, colour: str) -> None:
    label.put(words, colour)
    label.setVisible(bool(words))


class Card(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.shown = CardRow(None, "")
        self.icon, self.title, self.value = Emblem(16), Label(elide=True), Label()
        self.note, self.links = Label(size=11, elide=True), Links()
        self.outlook, self.summary = Label(size=11, wrap=True), Label(size=11, wrap=True)
        self.top = row(self.icon, self.title, self.value, STRETCH, self.note, self.links, spacing=4)
        column(self.top, self.outlook, self.summary, spacing=1, margins=(10, 6, 8, 6), on=self)

    def put(self, card: CardRow) -> None:
        old, self.shown = self.shown, card
        colour = "dim" if card.faded else "text"
        self.icon.put(None, card.icon, card.icon_colour)
        self.icon.setVisible(bool(card.icon))
        self.title.put(card.title, "accent" if card.chosen else colour, card.chosen or bool(card.value))
        _show(self.value, card.value, colour)
        _show(self.note, card.note, card.note_colour)
        _show(self.outlook, card.outlook, "good")
        _show(self.summary, card.summary, "dim")
        self.links.put(card.links)
        if (card.title, card.explanation, card.terms) != (old.title, old.explanation, old.terms):
            self.setAccessibleName(card.title)
            self.setToolTip(tip(card.explanation or (card.title if card.terms else ""), card.terms))
        if bool(card.act) != bool(old.act):
            self.setCursor(Qt.CursorShape.PointingHandCursor if card.act else Qt.CursorShape.ArrowCursor)
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus if card.act else Qt.FocusPolicy.NoFocus)
            self.setAttribute(Qt.WidgetAttribute.WA_Hover, bool(card.act))
        if card.chosen != old.chosen:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.colour(self._edge()))
            painter.setBrush(theme.colour("card"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)

    def _edge(self) -> str:
        if self.hasFocus():
            return "friend"
        if self.shown.chosen:
            return "accent"
        return "dim" if self.shown.act and self.underMouse() else "card"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        finish_typing()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        inside = self.rect().contains(event.position().toPoint())
        if self.shown.act and inside and event.button() == Qt.MouseButton.LeftButton:
            self.shown.act()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.shown.act and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.shown.act()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.shown.menu:
            pop_up(self.shown.menu, self, event.globalPos())


class Cards(Keyed[Card]):
    def __init__(self, columns: int = 1) -> None:
        super().__init__(lambda _: Card(), columns, spacing=5)

    def put(self, cards: Sequence[CardRow]) -> None:
        for widget, card in zip(self.keep([card.key for card in cards]), cards, strict=True):
            widget.put(card)


class SectionHeading(QWidget):
    def __init__(self, title: str = "", links: Sequence[Choice] = ()) -> None:
        super().__init__()
        self.title, self.links = heading(title), Links()
        row(self.title, STRETCH, self.links, margins=(0, 4, 0, 0), on=self)
        self.setFixedHeight(24)
        self.links.put(links)

    def put(self, title: str, links: Sequence[Choice] = ()) -> None:
        self.title.put(title.upper())
        self.links.put(links)


class Section(QWidget):
    """A heading over cards. With neither cards nor links, it takes no room."""

    def __init__(self, columns: int = 1) -> None:
        super().__init__()
        self.heading, self.cards = SectionHeading(), Cards(columns)
        column(self.heading, self.cards, spacing=3, on=self)

    def put(self, title: str, cards: Sequence[CardRow], links: Sequence[Choice] = ()) -> None:
        self.cards.put(cards)
        self.heading.put(title, links)
        if self.parentWidget():
            self.setVisible(bool(cards or links))


class Emblem(QWidget):
    """A hero's disc, or else an icon."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self.setFixedSize(side, side)
        self._shown: tuple[Badge | None, str, str] = (None, "", "dim")

    def put(self, badge: Badge | None, icon: str = "", colour: str = "foe") -> None:
        if (badge, icon, colour) != self._shown:
            self._shown = badge, icon, colour
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        badge, icon, colour = self._shown
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if badge:
                draw_badge(painter, badge, QRectF(self.rect()))
            elif icon:
                icons.draw(painter, icon, QRectF(self.rect()), theme.colour(colour))


class Chips(QWidget):
    """Short words on coloured ground, on as many lines as they need."""

    def __init__(self) -> None:
        super().__init__()
        self.chips: tuple[Chip, ...] = ()
        self.setFont(theme.font(11))
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def put(self, chips: Sequence[Chip]) -> None:
        if tuple(chips) != self.chips:
            self.chips = tuple(chips)
            self.setAccessibleName(", ".join(chip.text for chip in chips))
            self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        return max((round(place.bottom()) for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        width = max((round(place.right()) + 1 for place in self._places(600)), default=0)
        return QSize(width, self.heightForWidth(600))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for chip, place in zip(self.chips, self._places(self.width()), strict=True):
                draw_chip(painter, chip, place)

    def _places(self, width: int) -> list[QRectF]:
        places, x, y = [], 0, 0
        for chip in self.chips:
            wanted = min(width, self.fontMetrics().horizontalAdvance(chip.text) + 16)
            if x + wanted > width:
                x, y = 0, y + CHIP_HEIGHT + 5
            places.append(QRectF(x, y, wanted, CHIP_HEIGHT + 2))
            x += wanted + 4
        return places
