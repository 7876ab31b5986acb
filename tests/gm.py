"""A GM who types commands at a real campaign file."""

import pytest

from referee.base.errors import RefereeError
from referee.campaign import reports
from referee.campaign.host import Host
from referee.campaign.table import Table
from referee.console import typed


class Gm:
    def __init__(self, table):
        self.host = Host(table)

    @property
    def table(self):
        return self.host.table

    @table.setter
    def table(self, table):
        self.host = Host(table)

    @classmethod
    def create(cls, path, game, preset="jsdsh", seed=1, **starting_values):
        return cls(Table.create(path, game, preset, seed, **starting_values))

    def __call__(self, *lines):
        """Types the lines, and returns the last one's outcome."""
        outcome = None
        for line in "\n".join(lines).splitlines():
            for command in typed.commands_in(line, self.table.game.name, self.state):
                outcome = typed.parse(command, self.table.game.name, self.state).run(self.host)
        return outcome

    def refused(self, line, kind=RefereeError):
        """Types a line that must fail and change nothing, and returns the message."""
        state, position = self.state, self.table.position
        with pytest.raises(kind) as caught:
            self(line)
        assert (self.state, self.table.position) == (state, position)
        return str(caught.value)

    def reopen(self):
        self.table.close()
        self.table = Table(self.table.file.path)

    @property
    def state(self):
        return self.table.state

    def shown(self, players=False):
        return reports.as_json(self.table, players)

    def unit(self, name):
        return next(unit for unit in self.state.units.values() if unit.name == name)

    def log(self, players=False):
        return [str(entry.text) for entry in self.table.log(players)]
