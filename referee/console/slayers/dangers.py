"""The typed commands for falls, fire, acid, drowning, poison and the typical traps."""

from collections.abc import Callable, Iterator, Mapping

from referee.console import arguments
from referee.console.patterns import Cursor, Pattern, Slot
from referee.slayers.book.dangers import dangers, typical_traps
from referee.slayers.commands.effects import exposure
from referee.slayers.commands.maps import traps
from referee.slayers.model.entries import Named


def _named(table: Callable[[], Mapping[str, Named]], what: str) -> Slot:
    """The table is read only when a line gets this far."""

    def read(cursor: Cursor, at: int) -> Iterator[tuple[str, int]]:
        names = {alias: key for key, named in table().items() for alias in named.aliases}
        yield from arguments.one_of(what, names)(cursor, at)

    return read


SLOTS: dict[str, Slot] = {"DANGER": _named(dangers, "danger"), "TYPICAL": _named(typical_traps, "typical_trap")}
PATTERNS = [
    Pattern("fall NAMES N", exposure.fall),
    Pattern("expose NAMES to DANGER [N]", exposure.expose),
    Pattern("lay TYPICAL at X_Y", lambda play, key, at: traps.lay_typical(play, at, key)),
]
