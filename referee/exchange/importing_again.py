"""Lists of creatures, heroes and maps that come a second time."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from referee.engine.play import Command, Play
from referee.exchange import renewing
from referee.exchange.renewing import Offered, Renewal
from referee.slayers.commands.characters import stocking
from referee.slayers.model.adventures import Import
from referee.slayers.model.character import Character
from referee.slayers.model.map import Map
from referee.slayers.model.state import SlayersPlay

Single = Literal["maps", "units"]


def offer_list(creatures: Sequence[Character]) -> list[Offered]:
    return [renewing.by_name(creature)._replace(marks=renewing.marks("bestiary", creature)) for creature in creatures]


def bring_list(play: SlayersPlay, offered: Sequence[Offered], path: Path) -> None:
    place = renewing.place_of(path)
    lists = {key: record for key, record in play.state.imports.items() if _is_same_list(record, offered, place)}
    earlier = max(lists, key=lambda key: renewing.shared(lists[key], "bestiary", offered), default=None)
    renewal = Renewal(play, earlier, (lists[earlier] if earlier else Import()).but(place=place))
    renewal.bring("bestiary", offered, lambda new: stocking.add(play, [offered[at].thing for at in new]))
    for number in play.state.bestiary.keys() - play.before.bestiary.keys():
        play.keep_as_typed(play.state.bestiary[number].name)
    renewal.finish()


def _is_same_list(record: Import, offered: Sequence[Offered], place: str) -> bool:
    """Two lists may each have a guard. So another file must have most of its names in common, and two at least."""
    if record.adventure is not None:
        return False
    known = {thing.names for thing in record.brought if thing.kind == "bestiary"}
    common = sum(each.names in known for each in offered)
    if record.place == place:
        return common > 0
    return common > 1 and renewing.shared(record, "bestiary", offered) > 0.5


def renewable(kind: Single, path: Path, add: Command) -> Command:
    """A file that has changed renews the map or hero that it brought. One that has not gives a further copy."""
    place = renewing.place_of(path)

    def bring(play: SlayersPlay) -> None:
        offered, rehearsal = rehearsed(play, kind, add)
        marks = renewing.marks(kind, offered.thing)
        same_file = [
            (key, thing)
            for key, record in play.state.imports.items()
            if record.place == place
            for thing in record.brought
            if thing.names == offered.names and thing.id is not None
        ]
        earlier = same_file[-1][0] if same_file and same_file[-1][1].marks != marks else None
        renewal = Renewal(play, earlier, Import(place=place))
        renewal.bring(kind, [offered], lambda _: [added(play, kind, add)])
        renewal.finish()
        if earlier:
            play.pictures |= rehearsal.pictures
            play.answers += rehearsal.answers

    return bring


def rehearsed(play: SlayersPlay, kind: Single, add: Command) -> tuple[Offered, SlayersPlay]:
    """What the command would add."""
    rehearsal = Play(play.state, play.dice)
    key = added(rehearsal, kind, add)
    thing: Any = getattr(rehearsal.state, kind)[key]
    if isinstance(thing, Map):
        return renewing.by_name_and_size(thing), rehearsal
    return renewing.by_name(thing.but(name=renewing.unnumbered(thing.name), id=0)), rehearsal


def added(play: SlayersPlay, kind: Single, add: Command) -> int:
    before = getattr(play.state, kind)
    add(play)
    return int(min(getattr(play.state, kind).keys() - before.keys()))
