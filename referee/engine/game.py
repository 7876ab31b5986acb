"""What the table, the command line and the window need from a game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from referee.base.text import Text
from referee.engine import journal
from referee.engine.ownership import Ownership
from referee.engine.play import Command, Play
from referee.engine.scene import PlayerView, Scene
from referee.engine.state import GameState

S = TypeVar("S", bound=GameState)
GameName = Literal["wizard", "slayers"]
GAMES: tuple[GameName, ...] = ("wizard", "slayers")


@dataclass(frozen=True)
class Game(Generic[S]):
    name: GameName
    state_type: type[S]
    # Makes the first state from a title, a seed and the starting values.
    begin: Callable[..., S]
    # Runs after every command, for what follows from any change: a death, an empty seat, a square now in sight.
    settle: Callable[[Play[S]], None]
    players_see: Callable[[S, int], bool]
    # These two take the map or floor, or None for where the action is.
    scene: Callable[[S, int | None], Scene]
    player_view: Callable[[S, int | None], PlayerView]
    as_json: Callable[[S], dict[str, Any]]
    summary: Callable[[S], list[Text]]
    ownership: Ownership[S]
    # Where the party stands: for the GM, or with True for the players.
    standing: Callable[[S, bool], list[Text]]
    # Runs last, and may reword what the players read.
    censor: Callable[[Play[S]], None] | None = None
    # Whether a line that the players once got is now kept from them, as they have changed sides.
    withholds: Callable[[S, Text], bool] = lambda state, line: False

    def run(self, play: Play[S], command: Command) -> None:
        command(play)
        if play.state is not play.before:
            self.settle(play)
        play.dice.refuse_left_over()
        play.entries = [
            entry if all(self._in_view(play, unit) for unit in entry.about) else replace(entry, public=False)
            for entry in play.entries
        ]
        if self.censor:
            self.censor(play)
        journal.file_lines(play)

    def _in_view(self, play: Play[S], unit: int) -> bool:
        return self.players_see(play.state if unit in play.state.units else play.before, unit)
