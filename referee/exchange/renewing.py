"""Importing something again: what the GM has changed or deleted stays so, and the rest is renewed."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import to_json

from referee.base.model import Model
from referee.base.names import folded
from referee.base.text import text
from referee.slayers.model.adventures import Brought, Import, Imported
from referee.slayers.model.character import Character
from referee.slayers.model.map import Map
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.adventure import progress
from referee.slayers.queries.characters.bestiary import some

# Fields that make sense only together are one part, which is kept or renewed whole. Any other field is a part itself.
WHOLE = "whole"
_TOGETHER: dict[Imported, Collection[str]] = {
    "rooms": {"map", "pin", "area", "doubtful_pin"},
    "tables": {"dice", "rows"},
    "maps": Map.model_fields.keys() - {"name"},
    "bestiary": Character.model_fields.keys() - {"name", "portrait"},
    "units": (),
}
# The GM is always told that these were kept. Others change in play, and are worth a word only if the file changed too.
_WRITTEN: dict[Imported, Collection[str]] = {"rooms": {"key", "title", "text"}, "tables": {WHOLE}, "bestiary": {WHOLE}}


class Offered(NamedTuple):
    """A thing in the file, with what it is recognised by: the surest first."""

    names: tuple[str, ...]
    thing: Any
    # Those of a long list are worked out while it is read, beside the window.
    marks: dict[str, int] | None = None


def by_name(thing: Any) -> Offered:
    return Offered((folded(progress.name_of(thing)),), thing)


def by_name_and_size(of: Map) -> Offered:
    """A map of another size is another map, as nothing that stands on it would fit."""
    name = unnumbered(of.name)
    return Offered((f"{folded(name)} {of.width} {of.height}",), of.but(name=name))


def unnumbered(name: str) -> str:
    """A map or a hero whose name is taken has been given a number."""
    return re.sub(r" \d+$", "", name)


def place_of(path: Path) -> str:
    """A campaign that is passed on should not tell where its maker keeps his files."""
    return sha256(bytes(path.resolve())).hexdigest()[:16]


def marks(kind: Imported, thing: Model) -> dict[str, int]:
    parts: dict[str, dict[str, object]] = defaultdict(dict)
    for field, value in thing.model_dump(mode="json", exclude_defaults=True).items():
        parts[_part(kind, field)][field] = value
    return {part: zlib.crc32(to_json(values)) for part, values in parts.items()}


def shared(record: Import, kind: Imported, offered: Sequence[Offered]) -> float:
    """How many of the names are the same in both, of all that the shorter has."""
    old = {thing.names[0] for thing in record.brought if thing.kind == kind}
    new = {each.names[0] for each in offered}
    return len(old & new) / min(len(old), len(new)) if old and new else 0


class Renewal:
    """One import at work. Without an earlier one, everything is new."""

    def __init__(self, play: SlayersPlay, earlier: int | None, record: Import) -> None:
        self.play, self._record = play, record
        self._id = earlier or max(play.state.imports, default=0) + 1
        self._earlier = list(play.state.imports[earlier].brought if earlier else record.brought)
        if all(thing.id is None for thing in self._earlier):
            # Whoever deletes it all and imports it again wants it back.
            self._earlier = []
        self.is_again = bool(self._earlier)
        self._brought: list[Brought] = []
        self._told: dict[str, list[str]] = {"new": [], "renewed": [], "kept": [], "stay_deleted": []}

    def bring(
        self, kind: Imported, offered: Sequence[Offered], add: Callable[[list[int]], Sequence[int | None]]
    ) -> list[int | None]:
        """Gives the id of each, or None for one that stays away. `add` gets the positions of those that are new."""
        known = self._recognise(kind, offered)
        things = dict(getattr(self.play.state, kind))
        ids = {at: earlier.id for at, earlier in known.items()}
        for at, earlier in known.items():
            if earlier.id is None:
                self._told["stay_deleted"].append(progress.name_of(offered[at].thing))
            else:
                things[earlier.id] = self._merged(earlier, things[earlier.id], offered[at].thing)
        self.play.update(**{kind: things})
        new = [at for at in range(len(offered)) if at not in known]
        ids |= zip(new, add(new) if new else (), strict=True)
        for at, each in enumerate(offered):
            if at in known or ids[at] is not None:
                as_given = each.marks or marks(kind, each.thing)
                self._brought.append(Brought(kind=kind, names=each.names, id=ids[at], marks=as_given))
        return [ids[at] for at in range(len(offered))]

    def tell_new(self, names: Sequence[str]) -> None:
        if self.is_again:
            self._told["new"] += names

    def finish(self) -> None:
        """What the file no longer has stays in the campaign, and is known if it comes back."""
        self.play.store("imports", self._id, self._record.but(brought=(*self._brought, *self._earlier)))
        told = [text(f"renewal.{what}", names=some(names)) for what, names in self._told.items() if names]
        if told or self.is_again:
            line = text("word.sentences", parts=tuple(told)) if told else text("renewal.nothing_changed")
            self.play.log(line, "gm")

    def _recognise(self, kind: Imported, offered: Sequence[Offered]) -> dict[int, Brought]:
        known: dict[int, Brought] = {}
        for rank in range(max((len(each.names) for each in offered), default=0)):
            waiting = defaultdict(list)
            for earlier in self._earlier:
                if earlier.kind == kind:
                    waiting[earlier.names[rank]].append(earlier)
            for at, each in enumerate(offered):
                if at not in known and each.names[rank] and waiting[each.names[rank]]:
                    known[at] = waiting[each.names[rank]].pop(0)
            found = set(map(id, known.values()))
            self._earlier = [earlier for earlier in self._earlier if id(earlier) not in found]
        return known

    def _merged(self, earlier: Brought, ours: Any, theirs: Any) -> Any:
        kind, then = earlier.kind, earlier.marks
        now, offered = marks(kind, ours), marks(kind, theirs)
        differing = {part for part in now.keys() | offered.keys() if now.get(part) != offered.get(part)}
        kept = {part for part in differing if now.get(part) != then.get(part)}
        if any(part in _WRITTEN.get(kind, ()) or offered.get(part) != then.get(part) for part in kept):
            self._told["kept"].append(progress.name_of(ours))
        renewed = {field: value for field, value in theirs if _part(kind, field) in differing - kept}
        if not renewed:
            return ours
        self._told["renewed"].append(progress.name_of(ours))
        return ours.but(**renewed)


def _part(kind: Imported, field: str) -> str:
    return WHOLE if field in _TOGETHER[kind] else field
