"""The row over the tray that shows whom the table is waiting for, and that the phones are held."""

from functools import partial

from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from referee.base.text import tr
from referee.campaign.requests import Request
from referee.dice.source import RollNeeded
from referee.engine.intents import GM
from ui.desk import AnyDesk
from ui.widgets.basics import Choice, Label, row
from ui.widgets.button_flow import ButtonFlow

_MOST_SHOWN = 8


class Waiting(QWidget):
    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        self._desk = desk
        self.caption, self.buttons = Label(colour="accent", bold=True), ButtonFlow()
        row(self.caption, self.buttons, on=self).setStretch(1, 1)
        desk.dice_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        desk, host = self._desk, self._desk.host
        # A question must not take the place of what the GM is typing.
        for_the_gm = host.requests_for(GM)
        if for_the_gm and desk.request is None and not is_typing():
            desk.take_up(for_the_gm[0])
            return
        others = [request for request in host.requests.values() if request is not desk.request]
        choices = [self._choice(request) for request in others[:_MOST_SHOWN]]
        if host.holds_phones:
            choices.append(Choice(tr("invite.release"), partial(host.hold_phones, False)))
        self.caption.put(tr("request.waiting_for") if others else tr("invite.are_held"))
        self.buttons.put(choices)
        if self.parentWidget() or not choices:
            self.setVisible(bool(choices))

    def _choice(self, request: Request) -> Choice:
        desk, need = self._desk, request.need
        hero = desk.host.answerer(request)
        who = tr("request.you") if hero is None else desk.state.units[hero].name
        answers = [Choice(tr("request.answer"), partial(desk.take_up, request))]
        if isinstance(need, RollNeeded):
            what = need.stakes.what if need.stakes else tr("tray.die", sides=need.sides)
            answers.append(Choice(tr("request.let_app_roll"), partial(desk.answer, request, "")))
        else:
            what = tr("request.a_choice")
        answers.append(Choice(tr("window.cancel"), partial(self._cancel, request)))
        return Choice(tr("request.of", name=who, what=what), choices=answers)

    def _cancel(self, request: Request) -> None:
        """The player may have answered while the menu was open."""
        if request.id in self._desk.host.requests:
            self._desk.host.cancel(request.id)


def is_typing() -> bool:
    field = QApplication.focusWidget()
    return isinstance(field, QPlainTextEdit) or (
        isinstance(field, QLineEdit) and field.isModified() and bool(field.text())
    )
