"""What Referee leaves to the table."""

from collections.abc import Iterable

from referee.base.text import Text, text
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Named, bilingual
from referee.slayers.model.holdings import Held, is_a
from referee.slayers.model.vocabulary import Remind
from referee.slayers.model.words import Moment
from referee.slayers.queries.effects.situation import Situation


def reminders(unit: Character, moment: Moment) -> list[Text]:
    return due(Situation(unit), unit.holdings.at.get(moment, ()))


def due(situation: Situation, held: Iterable[Held]) -> list[Text]:
    return [worded(holding) for holding in held if is_a(holding, Remind) and situation.fits(holding)]


def worded(held: Held[Remind]) -> Text:
    note, of = held.effect, held.of
    words = bilingual(note.text, note.german) if note.text or not isinstance(of, Named) else of.about
    return text("reminder.of", what=held.title, words=words)
