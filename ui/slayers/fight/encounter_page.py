"""An encounter for this party."""

from collections.abc import Iterator
from functools import partial

from referee.base.text import local_name, tr
from referee.engine import by_hand
from referee.slayers.commands.adventure import ambush
from referee.slayers.model.character import Character
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.characters import bestiary
from referee.slayers.queries.characters.bands import KINDS, Kind
from referee.slayers.tactics.proposals import AIMS, Difficulty, Proposal, Search
from ui.desk import Notice
from ui.pages.forecasting import Runner
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Button, Choice, Label, column, row, scrolling
from ui.widgets.cards import CardRow, Cards
from ui.widgets.fields import Picker


class EncounterPage(Page):
    def __init__(
        self,
        view: Navigator,
        difficulty: Difficulty = "fair",
        kind: Kind | None = None,
        leader: Character | None = None,
    ) -> None:
        super().__init__()
        self.title = tr("encounter.title")
        self._view, self._desk = view, view.desk
        self._difficulty, self._kind, self._leader = difficulty, kind, leader.name if leader else None
        self._creatures = bestiary.makers(self._desk.state)
        if leader:
            self._creatures[leader.name] = lambda: leader
        self._search: Search | None = None
        self._chosen: Proposal | None = None
        self._started: tuple[object, ...] = ()
        self._runs = 0
        self.difficulties = {
            name: Button(tr(f"encounter.{name}"), partial(self._ask, name), elide=True) for name in AIMS
        }
        self.kind = Picker(tr("encounter.kind"), lambda _: self._ask())
        self.leader = Picker(tr("encounter.leader"), lambda _: self._ask())
        self.runner, self.cards = Runner(self._start, self._report), Cards()
        self.remark = Label(colour="dim", size=11, wrap=True)
        self.button = self.place = Button(tr("encounter.place"), self._place, elide=True)
        self.add = Button(tr("encounter.add"), elide=True)
        captions = [Label(picker.accessibleName(), "dim") for picker in (self.kind, self.leader)]
        for caption in captions:
            caption.setFixedWidth(max(other.whole_width for other in captions))
        asking = (row(*self.difficulties.values()), row(captions[0], self.kind), row(captions[1], self.leader))
        column(
            scrolling(*asking, self.runner, self.cards, self.remark),
            row(self.place, self.add, margins=(12, 0, 12, 10)),
            on=self,
        )

    def refresh(self) -> None:
        for name, button in self.difficulties.items():
            button.mark(name == self._difficulty)
        state = self._desk.state
        kinds = [(kind, tr(f"band.{kind}")) for kind in KINDS if kind != "own" or state.bestiary]
        self.kind.put([(None, tr("encounter.any_kind")), *kinds], self._kind)
        leaders = sorted(((name, local_name(name)) for name in self._creatures), key=lambda option: option[1])
        self.leader.put([(None, tr("encounter.anyone")), *leaders], self._leader)
        party = [unit.but(map=None, at=None) for unit in state.units.values() if unit.is_with_party]
        asked = (self._difficulty, self._kind, self._leader, party, state.rules)
        if asked != self._started:
            self._started, self._runs = asked, 0
            self.runner.restart()
        self._report(self._search)

    def end(self) -> None:
        self.runner.stop()

    def _ask(self, difficulty: Difficulty | None = None) -> None:
        self._difficulty = difficulty or self._difficulty
        self._kind, self._leader = self.kind.value, self.leader.value
        self.refresh()

    def _start(self) -> Iterator[Search]:
        """Running it again finds other groups."""
        leader = self._creatures[self._leader]() if self._leader else None
        self._search = Search(self._desk.state, self._difficulty, self._kind, leader, self._runs)
        self._runs += 1
        return iter(self._search)

    def _report(self, _: object) -> float:
        search = self._search
        proposals = search.proposals if search else []
        if not any(proposal is self._chosen for proposal in proposals):
            self._chosen = next(iter(proposals), None)
        self.cards.put([self._card(search, index) for index in range(len(proposals))] if search else [])
        self.remark.put(str((search and search.shortfall) or tr("encounter.how")))
        self.place.setEnabled(self._chosen is not None)
        self.add.offer(Choice(tr("encounter.add"), choices=self._rooms() if self._chosen else ()))
        return search.progress if search else 0

    def _card(self, search: Search, index: int) -> CardRow:
        proposal = search.proposals[index]
        return CardRow(
            index,
            str(proposal.title),
            outlook=str(proposal.outlook),
            summary="\n".join(map(str, proposal.remarks(search.state))),
            chosen=proposal is self._chosen,
            act=partial(self._choose, proposal),
            explanation=tr("encounter.played", group=proposal.title, runs=proposal.wins.runs),
        )

    def _choose(self, proposal: Proposal) -> None:
        self._chosen = proposal
        self._report(self._search)

    def _rooms(self) -> list[Choice]:
        rooms = room_key.at_hand(self._desk.state)
        return [Choice(room.heading, partial(self._add_to, key)) for key, room in rooms.items() if room.key]

    def _add_to(self, room_id: int) -> None:
        if self._chosen:
            self._desk.do(ambush.add_to_room, room_id, self._chosen.lineup)

    def _place(self) -> None:
        desk, before = self._desk, self._desk.state.units
        if self._chosen:
            desk.do(ambush.place, self._chosen.lineup)
        if placed := [unit_id for unit_id in desk.state.units if unit_id not in before]:
            self._view.side.close_sheet()
            self._view.select(placed)
            reveal = partial(desk.do, by_hand.set_hidden, False, *placed)
            desk.noticed.emit(Notice(tr("encounter.placed"), offer=tr("encounter.reveal"), take_offer=reveal))
