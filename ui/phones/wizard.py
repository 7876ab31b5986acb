"""The phone's pages for the wizard's player."""

from collections.abc import Mapping
from typing import Any

from referee.engine.scene import Square
from referee.wizard import chronicle, steering, views, wording
from referee.wizard.briefing import news
from referee.wizard.briefing.lines import Line
from referee.wizard.places import Place
from referee.wizard.state import WizardState
from referee.wizard.steering import Picked
from referee.wizard.views import WizardsView
from ui.phones.page import Board, Look, Page, Pages, Tag

# More tiles than this get a dot each, as they have one price.
_MOST_TAGS = 5


def _seen(look: Look[Any]) -> WizardsView:
    assert isinstance(look.seen, WizardsView)
    return look.seen


class Header(Page):
    template = "wizard/header.html"

    def view(self, look: Look[WizardState]) -> Mapping[str, object]:
        seen = _seen(look)
        known = seen.known
        return {
            "known": known,
            "income": seen.income,
            "turn": wording.turn(known),
            "caption": wording.actions_caption(known),
            "actions": wording.action_dots(known) or known.actions_left,
            "phase": chronicle.title(known.rank) if known.phase == "building" else wording.phase(known),
        }


class Dungeon(Page):
    template = "wizard/dungeon.html"
    tab = "dungeon"

    picked: Picked = Picked()
    # None follows the wizard, or the fight that waits for him.
    floor: int | None = None

    def view(self, look: Look[WizardState]) -> Mapping[str, object]:
        seen, floor = _seen(look), self._floor(look)
        known = seen.known
        steer = steering.steering(known, self.picked, floor, look.may_walk)
        prices = {_square(place): price for place, price in steer.prices.items() if place[0] == floor}
        is_many = len(prices) > _MOST_TAGS
        focus = views.where_he_is_needed(known)
        board = Board(
            seen.floors[floor],
            _square(focus) if focus[0] == floor else None,
            dots=list(prices) if is_many else (),
            tags=() if is_many else [Tag(square, str(price or "")) for square, price in prices.items()],
            picked=_square(steer.place) if steer.place and steer.place[0] == floor else None,
            rings=[_square(steer.site)] if steer.site and steer.site[0] == floor else (),
        )
        groups = [group for group in steer.groups if group.picks.group != "orders" and self.tab == "dungeon"]
        return {"steer": steer, "map": board, "groups": groups, "floors": seen.floors, "lines": self._lines(seen)}

    def tapped(self, look: Look[WizardState], square: Square) -> Page:
        picked = self.picked.fitted_to(_seen(look).known)
        return self.but(picked=picked.at((self._floor(look), square[1], square[0])))

    def done(self) -> Page:
        return self.but(picked=self.picked.done(), floor=None)

    def _floor(self, look: Look[WizardState]) -> int:
        seen = _seen(look)
        floor = views.where_he_is_needed(seen.known)[0] if self.floor is None else self.floor
        return min(floor, len(seen.floors) - 1)

    def _lines(self, seen: WizardsView) -> list[Line]:
        return news.news_for(seen)


class Monsters(Dungeon):
    tab = "monsters"

    picked: Picked = Picked(group="orders")

    def _lines(self, seen: WizardsView) -> list[Line]:
        return news.whereabouts(seen.known)


def _square(place: Place) -> Square:
    return place[2], place[1]


PAGES = Pages(Header(), (Dungeon(), Monsters()))
