"""The typed commands for the bestiary."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from referee.base.errors import unknown
from referee.base.text import text
from referee.campaign.table import Outcome, Table
from referee.console import arguments
from referee.console.patterns import Cursor, Pattern
from referee.console.patterns import Slot as Reader
from referee.engine.scene import Square
from referee.slayers.book import creatures, rulebook
from referee.slayers.commands.characters import own_entries, stocking
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.characters import bestiary, facts, goods, look_up
from referee.storage import library


def _add(play: SlayersPlay, number: int | None, creature: Character, near: Square | None, hidden: bool) -> None:
    library.add_copies(play, 1 if number is None else number, creature, near, hidden)


def _list_bestiary(play: SlayersPlay, search: str | None) -> None:
    for creature in bestiary.Index(bestiary.every(play.state)).matching(search or ""):
        play.answers.append(text("check.public", trial=creature.name, roll=bestiary.outline(creature)))


def _look_up(play: SlayersPlay, words: str) -> None:
    """The best fit is told in full, and the others by their summaries."""
    subjects = look_up.found(play.state, words, library.read().creatures)
    play.results.append(look_up.LookedUp(tuple(subjects)))
    if not subjects:
        known = (
            *goods.names(play.state),
            *(e.name for kind in rulebook.KINDS for e in goods.entries(play.state, kind)),
        )
        play.answers.append(unknown(text("looked_up.any"), words, (*known, *_creatures(play.state))).text)
    for subject in subjects:
        play.answers += facts.lines(subject) if subject is subjects[0] else facts.lines(subject)[:1]


def _share(table: Table, creature: Character) -> Outcome:
    saved = Outcome()
    if displaced := library.displaced_by(creature, library.read().creatures):
        saved = table.perform(partial(library.take_into_campaign, creature=displaced))
    library.keep(creature, table.file.picture(creature.portrait or ""))
    return replace(saved, answers=[*saved.answers, text("table.in_library", name=creature.name)])


def _creatures(state: SlayersState) -> dict[str, Character | Callable[[], Character]]:
    kept = library.read().creatures
    own = {creature.name: creature for creature in bestiary.own(state).values()}
    return {**{creature.name: creature for creature in kept}, **own, **bestiary.shipped_by_name(state, kept)}


_in_the_bestiary = arguments.named("creature", _creatures)


def _creature(cursor: Cursor, at: int) -> Iterator[tuple[Character, int]]:
    """A creature of the rulebook also goes by the book's other spellings, and always by its name with the mark."""
    for known, end in _in_the_bestiary(cursor, at):
        yield known if isinstance(known, Character) else known(), end
    for phrase, end in arguments.phrases(cursor, at):
        if found := creatures.find(phrase):
            yield found, end


SLOTS: dict[str, Reader] = {"CREATURE": _creature}

PATTERNS: list[Pattern] = [
    Pattern("add [N] CREATURE [at X_Y] [hidden]", _add),
    Pattern("bestiary keep NAME", stocking.keep),
    Pattern("bestiary share CREATURE", _share, on_table=True),
    Pattern("bestiary forget CREATURE", stocking.forget),
    Pattern("bestiary [TITLE]", _list_bestiary),
    Pattern("look up TITLE", _look_up),
    Pattern("renew entries", own_entries.renew_from_the_book),
]
