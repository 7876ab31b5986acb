"""What Ctrl+K finds of the rulebook and the bestiary, and what its page offers to do with it."""

from collections.abc import Callable
from functools import partial

from referee.base.errors import RefereeError
from referee.base.text import local_name, tr, words
from referee.slayers.book.dangers import Danger
from referee.slayers.commands.characters import own_entries, shop
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Spell
from referee.slayers.queries.characters import facts, look_up
from referee.slayers.queries.characters.look_up import NamedTrial, Subject, Topic
from referee.storage import library
from ui.actions import Found
from ui.slayers.characters.entry_page import EntryPage, icon_of
from ui.slayers.characters.feature import open_own_entries
from ui.slayers.fight.dangers import open_dangers
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice


def found(view: Navigator, typed: str, add: Callable[[Character], None]) -> list[Found]:
    def show(subject: Subject) -> None:
        view.side.show_sheet(EntryPage(subject, partial(_offers, view, add)))

    try:
        kept = library.read().creatures
    except RefereeError:
        # The bestiary says what is wrong with it.
        kept = ()
    return [
        Found(words(look_up.title_of(topic)), str(facts.kind_name(topic)), partial(show, topic), icon_of(topic))
        for topic in look_up.found(view.state, typed, kept)
    ]


def _offers(view: Navigator, add: Callable[[Character], None], subject: Subject) -> list[Choice]:
    if isinstance(subject, Character):
        return [Choice(tr("facts.add"), partial(add, subject))]
    if isinstance(subject, NamedTrial):
        return [Choice(tr("topic.roll"), partial(view.open_test, subject.id))]
    if isinstance(subject, Danger):
        return [Choice(tr("danger.apply"), partial(open_dangers, view, subject.id))]
    if isinstance(subject, Topic):
        return []
    choices = []
    if unit := view.character:
        giving = partial(view.desk.do_each, shop.give, subject)
        choices.append(Choice(tr("topic.give_to", name=local_name(unit.name)), giving))
    if not isinstance(subject, Spell):
        label = tr("topic.change" if own_entries.number_of(view.state, subject) else "topic.change_a_copy")
        choices.append(Choice(label, lambda: open_own_entries(view).edit(subject)))
    return choices
