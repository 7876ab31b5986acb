"""The Pack tab: the hero's things and money."""

from collections.abc import Hashable, Mapping
from typing import ClassVar

from referee.slayers.model.state import SlayersState
from referee.slayers.views.things import Things
from ui.phones.page import Look, Page


class PackPage(Page):
    template: ClassVar[str] = "slayers/pack.html"
    tab: ClassVar[str] = "pack"

    # The key of the card that shows all that can be done with it.
    opened: Hashable = None
    has_acted: bool = False

    def view(self, look: Look[SlayersState]) -> Mapping[str, object]:
        return {"things": Things(look.state, look.viewer, look.hero)}

    def done(self) -> Page:
        return PackPage(has_acted=True)
