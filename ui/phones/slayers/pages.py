"""Dungeonslayers' part of the phone."""

from collections.abc import Mapping
from typing import ClassVar

from referee.slayers.model.state import SlayersState
from referee.slayers.views.heading import heading
from ui.phones.page import Look, Page, Pages
from ui.phones.slayers.hero import HeroPage
from ui.phones.slayers.making import MakingPage
from ui.phones.slayers.pack import PackPage
from ui.phones.slayers.play import PlayPage


class Header(Page):
    template: ClassVar[str] = "slayers/header.html"

    def view(self, look: Look[SlayersState]) -> Mapping[str, object]:
        return {"heading": heading(look.state, look.viewer, look.hero)}


PAGES = Pages(header=Header(), tabs=(PlayPage(), HeroPage(), PackPage()), making=MakingPage())
