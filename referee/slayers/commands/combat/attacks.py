"""Carrying out an attack, a spell or a use: its action and its costs, the roll, and what a fumble does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from referee.base.errors import Impossible
from referee.base.text import Text, percent, text
from referee.dice.check import Check, Style, needs
from referee.engine import by_hand, rolls
from referee.engine.play import Result
from referee.engine.rolls import Trial
from referee.slayers.commands.combat import costs, outcomes, slayer_points
from referee.slayers.commands.combat.outcomes import Struck
from referee.slayers.commands.effects import blows, happenings, pushing, spending
from referee.slayers.model.character import Character
from referee.slayers.model.holdings import Held, is_a
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Attack, Modify, Resist
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.combat import manoeuvres
from referee.slayers.queries.combat.deeds import Means
from referee.slayers.queries.combat.plans import Plan, Strike
from referee.slayers.queries.combat.targeting import plan
from referee.slayers.queries.effects import defending
from referee.slayers.queries.effects.harm import Cause, Harm
from referee.slayers.queries.effects.situation import Situation

T = TypeVar("T")


@dataclass(frozen=True)
class AttackOdds(Result):
    """Of the first target. `chance` is that of any damage, or of success where none is done."""

    chance: float
    mean: float
    hit: float
    fell: float


def attack(play: SlayersPlay, strike: Strike) -> None:
    carry_out(play, plan(play.state, strike))


def carry_out(play: SlayersPlay, planned: Plan) -> None:
    """The plan may be one that was kept from an earlier turn, while the two were the same in all but life."""
    costs.take_action(play, planned)
    if planned.refusal and costs.lift_cooldown(play, planned):
        planned = plan(play.state, planned.strike)
    if planned.refusal:
        play.refuse(planned.refusal.key, **planned.refusal.args)
    for part in (*planned.each, *planned.sequel):
        rolls.require_rollable(part.attack, part.defense)
    if planned.spell and planned.spell.effect == "modifier":
        by_hand.require_room_for_modifier(play.state.units[planned.target.id])
    if play.choices.asks and _targets_react(play, planned):
        planned = plan(play.state, planned.strike)
    costs.pay(play, planned)
    if planned.deed.means.key == "crowd" and planned.deed.of is None:
        struck = _shoot_into_crowd(play, planned)
    else:
        struck = _roll(play, planned)
    for later in planned.sequel:
        if play.state.units[later.target.id].state != "dead" and play.state.units[later.attacker.id].standing:
            more = _roll(play, later)
            struck = replace(struck, rolls=struck.rolls + more.rolls, blows=struck.blows + more.blows)
    if play.state.rules.slayer_points:
        slayer_points.score(play, planned.attacker.id, struck.blows)
    if play.keeps_log:
        play.results.append(struck)


def strike_home(
    play: SlayersPlay, by: Trial, rolled: Check, target: Character, defense: Trial | None, style: Style, doubled: bool
) -> int:
    """For the roll of a trap or the like. A miss rolls no defense."""
    cause, facing = Cause(by.what, None, style, trial=by, rolled=rolled), Situation(target, tags=frozenset(("harm",)))
    times: list[tuple[Text | str, float]] = [(text("condition.helpless"), 2)] if doubled else []
    if resists := defending.resisting(facing):
        times.append((resists[0].title, defending.times_taken(facing, resists)))
    if rolled.success:
        blow = blows.strike(play, cause, target.id, Harm(rolled.result, defense, times=tuple(times)))
    else:
        blow = blows.miss(play, cause, target.id)
    play.results.append(Struck(None, by.what, by.value, (rolled,), (blow,)))
    return blow.damage


def correct_damage(play: SlayersPlay, damage: int) -> None:
    """Changes the damage of the latest attack after the roll."""
    hit = play.state.last_hit
    if hit is None or hit.target not in play.state.units:
        raise Impossible("attack.none_to_correct")
    target, damage = play.state.units[hit.target], max(0, int(by_hand.whole("life", damage)))
    life = min(target.life + hit.damage - damage, max(target.life, target.max_life))
    play.put(target.with_life(life))
    play.update(last_hit=hit.but(damage=damage))
    line = text("attack.corrected", name=target.name, was=hit.damage, damage=damage, old=target.life, new=life)
    play.log(line, "gm", about=(target.id,), public=play.state.life_is_known(target))


def tell_odds(play: SlayersPlay, strike: Strike) -> None:
    planned = plan(play.state, strike)
    for part in (*(planned.each or (planned,)), *planned.sequel):
        trial = part.attack.text
        if planned.further or planned.sequel:
            trial = text("odds.on", trial=trial, name=part.target.name)
        wanted = needs(part.attack.value, part.style)
        play.answers.append(
            text("check.logged", trial=trial, value=part.attack.value, needs=wanted, roll=odds_text(part))
        )
    play.answers += [planned.refusal] if planned.refusal else []
    odds = planned.odds
    play.results.append(AttackOdds(odds.wound if planned.harms else odds.hit, odds.mean, odds.hit, odds.fell))


def odds_text(planned: Plan) -> Text:
    odds = planned.odds
    line = text("odds.chance_mean", chance=percent(odds.hit), mean=odds.mean)
    if planned.harms:
        chances = {"hit": percent(odds.hit), "wound": percent(odds.wound), "fell": percent(odds.fell)}
        line = text("attack.odds", mean=odds.mean, **chances)
    elif planned.is_futile:
        line = text("odds.futile", odds=line, name=planned.target.name)
    return text("odds.without", odds=line, what=planned.left_out) if planned.left_out else line


def _targets_react(play: SlayersPlay, planned: Plan) -> bool:
    """Offers what a target must declare before the roll, such as a dodge."""
    reacted = False
    for part in (*planned.each, *planned.sequel):
        if part.target.id != part.attacker.id and not part.deed.helps and not part.is_futile:
            is_defended = part.defense is not None
            occasion = text("uses.attacked", name=part.attacker.name, what=part.deed.title, value=part.attack.value)
            reacted |= bool(spending.offer(play, part.situation.turned(), partial(_guards, is_defended), occasion))
    return reacted


def _guards(is_defended: bool, held: Held) -> bool:
    raises = is_a(held, Modify) and (
        "opponent_attack" in held.effect.what or (is_defended and "defense" in held.effect.what)
    )
    return raises or is_a(held, Resist)


def _roll(play: SlayersPlay, planned: Plan, is_reply: bool = False) -> Struck:
    deed, attacker = planned.deed, planned.attacker
    for part in planned.each:
        if part.spends or part.target_spends:
            spending.use_up(play, attacker.id, part.spends)
            spending.use_up(play, part.target.id, part.target_spends)
    if deed.rolls and (attacker.holdings.at or len(planned.passing) > 1):
        happenings.fire(play, planned.situation, "cast" if planned.spell else "attack", planned.passing)
    trial = (
        max((part.attack for part in planned.each), key=lambda part: part.value) if planned.further else planned.attack
    )
    rolled = rolls.throw(play, trial, planned.style) if deed.rolls else None
    found = outcomes.resolve(play, planned, trial, rolled)
    if deed.of and (rolled is None or rolled.success or not deed.spell):
        costs.cool_down(play, planned)
    if deed.means.key == "push" and deed.of is None and rolled and rolled.success and not planned.is_futile:
        _push_back(play, planned)
    if rolled and rolled.fumble:
        _fumble(play, planned, is_reply)
    return Struck(attacker.id, deed.title, _value_shown(planned), (rolled,) if rolled else (), tuple(found))


def _value_shown(planned: Plan) -> int:
    """Where the values against several targets differ, it is the one without what each target takes off."""
    if all(plan.attack.value == planned.attack.value for plan in planned.further):
        return planned.attack.value
    return planned.attack.value - sum(line.number for line in planned.attack_factors if line.name == "bonus")


def _push_back(play: SlayersPlay, planned: Plan) -> None:
    target = play.state.units[planned.target.id]
    if target.standing and target.figure("hold_ground"):
        trial = named_tests.trial(target, "body+hardness", also=("hold_ground",))
        if rolls.side_check(play, trial).success:
            return
    pushing.push(play, target.id, planned.attacker, 1)


def _shoot_into_crowd(play: SlayersPlay, planned: Plan) -> Struck:
    """Chance picks the target, and the crowd adds to the chance of a hit but not to the most that it can do."""
    crowd = manoeuvres.crowd(play.state, planned.strike)
    victim = _by_chance(play, planned.attacker, crowd)
    aimed = plan(
        play.state,
        Strike(planned.attacker.id, victim.id, undefendable=planned.strike.undefendable, means=Means("shoot")),
    )
    spending.use_up(play, planned.attacker.id, planned.spends)
    rolled = rolls.throw(play, planned.attack, planned.style)
    most = planned.attack.value - sum(line.number for line in planned.attack_factors if line.name == "crowd")
    counted = (
        rolled._replace(counts=(max(1, most), *(0 for _ in rolled.counts[1:])))
        if rolled.result > max(1, most)
        else rolled
    )
    found = outcomes.resolve(play, replace(aimed, attack_factors=planned.attack_factors), planned.attack, counted)
    if rolled.fumble:
        _fumble(play, planned, is_reply=False)
    return Struck(planned.attacker.id, planned.deed.title, planned.attack.value, (counted,), tuple(found))


def _by_chance(play: SlayersPlay, shooter: Character, among: Sequence[T]) -> T:
    if len(among) == 1:
        return among[0]
    purpose = text("manoeuvre.who_is_hit", name=shooter.name)
    return among[play.dice.roll(len(among), purpose, play.state.is_hero(shooter), shooter.id).value - 1]


def _fumble(play: SlayersPlay, planned: Plan, is_reply: bool) -> None:
    situation = planned.situation._replace(face=20)
    happenings.fire(play, situation, "fumble", planned.passing)
    if play.state.rules.combat_details:
        if planned.obstacles and planned.harms and not planned.deed.use.area and not is_reply:
            _hit_obstacle(play, planned)
        costs.fumble(play, planned)
    replies = (
        held for held in planned.attacker.holdings.at.get("fumble", ()) if is_a(held, Attack) and situation.fits(held)
    )
    target = play.state.units[planned.target.id]
    if not is_reply and (reply := next(replies, None)) and target.standing and not target.has("cannot_act"):
        line = text("attack.reply", name=target.name, target=planned.attacker.name, what=reply.title)
        play.log(line, about=(target.id, planned.attacker.id), public=True)
        _roll(play, plan(play.state, Strike(target.id, planned.attacker.id)), is_reply=True)


def _hit_obstacle(play: SlayersPlay, planned: Plan) -> None:
    """One of the obstacles is hit. If that is someone, the attack is rolled anew, and cannot fumble."""
    shooter = planned.attacker
    victim = play.state.standing_on(shooter.map).get(_by_chance(play, shooter, planned.obstacles))
    if victim is None:
        play.log(text("attack.hits_obstacle", name=shooter.name), about=(shooter.id,), public=True)
        return
    play.log(text("attack.strays", name=shooter.name, target=victim.name), about=(shooter.id, victim.id), public=True)
    stray = replace(plan(play.state, Strike(shooter.id, victim.id, means=planned.deed.means)), refusal=None)
    outcomes.resolve(play, stray, stray.attack, rolls.throw(play, stray.attack, stray.style))
