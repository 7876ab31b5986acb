"""The cards and links of the views, as the window's widgets take them."""

from collections.abc import Callable, Iterable
from functools import partial

from referee.base.text import number, words
from referee.engine.intents import Intent
from referee.slayers.model.state import SlayersState
from referee.slayers.views.cards import Card, Link
from ui.desk import Desk, Job
from ui.widgets.basics import Choice
from ui.widgets.cards import CardRow

# Takes a question and what to do with its answer, and gives what asks it.
Asking = Callable[[str, Callable[[str], object]], Callable[[], None]]


class DrawnCards:
    """`then` follows each command that a link has carried out."""

    def __init__(
        self, desk: Desk[SlayersState], asking: Asking | None = None, then: Callable[[], object] | None = None
    ) -> None:
        self._desk, self._asking, self._then = desk, asking, then

    def row(self, card: Card, act: Callable[[], object] | None = None) -> CardRow:
        lines = (words(card.why_not or ""), words(card.summary))
        return CardRow(
            card.key,
            words(card.title),
            "" if card.value is None else number(card.value),
            words(card.note),
            links=self.choices(card.links),
            summary="\n".join(filter(None, lines)),
            outlook=words(card.outlook),
            chosen=card.chosen,
            act=act,
            menu=self.choices(card.menu),
            note_colour="foe" if card.warns else "dim",
            faded=card.why_not is not None,
            explanation=words(card.explanation),
            terms=card.terms,
        )

    def choices(self, links: Iterable[Link]) -> list[Choice]:
        return [Choice(words(link.label), self._act(link), choices=self.choices(link.choices)) for link in links]

    def _act(self, link: Link) -> Callable[[], object] | None:
        if link.command is None:
            return None
        if link.question and self._asking and isinstance(link.command, Intent):
            return self._asking(str(link.question), partial(self._send_answered, link.command))
        return partial(self._desk.run, Job(link.command, then=self._then))

    def _send_answered(self, intent: Intent, answer: str) -> None:
        self._desk.run(Job(intent.model_copy(update={"answer": answer}), then=self._then))
