"""Being thrown back or taken elsewhere, and dropping what one holds."""

from referee.base.text import text
from referee.engine import by_hand
from referee.engine.scene import Square
from referee.slayers.commands.effects import turn_actions
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import STEPS, block, distance, line_of
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.maps import barriers, space
from referee.slayers.queries.maps.ground import ground


def push(play: SlayersPlay, unit_id: int, source: Character, metres: int) -> None:
    """Straight away from the source, until a wall or someone else is in the way."""
    unit = play.state.units[unit_id]
    if not metres or unit_id == source.id:
        return
    if unit.at and source.at and unit.map == source.map:
        end, metres = _landing(play.state, unit, source, metres)
        play.put(unit.but(at=end))
    play.log(text("blow.pushed", name=unit.name, metres=metres), about=(unit_id,), public=True)


def disarm(play: SlayersPlay, unit_id: int) -> None:
    unit, weapons = play.state.units[unit_id], []
    for weapon in unit.weapons:
        if (weapon.ready or weapon.off_hand) and not weapon.natural:
            play.log(text("attack.drops", name=unit.name, weapon=weapon.title), about=(unit_id,), public=True)
            weapon = weapon.but(ready=False, off_hand=False)
        weapons.append(weapon)
    shields = [piece for piece in unit.worn if piece.place == "shield"]
    for shield in shields:
        play.log(text("attack.drops", name=unit.name, weapon=shield.title), about=(unit_id,), public=True)
    armour = tuple(piece.but(ready=False) if piece in shields else piece for piece in unit.armour)
    by_hand.put_edited(play, unit.but(weapons=tuple(weapons), armour=armour))


def _landing(state: SlayersState, unit: Character, source: Character, metres: int) -> tuple[Square, int]:
    assert unit.at
    land, standing = ground(state.maps[unit.map or 0]), state.standing_on(unit.map)
    start, through = space.nearest_squares(source, unit)
    across, down = through[0] - start[0], through[1] - start[1]
    longest = max(abs(across), abs(down))
    last = unit.at
    if not longest:
        return last, 0
    for step in range(1, metres + 1):
        square = (unit.at[0] + round(across * step / longest), unit.at[1] + round(down * step / longest))
        is_free = all(land.walkable(at) and standing.get(at, unit).id == unit.id for at in block(square, unit.span))
        if not (is_free and land.clear(last, square)) or barriers.dome_between(state, unit.map, last, square):
            return last, step - 1
        last = square
    return last, metres


def shift(play: SlayersPlay, unit_id: int, goal: Square | None, metres: int) -> None:
    """As far towards the goal as it gets, over whoever is between."""
    state, unit = play.state, play.state.units[unit_id]
    if goal is None or unit.at is None or unit.map is None:
        play.log(text("blow.may_move", name=unit.name, metres=metres), about=(unit_id,), public=True)
        return
    land, standing = ground(state.maps[unit.map]), state.standing_on(unit.map)
    end = unit.at
    for square in line_of(unit.at, goal):
        is_shut_off = land.opaque(square) or not land.clear(unit.at, square)
        if is_shut_off or distance(unit.at, square) > metres or barriers.dome_between(state, unit.map, unit.at, square):
            break
        if land.fits(square, unit.span) and all(standing.get(at, unit) is unit for at in block(square, unit.span)):
            end = square
    play.put(unit.but(at=end))
    if state.fight and state.fight.active == unit_id and not state.fight.turn.walked:
        turn_actions.put_turn(play, state.fight.turn.but(origin=end))
    play.log(text("blow.moved", name=unit.name, metres=distance(unit.at, end)), about=(unit_id,), public=True)


def stray(play: SlayersPlay, unit_id: int, metres: int) -> None:
    unit, goal = play.state.units[unit_id], None
    if unit.at:
        face = play.dice.roll(len(STEPS), text("blow.direction", name=unit.name), play.state.is_hero(unit), unit_id)
        across, down = STEPS[face.value - 1]
        goal = (unit.at[0] + across * metres, unit.at[1] + down * metres)
    shift(play, unit_id, goal, metres)
