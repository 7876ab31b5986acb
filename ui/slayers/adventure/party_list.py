"""The party under the room key, in its marching order."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from referee.base.text import local_name, tr
from referee.engine import scene
from referee.slayers.commands.maps import party
from referee.slayers.queries.maps import marching_order
from referee.slayers.views import parts
from ui import icons, theme
from ui.slayers.characters.feature import make_hero, open_sheet
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, column, pop_up, row
from ui.widgets.cards import SectionHeading
from ui.widgets.listing import Listing
from ui.widgets.rows import Item

# Of the tab's height.
_LARGEST_SHARE = 0.36


def hero_choices(view: Navigator) -> list[Choice]:
    from referee.slayers.commands.characters import creation

    add_four = Choice(tr("room.ready_party"), partial(view.desk.do, creation.add_ready_party))
    four = [] if marching_order.in_order(view.state) else [add_four]
    return [
        *four,
        Choice(tr("action.new_hero"), partial(make_hero, view)),
        Choice(tr("action.import_hero"), partial(view.files.ask_to_import, "hero")),
        Choice(tr("action.import_party"), partial(view.files.ask_to_import, "party")),
    ]


def select_party(view: Navigator, quietly: bool = False) -> None:
    """A click on the map then walks them all."""
    view.desk.select([hero.id for hero in marching_order.in_order(view.state) if hero.standing], quietly=quietly)


class PartyList(QWidget):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.view = view
        self.heading, self.listing = SectionHeading(), Listing(tr("room.party"))
        self.listing.picked.connect(lambda hero, extend: view.select([hero], extend))
        self.listing.opened.connect(self._open_sheet)
        self.listing.right_clicked.connect(self._offer)
        self.listing.dragged.connect(self._reorder)
        column(row(self.heading, margins=(12, 0, 8, 0)), self.listing, spacing=0, on=self)

    def put(self, room: int) -> None:
        state, chosen = self.view.state, self.view.desk.selection
        heroes = marching_order.in_order(state)
        badges = parts.badges(state)
        rows = [
            Item(
                hero.id,
                local_name(hero.name),
                f"{hero.life}/{hero.max_life}",
                icons.of_role(hero.role),
                theme.SIDES[hero.side],
                life=scene.life_share([hero]),
                badge=badges.get(hero.id),
                chosen=hero.id in chosen,
                faded=not hero.standing,
            )
            for hero in heroes
        ]
        self.heading.put(tr("room.party"), [Choice(tr("action.marching_order"), self._open_order)])
        self.listing.put(rows)
        self.listing.fit_height(int(room * _LARGEST_SHARE))
        self.setVisible(bool(heroes))

    def _open_order(self) -> None:
        from ui.slayers.maps.marching_page import MarchingOrder

        self.view.side.show_sheet(MarchingOrder(self.view))

    def _open_sheet(self, hero: int) -> None:
        self.view.select([hero])
        open_sheet(self.view)

    def _offer(self, hero: int, at: QPoint) -> None:
        self.view.select(self.view.desk.along_with(hero))
        pop_up(self.view.unit_menu(), self, at)

    def _reorder(self, hero: int, onto: int) -> None:
        order = [each.id for each in marching_order.in_order(self.view.state)]
        self.view.desk.do(party.move_in_order, hero, order.index(onto))
