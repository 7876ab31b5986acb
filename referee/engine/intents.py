"""What someone at the table wants done, as a value that a view offers and a front end hands back."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from referee.base.model import Model
from referee.base.text import Text
from referee.engine.play import Play

# When a player may: always; in a fight only on the unit's turn; or like that, and outside a fight if the GM lets them.
Timing = Literal["any", "turn", "walk"]


@dataclass(frozen=True)
class Viewer:
    """Who looks and acts: the GM, or a player with the heroes that he holds."""

    heroes: tuple[int, ...] = ()
    is_gm: bool = False
    # None is the GM's.
    language: str | None = None


GM = Viewer(is_gm=True)


class Intent(Model):
    """It is a command too: calling it with a Play carries it out."""

    timing: ClassVar[Timing] = "turn"
    # The player who sends it then holds the hero that it has made.
    makes_hero: ClassVar[bool] = False

    # The host's revision when it was offered. The front end sets it; None is whatever the state is by then.
    revision: int | None = None

    @property
    def acts_for(self) -> int | None:
        """The unit whose deed it is. With None it is the GM's alone, unless it makes a hero."""
        return None

    def run(self, play: Play[Any]) -> None:
        raise NotImplementedError

    def run_for_player(self, play: Play[Any]) -> None:
        """The place to refuse what is more than a player may ask for, such as a ware of a shop that is shut."""
        self.run(play)

    def __call__(self, play: Play[Any]) -> None:
        self.run(play)


@dataclass(frozen=True)
class Offer:
    """Something that can be done now, as a button."""

    title: Text | str
    intent: Intent
    detail: Text | str = ""
    # Why the rules are against it. A player cannot send it then, and the GM can force it.
    refusal: Text | None = None
