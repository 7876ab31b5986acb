"""What follows for a fight from any change: its spoils, its seats, and who joins it."""

from referee.slayers.commands.combat import initiative
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.combat import turn_order
from referee.slayers.queries.maps import knowledge


def settle(play: SlayersPlay, changed: list[int]) -> None:
    state = play.state
    _count_spoils(play, changed)
    for unit_id in sorted(state.seated_ids() - state.units.keys()):
        initiative.unseat(play, unit_id)
    for unit_id in (key for key in changed if state.units[key].is_object and state.seated(key)):
        initiative.leave(play, unit_id)
    initiative.reseat(play, changed if state.rules is play.before.rules else state.units, secrets_count=False)
    if joining := _newcomers(play):
        initiative.join(play, *joining)


def _count_spoils(play: SlayersPlay, changed: list[int]) -> None:
    fight = turn_order.fight_of(play.state)
    spoils = dict(fight.spoils)
    concerned = [key for key in changed if key in spoils or not play.state.units[key].standing]
    if not concerned:
        return
    # Whoever lay unconscious as the fight began has been paid for already.
    fighting = {seat.unit for seat in play.state.seats if seat.life_at_start > 0}
    for unit in (play.state.units[key] for key in concerned if key in fighting):
        spoils.pop(unit.id, None)
        if unit.side == "foe" and not unit.standing:
            spoils[unit.id] = unit.experience
    if spoils != fight.spoils:
        play.update(fight=fight.but(spoils=spoils))


def _newcomers(play: SlayersPlay) -> list[int]:
    """Whoever is added or revived joins the fight, and so does whoever comes into the players' view."""
    state, before = play.state, play.before
    outside = state.units.keys() - state.seated_ids() - set(turn_order.fight_of(state).left)
    return [
        unit.id
        for unit in map(state.units.__getitem__, sorted(outside))
        if turn_order.takes_turns(unit)
        and (
            unit.id not in before.units
            or not turn_order.takes_turns(before.units[unit.id])
            or (knowledge.players_see(state, unit.id) and not knowledge.players_see(before, unit.id))
        )
    ]
