"""Commands that are under way, and the dice and choices that they wait for."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from referee.base.errors import RefereeError
from referee.dice.source import Dice, RealDice, RollNeeded, faces_in
from referee.engine.game import Game
from referee.engine.intents import GM, Viewer
from referee.engine.play import Command, Play
from referee.engine.questions import ChoiceNeeded
from referee.engine.state import GameState

Need = RollNeeded | ChoiceNeeded


@dataclass(frozen=True)
class Attempt:
    """A command, with the faces and choices that it has been given so far."""

    command: Command
    faces: tuple[str, ...] = ()
    force: bool = False
    secret: bool = False
    # Without this it never waits: the app rolls what was not typed, and every choice is the default.
    asks: bool = True
    choices: tuple[int, ...] = ()
    by: Viewer = GM
    # A test that the GM has asked for. It waits for the player's die whatever dice the table uses.
    is_asked_for: bool = False


@dataclass(frozen=True)
class Request:
    """An attempt that waits. With its seed it keeps the app's dice, whatever is rolled meanwhile."""

    id: int
    attempt: Attempt
    need: Need
    seed: str
    real: RealDice

    def answered(self, answer: str | int) -> Attempt:
        """A number is a choice. A text is one face or several, and if it is empty the app rolls this die."""
        if isinstance(answer, int):
            return replace(self.attempt, choices=(*self.attempt.choices, answer))
        return replace(self.attempt, faces=(*self.attempt.faces, *(faces_in(answer) or ("",))))

    @property
    def can_be_taken_back(self) -> bool:
        """By its player: only before the first die, so that nobody looks at a roll and then does something else."""
        attempt = self.attempt
        return not attempt.by.is_gm and not attempt.faces and isinstance(self.need, RollNeeded)

    def need_in(self, game: Game[Any], state: GameState) -> Need | None:
        """What it would wait for in another state. It raises if it would be refused there."""
        try:
            game.run(self._play_on(state), self.attempt.command)
        except (RollNeeded, ChoiceNeeded) as need:
            return need
        return None

    def state_so_far(self, game: Game[Any], state: GameState) -> GameState:
        """As far as the command gets before it must wait. It is only for showing, as nothing of it is saved."""
        play = self._play_on(state)
        with suppress(RollNeeded, ChoiceNeeded, RefereeError):
            game.run(play, self.attempt.command)
        return play.state

    def need_as_known(self, game: Game[Any], state: GameState) -> Need | None:
        """The same die or choice without what the GM has modified in secret. None if the secrets bring it about."""
        known = {key: unit.without_secrets() for key, unit in state.units.items()}
        try:
            need = self.need_in(game, state.but(units=known))
        except RefereeError:
            return None
        return need if need and is_same(need, self.need) else None

    def _play_on(self, state: GameState) -> Play[GameState]:
        attempt = self.attempt
        return Play(state, Dice(self.seed, attempt.faces, self.real), attempt.force, attempt.secret, attempt.choices)


def is_same(need: Need, other: Need) -> bool:
    """Whether an answer to the one is an answer to the other."""
    if isinstance(need, RollNeeded) and isinstance(other, RollNeeded):
        return (need.who, need.sides, need.purpose.key) == (other.who, other.sides, other.purpose.key)
    if isinstance(need, ChoiceNeeded) and isinstance(other, ChoiceNeeded):
        return (need.who, need.options) == (other.who, other.options)
    return False
