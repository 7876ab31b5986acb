"""What the links in a room's text do."""

from functools import partial

from PySide6.QtGui import QCursor

from referee.base.text import tr
from referee.engine import expressions, rolls
from referee.engine.units import ids
from referee.slayers.commands.adventure import loot, room_tests
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.prose.page_text import Link
from ui.slayers.navigation import Navigator
from ui.slayers.things import lock_links
from ui.widgets.basics import Choice, pop_up


def follow(view: Navigator, link: Link, room_id: int) -> None:
    if link.kind == "test":
        view.desk.do(room_tests.roll, link.target, link.number)
    elif link.kind == "blow":
        pop_up(other_ways(view, link), view.side, QCursor.pos())
    elif link.kind == "lock":
        pop_up(lock_links.text_choices(view, room_id, link.number), view.side, QCursor.pos())
    elif link.kind == "chance":
        view.desk.do(rolls.check, rolls.number_trial(link.number))
    elif link.kind == "dice":
        view.desk.do(expressions.roll, link.target)
    elif link.kind == "table":
        view.desk.do(loot.roll_mentioned, room_id, link.target, link.number)
    else:
        from ui.slayers.characters import entry_page

        entry_page.open_named(view, link.target)


def other_ways(view: Navigator, link: Link) -> list[Choice]:
    """One character rolls a test alone, or is the one whom a blow strikes."""
    heroes, chosen = room_key.heroes(view.state), [view.state.units[key] for key in view.desk.selection]
    units = [*heroes, *(unit for unit in chosen if unit.side != "hero")]
    if link.kind == "test":
        roll = partial(view.desk.do, room_tests.roll, link.target, link.number)
        return [Choice(tr("room.rolls_alone", name=unit.name), partial(roll, [unit.id])) for unit in units]
    if link.kind == "blow":
        strike = view.desk.doing(room_tests.strike, link.number)
        each = [Choice(tr("room.strikes", name=unit.name), partial(strike, [unit.id])) for unit in units]
        return [*each, Choice(tr("room.strikes_all"), partial(strike, ids(heroes)) if heroes else None)]
    return []
