"""Dungeonslayers' part of the phone."""

from collections.abc import Mapping
from typing import ClassVar

from referee.slayers.model.state import SlayersState
from referee.slayers.views import slayer_offers
from referee.slayers.views.heading import heading
from ui.phones.page import Aid, Look, Page, Pages
from ui.phones.slayers.hero import HeroPage
from ui.phones.slayers.making import MakingPage
from ui.phones.slayers.pack import PackPage
from ui.phones.slayers.play import PlayPage


class Header(Page):
    template: ClassVar[str] = "slayers/header.html"

    def view(self, look: Look[SlayersState]) -> Mapping[str, object]:
        return {"heading": heading(look.state, look.viewer, look.hero)}


def _against_a_blow(look: Look[SlayersState], unit_id: int) -> list[Aid]:
    return [Aid(link.label, link.command) for link in slayer_offers.bonuses(look.state.units[unit_id], "defense")]


PAGES = Pages(Header(), (PlayPage(), HeroPage(), PackPage()), MakingPage(), _against_a_blow)
