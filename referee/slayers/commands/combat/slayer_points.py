"""Slayer points: gaining and spending them."""

from referee.base.errors import Impossible
from referee.base.text import text
from referee.engine import by_hand
from referee.slayers.commands.effects.wounds import Outcome
from referee.slayers.model.state import SlayersPlay, SlayersState

MOST_SLAYER_POINTS = 3


def score(play: SlayersPlay, unit_id: int, outcome: Outcome, before: SlayersState) -> None:
    """A hero gains one in each round in which they do damage or, by the details, heal a comrade hurt in the fight."""
    fight, hero = play.state.fight, play.state.units[unit_id]
    if not fight or hero.side != "hero" or unit_id in fight.scored or hero.slayer_points >= MOST_SLAYER_POINTS:
        return
    if any(_earns(before, play.state, unit_id, target_id, damage) for target_id, damage in outcome.wounds):
        play.put(hero.but(slayer_points=hero.slayer_points + 1))
        play.update(fight=fight.but(scored=(*fight.scored, unit_id)))
        line = text("attack.scores", name=hero.name, points=hero.slayer_points + 1)
        play.log(line, "good", about=(unit_id,), public=True)


def spend_slayer_points(
    play: SlayersPlay, unit_id: int, points: int, name: str, stat: str | None, amount: float | None
) -> None:
    """On a modifier, or with no stat on a note. By the details it lasts until the hero's next turn begins."""
    unit = play.state.units[unit_id]
    if not 1 <= points <= MOST_SLAYER_POINTS:
        raise Impossible("attack.points_range", most=MOST_SLAYER_POINTS)
    if points > unit.slayer_points:
        play.refuse("attack.too_few_points", name=unit.name, points=unit.slayer_points)
    play.put(unit.but(slayer_points=max(0, unit.slayer_points - points)))
    play.log(text("attack.points_spent", name=unit.name, points=points, what=name[:200]), about=(unit_id,), public=True)
    if stat:
        until = "start" if play.state.rules.combat_details else "end"
        values = {"name": name, "stat": stat, "amount": amount or 0, "until": until, "until_turn_of": unit_id}
        by_hand.put_modifier(play, unit_id, None, values)


def _earns(before: SlayersState, state: SlayersState, hero_id: int, target_id: int, damage: int) -> bool:
    target = state.units[target_id]
    if not state.rules.combat_details or not target.is_with_party:
        return damage > 0
    life_before = before.units[target_id].life
    was_hurt = any(seat.unit == target_id and seat.life_at_start > life_before for seat in state.seats)
    return target_id != hero_id and was_hurt and target.life > life_before
