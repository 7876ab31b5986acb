"""Journeys in the window."""

from referee.base.text import tr
from referee.slayers.commands.adventure import road
from referee.slayers.queries.adventure import travel
from referee.slayers.queries.maps import knowledge
from ui.actions import Action, action
from ui.panels.top_bar import Status
from ui.slayers.feature import Feature
from ui.widgets.basics import Choice


class Road(Feature):
    def actions(self) -> list[Action]:
        return [
            action("adventure/road", "travel", self.open_page),
            action("adventure/road", "wandering", self.open_page),
        ]

    def statuses(self) -> list[Status]:
        journey, place = self.state.journey, self.state.exploration.place
        if self.state.fight:
            return []
        if journey is None:
            return [Status("place", tr("travel.place"), place, act=self.open_page, minor=True)] if place else []
        caption = tr("travel.caption_to", place=journey.to) if journey.to else tr("travel.title")
        return [
            Status("journey", caption, tr("travel.left", kilometres=round(journey.kilometres, 1)), act=self.open_page)
        ]

    def primary(self) -> Choice | None:
        state = self.state
        if state.fight or state.aftermath or knowledge.foes_in_view(state):
            return None
        if foes := travel.in_ambush(state):
            return Choice(tr("travel.spring_ambush", count=len(foes)), self.desk.doing(road.spring_ambush))
        if state.journey is None:
            return None
        return Choice(
            tr("travel.go_on", kilometres=round(state.journey.kilometres, 1)), self.desk.doing(road.travel_on)
        )

    def open_page(self) -> None:
        from ui.slayers.adventure.road_page import RoadPage

        self.view.side.show_sheet(RoadPage(self.view))
