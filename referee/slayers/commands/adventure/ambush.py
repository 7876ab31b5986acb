"""Bringing a group of creatures into the game: near the party, or into a room."""

from collections.abc import Sequence

from referee.engine.scene import Square
from referee.slayers.commands.adventure import company, encounters
from referee.slayers.commands.characters import roster
from referee.slayers.model.adventure import Encounter
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import distance
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.maps import knowledge
from referee.slayers.queries.maps.ground import ground

# In metres: a run for most, so that the fight begins with a choice.
_APART = 8


def place(play: SlayersPlay, group: Sequence[tuple[Character, int]]) -> None:
    """Hidden, a little way from the party. Where that is not on the current map, they wait off it."""
    company.close_ranks(play)
    near = _spot(play.state)
    for creature, count in group:
        roster.add_copies(play, count, creature.but(side="foe"), near, hidden=True)


def add_to_room(play: SlayersPlay, room_id: int, group: Sequence[tuple[Character, int]]) -> None:
    for creature, count in group:
        encounters.add(play, room_id, Encounter(creature=creature.name, number=count))


def _spot(state: SlayersState) -> Square | None:
    """The square within that walk that is furthest from every hero."""
    heroes = [hero.at for hero in knowledge.party(state).get(state.current_map or 0, ()) if hero.at]
    if not heroes:
        return None
    within = []
    for square, _, metres in ground(state.map).walks_from(heroes[0]):
        if metres > _APART:
            break
        within.append(square)
    return max(within, key=lambda square: min(_APART, *(distance(square, hero) for hero in heroes)))
