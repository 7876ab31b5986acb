"""How longer work tells how far it has come, and learns that it is no longer wanted."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


class Cancelled(Exception):
    """It ends work that the GM has cancelled. Only what started the work catches it."""


class Progress:
    """The work writes `share`, and whoever waits for it, on another thread, writes `cancelled`."""

    def __init__(self) -> None:
        self.share = 0.0
        self.cancelled = False

    def reach(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share

    def through(self, things: Iterable[T], count: int, until: float = 1) -> Iterator[T]:
        """The things one by one, while the share grows from where it is to `until`."""
        start = self.share
        for done, thing in enumerate(things):
            self.reach(start + (until - start) * min(1, done / max(1, count)))
            yield thing
        self.reach(until)
