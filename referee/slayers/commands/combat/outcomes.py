"""What comes of a roll for each of its targets."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

from referee.base.text import Text, text
from referee.dice.check import Check, needs, roll_check
from referee.dice.source import Face
from referee.engine import by_hand
from referee.engine.flash import Flash
from referee.engine.play import Result
from referee.engine.rolls import Trial
from referee.engine.units import ids, names
from referee.slayers.commands.effects import blows, conditions, happenings, states, zone_upkeep
from referee.slayers.model.entries import Entry
from referee.slayers.model.gear import Spell
from referee.slayers.model.holdings import Held, is_a
from referee.slayers.model.lasting import Zone
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Remind, State, Summon
from referee.slayers.queries.combat import areas
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.effects.harm import Blow, Cause
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import knowledge


@dataclass(frozen=True)
class Struck(Result):
    """An attack, a spell or a use. With no test, it has no roll."""

    attacker: int | None
    what: Text | str
    value: int
    rolls: tuple[Check, ...]
    blows: tuple[Blow, ...]

    @property
    def damage(self) -> int:
        return sum(blow.damage for blow in self.blows)

    def as_json(self) -> dict[str, Any]:
        if not self.rolls:
            return {"damage": self.damage}
        checks = (*self.rolls, *(blow.defense for blow in self.blows if blow.defense))
        return {
            "faces": [face.value for check in checks for face in check.faces],
            "damage": self.damage,
            "value": self.value,
            "success": any(check.success for check in self.rolls),
            "result": sum(check.result for check in self.rolls),
        }


def resolve(play: SlayersPlay, planned: Plan, trial: Trial, rolled: Check | None) -> list[Blow]:
    """One roll is compared with the value against each target."""
    deed = planned.deed
    is_one_line = deed.wound is not None and rolled is not None and planned.reaches and not deed.use.area
    is_one_line = is_one_line and not planned.further and not deed.use.save
    if not is_one_line and play.keeps_log:
        _announce(play, planned, trial, rolled)
    situation = planned.situation._replace(face=rolled.faces[0].value) if rolled else planned.situation
    if rolled and not rolled.success and not is_one_line:
        for effect in deed.use.on_failure:
            happenings.happen(play, deed.holding(effect), situation, for_other=False)
        if planned.reaches and play.keeps_log:
            cause = Cause(deed.title, planned.attacker, planned.style)
            blows.show(
                play, cause, planned.target, Flash("", roll=situation.face, failed=True, verdict=text("cast.fails"))
            )
        return [_untouched(play, plan) for plan in planned.each]
    once = [held for held in deed.held if _happens_once(planned, held)]
    each = [
        held for held in deed.held if held is not deed.wound and not held.effect.on and all(held is not o for o in once)
    ]
    if planned.further:
        each = [states.timed_once(play, held, situation) for held in each]
    found = [_work_on(play, plan, rolled and _counted_for(plan, rolled), is_one_line, each) for plan in planned.each]
    if rolled is None or rolled.success:
        _work_once(play, planned, situation.knowing(result=rolled.result if rolled else 0), once)
    return found


def _counted_for(planned: Plan, rolled: Check) -> Check:
    if planned.attack.value == rolled.value:
        return rolled
    faces = chain(rolled.faces, repeat(Face(20)))
    return roll_check(planned.attack.value, planned.style, faces.__next__)


def _happens_once(planned: Plan, held: Held) -> bool:
    """However many targets there are."""
    effect = held.effect
    is_zone = isinstance(effect, State) and effect.zone and bool(planned.squares)
    return not effect.on and (is_zone or effect.to == "self" or isinstance(effect, Summon | Remind))


def _untouched(play: SlayersPlay, planned: Plan) -> Blow:
    life = play.state.units[planned.target.id].life
    return Blow(planned.target.id, False, life, life)


def _work_on(play: SlayersPlay, planned: Plan, rolled: Check | None, is_one_line: bool, more: Sequence[Held]) -> Blow:
    deed, target = planned.deed, planned.target
    face, result = (rolled.faces[0].value, rolled.result) if rolled else (None, 0)
    cause = Cause(deed.title, planned.attacker, planned.style, planned.situation.tags)
    if is_one_line:
        cause = cause._replace(trial=planned.attack, rolled=rolled)
    if rolled and not rolled.success:
        return blows.miss(play, cause, target.id) if is_one_line else _spared(play, planned, cause, "cast.too_strong")
    if planned.is_futile and not deed.wound:
        return _spared(play, planned, cause, "cast.immune")
    if deed.use.save and not planned.is_futile:
        facing = planned.situation.turned()._replace(own=play.state.units[target.id])
        if happenings.withstands(play, deed.use.save, deed.holding(Remind(kind="note")), planned.situation, facing):
            return _untouched(play, planned)
    if deed.wound:
        die = states.die_for(play, planned.situation, deed.title) if planned.rolls_damage else None
        blow = blows.strike(play, cause, target.id, planned.harm(result, face, die))
    else:
        life = play.state.units[target.id].life
        blow = Blow(target.id, True, life, life)
    if planned.is_futile or not _has_more(planned):
        return blow
    now = _now(play, planned)._replace(face=face).knowing(result=result, damage=blow.damage)
    damage = blow.damage + sum(happenings.happen(play, held, now) for held in more)
    if deed.spell and deed.is_old_spell:
        _work_old_spell(play, planned, deed.spell, result)
    if deed.rolls and not deed.helps:
        _fire_after_hit(play, planned, now, blow.damage)
    return Blow(target.id, True, blow.life_before, play.state.units[target.id].life, damage, blow.defense)


def _has_more(planned: Plan) -> bool:
    deed = planned.deed
    is_plain = deed.wound is not None and len(planned.passing) == 1 and not deed.is_old_spell
    return not is_plain or bool(planned.attacker.holdings.at or planned.target.holdings.at or planned.attacker.lasting)


def _now(play: SlayersPlay, planned: Plan) -> Situation:
    return planned.situation._replace(other=play.state.units[planned.target.id])


def _fire_after_hit(play: SlayersPlay, planned: Plan, now: Situation, damage: int) -> None:
    happenings.fire(play, now, "hit", planned.passing)
    if damage:
        happenings.fire(play, now, "wound", planned.passing)
        if now.face == 1 and planned.stat == "melee":
            conditions.end_on(play, planned.attacker.id, "wounding_ever_success")
    happenings.fire(play, now.turned(), "struck")
    if damage:
        happenings.fire(play, now.turned(), "wounded")


def _work_once(play: SlayersPlay, planned: Plan, situation: Situation, once: Sequence[Held]) -> None:
    deed, area = planned.deed, planned.deed.use.area
    for held in once:
        if area and is_a(held, State) and held.effect.zone and held.effect.to != "self":
            place = {"map": planned.attacker.map or play.state.current_map, "centre": planned.point}
            zone = Zone.checked(
                {"id": play.new_id(), "radius": max(0, areas.measure(deed, area.size)), "whom": area.whom, **place}
            )
            states.lay(play, held, situation, zone)
            zone_upkeep.settle(play)
        else:
            happenings.happen(play, held, situation, for_other=False)
    entry = deed.of
    is_untold = (
        isinstance(entry, Entry) and entry.applied != "fully" and not any(is_a(held, Remind) for held in deed.held)
    )
    if is_untold and play.keeps_log:
        happenings.happen(play, deed.holding(Remind(kind="note")), situation)


def _work_old_spell(play: SlayersPlay, planned: Plan, spell: Spell, result: int) -> None:
    if spell.effect == "modifier":
        unseen = not knowledge.players_see(play.state, planned.attacker.id)
        amount, lasts = spell.amount or result, spell.rounds or result
        by_hand.add_modifier(play, planned.target.id, spell.stat, amount, spell.name, lasts, secret=unseen)
    if spell.note and spell.effect != "damage":
        by_hand.note(play, spell.note)


def _spared(play: SlayersPlay, planned: Plan, cause: Cause, key: str) -> Blow:
    target = planned.target
    if play.keeps_log:
        why = next((what for what, times in planned.times if not times), "")
        line = text(key, name=target.name, value=planned.attack.value, why=why)
        public = text("cast.unaffected", name=target.name)
        play.log(line, "quiet", terms=planned.attack.terms, about=(target.id,), public=public)
        blows.show(play, cause, target, Flash("", verdict=text("blow.no_effect")))
    return _untouched(play, planned)


def _announce(play: SlayersPlay, planned: Plan, trial: Trial, rolled: Check | None) -> None:
    """The players read whom it is aimed at only if that is one character. The others have lines of their own."""
    doer, what = planned.attacker, planned.deed.title
    targets = [plan.target for plan in planned.each if plan.target.id != doer.id or planned.further]
    verb = "casts" if planned.spell else "uses"
    who = plain = text(f"cast.{verb}", name=doer.name, what=what)
    if targets:
        key = "cast.tries_on" if rolled and not planned.spell else f"cast.{verb}_on"
        who = text(key, name=doer.name, what=what, targets=names(targets[:12]))
    is_single = len(targets) == 1 and not planned.deed.use.area
    about, open_who = (doer.id, *ids(targets)) if is_single else (doer.id,), who if is_single else plain
    if rolled is None:
        play.log(text("cast.sentence", what=who), about=about, public=text("cast.sentence", what=open_who))
        return
    verdict = text("cast.works" if rolled.success else "cast.failed", what=what)
    roll = text("check.logged", trial=who, value=trial.value, needs=needs(trial.value, planned.style), roll=rolled.text)
    public = text("word.sentences", parts=(verdict, text("check.public", trial=open_who, roll=rolled.text)))
    terms = trial.terms + rolled.terms(planned.style)
    play.log(text("word.sentences", parts=(verdict, roll)), "roll", terms=terms, about=about, public=public)
