"""The last step that the players were told of, as the Play page shows it: a few lines, and numbers on the map."""

from collections import deque
from itertools import islice

from referee.campaign.table import Outcome, Table
from referee.engine.flash import Flash
from referee.engine.log import Entry
from ui.panels.log_lines import LogLine, worded

_MOST_LINES = 3
# Hiding someone takes his lines back, and an earlier step is then the last.
_KEPT_STEPS = 20


class News:
    def __init__(self, table: Table) -> None:
        self._table = table
        # Newest first, each with its place in the history.
        self._steps: deque[tuple[int, Outcome]] = deque(maxlen=_KEPT_STEPS)

    def note(self, outcome: Outcome) -> None:
        """A step of which they read nothing leaves everything as it is, and so leaves no trace."""
        if self._told(outcome):
            self._steps.appendleft((self._table.position.head, outcome))

    def drop_if_undone(self) -> None:
        while self._steps and self._steps[0][0] > self._table.position.head:
            self._steps.popleft()

    def lines(self) -> list[LogLine]:
        """The step's result leads, and what came of it follows, newest first."""
        told = self._told(self._step) or islice(self._table.log(players=True, newest_first=True), 1)
        lines = [worded(entry) for entry in told]
        leading = [line for line in lines if line.result][:1]
        return [*leading, *(line for line in reversed(lines) if line not in leading)][:_MOST_LINES]

    def flashes(self) -> list[Flash]:
        game, state = self._table.game, self._table.state
        flashes = (result for result in self._step.results if isinstance(result, Flash))
        seen = (flash for flash in flashes if all(game.players_see(state, key) for key in flash.about))
        return [flash.public for flash in seen if flash.public]

    @property
    def _step(self) -> Outcome:
        return next((outcome for _, outcome in self._steps if self._told(outcome)), Outcome())

    def _told(self, outcome: Outcome) -> list[Entry]:
        """A new round shows in the header."""
        return [entry for entry in self._table.for_players(outcome.entries) if entry.text.key != "fight.round"]
