"""The Play tab: the map, the order, and what the hero can do now."""

from collections.abc import Mapping
from typing import ClassVar

from pydantic import Field

from referee.engine.scene import Square
from referee.slayers.model.state import SlayersState
from referee.slayers.views import actions, heading, players, slayer_offers
from referee.slayers.views.cards import Link
from referee.slayers.views.surroundings import Surroundings
from referee.slayers.views.turn import Aim, Preview, Turn
from ui.phones.page import Board, Look, Page
from ui.phones.slayers.pack import places_at_hand

# The fourth card leads to the others.
_CARDS = 3


class PlayPage(Page):
    template: ClassVar[str] = "slayers/play.html"
    tab: ClassVar[str] = "play"

    aim: Aim = Field(default_factory=Aim)

    def view(self, look: Look[SlayersState]) -> Mapping[str, object]:
        turn = self.turn(look)
        shown = turn.arranged(turn.chosen).shown
        # Whatever is in hand stays in view.
        cards = shown[:_CARDS]
        if turn.chosen and turn.chosen not in cards:
            cards[-1] = turn.chosen
        return {
            "turn": turn,
            "options": cards,
            "range_of": actions.range_of,
            "map": _board(look, turn),
            "at_hand": _at_hand(look, turn),
            "places": [] if turn.state.fight else places_at_hand(Surroundings(look.state, look.viewer, turn.unit.id)),
            "more": MorePage(aim=self.aim),
        }

    def turn(self, look: Look[SlayersState]) -> Turn:
        acting = heading.acting_for(look.state, look.viewer) or look.hero
        return Turn(look.state, look.viewer, acting, self.aim, look.may_walk)

    def aiming(self, aim: Aim) -> "PlayPage":
        return PlayPage(aim=aim)

    def tapped(self, look: Look[SlayersState], square: Square) -> Page:
        return self.aiming(self.turn(look).with_square(square))

    def done(self) -> Page:
        return PlayPage()


class MorePage(PlayPage):
    template: ClassVar[str] = "slayers/more.html"

    def view(self, look: Look[SlayersState]) -> Mapping[str, object]:
        turn = self.turn(look)
        options = [option for group in turn.arranged(None) for option in group]
        links = [*_at_hand(look, turn), *turn.doors("open"), *turn.waiting()]
        for_points = [*slayer_offers.bonuses(turn.unit), *slayer_offers.anything_else(turn.unit)]
        return {
            "turn": turn,
            "options": options,
            "range_of": actions.range_of,
            "links": links,
            "for_points": for_points,
        }


def _at_hand(look: Look[SlayersState], turn: Turn) -> list[Link]:
    unlocking = Surroundings(look.state, look.viewer, turn.unit.id).unlocking()
    return [*turn.called_for(), *unlocking, *turn.doors("closed")]


def _board(look: Look[SlayersState], turn: Turn) -> Board | None:
    """A hero who stands on no map plays without one."""
    scene, at = look.seen.scene, turn.unit.at
    if at and scene and scene.key != turn.unit.map:
        # The party has split up, and the players' screen shows the others.
        scene = players.player_view(look.state, turn.unit.map).scene
    if scene is None or at is None:
        return None
    preview = turn.preview or Preview("")
    way = preview.walk.way
    return Board(
        scene,
        focus=at,
        dots=turn.dots(),
        path=(at, *way) if way else (),
        area=preview.area,
        picked=way[-1] if way else turn.aim.square,
        rings=preview.struck,
        shot=preview.shot,
    )
