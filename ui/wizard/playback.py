"""Playing the latest raid back, round by round, on the GM's map and the players'."""

from functools import partial

from referee.base.text import tr
from referee.wizard import playback, wording
from referee.wizard.places import where
from referee.wizard.state import Frame
from ui.panels.side_panel import Page
from ui.widgets.basics import Choice, Label, column
from ui.widgets.listing import Listing
from ui.widgets.rows import Item
from ui.widgets.stable_groups import Buttons
from ui.wizard.navigation import Navigator

_ROUNDS_AHEAD = 6


class Playback(Page):
    """It changes nothing, and closes when the campaign changes."""

    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title, self._view = tr("playback.title"), view
        self._revision = view.desk.table.position.revision
        self._frames, self._index = playback.latest_raid(view.desk.state), 0
        self.buttons, self.rounds, self.told = Buttons(3), Listing(self.title), Label(wrap=True)
        self.told.setMinimumHeight(52)
        self.rounds.picked.connect(lambda index, _: self.go_to(index))
        column(column(self.buttons, self.told, margins=(12, 4, 12, 4)), self.rounds, on=self).setStretch(1, 1)

    @property
    def is_stale(self) -> bool:
        return self._revision != self._view.desk.table.position.revision

    @property
    def onward(self) -> Choice:
        if self._index + 1 < len(self._frames):
            return Choice(tr("playback.next"), partial(self.go_to, self._index + 1))
        return Choice(tr("playback.end"), self.finished.emit)

    def begin(self) -> None:
        self.go_to(playback.opening(self._frames))

    def end(self) -> None:
        self._view.show_round(None)

    def go_to(self, index: int) -> None:
        self._index = index
        self._view.show_round(self._frames[index])
        for row in (min(index + _ROUNDS_AHEAD, len(self._frames) - 1), index):
            self.rounds.bring_into_view(row)

    def refresh(self) -> None:
        back = partial(self.go_to, self._index - 1) if self._index else None
        forth = partial(self.go_to, self._index + 1) if self._index + 1 < len(self._frames) else None
        later = [index for index, frame in enumerate(self._frames) if index > self._index and frame.told]
        skip = partial(self.go_to, later[0]) if later else None
        steps = {"back": back, "forth": forth, "skip": skip}
        self.buttons.put([Choice(tr(f"playback.{step}"), act) for step, act in steps.items()])
        self.told.put(" ".join(str(told.line) for told in self._frames[self._index].told))
        self.rounds.put([self._item(index, frame) for index, frame in enumerate(self._frames)])

    def _item(self, index: int, frame: Frame) -> Item:
        place = playback.where_it_happens(self._view.desk.state, frame, for_gm=True)
        title = wording.moment(frame.turn, frame.round)
        icon = "alert-circle-outline" if frame.told else "circle-small"
        return Item(index, title, str(where(place)) if place else "", icon, "accent", active=index == self._index)
