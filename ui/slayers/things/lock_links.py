"""The ways to a lock from a chest, a door and a room's text."""

from collections.abc import Callable
from functools import partial

from referee.base.text import tr
from referee.slayers.commands.things import locking, opening
from referee.slayers.model.map import Door
from referee.slayers.model.piles import Spot
from referee.slayers.queries.maps import bounds, marching_order
from referee.slayers.queries.things import locks
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice


def open_pad(view: Navigator, lock_id: int) -> None:
    from ui.slayers.things.lock_pad import LockPad

    view.side.show_pad(LockPad(view, lock_id))


def chest_choice(view: Navigator, pile_id: int) -> Choice:
    return _choice(view, locks.on_chest(view.state, pile_id), view.desk.doing(locking.lock_chest, pile_id))


def door_choice(view: Navigator, door: Door) -> Choice:
    lock_id = locks.on_door(view.state, view.state.current_map, door)
    return _choice(view, lock_id, lambda value: view.desk.do(locking.lock_door, door.at, value, door.line))


def text_choices(view: Navigator, room_id: int, value: int) -> list[Choice]:
    """For `SW 4`: a hero tries it as the text has it, until the GM has put it on a door or a chest."""
    state, do = view.state, view.desk.do
    if room_id not in state.rooms:
        return []
    if placed := locks.in_room(state, room_id, value):
        return [Choice(_named(view, lock_id), partial(open_pad, view, lock_id)) for lock_id in placed]
    lock = locks.as_in_text(state, room_id, value)
    heroes = [hero for hero in marching_order.in_order(state) if hero.standing]

    def attempt(rule: Callable[..., None], hero_id: int, *more: object) -> None:
        do(lambda play: rule(play, hero_id, locking.in_text(play, room_id, value), *more))

    def picks(tool: locks.Tool | None) -> list[Choice]:
        trials = ((hero, locks.picking(hero, lock, tool)) for hero in heroes)
        return [
            Choice(f"{hero.name}  {locks.chance(state, trial)}", partial(attempt, opening.pick, hero.id, tool))
            for hero, trial in trials
        ]

    kicks = [
        Choice(
            f"{hero.name}  {locks.chance(state, locks.kicking(hero, lock))}", partial(attempt, opening.kick, hero.id)
        )
        for hero in heroes
    ]
    doors = locks.doors_of_room(state, room_id)
    return [
        Choice(tr("lock.pick"), choices=picks(None)),
        Choice(tr("lock.pick_with_lockpick"), choices=picks("lockpick")),
        Choice(tr("lock.kick"), choices=kicks),
        Choice(),
        Choice(
            tr("lock.lock_doors", count=len(doors)), partial(do, locking.lock_room, room_id, value) if doors else None
        ),
        Choice(tr("lock.new_chest"), partial(do, locking.add_locked_chest, Spot(room=room_id), value)),
    ]


def _named(view: Navigator, lock_id: int) -> str:
    lock = view.state.locks[lock_id]
    square = locks.place_of(view.state, lock)[1]
    return f"{locks.title(view.state, lock)} {bounds.square_text(square) if square else ''}".strip()


def _choice(view: Navigator, lock_id: int | None, lock: Callable[[int], object]) -> Choice:
    if lock_id is not None:
        return Choice(tr("lock.try"), partial(open_pad, view, lock_id))
    grades = [Choice(tr(f"lock.grade_{value}"), partial(lock, value)) for value in locks.GRADES]
    return Choice(tr("lock.lock_it"), choices=grades)
