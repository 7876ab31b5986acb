"""People and sides: their actions, and their entries in menus and in the search."""

from collections.abc import Sequence
from functools import partial

from referee.base.text import local_name, tr
from referee.engine.scene import Square
from referee.slayers.commands.characters import meeting
from referee.slayers.model.character import Character
from referee.slayers.queries.characters import people
from ui.actions import Action, Found, action
from ui.desk import Job
from ui.map.tool import Pointer
from ui.slayers.feature import Feature
from ui.slayers.navigation import Navigator
from ui.slayers.people.choices import side_choices, trade_choices
from ui.widgets.basics import Choice

_MOST_FOUND = 10


def open_people(view: Navigator, unit_id: int | None = None) -> None:
    from ui.slayers.people.people_page import PeoplePage

    view.side.show_sheet(PeoplePage(view, unit_id))


class People(Feature):
    def actions(self) -> list[Action]:
        return [action("adventure/characters", "people", partial(open_people, self.view))]

    def things_to_find(self, words: str) -> Sequence[Found]:
        """Someone who is known, or the trade of someone new."""
        known = people.matching(self.state, words)[:_MOST_FOUND]
        trades = (choice for choice in trade_choices(self._make_up) if words.casefold() in choice.text.casefold())
        return [
            *(
                Found(
                    local_name(unit.name),
                    str(people.about(unit)),
                    partial(open_people, self.view, unit.id),
                    "account",
                )
                for unit in known
            ),
            *(Found(choice.text, tr("people.make_up"), choice.act, "account-plus") for choice in trades if choice.act),
        ]

    def unit_choices(self, unit: Character) -> list[Choice]:
        notes = [Choice(tr("people.look_up"), partial(open_people, self.view, unit.id))] if unit.person else []
        return [Choice(tr("field.side"), choices=side_choices(self.view, self.desk.selection)), *notes]

    def square_choices(self, pointer: Pointer) -> list[Choice]:
        if not self.state.map.holds(pointer.square):
            return []
        return [Choice(tr("people.make_up"), choices=trade_choices(partial(self._make_up_at, pointer.square)))]

    def _make_up(self, trade: str) -> None:
        self.desk.run(Job(partial(meeting.make_up, trade=trade), then=partial(open_people, self.view)))

    def _make_up_at(self, square: Square, trade: str) -> None:
        making = partial(meeting.make_up, trade=trade, near=square)
        self.desk.run(Job(making, then=lambda: self.view.select([max(self.state.units)])))
