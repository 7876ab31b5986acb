import json
import subprocess

import pytest

from referee.base.errors import ChangedElsewhere
from referee.campaign.table import Table
from tests.console.shell import COMMAND
from tests.gm import Gm


@pytest.fixture
def other(slayers):
    slayers("add hero Ada", "note a", "undo")
    gm = Gm(Table(slayers.table.file.path))
    yield gm
    gm.table.close()


@pytest.mark.parametrize("line", ["add hero Cid", "undo", "redo", "jump to 0"])
def test_the_slower_of_two_is_told_and_catches_up(slayers, other, line):
    other("add hero Bea")
    with pytest.raises(ChangedElsewhere, match="Its changes are loaded; yours was not made"):
        slayers(line)
    assert (slayers.state, slayers.table.position) == (other.state, other.table.position)
    slayers("add hero Cid")
    other.reopen()
    assert [unit.name for unit in other.state.units.values()] == ["Ada", "Bea", "Cid"]


def test_a_change_is_noticed_though_the_head_is_back_where_it_was(slayers, other):
    other("undo", "add hero Bea")
    with pytest.raises(ChangedElsewhere):
        slayers("damage Ada 1")
    assert [unit.name for unit in slayers.state.units.values()] == ["Bea"]


def test_catching_up_says_whether_there_was_anything(slayers, other):
    assert not slayers.table.catch_up()
    other("damage Ada 4")
    assert slayers.table.catch_up()
    assert slayers.unit("Ada").life == 6


def test_two_scripts_at_once_both_get_every_step_in(slayers):
    slayers("add hero Ada", "set Ada max_life 1000")
    command = [*COMMAND, "play", slayers.table.file.path, "--json"]
    players = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) for _ in range(2)]
    for player in players:
        player.stdin.write(b"show\n")
    for player in players:
        assert json.loads(player.stdout.readline())["ok"]
    for amount, player in enumerate(players, 1):
        player.stdin.write(b"damage Ada %d\n" % amount * 100)
    for player in players:
        assert [json.loads(line)["ok"] for line in player.communicate()[0].splitlines()] == [True] * 100
    slayers.reopen()
    assert (slayers.unit("Ada").life, slayers.table.position.head) == (700, 202)
