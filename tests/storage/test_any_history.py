"""Whatever a GM does, in whatever order, each step of the history is the state that it was when it was made."""

import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from referee.base.errors import Impossible, Malformed, Refusal
from referee.console import examples
from referee.engine.game import GAMES
from referee.storage import records
from tests.console.lines import SLOW, any_line
from tests.gm import Gm

ONWARD = {"wizard": ("step", "progress turn"), "slayers": ("fight", "next")}


class History(RuleBasedStateMachine):
    def __init__(self, game, folder):
        super().__init__()
        self.game = game
        self.gm = Gm(examples.create(Path(tempfile.mkdtemp(dir=folder)) / "game.referee", game, seed=1))
        self.gm("undo")
        self.moments, self.head = [self.moment()], 0
        self.gm("redo")
        self.note_step()

    def moment(self):
        return self.gm.state, self.gm.table.position.log_end

    def note_step(self):
        self.head += 1
        self.moments[self.head :] = [self.moment()]

    def type(self, line):
        with suppress(Malformed, Impossible, Refusal):
            if self.gm(line).entries or self.gm.state != self.moments[self.head][0]:
                self.note_step()

    @rule(seed=st.integers(0, 10**6))
    def commands(self, seed):
        random = Random(seed)
        for _ in range(6):
            self.type(any_line(self.game, self.gm.state, random, without=(*SLOW, "undo", "redo", "jump", "portrait")))

    @rule()
    def play_on(self):
        for line in ONWARD[self.game]:
            self.type(line)

    @precondition(lambda self: self.head > 0)
    @rule()
    def undo(self):
        self.gm("undo")
        self.head -= 1

    @precondition(lambda self: self.head < len(self.moments) - 1)
    @rule()
    def redo(self):
        self.gm("redo")
        self.head += 1

    @rule(step=st.integers(0, 999))
    def jump(self, step):
        self.head = (len(self.moments) - 1 - step) % len(self.moments)
        self.gm(f"jump to {self.head}")

    @rule()
    def reopen(self):
        log = list(self.gm.table.log())
        self.gm.reopen()
        assert list(self.gm.table.log()) == log

    @invariant()
    def memory_and_file_are_as_expected(self):
        position, saved = self.gm.table.file.read()
        assert (position.head, position.last_step) == (self.head, len(self.moments) - 1)
        assert self.moment() == self.moments[self.head]
        assert records.join(type(self.gm.state), saved) == self.gm.state

    def teardown(self):
        for step in reversed(range(self.head)):
            self.gm("undo")
            assert self.moment() == self.moments[step]
        self.gm.table.close()


@pytest.mark.parametrize("game", GAMES)
def test_any_history(game, tmp_path):
    run_state_machine_as_test(
        lambda: History(game, tmp_path), settings=settings(max_examples=6, stateful_step_count=25)
    )
