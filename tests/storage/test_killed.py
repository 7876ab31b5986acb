import random
import time
from contextlib import closing, suppress
from itertools import count

from referee.campaign.table import Table
from referee.engine import by_hand as by_hand
from referee.storage import backups
from tests.gm import Gm
from tests.storage.children import forking, started

pytestmark = forking


def mark_everyone(play, number):
    for unit in list(play.state.units):
        by_hand.set_stat(play, unit, "aura", number)


def write_on(pipe, path):
    table = Table(path)
    pipe.send(table.position.head)
    for step in count(table.position.head + 1):
        table.perform(lambda play, step=step: mark_everyone(play, step))
        pipe.send(step)


def killed(child, pipe):
    """What the child had sent, and nobody had read, when it died."""
    child.kill()
    child.join()
    sent = []
    with pipe, suppress(EOFError):
        while True:
            sent.append(pipe.recv())
    return sent


def test_every_acknowledged_action_survives_a_kill_whole(slayers):
    slayers("add hero Ada", "add hero Bea", "add hero Cid")
    slayers.table.perform(lambda play: mark_everyone(play, 4))
    path, moments = slayers.table.file.path, random.Random(1)
    slayers.table.close()
    for _ in range(100):
        child, pipe = started(write_on, path)
        acknowledged = pipe.recv()
        # The first action also makes a backup, so some kills hit that.
        for _ in range(moments.randrange(3)):
            acknowledged = pipe.recv()
        time.sleep(moments.uniform(0, 0.008))
        acknowledged = max([acknowledged, *killed(child, pipe)])
        with closing(Table(path)) as table:
            head = table.position.head
            assert head in (acknowledged, acknowledged + 1)
            assert [unit.value("aura") for unit in table.state.units.values()] == [head] * 3
            assert table.position.log_end == 3 + 3 * (head - 3)
            assert [entry.text.args["new"] for entry in table.file.step_entries(head)] == [head] * 3
    with closing(Table(path)) as table:
        table.jump(0)
        assert table.state.units == {}
    for backup in backups.of(path):
        Table(backup.path).close()


def test_a_fight_is_as_it_was_after_a_kill(slayers):
    def fight(pipe, path):
        gm = Gm(Table(path))
        gm("fight", "next", "next", "force attack Ada Bob melee dice 9 19")
        pipe.send((gm.shown(), gm.log()))
        pipe.recv()

    slayers("add hero Ada", "add foe Bob", "set Ada melee 12")
    slayers.table.close()
    child, pipe = started(fight, slayers.table.file.path)
    shown, log = pipe.recv()
    killed(child, pipe)
    slayers.table = Table(slayers.table.file.path)
    assert (slayers.shown(), slayers.log()) == (shown, log)
    assert (shown["round"], slayers.unit("Bob").life) == (2, 1)
