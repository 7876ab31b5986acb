"""Adventures: beginning, choosing, finishing, renaming and deleting them, and what they hold."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, get_args

from referee.base.errors import Impossible
from referee.base.names import folded
from referee.base.text import Text, text
from referee.engine import by_hand
from referee.engine.play import Result
from referee.slayers.commands.maps import drawing
from referee.slayers.model.adventures import Adventure, Held, Imported
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import progress

_IMPORTED: tuple[Imported, ...] = (*get_args(Held), "units")


@dataclass(frozen=True)
class AdventuresListed(Result):
    adventures: list[dict[str, Any]]


def begin(play: SlayersPlay, title: str) -> int:
    """It becomes the current one. A title that is taken gets a number."""
    taken = {folded(other.title) for other in play.state.adventures.values()}
    adventure_id = max(play.state.adventures, default=0) + 1
    play.store("adventures", adventure_id, Adventure.checked({"title": progress.untaken(title, taken)}))
    play.update(current_adventure=adventure_id)
    return adventure_id


def add(play: SlayersPlay, title: str) -> None:
    adventure_id = begin(play, title)
    play.log(text("adventures.added", title=play.state.adventures[adventure_id].title), "gm")


def make_current(play: SlayersPlay, adventure_id: int) -> None:
    """The GM's map turns to it too, unless there is a fight."""
    adventure = play.state.adventures[adventure_id]
    play.update(current_adventure=adventure_id)
    if adventure.maps and play.state.current_map not in adventure.maps and play.state.fight is None:
        with_heroes = (unit.map for unit in play.state.units.values() if unit.side == "hero")
        play.update(current_map=next((key for key in with_heroes if key in adventure.maps), adventure.maps[0]))
    play.log(text("adventures.is_current", title=adventure.title), "gm")


@contextmanager
def as_current(play: SlayersPlay, adventure_id: int | None) -> Iterator[None]:
    """Meanwhile names mean what they do in this adventure. With None, the whole campaign's come first."""
    current = play.state.current_adventure
    play.update(current_adventure=adventure_id)
    yield
    play.update(current_adventure=current)


def as_in_room(play: SlayersPlay, room_id: int) -> AbstractContextManager[None]:
    return as_current(play, ownership.seen_from(play.state, room_id).current_adventure)


def set_finished(play: SlayersPlay, adventure_id: int, finished: bool) -> None:
    """The next one that is being prepared takes the place of the current."""
    adventure = play.state.adventures[adventure_id]
    play.store("adventures", adventure_id, adventure.but(finished=finished))
    play.log(text("adventures.finished" if finished else "adventures.reopened", title=adventure.title), "gm")
    following = progress.next_adventure(play.state)
    if finished and adventure_id == play.state.current_adventure and following is not None:
        make_current(play, following)


def rename(play: SlayersPlay, adventure_id: int, title: str) -> None:
    old = play.state.adventures[adventure_id]
    new = old.edited({"title": title})
    others = (other for key, other in play.state.adventures.items() if key != adventure_id)
    if any(folded(other.title) == folded(new.title) for other in others):
        raise Impossible("adventures.taken", title=new.title)
    play.store("adventures", adventure_id, new)
    play.log(text("adventures.renamed", old=old.title, new=new.title), "gm")


def delete(play: SlayersPlay, adventure_id: int) -> None:
    """With all that it holds, and the foes of its rooms. A map that is still in use becomes the campaign's."""
    state = play.state
    adventure = state.adventures[adventure_id]
    foes = [key for room in adventure.rooms for group in state.rooms[room].creatures for key in group.units]
    foes = [key for key in foes if key in state.units and state.units[key].side == "foe"]
    if any(state.seated(key) for key in foes):
        play.refuse("adventures.in_fight", title=adventure.title)
    maps = [map_id for map_id in adventure.maps if not _is_in_use(state, map_id, adventure.rooms)]
    foes += [unit.id for unit in state.units.values() if unit.map in maps and unit.side == "foe"]
    going = {"rooms": adventure.rooms, "maps": maps, "tables": adventure.tables, "creatures": adventure.bestiary}
    parts = tuple(text(f"adventure.{kind}", count=len(ids)) for kind, ids in going.items() if ids)
    play.log(
        text("adventures.deleted_with" if parts else "adventures.deleted", title=adventure.title, parts=parts), "gm"
    )
    if foes:
        by_hand.delete(play, *dict.fromkeys(foes))
    for map_id in maps:
        play.update(current_map=map_id)
        drawing.delete_map(play)
    if state.current_map in play.state.maps:
        play.update(current_map=state.current_map)
    _remove(play, adventure_id)


def hold(play: SlayersPlay, adventure_id: int | None, kind: Held, ids: Collection[int]) -> None:
    """They are this adventure's from now on, or with None the whole campaign's."""
    given = set(ids)
    for key, adventure in play.state.adventures.items():
        kept = tuple(thing for thing in adventure.held(kind) if thing not in given)
        held = (*kept, *ids) if key == adventure_id else kept
        if held != adventure.held(kind):
            play.store("adventures", key, adventure.but(**{kind: held}))


def take_in(play: SlayersPlay, kind: Held, thing: int) -> None:
    """What the GM makes is the current adventure's. A first room begins one, named after the campaign."""
    if kind == "rooms" and play.state.current_adventure is None:
        begin(play, play.state.title)
    hold(play, play.state.current_adventure, kind, [thing])


def move(play: SlayersPlay, kind: Held, thing: int, adventure_id: int | None) -> None:
    hold(play, adventure_id, kind, [thing])
    name = progress.name_of(getattr(play.state, kind)[thing])
    if adventure_id is None:
        play.log(text("adventures.now_campaigns", name=name), "gm")
    else:
        play.log(text("adventures.now_holds", name=name, title=play.state.adventures[adventure_id].title), "gm")


def move_map(play: SlayersPlay, adventure_id: int | None) -> None:
    if play.state.current_map is None:
        raise Impossible("map.none")
    move(play, "maps", play.state.current_map, adventure_id)


def tell(play: SlayersPlay) -> None:
    listed = []
    for key, adventure in play.state.adventures.items():
        stage, (visited, rooms) = progress.stage(play.state, key), progress.explored(play.state, key)
        listed.append({"title": adventure.title, "state": stage, "visited": visited, "rooms": rooms})
        word = Text(f"adventure_stage.{stage}")
        play.answers.append(text("adventures.line", title=adventure.title, stage=word, visited=visited, rooms=rooms))
    if not listed:
        play.answers.append(text("adventures.none"))
    play.results.append(AdventuresListed(listed))


def settle(play: SlayersPlay) -> None:
    """Whatever is deleted is let go of, as its id may be given out again."""
    for kind in _IMPORTED:
        before, after = getattr(play.before, kind), getattr(play.state, kind)
        if before is not after and (gone := before.keys() - after.keys()):
            _forget(play, kind, gone)


def _forget(play: SlayersPlay, kind: Imported, gone: Collection[int]) -> None:
    if kind != "units":
        hold(play, None, kind, gone)
    for key, record in play.state.imports.items():
        if any(thing.kind == kind and thing.id in gone for thing in record.brought):
            brought = (
                thing.but(id=None) if thing.kind == kind and thing.id in gone else thing for thing in record.brought
            )
            play.store("imports", key, record.but(brought=tuple(brought)))


def _is_in_use(state: SlayersState, map_id: int, without: Collection[int]) -> bool:
    has_company = any(unit.map == map_id and unit.side != "foe" for unit in state.units.values())
    return has_company or any(room.map == map_id and key not in without for key, room in state.rooms.items())


def _remove(play: SlayersPlay, adventure_id: int) -> None:
    state = play.state
    adventure, explored = state.adventures[adventure_id], state.exploration
    for kind in ("rooms", "tables", "bestiary"):
        held = set(getattr(adventure, kind))
        play.update(**{kind: {key: thing for key, thing in getattr(state, kind).items() if key not in held}})
    here = None if explored.here in adventure.rooms else explored.here
    visited = tuple(room for room in explored.visited if room not in adventure.rooms)
    play.update(
        exploration=explored.but(here=here, visited=visited),
        imports={key: record for key, record in state.imports.items() if record.adventure != adventure_id},
    )
    play.store("adventures", adventure_id, None)
    if state.current_adventure == adventure_id:
        where = ownership.owner(play.state, "rooms", here)
        fallback = progress.next_adventure(play.state) or max(play.state.adventures, default=None)
        play.update(current_adventure=where or fallback)
