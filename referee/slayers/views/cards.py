"""What the views of a character are made of. The window and the phone each draw a card in their own way."""

from collections.abc import Callable, Hashable, Sequence
from typing import Concatenate, NamedTuple, ParamSpec

from referee.base.terms import Terms
from referee.base.text import Text
from referee.engine.intents import Viewer
from referee.engine.play import Command
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.characters import known

P = ParamSpec("P")
Words = Text | str


class Link(NamedTuple):
    """Something to do, or a menu of such. A player's command is always an intent."""

    label: Words
    command: Command | None = None
    choices: "Sequence[Link]" = ()
    # It is asked first, and what is typed becomes the intent's `answer`.
    question: Text | None = None


class Card(NamedTuple):
    key: Hashable
    title: Words
    value: float | None = None
    note: Words = ""
    links: Sequence[Link] = ()
    summary: Words = ""
    # What taking it would change, or why that is against the rules.
    outlook: Words = ""
    why_not: Text | None = None
    chosen: bool = False
    # The note is a warning.
    warns: bool = False
    # What is done with it more rarely.
    menu: Sequence[Link] = ()
    explanation: Words = ""
    terms: Terms = ()


# A card of a long list is worked out only once it shows.
Lazy = Sequence[Callable[[], Card]]


class CharacterView:
    """A view of one character. For a player it holds only the known state, so that it cannot tell him more."""

    def __init__(self, state: SlayersState, viewer: Viewer, unit_id: int) -> None:
        self.viewer = viewer
        self.state = state if viewer.is_gm else known.state_for(state, unit_id)
        self.unit = self.state.units[unit_id]

    @property
    def is_pupil(self) -> bool:
        """Whether it learns by the rules. Without a class there is nothing to go by, and the GM simply gives."""
        return self.unit.calling is not None and self.unit.side == "hero"

    def for_the_gm(self, *links: Link) -> list[Link]:
        return list(links) if self.viewer.is_gm else []


def command(rule: Callable[Concatenate[SlayersPlay, P], object], *args: P.args, **kwargs: P.kwargs) -> Command:
    """A rule with its arguments. No player can send it, so the GM's hand needs no intents."""

    def run(play: SlayersPlay) -> None:
        rule(play, *args, **kwargs)

    return run
