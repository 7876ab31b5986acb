"""The typed commands for locks."""

from collections.abc import Callable
from typing import Any

from referee.console.patterns import Pattern, Slot
from referee.engine.scene import Square
from referee.slayers.commands.things import locking, opening
from referee.slayers.model.state import SlayersPlay


def _at_lock(rule: Callable[..., None]) -> Callable[..., None]:
    """For a rule that takes a character and a lock."""

    def command(play: SlayersPlay, unit_id: int, square: Square, *more: Any) -> None:
        rule(play, unit_id, locking.lock_at(play.state, square), *more)

    return command


def _set_key(play: SlayersPlay, square: Square, key: str) -> None:
    locking.edit(play, locking.lock_at(play.state, square), {"key": key})


def _set(play: SlayersPlay, square: Square, what: str, off: bool) -> None:
    locking.edit(play, locking.lock_at(play.state, square), {what: not off})


SLOTS: dict[str, Slot] = {}

PATTERNS: list[Pattern] = [
    Pattern("door X_Y locked [N]", locking.lock_door),
    Pattern("door X_Y to X_Y locked [N]", lambda play, a, b, value: locking.lock_thin_door(play, (*a, *b), value)),
    Pattern("pile PILE locked [N]", locking.lock_chest),
    Pattern("room KEY locked [N]", locking.lock_room),
    Pattern("lock X_Y key TITLE", _set_key),
    Pattern("lock X_Y reinforced|jammed [off]", _set),
    Pattern("unlock X_Y", lambda play, at: locking.unlock(play, locking.lock_at(play.state, at))),
    Pattern("unlock NAME at X_Y", _at_lock(opening.use_key)),
    Pattern("pick lock NAME at X_Y [with lockpick|wire|nail] [MODIFIER]", _at_lock(opening.pick)),
    Pattern("kick NAME at X_Y [MODIFIER]", _at_lock(opening.kick)),
]
