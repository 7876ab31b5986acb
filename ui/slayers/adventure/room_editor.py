"""The page on which a room's key, title and text are written."""

from collections.abc import Callable

from PySide6.QtWidgets import QSizePolicy

from referee.base.text import tr
from referee.exchange.guessing import rooms as guessing
from referee.slayers.commands.adventure import rooms
from referee.slayers.queries.adventure import room_key
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import STRETCH, Button, Label, column, row
from ui.widgets.fields import Field, NoteField

_NO_LIMIT = 16_777_215


class RoomEditor(Page):
    def __init__(self, view: Navigator, room_id: int, done: Callable[[], object], is_new: bool = False) -> None:
        super().__init__()
        self.desk, self.room_id, self._is_new = view.desk, room_id, is_new
        self.title = tr("room.edit")

        def changing(field: str) -> Callable[[str], None]:
            return lambda typed: self.desk.do(rooms.edit, room_id, {field: typed})

        self.key, self.name = Field(tr("room.key_field"), changing("key")), Field(tr("room.title"), changing("title"))
        self.key.setPlaceholderText(tr("room.key_field"))
        self.key.setFixedWidth(52)
        self.text = NoteField(tr("room.text"), changing("text"))
        self.text.setMinimumHeight(120)
        self.text.setMaximumHeight(_NO_LIMIT)
        self.text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        propose = Button(tr("room.propose"), self.desk.doing(guessing.propose, room_id), "link")
        self.button = Button(tr("room.done"), done, "strong")
        hint = Label(tr("room.markdown_hint"), "dim", 11, wrap=True)
        parts = (row(self.key, self.name), self.text, hint, row(propose, STRETCH), self.button)
        column(*parts, margins=(12, 4, 12, 10), on=self)

    def refresh(self) -> None:
        if (room := room_key.listed(self.desk.state).get(self.room_id)) is None:
            self.finished.emit()
            return
        self.key.put(room.key or "")
        self.name.put(room.title, subject=f"room {self.room_id} title")
        self.text.put(room.text, f"room {self.room_id} text")

    def begin(self) -> None:
        (self.name if self._is_new else self.text).setFocus()
