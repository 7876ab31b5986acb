"""What follows for a fight from any change: its spoils, its seats, and who joins it."""

from referee.slayers.commands.combat import initiative
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.combat import turn_order
from referee.slayers.queries.maps import knowledge


def settle(play: SlayersPlay, changed: list[int]) -> None:
    state = play.state
    _count_spoils(play, changed)
    for unit_id in sorted(state.seated_ids() - state.units.keys()):
        initiative.unseat(play, unit_id)
    for unit_id in (key for key in changed if state.seated(key) and _is_out(play, state.units[key])):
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


def _is_out(play: SlayersPlay, unit: Character) -> bool:
    was = play.before.units.get(unit.id, unit)
    return unit.is_object or (unit.side == "neutral" and was.side != "neutral")


def _newcomers(play: SlayersPlay) -> list[int]:
    state = play.state
    outside = map(state.units.__getitem__, sorted(state.units.keys() - state.seated_ids()))
    return [unit.id for unit in outside if turn_order.takes_turns(unit) and _comes_in(play, unit)]


def _comes_in(play: SlayersPlay, unit: Character) -> bool:
    """Whoever is added or revived joins the fight, and so does whoever comes into the players' view.

    A neutral is drawn in only by being attacked or hurt, or by taking a side.
    """
    state, before = play.state, play.before
    was = before.units.get(unit.id)
    if unit.side == "neutral":
        is_attacked = state.last_hit is not before.last_hit and state.last_hit and state.last_hit.target == unit.id
        return bool(is_attacked) or (was is not None and unit.life_left is not None and unit.life < was.life)
    if was and was.side == "neutral":
        return unit.at is None or knowledge.players_see(state, unit.id)
    if unit.id in turn_order.fight_of(state).left:
        return False
    if was is None or not turn_order.takes_turns(was):
        return True
    return knowledge.players_see(state, unit.id) and not knowledge.players_see(before, unit.id)
