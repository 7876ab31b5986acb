"""What a character intends to do."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from referee.engine.scene import Square

Manoeuvre = Literal["two_weapons", "split", "push", "crowd"]
ActionKind = Literal[
    "melee", "shoot", "shoot_chant", "spell", "entry", "thing",
    "withdraw", "switch", "ready", "escape", "aim", "wake",
]  # fmt: skip


@dataclass(frozen=True)
class Action:
    """It names everything by id or key, so it means the same in the next state."""

    actor: int
    kind: ActionKind = "melee"
    # A spell, an entry or a thing. For an attack with a weapon it may be a manoeuvre, and for the active spell empty.
    key: str = ""
    targets: tuple[int, ...] = ()
    at: Square | None = None
    # The GM's counts for the factors of the roll, by name.
    edits: Mapping[str, int] = field(default_factory=dict, hash=False)
    undefendable: bool = False

    @property
    def target(self) -> int:
        """The first, or with none the actor."""
        return self.targets[0] if self.targets else self.actor

    @property
    def manoeuvre(self) -> str:
        return self.key if self.kind in ("melee", "shoot") else ""

    @property
    def bare(self) -> "Action":
        """Without targets and edits, as an option has it."""
        return Action(self.actor, self.kind, self.key)

    def against(self, *targets: int, at: Square | None = None) -> Self:
        return replace(self, targets=targets, at=at)
