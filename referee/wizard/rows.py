"""A row of tiles as one step. It goes as far as actions and mana reach."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from referee.base.errors import Impossible, Refusal
from referee.base.text import text
from referee.engine.play import Result
from referee.wizard import building, travel
from referee.wizard.places import Place, where
from referee.wizard.results import Paid
from referee.wizard.state import WizardPlay

Install = Callable[[WizardPlay, Place], None]


@dataclass(frozen=True)
class RowLeft(Result):
    """The tiles of a row that are still to be done."""

    left: tuple[Place, ...]


def build_row(play: WizardPlay, places: Sequence[Place], install: Install | None = None) -> None:
    """Digs each tile that is earth, installs on each that is bare, and walks over the rest.

    Treasure is rolled for last, so that no refusal comes after a roll.
    """
    start, dug, left = play.state, [], tuple(places)
    while left:
        place, state, logged = left[0], play.state, len(play.entries)
        kind = state.tile(place).kind
        try:
            if kind == "earth":
                building.dig(play, place)
                dug.append(place)
                if install:
                    continue
            elif install and kind in ("floor", "forest"):
                install(play, place)
            elif place != state.wizard.at and (state is not start or _is_next(play, left)):
                travel.stride(play, place)
        except Refusal as refusal:
            if state is start:
                raise
            play.state = state
            del play.entries[logged:]
            play.answers.append(text("wizard.row_stops", place=where(place), count=len(left), reason=refusal.text))
            break
        left = left[1:]
    if play.state is start:
        raise Impossible("wizard.row_is_done")
    play.results += [Paid(start.mana - play.state.mana), RowLeft(left)]
    building.search(play, *dug)


def _is_next(play: WizardPlay, left: Sequence[Place]) -> bool:
    """A row that is drawn again goes on where the wizard stands, and not from its beginning."""
    return play.state.wizard.at not in left
