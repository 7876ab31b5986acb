"""What a power cut can leave behind in the pool of pictures, and what is flushed so that it does not."""

import os
from contextlib import closing
from random import Random

import pytest

from referee.campaign.table import Table
from referee.slayers.commands.characters import roster
from referee.storage import backups, folders

PICTURE = Random(1).randbytes(200_000)


@pytest.mark.parametrize("left", [b"", PICTURE[:4096], bytes(len(PICTURE))], ids=["empty", "cut", "zeros"])
def test_a_spoilt_pooled_picture_is_written_anew(slayers, home, left):
    slayers.table.perform(lambda play: (roster.store_picture(play, PICTURE), play.update(title="Pictured")))
    slayers.reopen()
    [pooled] = home.glob("backups/*/pictures/*")
    pooled.write_bytes(left)
    slayers("note More")
    slayers.reopen()
    with closing(Table(backups.restore(backups.of(slayers.table.file.path)[0]))) as restored:
        assert restored.file.picture_sizes() == {pooled.name: len(PICTURE)}
    assert pooled.read_bytes() == PICTURE


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot flush a folder")
def test_a_file_is_flushed_whole_before_it_gets_its_name_and_its_folder_afterwards(tmp_path, monkeypatch):
    path, flushed, flush = tmp_path / "library.json", [], os.fsync

    def watched(descriptor):
        flush(descriptor)
        flushed.append((os.fstat(descriptor), path.exists()))

    monkeypatch.setattr(os, "fsync", watched)
    folders.replace_file(path, b"whole")
    assert [(facts.st_ino, named) for facts, named in flushed] == [
        (path.stat().st_ino, False),
        (tmp_path.stat().st_ino, True),
    ]
    assert flushed[0][0].st_size == 5
