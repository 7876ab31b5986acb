"""Adventures as they are saved, and what each import has brought."""

from typing import Annotated, Literal

from referee.base.model import Apart, Model, Name

# The collections of the state of which an adventure holds a part.
Held = Literal["rooms", "maps", "tables", "bestiary"]
Imported = Held | Literal["units"]


class Adventure(Model):
    """It holds things by their ids. What no adventure holds is the whole campaign's."""

    title: Name
    finished: bool = False
    rooms: tuple[int, ...] = ()
    maps: tuple[int, ...] = ()
    tables: tuple[int, ...] = ()
    bestiary: tuple[int, ...] = ()

    def held(self, kind: Held) -> tuple[int, ...]:
        ids: tuple[int, ...] = getattr(self, kind)
        return ids


class Brought(Model):
    """One thing as its file gave it, which tells later what the GM has changed."""

    kind: Imported
    # What it is recognised by in the file, the surest first.
    names: tuple[str, ...]
    # None once the GM has deleted it.
    id: int | None
    # A checksum for each part that was not empty.
    marks: dict[str, int]


class Import(Model):
    adventure: int | None = None
    # As the text gave it, and empty if it gave none.
    title: str = ""
    # The digest of the file's path, and empty for pasted text.
    place: str = ""
    brought: Annotated[tuple[Brought, ...], Apart] = ()
