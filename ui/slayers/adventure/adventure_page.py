"""One adventure: its title, how far it has come, and the maps, tables and creatures that it holds."""

from functools import partial

from referee.base.text import local_name, tr
from referee.slayers.commands.adventure import adventures
from referee.slayers.model.adventures import Held
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import progress
from ui.desk import Job
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, Label, column, scrolling
from ui.widgets.cards import CardRow, Section
from ui.widgets.fields import Field
from ui.widgets.stable_groups import Buttons

_LISTED: tuple[Held, ...] = ("maps", "tables", "bestiary")
_MOST_LISTED = 40


def begin_new(view: Navigator) -> None:
    def name_it() -> None:
        view.side.show_sheet(AdventurePage(view, view.state.current_adventure or 0)).name.setFocus()

    view.desk.run(Job(lambda play: adventures.add(play, tr("adventures.untitled")), then=name_it))


def adventure_choices(view: Navigator, adventure_id: int) -> list[Choice]:
    doing, finished = view.desk.doing, view.state.adventures[adventure_id].finished
    is_current = adventure_id == view.state.current_adventure
    return [
        Choice(tr("adventures.make_current"), None if is_current else doing(adventures.make_current, adventure_id)),
        Choice(tr("adventures.is_finished"), doing(adventures.set_finished, adventure_id, not finished), finished),
        Choice(tr("adventures.delete"), doing(adventures.delete, adventure_id)),
    ]


def belongs_to(view: Navigator, kind: Held, thing: int) -> Choice:
    owner = ownership.owner(view.state, kind, thing)
    homes: dict[int | None, str] = {key: adventure.title for key, adventure in view.state.adventures.items()}
    homes[None] = tr("adventures.campaigns")
    move = view.desk.doing(adventures.move, kind, thing)
    choices = [Choice(title, partial(move, key), key == owner) for key, title in homes.items()]
    return Choice(tr("adventures.belongs_to"), choices=choices)


class AdventurePage(Page):
    def __init__(self, view: Navigator, adventure_id: int) -> None:
        super().__init__()
        self.title = tr("adventures.caption")
        self.view, self.adventure_id = view, adventure_id
        self.name = Field(tr("adventures.title"), view.desk.doing(adventures.rename, adventure_id))
        self.stage, self.buttons = Label(colour="dim", wrap=True), Buttons(1)
        self.sections = {kind: Section() for kind in _LISTED}
        column(scrolling(self.name, self.stage, self.buttons, *self.sections.values()), on=self)

    def refresh(self) -> None:
        state, key = self.view.state, self.adventure_id
        if key not in state.adventures:
            self.finished.emit()
            return
        self.name.put(state.adventures[key].title, subject=f"adventure {key} title")
        visited, rooms = progress.explored(state, key)
        stage = tr(f"adventure_stage.{progress.stage(state, key)}")
        self.stage.put(tr("adventures.progress", stage=stage, visited=visited, rooms=rooms))
        self.buttons.put(adventure_choices(self.view, key))
        for kind, section in self.sections.items():
            held = state.adventures[key].held(kind)
            others = list(ownership.at_hand(state, kind, None))[:_MOST_LISTED]
            takers = [Choice(self._name(kind, thing), self._taking(kind, thing)) for thing in others]
            links = [Choice(tr("adventures.take_in"), choices=takers)] if takers else []
            cards = [self._card(kind, thing) for thing in held[:_MOST_LISTED]]
            section.put(tr(f"adventure_holds.{kind}"), cards, links)

    def _name(self, kind: Held, thing: int) -> str:
        return local_name(progress.name_of(getattr(self.view.state, kind)[thing]))

    def _card(self, kind: Held, thing: int) -> CardRow:
        return CardRow(thing, self._name(kind, thing), links=[belongs_to(self.view, kind, thing)])

    def _taking(self, kind: Held, thing: int) -> partial[None]:
        return partial(self.view.desk.do, adventures.move, kind, thing, self.adventure_id)
