"""What several pages show of piles and of the fallen."""

from functools import partial
from textwrap import shorten

from referee.base.text import tr, words
from referee.slayers.commands.adventure import searching
from referee.slayers.model.piles import Pile
from referee.slayers.queries.things import bodies, piles
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice
from ui.widgets.cards import CardRow

_LONGEST_SUMMARY = 110


def pile_card(view: Navigator, pile_id: int, pile: Pile) -> CardRow:
    contents = shorten(words(piles.listed(pile.lots[:20])), _LONGEST_SUMMARY, placeholder=" …")
    return CardRow(pile_id, words(piles.title(pile)), note=str(piles.standing(view.state, pile_id)), summary=contents)


def search_choices(view: Navigator) -> list[Choice]:
    """Only while there is someone to search."""
    search = Choice(tr("action.search_bodies"), partial(view.desk.do, searching.search_bodies))
    return [search] if not view.state.fight and bodies.unsearched(view.state) else []
