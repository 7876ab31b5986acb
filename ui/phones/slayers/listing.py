"""A long list of cards, searched and shown a few at a time so that an update stays small."""

from typing import Annotated

from pydantic import StringConstraints

from referee.slayers.views.cards import Lazy
from ui.phones.page import Page

Search = Annotated[str, StringConstraints(max_length=100)]
_A_PAGE = 10


class Listing(Page):
    search: Search = ""
    first: int = 0

    def listed(self, cards: Lazy) -> dict[str, object]:
        """The cards that show, and the pages before and after them."""
        first = self.first if self.first < len(cards) else 0
        following = first + _A_PAGE
        return {
            "cards": [make() for make in cards[first:following]],
            "earlier": self.but(first=first - _A_PAGE) if first else None,
            "later": self.but(first=following) if following < len(cards) else None,
        }
