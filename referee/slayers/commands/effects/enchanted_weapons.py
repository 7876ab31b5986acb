"""A spell that lies on a weapon goes where the weapon goes."""

from referee.engine.by_hand import put_edited
from referee.slayers.commands.effects import conditions
from referee.slayers.model.character import Character
from referee.slayers.model.lasting import MOST_LASTING, Lasting
from referee.slayers.model.state import SlayersPlay


def follow(play: SlayersPlay, old: Character, unit: Character) -> None:
    """For one whose weapons have changed. While nobody has the weapon, the spell waits with its last bearer."""
    in_hand = {("melee", 0), *(weapon.piece for weapon in unit.weapons if weapon.ready)}
    conditions.end(play, unit.id, lambda lasting: _needs_a_grip(lasting) and lasting.piece not in in_hand)
    gained = _pieces(unit) - _pieces(old)
    for bearer in play.state.under_effects if gained else ():
        parted = gained - _pieces(bearer)
        if moved := [lasting for lasting in bearer.lasting if lasting.piece in parted and not _needs_a_grip(lasting)]:
            taker = play.state.units[unit.id]
            put_edited(play, bearer.but(lasting=tuple(lasting for lasting in bearer.lasting if lasting not in moved)))
            put_edited(play, taker.but(lasting=(*taker.lasting, *moved)[-MOST_LASTING:]))


def _pieces(unit: Character) -> set[tuple[str, int]]:
    return {weapon.piece for weapon in unit.weapons}


def _needs_a_grip(lasting: Lasting) -> bool:
    return lasting.weapon is not None and "disarmed" in lasting.state.ends_on
