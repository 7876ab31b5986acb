"""Groups of widgets that are kept by key, so that an update leaves focus and half-typed text alone."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from referee.base.terms import Terms
from referee.base.text import number, words
from ui.widgets.basics import Button, Choice, Label, column, row, tip
from ui.widgets.fields import NumberField, release_focus

W = TypeVar("W", bound=QWidget)


def discard(widget: QWidget) -> None:
    release_focus(widget)
    widget.hide()
    widget.deleteLater()


class Keyed(QWidget, Generic[W]):
    def __init__(self, make: Callable[[Any], W], columns: int = 1, spacing: int = 3, stretch: bool = True) -> None:
        super().__init__()
        self.widgets: dict[Hashable, W] = {}
        self._make, self._columns, self._stretch = make, columns, stretch
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(spacing)

    def keep(self, keys: Sequence[Hashable]) -> list[W]:
        """The widgets for these keys, in order. Others go, and missing ones are made."""
        if list(keys) != list(self.widgets):
            self._rearrange(keys)
        # Shown before it has a parent, it would be a window of its own.
        if self.parentWidget() or not keys:
            self.setVisible(bool(keys))
        return list(self.widgets.values())

    def _rearrange(self, keys: Sequence[Hashable]) -> None:
        old, self.widgets = self.widgets, {}
        for widget in old.values():
            self._grid.removeWidget(widget)
        for index, key in enumerate(keys):
            self.widgets[key] = old.pop(key, None) or self._make(key)
            self._grid.addWidget(self.widgets[key], *divmod(index, self._columns))
            self.widgets[key].show()
        for index in range(min(self._columns, self._grid.columnCount())):
            self._grid.setColumnStretch(index, int(self._stretch and index < len(keys)))
        for widget in old.values():
            discard(widget)


class Buttons(Keyed[Button]):
    def __init__(self, columns: int = 3, elide: bool = True) -> None:
        super().__init__(lambda _: Button("", elide=elide), columns, spacing=5, stretch=elide)

    def put(self, choices: Sequence[Choice]) -> None:
        for button, choice in zip(self.keep(range(len(choices))), choices, strict=True):
            button.offer(choice)
            button.mark(bool(choice.checked))


class Editable(NamedTuple):
    value: float
    changed: Callable[[Any], object]
    previewed: Callable[[Any], object] | None = None
    signed: bool = True


class LedgerRow(NamedTuple):
    """A line of a calculation: its label, then cells of text or of a number that can be edited."""

    key: Hashable
    label: str
    cells: tuple[str | Editable, ...] = ()
    colour: str = "text"
    bold: bool = False
    cell_colours: tuple[str, ...] = ()
    terms: Terms = ()


class _LineWidget(QWidget):
    def __init__(self, editable: tuple[bool, ...], cell_width: int) -> None:
        super().__init__()
        self.label = Label(wrap=True)
        self.cells: list[Label | NumberField] = []
        self._line: LedgerRow | None = None
        layout = row(self.label, on=self)
        layout.setStretch(0, 1)
        for index, is_field in enumerate(editable):
            cell = NumberField("") if is_field else Label(wrap=bool(cell_width))
            cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            if isinstance(cell, NumberField):
                cell.previewed.connect(lambda value, index=index: self._preview(index, value))
                layout.addSpacing(max(0, cell_width - cell.maximumWidth()))
            elif cell_width:
                cell.setFixedWidth(cell_width)
            layout.addWidget(cell)
            self.cells.append(cell)

    def put(self, line: LedgerRow) -> None:
        old, self._line = self._line, line
        if line == old:
            return
        self.label.put(line.label, line.colour, line.bold)
        if old is None or (old.label, old.terms) != (line.label, line.terms):
            self.setToolTip(tip(line.label, line.terms) if line.terms else "")
        for index, (widget, cell) in enumerate(zip(self.cells, line.cells, strict=True)):
            colour = line.cell_colours[index] if line.cell_colours else line.colour
            if isinstance(widget, NumberField) and isinstance(cell, Editable):
                widget.setAccessibleName(line.label.strip())
                widget.changed = cell.changed
                widget.put_number(cell.value, cell.signed, colour)
            elif isinstance(widget, Label):
                widget.put(str(cell), colour, line.bold)

    def _preview(self, index: int, value: float) -> None:
        cell = self._line.cells[index] if self._line else None
        if isinstance(cell, Editable) and cell.previewed:
            cell.previewed(value)


class Ledger(Keyed[_LineWidget]):
    def __init__(self, cell_width: int = 0, spacing: int = 4) -> None:
        super().__init__(lambda key: _LineWidget(key[1], cell_width), spacing=spacing)

    def put(self, lines: Sequence[LedgerRow]) -> None:
        keys = [(line.key, tuple(isinstance(cell, Editable) for cell in line.cells)) for line in lines]
        for widget, line in zip(self.keep(keys), lines, strict=True):
            widget.put(line)


def term_lines(terms: Terms, key: str = "term") -> list[LedgerRow]:
    return [
        LedgerRow((key, index), words(term.label), (), "dim")
        if term.amount is None
        else LedgerRow((key, index), words(term.label), (number(term.amount),), bold=term.result)
        for index, term in enumerate(terms)
    ]


class _Figure(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption, self.value = Label(colour="dim", size=10, elide=True), Label(size=13, bold=True, elide=True)
        column(self.caption, self.value, spacing=0, on=self)


class Figures(Keyed[_Figure]):
    """Values side by side, each under its caption. The first matters most."""

    def __init__(self) -> None:
        super().__init__(lambda _: _Figure(), columns=4)

    def put(self, figures: Mapping[str, str]) -> None:
        for index, (widget, caption) in enumerate(zip(self.keep(range(len(figures))), figures, strict=True)):
            widget.caption.put(caption)
            widget.value.put(figures[caption], "text" if index else "accent")
