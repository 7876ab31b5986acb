"""What an action would cost, found by trying the rule itself, so that a preview cannot differ from the result."""

from collections.abc import Callable, Iterable
from functools import partial

from referee.base.errors import RefereeError
from referee.dice.source import Dice
from referee.engine.play import Command, Play
from referee.wizard.mana import spend_action
from referee.wizard.places import Place
from referee.wizard.results import Paid
from referee.wizard.rows import RowLeft
from referee.wizard.state import WizardPlay, WizardState


def price_of(state: WizardState, command: Command) -> int | RefereeError:
    """The price, or why the action would be refused."""
    play = Play(state, Dice("preview"))
    try:
        command(play)
    except RefereeError as refusal:
        return refusal
    return _price(play)


def of_row(state: WizardState, command: Command) -> tuple[int | None, tuple[Place, ...]]:
    """What a row costs now, or None if it is refused, and the tiles that it does not reach."""
    play = Play(state, Dice("preview"))
    try:
        command(play)
    except RefereeError:
        return None, ()
    return _price(play), next(result.left for result in play.results if isinstance(result, RowLeft))


def _price(play: WizardPlay) -> int:
    return next((result.price for result in reversed(play.results) if isinstance(result, Paid)), 0)


def after(state: WizardState, command: Command) -> WizardState:
    """The state that a command without dice would lead to."""
    play = Play(state, Dice("preview"))
    command(play)
    return play.state


def survey(
    state: WizardState, command_at: Callable[[Place], Command], places: Iterable[Place]
) -> tuple[dict[Place, int], RefereeError | None]:
    """The legal tiles with their prices, and if there are none, the refusal that best says why."""
    prices = {place: price_of(state, command_at(place)) for place in places}
    legal = {place: price for place, price in prices.items() if isinstance(price, int)}
    any_action = price_of(state, partial(spend_action, price=0))
    refusals = (price for price in (*prices.values(), any_action) if not isinstance(price, int))
    return legal, None if legal else min(refusals, key=_is_local, default=None)


def _is_local(refusal: RefereeError) -> tuple[bool, bool]:
    """A lack of mana or actions says more than what is wrong with one tile."""
    return refusal.text.key == "wizard.not_own_tile", "place" in refusal.text.args
