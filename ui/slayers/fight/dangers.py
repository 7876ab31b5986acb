"""Falls, fire, acid, drowning and poison for the selected characters."""

from collections.abc import Iterator
from functools import partial

from referee.base.text import tr, words
from referee.engine.units import names
from referee.slayers.book.dangers import Danger, dangers
from referee.slayers.commands.effects import exposure
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import STRETCH, Button, Choice, Label, column, row
from ui.widgets.fields import NumberField, Picker


class DangerPad(Page):
    def __init__(self, view: Navigator, key: str = "fall") -> None:
        super().__init__()
        self.title, self._desk = tr("danger.title"), view.desk
        self.which = Picker(tr("danger.title"), lambda _: self._begin_anew())
        self.which.put([(danger.id, words(danger.title)) for danger in dangers().values()], key)
        self.about, self.measured = Label(colour="dim", size=11, wrap=True), Label()
        self.measure = NumberField(tr("danger.measure"), self._set_measure, "boxed", 56)
        self.button: Button = Button("", self._expose, "strong")
        column(self.which, self.about, row(self.measured, self.measure, STRETCH), self.button, on=self)
        self._begin_anew()

    def refresh(self) -> None:
        danger, selected = self._danger, [self._desk.state.units[key] for key in self._desk.selection]
        self.about.put(str(danger.about))
        self.measured.put(tr(f"danger.{danger.measure}"))
        self.measure.put_number(self._amount)
        for widget in (self.measured, self.measure):
            widget.setVisible(danger.usual > 0)
        self.button.put(tr("danger.expose", names=names(selected)) if selected else tr("danger.nobody"))
        self.button.setEnabled(bool(selected))

    @property
    def _danger(self) -> Danger:
        return dangers()[self.which.value]

    def _begin_anew(self) -> None:
        self._set_measure(self._danger.usual or 1)
        self.rearranged.emit()

    def _set_measure(self, amount: float) -> None:
        self._amount = int(amount)
        self.refresh()

    def _expose(self) -> None:
        self._desk.do(exposure.expose, self._desk.selection, self._danger.id, self._amount)


def open_dangers(view: Navigator, key: str = "fall") -> None:
    view.side.show_pad(DangerPad(view, key))


def danger_choices(view: Navigator) -> Iterator[Choice]:
    """One that has no measure is a single click."""
    for danger in dangers().values():
        if danger.usual:
            yield Choice(f"{words(danger.title)}…", partial(open_dangers, view, danger.id))
        else:
            yield Choice(words(danger.title), partial(view.desk.do, exposure.expose, view.desk.selection, danger.id))
