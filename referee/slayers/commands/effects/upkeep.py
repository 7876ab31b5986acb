"""What follows for effects from any command: house rules, wounds and falls, zones, and summoned creatures leaving."""

from typing import Literal

from referee.base.text import text
from referee.slayers.commands.effects import (
    breaching,
    conditions,
    enchanted_weapons,
    happenings,
    making,
    reminding,
    zone_upkeep,
)
from referee.slayers.model.character import Character
from referee.slayers.model.lasting import Lasting
from referee.slayers.model.rules import SlayersRules
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.effects import status
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import barriers, placing, space


def settle(play: SlayersPlay) -> None:
    ruled = ruled_by(play.state.rules)
    if stale := [unit.but(ruled_by=ruled) for unit in play.state.units.values() if unit.ruled_by != ruled]:
        play.put(*stale)
    for unit_id in play.changed_units():
        if old := play.before.units.get(unit_id):
            _after_change(play, old, play.state.units[unit_id])
    _let_go(play)
    _follow_leashes(play)
    breaching.settle(play)
    zone_upkeep.settle(play)
    making.let_fade(play)
    for unit in [unit for unit in play.state.under_effects if unit.is_summoned and not unit.standing]:
        play.log(text("summon.vanishes", name=unit.name), about=(unit.id,), public=True)
        play.store("units", unit.id, None)


def ruled_by(rules: SlayersRules) -> tuple[Literal["conditions", "details"], ...]:
    if rules.combat_details:
        return "conditions", "details"
    return ("conditions",) if rules.conditions_count else ()


def fell(play: SlayersPlay, unit_id: int) -> None:
    """For one who has just gone down or died."""
    unit = play.state.units[unit_id]
    if unit.slayer_points and play.state.rules.combat_details:
        play.put(unit.but(slayer_points=0))
    if unit.state == "dead":
        play.put(play.state.units[unit_id].but(died_at=play.state.clock))
    happenings.fire(play, Situation(unit), "down")
    if not unit.figure("stamina"):
        happenings.fire(play, Situation(unit), "no_life")
    _let_go(play)
    if unit.state != "dead" or unit.is_object:
        return
    for other in play.state.units.values():
        if "death_nearby" in other.holdings.at and other.standing and other.map == unit.map:
            metres = space.metres_between(other, unit) if other.at and unit.at else None
            happenings.fire(play, Situation(other, unit, metres=metres), "death_nearby")


def _after_change(play: SlayersPlay, old: Character, unit: Character) -> None:
    if unit.life_left != old.life_left and unit.max_life == old.max_life and (old.lasting or old.conditions):
        _end_by_hand(play, old, "damage" if unit.life < old.life else "healing")
    if unit.state != old.state and not unit.standing and old.state != "dead":
        fell(play, unit.id)
    if old.life > 0 >= unit.life and unit.figure("stamina"):
        happenings.fire(play, Situation(unit), "no_life")
    if unit.standing and (unit.scarred > unit.max_life - unit.life or (unit.recovery and unit.recovery.lain)):
        now = play.state.units[unit.id]
        play.put(now.but(scarred=max(0, min(now.scarred, now.max_life - now.life)), recovery=None))
    if unit.weapons is not old.weapons:
        enchanted_weapons.follow(play, old, unit)
    if unit.level > old.level:
        reminding.remind(play, Situation(unit), "level")
    fight = play.before.fight
    if unit.at != old.at and old.at and fight and fight.active == unit.id and not fight.turn.walked:
        reminding.remind(play, Situation(unit), "move")
    if unit.at != old.at and unit.at:
        for held in unit.holdings.at.get("move", ()):
            if held.effect.kind != "note":
                happenings.happen(play, held, Situation(unit))


def _end_by_hand(play: SlayersPlay, old: Character, event: str) -> None:
    """Damage and healing by the GM's hand end states too, but not one that this very command has brought."""
    conditions.end(
        play, old.id, lambda lasting: status.ends_on(lasting, event) and any(lasting is had for had in old.lasting)
    )
    if event == "damage" and "asleep" in old.conditions:
        conditions.wake_sleeper(play, old.id)


def _let_go(play: SlayersPlay) -> None:
    """Ends what needs its source to stand, or to live."""
    units = play.state.units

    def is_over(lasting: Lasting) -> bool:
        source = units.get(lasting.source or 0)
        if "source_down" in lasting.state.ends_on or lasting.lasts_for == "concentration":
            return source is None or not source.standing
        return "source_dead" in lasting.state.ends_on and (source is None or source.state == "dead")

    for unit in play.state.under_effects:
        conditions.end(play, unit.id, is_over)


def _follow_leashes(play: SlayersPlay) -> None:
    """Whoever is left behind is drawn along."""
    here = (unit for unit in play.state.under_effects if unit.map == play.state.current_map)
    for unit in here:
        for tether in barriers.tethers(play.state, unit):
            if unit.at and tether.source.at and tether.gap(unit.at) > tether.farthest:
                play.put(unit.but(at=next(placing.free_places(play.state, tether.source.at, unit.span), unit.at)))
