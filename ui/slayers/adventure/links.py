"""What the links in a room's text do."""

from functools import partial

from referee.base.text import local_name, tr
from referee.engine import expressions
from referee.slayers.adventure import loot, room_key, room_tests
from referee.slayers.adventure.page_text import Link
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice


def follow(view: Navigator, link: Link, room_id: int) -> None:
    if link.kind == "test":
        view.desk.do(room_tests.roll, link.target, link.number)
    elif link.kind == "dice":
        view.desk.do(expressions.roll, link.target)
    elif link.kind == "table":
        view.desk.do(loot.roll_mentioned, room_id, link.target, link.number)
    else:
        from ui.slayers.characters import entry_page

        entry_page.open_named(view, link.target)


def other_ways(view: Navigator, link: Link) -> list[Choice]:
    """For the menu of a test: one character rolls it alone."""
    if link.kind != "test":
        return []
    chosen = [view.state.units[key] for key in view.desk.selection]
    units = [*room_key.heroes(view.state), *(unit for unit in chosen if unit.side != "hero")]
    roll = partial(view.desk.do, room_tests.roll, link.target, link.number)
    return [Choice(tr("room.rolls_alone", name=local_name(unit.name)), partial(roll, [unit.id])) for unit in units]
