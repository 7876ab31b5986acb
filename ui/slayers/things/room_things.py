"""On a room's page, what lies in the room."""

from functools import partial

from referee.base.text import tr
from referee.slayers.queries.things import piles
from ui.slayers.navigation import Navigator
from ui.slayers.things.feature import open_loot
from ui.slayers.things.pile_cards import pile_card, search_choices
from ui.widgets.cards import Section


class RoomThings(Section):
    def __init__(self, view: Navigator, room_id: int) -> None:
        super().__init__()
        self._view, self._room_id = view, room_id

    def refresh(self) -> None:
        view = self._view
        cards = [
            pile_card(view, key, pile)._replace(act=partial(open_loot, view, key))
            for key, pile in piles.in_room(view.state, self._room_id).items()
        ]
        is_here = view.state.exploration.here == self._room_id
        self.put(tr("pile.lying_here"), cards, search_choices(view) if is_here else [])
