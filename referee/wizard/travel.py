"""The wizard's moves and teleports."""

from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.wizard import sight, terrain
from referee.wizard.building import excavate, put_wizard
from referee.wizard.mana import log_action, spend_action
from referee.wizard.places import Place, shifted, where
from referee.wizard.results import Paid
from referee.wizard.state import WizardPlay, WizardState


def move(play: WizardPlay, place: Place) -> None:
    _walk(play, place, _steps(play, place))


def stride(play: WizardPlay, place: Place) -> None:
    """Like a move, but it first uses the steps that the last move left over, so arrow keys waste no action."""
    steps = _steps(play, place)
    if steps > play.state.strides_left or play.state.phase != "building":
        _walk(play, place, steps)
        return
    play.update(strides_left=play.state.strides_left - steps)
    _arrive(play, place)
    log_action(play, text("deed.move_on", place=where(place)), 0)
    play.results.append(Paid(0))


def stride_or_climb(play: WizardPlay, place: Place) -> None:
    """The wizard's own tile stands for the far end of the stairs or the portal under him."""
    if place == play.state.wizard.at:
        tile = play.state.tile(place)
        if tile.kind in terrain.STAIRS:
            place = shifted(place, terrain.STAIRS[tile.kind])
        elif tile.kind == "portal" and tile.link:
            place = tile.link
    stride(play, place)


def climb(play: WizardPlay, way: str) -> None:
    """`way` is up or down."""
    at = play.state.wizard.at
    if play.state.tile(at).kind != way:
        raise Impossible("wizard.no_such_stairs", stairs=Text(f"tile.{way}"), place=where(at))
    stride(play, shifted(at, terrain.STAIRS[way]))


def dig_or_stride(play: WizardPlay, place: Place) -> None:
    terrain.require_inside(play.state, place)
    (excavate if play.state.tile(place).kind == "earth" else stride)(play, place)


def teleport(play: WizardPlay, place: Place) -> None:
    _require_open(play, place)
    price = play.state.rules.teleport_price
    spend_action(play, price, intervention=True)
    put_wizard(play, place)
    log_action(play, text("deed.teleport", place=where(place)), price)


def _require_open(play: WizardPlay, place: Place) -> None:
    terrain.require_inside(play.state, place)
    if place == play.state.wizard.at:
        raise Impossible("wizard.already_there", place=where(place))
    if play.state.tile(place).kind == "earth":
        play.refuse("wizard.is_earth", place=where(place))


def _steps(play: WizardPlay, place: Place) -> int:
    _require_open(play, place)
    path, most = _path(play.state, place), play.state.rules.move_steps
    if path is None:
        play.refuse("wizard.no_way", place=where(place))
    elif len(path) - 1 > most:
        play.refuse("wizard.too_far", place=where(place), steps=len(path) - 1, most=most)
    return min(len(path) - 1, most) if path else most


def _walk(play: WizardPlay, place: Place, steps: int) -> None:
    rules = play.state.rules
    spend_action(play, rules.move_price)
    play.update(strides_left=rules.move_steps - steps)
    _arrive(play, place)
    log_action(play, text("deed.move", place=where(place)), rules.move_price)


def _arrive(play: WizardPlay, place: Place) -> None:
    if play.state.fog == "sight" and sight.has_eyes(play.state, play.state.wizard):
        sight.remember(play, _path(play.state, place) or ())
    put_wizard(play, place)


def _path(state: WizardState, place: Place) -> tuple[Place, ...] | None:
    parties = {party.at for party in state.parties.values()}
    return terrain.path_to(state, state.wizard.at, place, portals=True, dead_ends=parties)
