from contextlib import closing

from referee.campaign.table import Table
from referee.storage import backups


def put_aside(gm, key, value):
    gm.table.position = gm.table.file.put_aside(gm.table.position, key, value)


def test_an_aside_outlasts_undo_and_is_in_the_file_and_its_backups(slayers):
    slayers("add hero Ann")
    put_aside(slayers, "notes/2", "The miller lies.")
    put_aside(slayers, "notes/3", "Soon gone.")
    put_aside(slayers, "notes/3", "")
    slayers("undo")
    slayers.reopen()
    assert (slayers.table.file.asides(), slayers.table.position.last_step) == ({"notes/2": "The miller lies."}, 1)
    with closing(Table(backups.restore(backups.of(slayers.table.file.path)[0]))) as restored:
        assert restored.file.asides() == {"notes/2": "The miller lies."}
