"""A fight as it is saved: its seats, the turn, and what it leaves to claim."""

from pydantic import Field

from referee.base.model import Model
from referee.engine.scene import Square


class Seat(Model):
    """A place in the order of a fight."""

    unit: int
    initiative: int
    # Without secret modifiers. Only a change in this moves the seat in mid-round, where the players would notice.
    open_initiative: int
    tiebreak: int = 0
    life_at_start: int
    # Rounds spent waiting since it last acted or walked.
    waited: int = 0
    # Whether the weapon that it last used or took up in this fight is one for shooting.
    holds_bow: bool | None = None


class Turn(Model):
    origin: Square | None = None
    walked: int = 0
    acted: bool = False
    walked_first: bool = False
    ran: bool = False
    # The attacks made, of which a run may end in one and some creatures have several.
    attacks: int = 0
    waited: bool = False
    # The keys of the spells among them.
    spells: tuple[str, ...] = ()


class Fight(Model):
    round: int = 1
    active: int | None = None
    turn: Turn = Field(default_factory=Turn)
    # Whose seats this round has passed, and who of them still waits to act.
    passed: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    # The turns of those who walked before they waited.
    begun: dict[int, Turn] = Field(default_factory=dict)
    # Who acted most lately, so that the players' screen can stay on the last one that it may show.
    recent: tuple[int, ...] = ()
    # Those whose turns a player ends himself, so that the screen cannot stay on them.
    self_timed: tuple[int, ...] = ()
    left: tuple[int, ...] = ()
    scored: tuple[int, ...] = ()
    # Who has attacked in this round.
    attackers: tuple[int, ...] = ()
    # What each defeated foe is worth, kept here in case the GM deletes it.
    spoils: dict[int, int] = Field(default_factory=dict)

    def done_by(self, unit_id: int) -> frozenset[str]:
        """In this round."""
        done = {"attacked": unit_id in self.attackers, "moved": self.active == unit_id and self.turn.walked > 0}
        return frozenset(what for what in done if done[what])


class Earned(Model):
    experience: int
    heroes: tuple[int, ...]


class Aftermath(Model):
    """What is left to claim: breath from the last fight, and experience until it is shared or discarded."""

    breath: dict[int, int] = Field(default_factory=dict)
    experience: int = 0
    heroes: tuple[int, ...] = ()
    # From before, when the party was a different one.
    earlier: tuple[Earned, ...] = ()

    @property
    def earned(self) -> tuple[Earned, ...]:
        latest = (Earned(experience=self.experience, heroes=self.heroes),) if self.experience else ()
        return (*self.earlier, *latest)

    @property
    def unshared(self) -> int:
        return sum(earned.experience for earned in self.earned)

    def unless_empty(self) -> "Aftermath | None":
        return self if self.breath or self.earned else None
