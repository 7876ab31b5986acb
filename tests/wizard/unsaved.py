"""A game played through the real rules and typed commands, but in memory, for speed."""

from referee.base.errors import RefereeError
from referee.console import typed
from referee.dice.source import Dice
from referee.engine.play import Play
from referee.wizard.game import WIZARD


class UnsavedGame:
    def __init__(self, seed, preset="jsdsh", keeps_log=True, **rules):
        self.seed = seed
        self.state = WIZARD.begin("Unsaved", seed)
        self.state = self.state.but(rules=self.state.rules.edited(self.state.rules.preset(preset) | rules))
        self.keeps_log = keeps_log
        self.entries = []
        self.steps = 0

    def perform(self, command, force=False, faces=(), secret=False):
        play = Play(self.state, Dice(f"{self.seed}/{self.steps}", faces), force, secret)
        play.keeps_log = self.keeps_log
        WIZARD.run(play, command)
        self.state = play.state
        self.entries += play.entries
        self.steps += 1

    def __call__(self, *lines):
        for line in lines:
            command = typed.parse(line, "wizard", self.state)
            self.perform(command, command.force, command.faces, command.secret)

    def tries(self, line):
        """Says whether the command went through."""
        try:
            self(line)
        except RefereeError:
            return False
        return True

    def logged(self, key):
        return [entry for entry in self.entries if entry.text.key == key]
