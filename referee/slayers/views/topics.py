"""The rules that a player can look up: talents, spells, things, races, classes and tests. The bestiary is the GM's."""

from typing import NamedTuple

from referee.base.text import Text
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import facts, known, look_up
from referee.slayers.queries.characters.facts import Fact
from referee.slayers.views.cards import Words

_MOST = 12


class Topic(NamedTuple):
    title: Words
    kind: Text
    summary: Words
    facts: list[Fact]


def found(state: SlayersState, search: str) -> list[Topic]:
    subjects = look_up.found(known.rulebook_of(state), search) if search.strip() else []
    rules = [subject for subject in subjects if not isinstance(subject, Character)][:_MOST]
    return [
        Topic(look_up.title_of(rule), facts.kind_name(rule), facts.summary(rule), facts.facts(rule)) for rule in rules
    ]
