"""Whatever ships can be copied and changed, so the editor needs words for all of it."""

import re

import pytest

from referee.base.text import speaking
from referee.slayers.book import rulebook
from referee.slayers.game import SLAYERS
from referee.slayers.queries.characters import describing
from ui.slayers.characters.definition_lines import Lines


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_entry_is_put_into_words(language):
    lines = Lines(SLAYERS.begin("Words", 1), print, set(), print)
    told = set()
    with speaking(language):
        for entry in (entry for kind in rulebook.KINDS for entry in rulebook.entries(kind).values()):
            for line in (*lines.basics(entry), *lines.workings(entry)):
                told |= {line.label, *(title for _, title in line.options)}
            told.add(re.sub(r"rank_of\.\w+", "", str(describing.workings(entry))))
    assert not {word for words in told for word in re.findall(r"\w+_\w+", words)}
