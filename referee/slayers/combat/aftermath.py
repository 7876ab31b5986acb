"""The end of a fight: catching breath, and experience."""

from bisect import bisect_right

from referee.base.errors import Impossible
from referee.base.terms import Term
from referee.base.text import text
from referee.engine.units import ids
from referee.slayers.characters.character import LEVELS
from referee.slayers.combat.initiative import end_surprise, fight_of
from referee.slayers.combat.order import Aftermath
from referee.slayers.effects import timers
from referee.slayers.state import SlayersPlay


def end_fight(play: SlayersPlay) -> None:
    fight, state = fight_of(play.state), play.state
    play.log(text("fight.ends", rounds=fight.round), "alert", public=True)
    lost = {seat.unit: seat.life_at_start - state.units[seat.unit].life for seat in state.seats}
    breath = {unit: life // 2 for unit, life in lost.items() if life >= 2 and state.units[unit].standing}
    heroes = ids(unit for unit in state.order if unit.side == "hero" and unit.state != "dead")
    timers.fight_ended(play)
    end_surprise(play)
    play.put(*(u.but(slayer_points=0, aimed=0) for u in play.state.units.values() if u.slayer_points or u.aimed))
    play.update(fight=None, seats=())
    _leave(play, Aftermath(breath=breath, experience=sum(fight.spoils.values()) if heroes else 0, heroes=heroes))


def catch_breath(play: SlayersPlay) -> None:
    """Those who stand regain half the life that they lost in the fight."""
    aftermath = play.state.aftermath
    if aftermath is None or not aftermath.breath:
        raise Impossible("after.no_breath")
    for unit in [play.state.units[unit_id] for unit_id in aftermath.breath if unit_id in play.state.units]:
        if unit.standing:
            life = max(unit.life, min(unit.max_life, unit.life + aftermath.breath[unit.id]))
            play.put(unit.with_life(life))
            line = text("after.breath", name=unit.name, old=unit.life, new=life)
            play.log(line, "good", about=(unit.id,), public=play.state.life_is_known(unit))
    _leave(play, aftermath.but(breath={}))


def share_experience(play: SlayersPlay) -> None:
    aftermath = play.state.aftermath or Aftermath()
    heroes = [unit_id for unit_id in aftermath.heroes if unit_id in play.state.units]
    if not heroes or not aftermath.experience:
        raise Impossible("after.no_experience")
    each = aftermath.experience // len(heroes)
    terms = (
        Term(text("after.foes_worth"), aftermath.experience),
        Term(text("after.each", count=len(heroes)), each, True),
    )
    play.log(text("after.shared", total=aftermath.experience, each=each), "good", terms=terms, public=True)
    for hero in (play.state.units[unit_id] for unit_id in heroes):
        level = max(hero.level, bisect_right(LEVELS, hero.experience + each))
        play.put(hero.but(experience=hero.experience + each, level=level))
        if level > hero.level:
            play.log(text("after.level", name=hero.name, level=level), "good", about=(hero.id,), public=True)
    _leave(play, aftermath.but(experience=0))


def _leave(play: SlayersPlay, aftermath: Aftermath) -> None:
    play.update(aftermath=aftermath if aftermath.breath or aftermath.experience else None)
