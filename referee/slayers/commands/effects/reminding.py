"""Telling a reminder at the moment when it matters."""

from referee.base.text import Text, text
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.words import Moment
from referee.slayers.queries.effects.reminders import due
from referee.slayers.queries.effects.situation import Situation


def remind(play: SlayersPlay, situation: Situation, moment: Moment) -> None:
    if not play.keeps_log:
        return
    for line in due(situation, situation.own.holdings.at.get(moment, ())):
        tell(play, situation.own, line)


def tell(play: SlayersPlay, unit: Character, line: Text) -> None:
    play.log(text("reminder.for", name=unit.name, line=line), "note", about=(unit.id,))
