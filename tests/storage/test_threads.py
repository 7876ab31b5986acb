"""Work on another thread reads an excerpt, and never the table's own connection."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from referee.base.errors import FileProblem
from referee.base.text import text
from referee.slayers.commands.characters import roster


def write_notes(play):
    for number in range(3000):
        play.log(text("gm.note", note=f"Note {number}"), public=number % 2 == 0)


def test_an_excerpt_stays_as_it_was_while_the_table_is_searched_and_played_on(slayers):
    slayers.table.perform(write_notes)
    slayers("add hero Ann")
    slayers.table.perform(lambda play: roster.set_portrait(play, slayers.unit("Ann").id, b"face"))
    portrait, expected = slayers.unit("Ann").portrait, (slayers.log(), slayers.log(players=True), b"face")
    excerpt = slayers.table.excerpt([portrait])

    def read():
        with closing(excerpt.file):
            logs = ([str(entry.text) for entry in excerpt.log(players)] for players in (False, True))
            return (*logs, excerpt.file.picture(portrait))

    with ThreadPoolExecutor(1) as thread:
        reading = thread.submit(read)
        assert slayers.log() == expected[0]
        slayers("jump to 0", "note All else is gone")
        assert reading.result() == expected


def test_no_other_thread_gets_at_the_tables_connection(slayers):
    with ThreadPoolExecutor(1) as thread, pytest.raises(FileProblem, match="thread"):
        thread.submit(slayers.table.file.picture_sizes).result()
