"""What one turn allows: its action, its attacks, and the weapon in hand."""

from referee.base.text import text
from referee.slayers.commands.effects import conditions, spending
from referee.slayers.model.character import Character
from referee.slayers.model.fight import Turn
from referee.slayers.model.gear import Weapon
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.combat.turn import details_bind, run_up
from referee.slayers.queries.combat.turn_order import fight_of
from referee.slayers.queries.effects.situation import Situation


def own_turn(play: SlayersPlay, unit: Character) -> Turn | None:
    """The turn that limits a character. None outside a fight, and for whoever the GM lets act out of turn."""
    if not unit.standing:
        play.refuse("fight.is_down", name=unit.name)
    fight = play.state.fight
    if fight and fight.active == unit.id:
        return fight.turn
    if fight and play.state.seated(unit.id):
        play.refuse("fight.not_its_turn", name=unit.name)
    return None


def use_action(play: SlayersPlay, unit: Character) -> None:
    if turn := own_turn(play, unit):
        if turn.acted:
            play.refuse("fight.already_acted", name=unit.name)
        put_turn(play, turn.but(acted=True, walked_first=turn.walked > 0))
        conditions.end_concentration(play, unit.id)


def use_attack(play: SlayersPlay, unit: Character, melee: bool, most: int = 1, charges: bool = False) -> None:
    """The action for one of `most` attacks. A straight run may end in melee, by the details or for one who charges."""
    if turn := own_turn(play, unit):
        if turn.ran and not turn.attacks and melee and (charges or play.state.rules.combat_details):
            if not run_up(play.state, unit):
                play.refuse("fight.run_not_straight", name=unit.name)
        elif turn.acted and not 0 < turn.attacks < most:
            play.refuse("fight.already_acted", name=unit.name)
        put_turn(play, turn.but(acted=True, walked_first=turn.walked > 0, attacks=turn.attacks + 1))


def use_action_for_handling(play: SlayersPlay, unit: Character) -> None:
    """For changing or picking up a weapon. Outside its turn that is the GM's hand, and free."""
    if details_bind(play.state, unit):
        occasion = text("uses.changing_weapon")
        if not spending.waive(play, Situation(unit), "weapon_change", occasion=occasion):
            use_action(play, unit)


def hold(play: SlayersPlay, unit: Character, weapon: Weapon) -> None:
    seats, is_bow = play.state.seats, weapon.kind == "shoot"
    if play.state.rules.combat_details and any(seat.unit == unit.id and seat.holds_bow != is_bow for seat in seats):
        play.update(seats=tuple(seat.but(holds_bow=is_bow) if seat.unit == unit.id else seat for seat in seats))


def wield(play: SlayersPlay, unit: Character, weapon: Weapon) -> None:
    """Its first attack in a fight may be with a blade or a bow. After that, the other needs a change."""
    if not details_bind(play.state, unit):
        return
    if any(seat.unit == unit.id and seat.holds_bow == (weapon.kind != "shoot") for seat in play.state.seats):
        occasion = text("uses.changing_weapon")
        if not spending.waive(play, Situation(unit), "weapon_change", occasion=occasion):
            play.refuse("fight.not_in_hand", name=unit.name, weapon=weapon.title)
    hold(play, unit, weapon)


def put_turn(play: SlayersPlay, turn: Turn) -> None:
    play.update(fight=fight_of(play.state).but(turn=turn))
