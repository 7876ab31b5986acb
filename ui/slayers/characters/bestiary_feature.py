"""The bestiary in the window, which is open while the tool that adds creatures is in hand."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from referee.base.errors import RefereeError
from referee.base.text import local_name, tr
from referee.base.text import words as in_words
from referee.campaign.table import Outcome
from referee.engine.scene import Square
from referee.slayers.characters import facts, look_up, own_entries, shop
from referee.slayers.characters.character import Character
from referee.slayers.characters.gear import Spell
from referee.slayers.characters.look_up import NamedTrial, Subject, Topic
from referee.storage import library
from ui.actions import Action, action
from ui.map.tool import Pointer, Tool
from ui.pages.palette import Found, Palette
from ui.slayers.characters.bestiary_page import Bestiary
from ui.slayers.characters.entry_page import EntryPage, icon_of
from ui.slayers.characters.feature import open_own_entries
from ui.slayers.feature import Feature
from ui.slayers.navigation import Navigator
from ui.slayers.tool import SlayersTool
from ui.widgets.basics import Choice


class Add(SlayersTool):
    """Puts what is chosen in the bestiary on the map."""

    name, icon = "add", "account-plus"

    def __init__(self, view: Navigator, add_at: Callable[[Square], None]) -> None:
        super().__init__(view)
        self._add_at = add_at

    @property
    def hint(self) -> str:
        return tr("hint.add" if self.state.maps else "map.add_without")

    def clicked(self, pointer: Pointer) -> None:
        self._add_at(pointer.square)


class Creatures(Feature):
    def __init__(self, view: Navigator) -> None:
        super().__init__(view)
        self._latest = Outcome()
        self.desk.done.connect(self._remember)

    def tools(self) -> list[Tool]:
        return [Add(self.view, lambda square: self.open().add(square))]

    def actions(self) -> list[Action]:
        files = self.view.files
        return [
            action("file/imports", "import_bestiary", partial(files.ask_to_import, "bestiary")),
            action("file/exports", "export_bestiary", partial(files.ask_to_export, "bestiary")),
            action("game/characters", "bestiary", partial(self.view.use_tool, "add"), "B"),
            action("help", "look_up", self._open_index),
        ]

    def things_to_find(self, words: str) -> list[Found]:
        try:
            kept = library.read().creatures
        except RefereeError:
            # The bestiary says what is wrong with it.
            kept = ()
        return [self._found(subject) for subject in look_up.found(self.state, words, kept)]

    def primary(self) -> Choice | None:
        is_bare = not (self.state.units or self.state.rooms or any(of.draft for of in self.state.maps.values()))
        return Choice(tr("table.add_characters"), partial(self.view.use_tool, "add")) if is_bare else None

    def tool_changed(self, name: str) -> None:
        if name == "add":
            self.open().begin()
        elif isinstance(self.view.side.sheet, Bestiary):
            self.view.side.close_sheet()

    def imported(self, path: Path) -> None:
        from referee.exchange.bestiary.creatures import ListImported

        if any(isinstance(result, ListImported) for result in self._latest.results):
            self.view.use_tool("add")
            if self._latest.answers or len(self._latest.entries) > 1:
                self.open().tell([*(entry.text for entry in self._latest.entries), *self._latest.answers])

    def open(self) -> Bestiary:
        side = self.view.side
        return side.sheet if isinstance(side.sheet, Bestiary) else side.show_sheet(Bestiary(self.view))

    def _remember(self, outcome: Outcome) -> None:
        self._latest = outcome

    def _open_index(self) -> None:
        self.view.side.show_sheet(Palette((), self.things_to_find, tr("action.look_up")))

    def _found(self, subject: Subject) -> Found:
        title, kind = in_words(look_up.title_of(subject)), str(facts.kind_name(subject))
        return Found(title, kind, lambda: self.view.side.show_sheet(EntryPage(subject, self._offers)), icon_of(subject))

    def _offers(self, subject: Subject) -> list[Choice]:
        if isinstance(subject, Character):
            return [Choice(tr("facts.add"), partial(self._choose, subject))]
        if isinstance(subject, NamedTrial):
            return [Choice(tr("topic.roll"), partial(self.view.open_test, subject.id))]
        if isinstance(subject, Topic):
            return []
        choices = []
        if unit := self.view.character:
            giving = partial(self.desk.do_each, shop.give, subject)
            choices.append(Choice(tr("topic.give_to", name=local_name(unit.name)), giving))
        if not isinstance(subject, Spell):
            label = tr("topic.change" if own_entries.number_of(self.state, subject) else "topic.change_a_copy")
            choices.append(Choice(label, lambda: open_own_entries(self.view).edit(subject)))
        return choices

    def _choose(self, creature: Character) -> None:
        self.view.use_tool("add")
        self.open().choose(creature)
