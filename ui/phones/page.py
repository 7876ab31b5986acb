"""What a game's pages for the phone are made of. None of it needs Qt or the server."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from referee.base.model import Model
from referee.base.text import Text
from referee.engine.intents import Viewer
from referee.engine.play import Command
from referee.engine.scene import PlayerView, Scene, Square
from referee.engine.state import GameState

S = TypeVar("S", bound=GameState, covariant=True)


@dataclass(frozen=True)
class Look(Generic[S]):
    """The table as one phone looks at it. The state is the GM's: hand it only to views that take the viewer."""

    state: S
    viewer: Viewer
    seen: PlayerView
    # Whether the GM lets the players walk outside a fight.
    may_walk: bool = False

    @property
    def hero(self) -> int:
        """The hero in front, of those whom the phone holds."""
        return self.viewer.heroes[0]


class Page(Model):
    """What a phone has open, with all that was picked on it so far. It stays on the server, so it may hold ids."""

    # Under resources/phones.
    template: ClassVar[str]
    # The tab that it lies under. Its title is the message `tab.NAME`.
    tab: ClassVar[str] = ""

    def view(self, look: Look[Any]) -> Mapping[str, object]:
        """The template's values. If it raises LookupError or RefereeError, the tab's first page shows instead."""
        return {}

    def tapped(self, look: Look[Any], square: Square) -> "Page":
        """The page after a tap on its board. The square is within the map, but may be under fog."""
        return self

    def done(self) -> "Page":
        """The page after one of its intents has been carried out, or has begun to wait for dice."""
        return self


class Tag(NamedTuple):
    """A square that can be tapped, with a word or a price on it."""

    at: Square
    label: Text | str = ""


@dataclass(frozen=True)
class Board:
    """A map of the players', and what a page draws on top of it."""

    scene: Scene
    # The view begins around this square, and follows when it goes out of sight.
    focus: Square | None = None
    # Where one can walk to.
    dots: Sequence[Square] = ()
    path: Sequence[Square] = ()
    area: Sequence[Square] = ()
    # The square that was picked, and the targets.
    picked: Square | None = None
    rings: Sequence[Square] = ()
    shot: tuple[Square, Square] | None = None
    tags: Sequence[Tag] = ()


class Aid(NamedTuple):
    """Something that a player can still do before he rolls."""

    label: Text | str
    intent: Command | None


@dataclass(frozen=True)
class Pages:
    """A game's part of the phone. The shell adds joining, requests and the Story tab."""

    header: Page
    # The first page of each tab.
    tabs: tuple[Page, ...]
    # For a phone that has no hero yet.
    making: Page | None = None
    # For the unit with this id, while its defense is asked for.
    against_a_blow: Callable[[Look[Any], int], Sequence[Aid]] = lambda look, unit_id: ()
