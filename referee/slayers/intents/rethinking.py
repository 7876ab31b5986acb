"""Giving up a spell for others."""

from typing import ClassVar

from referee.engine.intents import Timing
from referee.slayers.commands.characters import learning
from referee.slayers.intents.base import CharacterIntent
from referee.slayers.model.entries import Entry
from referee.slayers.model.state import SlayersPlay


class UnlearnSpell(CharacterIntent):
    timing: ClassVar[Timing] = "any"

    spell: Entry

    def run(self, play: SlayersPlay) -> None:
        learning.unlearn_spell(play, self.unit, self.spell)
