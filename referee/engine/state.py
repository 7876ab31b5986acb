"""What the saved state of both games has in common."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import Field

from referee.base.model import Model, Name, Note
from referee.base.text import Text
from referee.engine.evenings import Evening
from referee.engine.house_rules import HouseRules
from referee.engine.units import Timer, Unit

FogMode = Literal["off", "hand", "sight"]


class Whisper(Model):
    """From the GM to the players of these heroes, or from one of them to the GM."""

    heroes: tuple[int, ...]
    words: Note
    from_gm: bool


class GameState(Model):
    """A field of type `dict[int, …]` is saved entry by entry, so a step stores only the entries that it changed."""

    title: Name
    rules: HouseRules
    units: Mapping[int, Unit]
    last_id: int = 0
    # The ids stay here after a hidden unit is deleted, so that its log lines stay hidden.
    hidden: tuple[int, ...] = ()
    # Those who are unseen only because they are off the map. Placing one ends that. So does a fight, unless he is
    # among the hidden too, as he left a map unseen or found no room on it.
    offstage: tuple[int, ...] = ()
    # Names that the GM gave and that Referee would otherwise take for its own, and translate.
    own_names: tuple[str, ...] = ()
    fog: FogMode = "off"
    # For each map or floor, rows in which "1" is a square that the players have seen.
    revealed: dict[int, tuple[str, ...]] = Field(default_factory=dict)
    evenings: dict[int, Evening] = Field(default_factory=dict)
    whispers: dict[int, Whisper] = Field(default_factory=dict)

    @property
    def stamp(self) -> Text | None:
        """The game's time, for the log."""
        raise NotImplementedError

    @property
    def time(self) -> Text | None:
        """The game's time, for the journal."""
        return self.stamp

    @property
    def chapter(self) -> str:
        """What is being played, for the heading of an evening."""
        return ""

    @property
    def unseen(self) -> tuple[int, ...]:
        """Those whom the GM can reveal."""
        return tuple(dict.fromkeys((*self.hidden, *self.offstage)))

    def fog_on(self, map_id: int | None) -> FogMode:
        """The fog of one map or floor."""
        return self.fog

    def with_fog(self, mode: FogMode) -> Self:
        return self.but(fog=mode)

    def is_hero(self, unit: Unit) -> bool:
        """Whether the unit is on the players' side."""
        raise NotImplementedError

    def life_is_known(self, unit: Unit) -> bool:
        """Whether the players may read the unit's life. A hero's would give away a secret change of its maximum."""
        return self.is_hero(unit) and unit.max_life == unit.without_secrets().max_life

    def start_timer(self, rounds: int) -> Timer:
        return Timer.checked({"rounds": rounds})
