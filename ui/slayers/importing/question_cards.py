"""The questions that an import has left, each on a card with its answers. A room's page shows them too."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QFrame

from referee.base.text import tr, words
from referee.slayers.commands.adventure import answering
from referee.slayers.model.adventure import Room
from referee.slayers.queries.adventure import open_questions
from referee.slayers.queries.prose import lookup
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, Label, column
from ui.widgets.fields import Input, release_focus
from ui.widgets.stable_groups import Buttons, Keyed


class _QuestionCard(QFrame):
    def __init__(self, columns: int) -> None:
        super().__init__()
        self.setObjectName("card")
        self.question, self.detail = Label(bold=True, wrap=True), Label(colour="dim", size=11, wrap=True)
        self.answers, self.typing = Buttons(columns), Input(tr("question.creature"), tr("question.creature"))
        self.named: Callable[[str], object] = str
        self.typing.returnPressed.connect(lambda: self.named(self.typing.text()) if self.typing.text() else None)
        self.typing.escaped.connect(self._stop_typing)
        column(self.question, self.detail, self.answers, self.typing, spacing=4, margins=(10, 8, 10, 10), on=self)
        self.typing.hide()

    def put(self, question: str, detail: str, answers: Sequence[Choice]) -> None:
        self.question.put(question)
        self.detail.put(detail)
        self.answers.put(answers)

    def ask_for_name(self, known: Sequence[str]) -> None:
        completer = QCompleter(sorted(known), self.typing)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.typing.setCompleter(completer)
        self.typing.show()
        self.typing.setFocus(Qt.FocusReason.OtherFocusReason)

    def _stop_typing(self) -> None:
        release_focus(self.typing)
        self.typing.hide()


class QuestionCards(Keyed[_QuestionCard]):
    """`point_out` lets the GM click a room's place on the map."""

    def __init__(self, view: Navigator, point_out: Callable[[int], object]) -> None:
        super().__init__(lambda key: _QuestionCard(columns=1 if key[1] else 2), spacing=6)
        self._view, self._desk, self._point_out = view, view.desk, point_out

    def put(self, room_ids: Sequence[int], most: int = 12) -> None:
        """Foes that several rooms share are asked about once."""
        state = self._desk.state
        asked = open_questions.distinct(state, room_ids)[:most]
        words_asked = [None if index is None else state.rooms[key].strangers[index].word for key, index in asked]
        cards = self.keep([(key, word) for (key, _), word in zip(asked, words_asked, strict=True)])
        for card, (room_id, index) in zip(cards, asked, strict=True):
            if index is None:
                self._put_pin(card, room_id, state.rooms[room_id])
            else:
                self._put_strangers(card, room_id, state.rooms[room_id], index)

    def _put_pin(self, card: _QuestionCard, room_id: int, room: Room) -> None:
        click_it = Choice(tr("question.will_click"), partial(self._point_out, room_id))
        if room.doubtful_pin and room.doubtful_pin.at:
            yes = Choice(tr("question.yes"), partial(self._desk.do, answering.confirm_pin, room_id))
            card.put(tr("question.is_here", key=room.key or ""), tr("question.hard_to_read"), [yes, click_it])
        else:
            nowhere = Choice(tr("question.nowhere"), partial(self._desk.do, answering.leave_unpinned, room_id))
            card.put(tr("question.where", room=room.heading), tr("question.not_found"), [click_it, nowhere])

    def _put_strangers(self, card: _QuestionCard, room_id: int, room: Room, index: int) -> None:
        state, stranger = self._desk.state, room.strangers[index]

        def answer(creature: str | None) -> None:
            self._desk.do(answering.name_strangers, room_id, index, creature)

        card.named = answer
        answers = [
            Choice(words(open_questions.stand_in(state, stranger)), partial(answer, stranger.stand_in.creature), True),
            Choice(tr("question.another"), lambda: card.ask_for_name(lookup.creature_titles(self._desk.state))),
            Choice(tr("question.nobody"), partial(answer, None)),
        ]
        detail = tr("question.quoted", key=room.key or room.title, quote=stranger.quote)
        card.put(tr("question.who", word=stranger.word), detail, answers)
