"""What lies on a character for a time: a condition, a spell, a poison."""

from math import inf
from typing import Literal

from pydantic import Field

from referee.base.model import Amount, Model, Name
from referee.base.text import Text
from referee.engine.scene import Square
from referee.engine.units import Timer
from referee.slayers.model import formulas
from referee.slayers.model.entries import bilingual
from referee.slayers.model.vocabulary import State
from referee.slayers.model.words import AttackTag, Condition

MOST_LASTING = 200


class Zone(Model):
    """A circle, or some squares, whose effects hold for whoever is inside. With no centre it lies about its bearer."""

    id: int
    map: int | None = None
    centre: Square | None = None
    radius: Amount = 0
    whom: Literal["all", "others", "allies", "enemies", "outsiders", "newcomers"] = "all"
    squares: tuple[Square, ...] = ()
    exempt: tuple[int, ...] = ()


class Lasting(Model):
    # The entry that caused it.
    key: str = ""
    name: Name
    german: str = ""
    tags: tuple[AttackTag, ...] = ()
    source: int | None = None
    state: State
    # What the names in its formulas stood for when it began.
    values: dict[str, float] = Field(default_factory=dict)
    choices: tuple[str, ...] = ()
    timer: Timer | None = None
    secret: bool = False
    # A condition that the GM has set for a time. It is among the character's `conditions` until then.
    by_hand: bool = False
    # Whoever casts a zone bears it, and whoever is inside has a copy that names it.
    zone: Zone | None = None
    inside: int | None = None
    # Its bearer was summoned, and vanishes with it.
    summoned: bool = False
    # The key of the weapon that it lies on, or `melee` where its bearer has no weapon entered.
    weapon: str | None = None
    # That weapon's mark.
    mark: int = 0
    # There has been noise since its bearer's last turn.
    disturbed: bool = False
    # How long it was to last, and the level of whoever caused it.
    rounds: int = 0
    level: int = 0
    # Whether it makes its bearer fight for the party, or against it.
    with_party: bool | None = None

    @property
    def title(self) -> Text | str:
        return bilingual(self.name, self.german) if self.german else self.name

    @property
    def piece(self) -> tuple[str | None, int]:
        """The very weapon that it lies on."""
        return self.weapon, self.mark

    @property
    def lasts_for(self) -> str | None:
        """The unit of its time, such as `rounds` or `fight`."""
        return self.state.time.unit if self.state.time else None

    @property
    def is_drain(self) -> bool:
        """Whether it changes values, and no time ends it."""
        changes = any(effect.kind == "modify" for effect in self.state.effects)
        return changes and self.inside is None and self.state.time is None

    @property
    def condition(self) -> Condition | None:
        """That of its bearer. Whoever casts a zone is not under it."""
        return None if self.zone else self.state.condition

    @property
    def shuns(self) -> float:
        """The metres that its bearer keeps from the source. Whoever flees is never far enough."""
        if self.state.shuns:
            return formulas.constant(self.state.shuns) or 0
        return inf if self.condition == "fleeing" else 0

    @property
    def leash(self) -> float:
        return formulas.constant(self.state.leash) or 0 if self.state.leash else inf

    @property
    def is_spell(self) -> bool:
        """Whether it can be dispelled. The copy of a zone cannot."""
        return "magic" in self.tags and self.inside is None
