"""What a character does in its turn, or at any time outside a fight."""

from typing import ClassVar

from referee.engine import rolls
from referee.engine.intents import Timing
from referee.slayers.commands.combat import using
from referee.slayers.intents.base import CharacterIntent, RehearsedIntent
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.combat.actions import Action, ActionKind


class Act(RehearsedIntent):
    """An attack, a spell, or the use of a talent or a thing."""

    doing: ActionKind
    key: str = ""
    targets: tuple[int, ...] = ()

    def run(self, play: SlayersPlay) -> None:
        using.perform(play, Action(self.unit, self.doing, self.key, self.targets))


class RollTest(CharacterIntent):
    timing: ClassVar[Timing] = "any"

    test: str

    def run(self, play: SlayersPlay) -> None:
        rolls.check(play, named_tests.trial(play.state.units[self.unit], self.test))
