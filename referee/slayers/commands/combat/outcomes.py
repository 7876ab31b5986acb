"""What comes of a roll for each of its targets."""

from collections.abc import Sequence
from itertools import chain, repeat

from referee.base.text import text
from referee.dice.check import Check, needs, roll_check
from referee.dice.source import Face
from referee.engine.flash import Flash
from referee.engine.rolls import Trial
from referee.engine.units import names
from referee.slayers.commands.combat import picking
from referee.slayers.commands.effects import conditions, happenings, states, wounds, zone_upkeep
from referee.slayers.commands.effects.wounds import Outcome
from referee.slayers.model.entries import Entry
from referee.slayers.model.holdings import Held, is_a
from referee.slayers.model.lasting import Zone
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Make, Remind, State, Summon
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.effects.harm import Harm
from referee.slayers.queries.effects.situation import Situation


def resolve(play: SlayersPlay, plan: Plan, trial: Trial, rolled: Check | None) -> Outcome:
    """One roll is compared with the value against each target."""
    means = plan.means
    is_single = plan.reaches and not (plan.further or means.use.area or means.use.save)
    is_one_line = is_single and plan.harms and rolled is not None
    if not is_one_line and play.keeps_log:
        _announce(play, plan, trial, rolled)
    situation = plan.situation._replace(face=rolled.faces[0].value) if rolled else plan.situation
    if rolled and not rolled.success and not is_one_line:
        _fail(play, plan, situation)
        return Outcome()
    further = [held for held in means.held if held is not means.wound and not held.effect.on]
    once = [held for held in further if _happens_once(plan, held)]
    for_each = [held for held in further if not _happens_once(plan, held)]
    if plan.further:
        for_each = [states.timed_once(play, held, situation) for held in for_each]
    outcome, spared = Outcome(), picking.spare(play, plan)
    for part in plan.each:
        if part.target.id not in spared:
            outcome += _work_on(play, part, rolled and _counted_for(part, rolled), is_one_line, for_each)
    if rolled is None or rolled.success:
        _work_once(play, plan, situation.knowing(result=rolled.result if rolled else 0), once, spared)
    return outcome


def dodged(play: SlayersPlay, plan: Plan) -> Outcome:
    attacker, target = plan.attacker, plan.target
    play.log(
        text("attack.dodged", name=target.name, attacker=attacker.name), about=(attacker.id, target.id), public=True
    )
    wounds.show(play, target, plan.means.title, attacker, Flash("", verdict=text("attack.dodges")))
    return Outcome(plan.attack.value)


def _fail(play: SlayersPlay, plan: Plan, situation: Situation) -> None:
    for effect in plan.means.use.on_failure:
        if effect.to != "target":
            happenings.happen(play, plan.means.holding(effect), situation, for_other=False)
    for part in plan.each:
        _fail_on(play, part)
    if plan.reaches:
        flash = Flash("", roll=situation.face, failed=True, verdict=text("cast.fails"))
        wounds.show(play, plan.target, plan.means.title, plan.attacker, flash)


def _fail_on(play: SlayersPlay, plan: Plan) -> None:
    for effect in plan.means.use.on_failure:
        if effect.to == "target":
            happenings.happen(play, plan.means.holding(effect), plan.situation)


def _counted_for(plan: Plan, rolled: Check) -> Check:
    if plan.attack.value == rolled.value:
        return rolled
    faces = chain(rolled.faces, repeat(Face(20)))
    return roll_check(plan.attack.value, plan.style, faces.__next__)


def _happens_once(plan: Plan, held: Held) -> bool:
    """However many targets there are."""
    effect = held.effect
    is_zone = isinstance(effect, State) and effect.zone and bool(plan.squares)
    return is_zone or effect.to == "self" or isinstance(effect, Summon | Make | Remind)


def _work_on(play: SlayersPlay, plan: Plan, rolled: Check | None, is_one_line: bool, more: Sequence[Held]) -> Outcome:
    means, target_id = plan.means, plan.target.id
    if rolled and not rolled.success:
        if not is_one_line:
            _fail_on(play, plan)
            return _spared(play, plan, "cast.too_strong")
        return wounds.inflict(play, target_id, Harm(means.title, 0, plan.attacker, trial=plan.attack, rolled=rolled))
    if plan.is_futile and not means.wound:
        return _spared(play, plan, "cast.immune")
    if means.use.save and not plan.is_futile:
        facing = plan.situation.turned()._replace(own=play.state.units[target_id])
        if happenings.withstands(play, means.use.save, means.holding(Remind(kind="note")), plan.situation, facing):
            return Outcome()
    face, result = (rolled.faces[0].value, rolled.result) if rolled else (None, 0)
    outcome = Outcome()
    if means.wound:
        harm = plan.harm(result, face, states.die_for(play, plan.situation, means.title))
        outcome = wounds.inflict(
            play, target_id, harm._replace(trial=plan.attack, rolled=rolled) if is_one_line else harm
        )
    if plan.is_futile or not _has_more(plan):
        return outcome
    now = plan.situation._replace(other=play.state.units[target_id], face=face)
    now = now.knowing(result=result, damage=outcome.damage)
    further_damage = sum(happenings.happen(play, held, now) for held in more)
    if means.rolls and not means.helps:
        _fire_after_hit(play, plan, now, outcome.damage)
    return outcome + Outcome(wounds=((target_id, further_damage),))


def _has_more(plan: Plan) -> bool:
    is_plain = plan.harms and len(plan.passing) == 1
    return not is_plain or bool(plan.attacker.holdings.at or plan.target.holdings.at or plan.attacker.lasting)


def _fire_after_hit(play: SlayersPlay, plan: Plan, now: Situation, damage: int) -> None:
    happenings.fire(play, now, "hit", plan.passing)
    if damage:
        happenings.fire(play, now, "wound", plan.passing)
        if now.face == 1 and plan.stat == "melee":
            conditions.end_on(play, plan.attacker.id, "wounding_ever_success")
    happenings.fire(play, now.turned(), "struck")
    if damage:
        happenings.fire(play, now.turned(), "wounded")


def _work_once(play: SlayersPlay, plan: Plan, situation: Situation, once: Sequence[Held], spared: set[int]) -> None:
    means = plan.means
    for held in once:
        if means.use.area and is_a(held, State) and held.effect.zone and held.effect.to != "self":
            states.lay(play, held, situation, _zone(play, plan, held.effect, spared))
            zone_upkeep.settle(play, is_new=True)
        else:
            happenings.happen(play, held, situation, for_other=False)
    leaves_something = isinstance(means.of, Entry) and means.of.applied != "fully"
    if leaves_something and not any(is_a(held, Remind) for held in means.held):
        happenings.happen(play, means.holding(Remind(kind="note")), situation)


def _zone(play: SlayersPlay, plan: Plan, state: State, spared: set[int]) -> Zone:
    area, doer = plan.means.use.area, plan.attacker
    assert area
    exempt = {part.target.id for part in plan.each} if area.whom == "newcomers" else spared
    fields = {
        "id": play.new_id(),
        "map": doer.map or play.state.current_map,
        "centre": doer.at if state.seals and plan.point is None else plan.point,
        "radius": max(0, plan.means.measure(area.size)),
        "whom": area.whom,
        "squares": sorted(plan.squares) if area.shape == "wall" else (),
        "exempt": sorted(exempt),
    }
    return Zone.checked(fields)


def _spared(play: SlayersPlay, plan: Plan, key: str) -> Outcome:
    target = plan.target
    if play.keeps_log:
        why = next((what for what, times in plan.times if not times), "")
        line = text(key, name=target.name, value=plan.attack.value, why=why)
        public = text("cast.unaffected", name=target.name)
        play.log(line, "quiet", terms=plan.attack.terms, about=(target.id,), public=public)
        wounds.show(play, target, plan.means.title, plan.attacker, Flash("", verdict=text("blow.no_effect")))
    return Outcome()


def _announce(play: SlayersPlay, plan: Plan, trial: Trial, rolled: Check | None) -> None:
    """The players read whom it is aimed at only if that is one character. The others have lines of their own."""
    doer, what = plan.attacker, plan.means.title
    targets = [part.target for part in plan.each if part.target.id != doer.id or plan.further]
    verb = "casts" if plan.spell else "uses"
    who = open_who = text(f"cast.{verb}", name=doer.name, what=what)
    about: tuple[int, ...] = (doer.id,)
    if targets:
        key = "cast.tries_on" if rolled and not plan.spell else f"cast.{verb}_on"
        who = text(key, name=doer.name, what=what, targets=names(targets[:12]))
    if len(targets) == 1 and not plan.means.use.area:
        about, open_who = (doer.id, targets[0].id), who
    if rolled is None:
        play.log(text("cast.sentence", what=who), about=about, public=text("cast.sentence", what=open_who))
        return
    verdict = text("cast.works" if rolled.success else "cast.failed", what=what)
    roll = text("check.logged", trial=who, value=trial.value, needs=needs(trial.value, plan.style), roll=rolled.text)
    public = text("word.sentences", parts=(verdict, text("check.public", trial=open_who, roll=rolled.text)))
    terms = trial.terms + rolled.terms(plan.style)
    play.log(text("word.sentences", parts=(verdict, roll)), "roll", terms=terms, about=about, public=public)
