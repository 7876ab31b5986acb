"""Who comes along as the party moves on, and who stays behind."""

from referee.base.text import text
from referee.engine.units import ids, names
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries import ownership
from referee.slayers.queries.maps import knowledge, marching_order, placing


def settle(play: SlayersPlay) -> None:
    """An ally who has just joined steps up to the party, and the people of a place stay there."""
    state, before = play.state, play.before
    if not play.keeps_log:
        return
    if before.exploration.place and not state.exploration.place:
        leave_people_behind(play)
    if state.units is not before.units or state.unseen != before.unseen:
        joining = (unit for unit in _allies_off_the_map(play) if unit.id in before.units)
        _bring_up(play, [unit for unit in joining if unit.id in before.unseen or before.units[unit.id].side != "ally"])


def close_ranks(play: SlayersPlay) -> None:
    _bring_up(play, _allies_off_the_map(play))


def leave_people_behind(play: SlayersPlay) -> None:
    """Whoever stands on an adventure's map stays there anyway. Open ground is used again for the next place."""
    state, held = play.state, ownership.owners(play.state, "maps")
    neutrals = (unit for unit in knowledge.on_show(state) if unit.side == "neutral" and unit.person)
    staying = [unit for unit in neutrals if unit.map not in held]
    if staying:
        play.put(*(unit.but(map=None, at=None) for unit in staying))
        play.update(offstage=(*state.offstage, *ids(staying)))
        play.log(text("travel.left_behind", names=names(staying), count=len(staying)), "gm")


def _allies_off_the_map(play: SlayersPlay) -> list[Character]:
    return [unit for unit in marching_order.in_order(play.state) if unit.side == "ally" and unit.at is None]


def _bring_up(play: SlayersPlay, allies: list[Character]) -> None:
    for ally in allies:
        heroes = knowledge.party(play.state).get(play.state.current_map or 0, ())
        front = next((hero.at for hero in heroes if hero.at), None)
        if front and (square := next(placing.free_places(play.state, front, ally.span), None)):
            play.put(ally.but(map=play.state.current_map, at=square))
