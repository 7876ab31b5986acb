"""The end of a fight: catching breath, and experience."""

from collections.abc import Iterable, Sequence

from referee.base.errors import Impossible
from referee.base.terms import Term
from referee.base.text import text
from referee.engine.units import ids, names
from referee.slayers.commands.characters import advancement
from referee.slayers.commands.combat import telling
from referee.slayers.commands.combat.initiative import end_surprise, leave
from referee.slayers.commands.effects import conditions, timers
from referee.slayers.model.character import Character
from referee.slayers.model.fight import Aftermath
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.combat.turn_order import fight_of, takes_turns


def end_fight(play: SlayersPlay) -> None:
    fight, state = fight_of(play.state), play.state
    play.log(text("fight.ends", rounds=fight.round), "alert", public=True)
    telling.fight_ended(play, fight)
    lost = {seat.unit: seat.life_at_start - state.units[seat.unit].life for seat in state.seats}
    breath = {unit: life // 2 for unit, life in lost.items() if life >= 2 and state.units[unit].standing}
    heroes = _living_heroes(state.order)
    timers.fight_ended(play)
    end_surprise(play)
    for unit in state.order:
        if "prone" in play.state.units[unit.id].conditions and unit.state != "dead":
            conditions.set_condition(play, unit.id, "prone", False)
    play.put(*(u.but(slayer_points=0, aimed=0) for u in play.state.units.values() if u.slayer_points or u.aimed))
    play.update(fight=None, seats=())
    _leave(play, _with_more((state.aftermath or Aftermath()).but(breath=breath), sum(fight.spoils.values()), heroes))


def outwit(play: SlayersPlay, unit_ids: Sequence[int]) -> None:
    """Outwitted foes are worth what slain ones are. They leave the fight as neutrals, and are worth no more."""
    foes = [play.state.units[unit_id] for unit_id in unit_ids]
    for foe in foes:
        if foe.is_with_party or not foe.standing:
            raise Impossible("after.not_to_outwit", name=foe.name)
    if not (heroes := _living_heroes(play.state.order) or _living_heroes(play.state.units.values())):
        raise Impossible("after.no_heroes")
    telling.outwitted(play, foes)
    for foe in foes:
        if play.state.seated(foe.id):
            leave(play, foe.id)
    if fight := play.state.fight:
        # They count as overcome, so that the fight can be decided.
        play.update(fight=fight.but(spoils=fight.spoils | dict.fromkeys(ids(foes), 0)))
    play.put(*(play.state.units[foe.id].but(side="neutral", experience=0) for foe in foes))
    worth = sum(foe.experience for foe in foes)
    play.log(text("after.outwitted", names=names(foes), experience=worth), "good")
    _leave(play, _with_more(play.state.aftermath or Aftermath(), worth, heroes))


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
    """Each fight's experience goes to those who were in it."""
    aftermath = play.state.aftermath or Aftermath()
    shares = [(e.experience, [key for key in e.heroes if key in play.state.units]) for e in aftermath.earned]
    if not any(heroes for _, heroes in shares):
        raise Impossible("after.no_experience")
    for experience, heroes in shares:
        if heroes:
            _share(play, experience, heroes)
    _leave(play, Aftermath(breath=aftermath.breath))


def discard_experience(play: SlayersPlay) -> None:
    aftermath = play.state.aftermath or Aftermath()
    if not aftermath.earned:
        raise Impossible("after.no_experience")
    play.log(text("after.discarded", experience=aftermath.unshared), "gm")
    _leave(play, Aftermath(breath=aftermath.breath))


def _share(play: SlayersPlay, experience: int, heroes: Sequence[int]) -> None:
    each = experience // len(heroes)
    terms = (
        Term(text("after.foes_worth"), experience),
        Term(text("after.each", count=len(heroes)), each, True),
    )
    play.log(text("after.shared", total=experience, each=each), "good", terms=terms, public=True)
    for hero in heroes:
        advancement.gain(play, hero, each)


def _living_heroes(units: Iterable[Character]) -> tuple[int, ...]:
    return ids(unit for unit in units if unit.side == "hero" and takes_turns(unit) and not unit.is_summoned)


def _with_more(aftermath: Aftermath, experience: int, heroes: tuple[int, ...]) -> Aftermath:
    if not experience or not heroes:
        return aftermath
    if set(heroes) == set(aftermath.heroes):
        return aftermath.but(experience=aftermath.experience + experience)
    return aftermath.but(experience=experience, heroes=heroes, earlier=aftermath.earned)


def _leave(play: SlayersPlay, aftermath: Aftermath) -> None:
    play.update(aftermath=aftermath.unless_empty())
