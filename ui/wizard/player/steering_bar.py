"""The buttons beside the map with which the wizard's player acts in the players' window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from referee.base.text import Text, text, words
from referee.engine.intents import Intent, Offer
from referee.wizard import steering
from referee.wizard.places import Place
from referee.wizard.state import WizardState
from referee.wizard.steering import Option, Picked, Steering
from ui.audience.surround import Reins
from ui.widgets.basics import STRETCH, Button, Choice, Label, column, row
from ui.widgets.button_flow import ButtonFlow
from ui.widgets.stable_groups import Buttons


class SteeringBar(QWidget):
    """Until the player first clicks a group, it lists nothing and marks no tile."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        # It takes the keyboard before its buttons can, so that a Space meant for the GM's window ends no turn.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._changed = changed
        self._reins: Reins | None = None
        self._picked: Picked | None = None
        self._refusal: Text | None = None
        self.steering: Steering | None = None
        self.groups, self.rows = Buttons(3), (ButtonFlow(), ButtonFlow())
        self.hint = Label(colour="dim", size=13, wrap=True)
        self.spoils, self.confirm, self.onward = Button(""), Button("", look="primary"), Button("", look="strong")
        deeds = row(self.confirm, STRETCH, self.onward)
        column(self.groups, deeds, *self.rows, self.hint, self.spoils, on=self)

    def put(self, known: WizardState, floor: int, reins: Reins | None) -> None:
        self._reins, self.steering = reins, None
        self.setVisible(reins is not None)
        if reins is None:
            return
        self._picked = self._picked and self._picked.fitted_to(known)
        steer = steering.steering(known, self._picked or Picked(), floor, reins.may_walk)
        self.steering = steer if self._picked else None
        self.groups.put([self._group(group) for group in steer.groups])
        rows = steer.rows if self._picked else []
        for index, flow in enumerate(self.rows):
            options = rows[index] if index < len(rows) else []
            flow.put([self._choice(option) for option in options])
            flow.setVisible(bool(options))
            for button, option in zip(flow.widgets, options, strict=True):
                button.mark(option.is_on)
        confirm = steer.confirm if self._picked else None
        refusal = self._refusal or (confirm.refusal if confirm else None)
        hint = refusal or (steer.hint if self._picked else None)
        if reins.waits:
            hint = text("steering.tell_die")
        self.hint.put(str(hint or ""), "foe" if refusal else "dim")
        self.hint.setVisible(hint is not None)
        confirm = None if confirm and confirm.refusal else confirm
        for button, offer in ((self.spoils, steer.spoils), (self.confirm, confirm), (self.onward, steer.onward)):
            self._show(button, offer)

    def tap(self, place: Place) -> None:
        if self._picked:
            self._pick(self._picked.at(place))

    def _group(self, group: Option) -> Choice:
        """A click on the open one folds it away."""
        choice = self._choice(group)
        return choice._replace(act=partial(self._pick, None)) if choice.checked else choice

    def _choice(self, option: Option) -> Choice:
        title = " ".join(filter(None, map(words, (option.title, option.price, option.detail))))
        return Choice(title, partial(self._pick, option.picks), option.is_on and self._picked is not None)

    def _show(self, button: Button, offer: Offer | None) -> None:
        button.setVisible(offer is not None)
        if offer:
            title = f"{words(offer.title)} {words(offer.detail)}".strip()
            button.offer(Choice(title, None if offer.refusal else partial(self._act, offer.intent)))

    def _pick(self, picked: Picked | None) -> None:
        self._picked, self._refusal = picked, None
        self._changed()

    def _act(self, intent: Intent) -> None:
        self._refusal = self._reins.send(intent) if self._reins else None
        if self._picked and not self._refusal:
            self._picked = self._picked.done()
        self._changed()
