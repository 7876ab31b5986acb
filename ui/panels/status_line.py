"""The line under the map: the tool's options and hint, or a refusal with "Do it anyway"."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from referee.base.text import tr
from ui.desk import Notice
from ui.map.view import MapView
from ui.widgets.basics import Button, Choice, Label, row, tip
from ui.widgets.stable_groups import Buttons


class StatusLine(QWidget):
    def __init__(self, map_view: MapView) -> None:
        super().__init__()
        self.setFixedHeight(36)
        self.options = Buttons(columns=12, elide=False)
        self.message = Label(wrap=True)
        self.offer = Button("", look="link")
        self.where = Label(colour="dim", size=11)
        self.notice: Notice | None = None
        self._hint = ""
        zooms = (
            Button(tr("action.zoom_out"), lambda: map_view.zoom(0.8), "flat", "magnify-minus-outline"),
            Button(tr("action.zoom_in"), lambda: map_view.zoom(1.25), "flat", "magnify-plus-outline"),
            Button(tr("action.fit"), lambda: map_view.show_frame(None), "flat", "fit-to-screen-outline"),
        )
        layout = row(self.options, self.message, self.offer, self.where, *zooms, margins=(10, 0, 8, 0), on=self)
        layout.setStretch(1, 1)
        self.offer.hide()

    def put_hint(self, hint: str, where: str) -> None:
        self._hint = hint
        self.where.put(where)
        self._show()

    def put_options(self, choices: Sequence[Choice]) -> None:
        self.options.put(choices)
        self._show()

    def put_notice(self, notice: Notice | None) -> None:
        if notice or self.notice:
            self.notice = notice
            self.offer.put(notice.offer if notice else "")
            self.offer.act = notice.take_offer if notice else None
            self.offer.setVisible(bool(notice and notice.offer))
            self.message.setToolTip(tip(notice.message if notice else ""))
            self._show()

    def _show(self) -> None:
        notice = self.notice
        self.options.setVisible(bool(self.options.widgets) and not (notice and notice.is_problem))
        self.where.setVisible(notice is None)
        if notice:
            self.message.put(notice.message, "foe" if notice.is_problem else "text")
        else:
            self.message.put(self._hint, "dim")
