"""How a room's fight would go for this party."""

from collections.abc import Iterator

from referee.base.errors import Malformed
from referee.dice.expression_odds import expression_odds
from referee.dice.source import Dice
from referee.engine.play import Play
from referee.slayers.commands.characters import roster
from referee.slayers.model.adventure import Encounter, Room
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.prose import lookup
from referee.slayers.tactics.forecast import Forecast, forecast


def opponents(state: SlayersState, room: Room) -> list[tuple[Character, int]]:
    """Those who are left, or those who would be placed. Rolled numbers count with their mean."""
    found: list[tuple[Character, int]] = []
    for group in (group for group in room.creatures if not group.is_object):
        if group.units:
            found += [(unit.but(disguise=None), 1) for unit in room_key.standing(state, group) if unit.side == "foe"]
        elif creature := lookup.creature_of(state, group):
            found.append((creature.but(side="foe"), _expected(group) or room_key.number_left(state, group)))
    return found


def forecast_of(state: SlayersState, room_id: int) -> Iterator[Forecast]:
    play = Play(state.but(units={hero.id: hero for hero in room_key.heroes(state)}), Dice("forecast"))
    for creature, number in opponents(ownership.seen_from(state, room_id), room_key.room_of(state, room_id)):
        if creature.id:
            play.put(creature)
        else:
            roster.add_copies(play, number, creature)
    return forecast(play.state, list(play.state.units))


def _expected(group: Encounter) -> int:
    try:
        return max(1, round(expression_odds(group.dice).mean)) if group.dice else 0
    except Malformed:
        return 0
