"""Rolling an attack or a spell, and what comes of it."""

from referee.base.errors import Impossible
from referee.base.terms import Term, Terms
from referee.base.text import Text, percent, text
from referee.dice.check import Check, Style, needs
from referee.engine import by_hand, rolls
from referee.engine.log import Tone
from referee.engine.rolls import Trial
from referee.slayers import views
from referee.slayers.characters import named_tests, roster
from referee.slayers.characters.character import Character
from referee.slayers.characters.gear import Spell
from referee.slayers.combat import rounds
from referee.slayers.combat.targeting import Plan, Strike, plan
from referee.slayers.state import Hit, SlayersPlay

MOST_SLAYER_POINTS = 3


def attack(play: SlayersPlay, strike: Strike) -> None:
    carry_out(play, plan(play.state, strike))


def carry_out(play: SlayersPlay, planned: Plan) -> None:
    attacker = play.state.units[planned.attacker.id]
    rounds.use_action(play, attacker)
    if planned.refusal:
        play.refuse(planned.refusal.key, **planned.refusal.args)
    rolls.require_rollable(planned.defense)
    if planned.spell and planned.spell.effect == "modifier":
        by_hand.require_room_for_modifier(play.state.units[planned.target.id])
    if attacker.aimed:
        play.put(attacker.but(aimed=0))
    rolled = rolls.throw(play, planned.attack, planned.style)
    if planned.harms:
        target = play.state.units[planned.target.id]
        damage = strike_home(play, planned.attack, rolled, target, planned.defense, planned.style, planned.doubled)
        if damage and play.state.rules.slayer_points:
            _score(play, attacker.id)
    elif planned.spell:
        _work_spell(play, planned, planned.spell, rolled)
    if planned.spell and rolled.success and planned.spell.cooldown and play.state.fight:
        roster.change_spell(play, attacker.id, cooling=play.state.start_timer(planned.spell.cooldown))
    if rolled.fumble and play.state.rules.combat_details:
        _fumble(play, planned)


def strike_home(
    play: SlayersPlay, by: Trial, rolled: Check, target: Character, defense: Trial | None, style: Style, doubled: bool
) -> int:
    """A miss rolls no defense. What the defense leaves comes off life."""
    parried = rolls.throw(play, defense, style, against=rolled.result) if rolled.success and defense else None
    damage = max(0, rolled.result - (parried.result if parried else 0)) * (2 if doubled else 1)
    if damage:
        play.put(target.with_life(target.life - damage))
    if play.keeps_log:
        play.update(last_hit=Hit(target=target.id, damage=damage))
        _log_attack(play, by, rolled, target, defense, parried, style, damage)
    if parried and parried.fumble and play.state.rules.combat_details and play.state.units[target.id].standing:
        roster.set_condition(play, target.id, "prone", True)
    return damage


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


def aim(play: SlayersPlay, unit_id: int) -> None:
    unit, rules = play.state.units[unit_id], play.state.rules
    if not rules.combat_details:
        raise Impossible("attack.aiming_is_off")
    rounds.use_action(play, unit)
    play.put(unit.but(aimed=unit.aimed + 1))
    bonus = min((unit.aimed + 1) * rules.aim_bonus, rules.aim_limit)
    play.log(text("attack.aims", name=unit.name, bonus=bonus), about=(unit_id,), public=True)


def switch_spell(play: SlayersPlay, unit_id: int, index: int) -> None:
    """In a fight this takes the action and a test. Outside one there is time to try until it works."""
    unit = play.state.units[unit_id]
    if play.state.fight and not unit.spells[index].ready:
        rounds.use_action(play, unit)
        if not rolls.check(play, named_tests.trial(unit, "change_spell")).success:
            return
    roster.ready(play, unit_id, "spells", index)


def spend_slayer_points(
    play: SlayersPlay, unit_id: int, points: int, name: str, stat: str | None, amount: float | None
) -> None:
    """On a modifier until the end of the hero's turn, or with no stat on a note."""
    unit = play.state.units[unit_id]
    if not 1 <= points <= MOST_SLAYER_POINTS:
        raise Impossible("attack.points_range", most=MOST_SLAYER_POINTS)
    if points > unit.slayer_points:
        play.refuse("attack.too_few_points", name=unit.name, points=unit.slayer_points)
    play.put(unit.but(slayer_points=max(0, unit.slayer_points - points)))
    play.log(text("attack.points_spent", name=unit.name, points=points, what=name[:200]), about=(unit_id,), public=True)
    if stat:
        values = {"name": name, "stat": stat, "amount": amount or 0, "until": "end", "until_turn_of": unit_id}
        by_hand.put_modifier(play, unit_id, None, values)


def tell_odds(play: SlayersPlay, strike: Strike) -> None:
    planned = plan(play.state, strike)
    odds = planned.odds
    wanted = needs(planned.attack.value, planned.style)
    line = text(
        "check.logged", trial=planned.attack.text, value=planned.attack.value, needs=wanted, roll=odds_text(planned)
    )
    play.answers += [line, planned.refusal] if planned.refusal else [line]
    play.report.update(chance=odds.wound if planned.harms else odds.hit, mean=odds.mean, hit=odds.hit, fell=odds.fell)


def odds_text(planned: Plan) -> Text:
    odds = planned.odds
    if not planned.harms:
        return text("odds.chance_mean", chance=percent(odds.hit), mean=odds.mean)
    return text(
        "attack.odds", hit=percent(odds.hit), wound=percent(odds.wound), fell=percent(odds.fell), mean=odds.mean
    )


def _log_attack(
    play: SlayersPlay,
    by: Trial,
    rolled: Check,
    target: Character,
    defense: Trial | None,
    parried: Check | None,
    style: Style,
    damage: int,
) -> None:
    """The players read the dice and the damage, but no test value, and only a hero's life."""
    who = (
        text("attack.who", name=by.unit.name, target=target.name, what=by.what)
        if by.unit
        else text("attack.by_trap", what=by.what, target=target.name)
    )
    gm_parts: list[Text] = [
        text("check.logged", trial=who, value=by.value, needs=needs(by.value, style), roll=rolled.text)
    ]
    open_parts = [text("check.public", trial=who, roll=rolled.text)]
    terms: Terms = (Term(by.text), *by.terms, *rolled.terms(style))
    if parried and defense:
        gm_parts.append(text("attack.defense", value=defense.value, roll=parried.text))
        open_parts.append(text("check.public", trial=defense.what, roll=parried.text))
        terms += (Term(defense.text), *defense.terms, *parried.terms(style))
    if rolled.success:
        outcome = text("attack.damage", damage=damage, old=target.life, new=target.life - damage)
        gm_parts.append(outcome if damage else text("attack.no_damage"))
        open_parts.append(
            gm_parts[-1]
            if play.state.life_is_known(target) or not damage
            else text("attack.open_damage", damage=damage)
        )
        terms += (Term(text("word.damage"), damage, result=True),)
    tone: Tone = "quiet" if not rolled.success else "harm" if damage and play.state.is_hero(target) else "plain"
    about = (by.unit.id, target.id) if by.unit else (target.id,)
    public = text("word.sentences", parts=tuple(open_parts))
    play.log(text("word.sentences", parts=tuple(gm_parts)), tone, terms=terms, about=about, public=public)
    faces = [face.value for check in (rolled, parried) if check for face in check.faces]
    play.report.update(faces=faces, damage=damage, value=by.value, success=rolled.success, result=rolled.result)


def _work_spell(play: SlayersPlay, planned: Plan, spell: Spell, rolled: Check) -> None:
    trial, target = planned.attack, play.state.units[planned.target.id]
    who = text("spell.who", name=planned.attacker.name, spell=spell.name, target=target.name)
    line = text("check.logged", trial=who, value=trial.value, needs=needs(trial.value, planned.style), roll=rolled.text)
    public = text("check.public", trial=who, roll=rolled.text)
    play.log(
        line,
        "roll",
        terms=trial.terms + rolled.terms(planned.style),
        about=(planned.attacker.id, target.id),
        public=public,
    )
    faces = [face.value for face in rolled.faces]
    play.report.update(faces=faces, damage=0, value=trial.value, success=rolled.success, result=rolled.result)
    if not rolled.success:
        return
    if spell.effect == "healing":
        by_hand.change_life(play, target.id, rolled.result)
    elif spell.effect == "modifier":
        amount, lasts = spell.amount or rolled.result, spell.rounds or rolled.result
        unseen = not views.players_see(play.state, planned.attacker.id)
        by_hand.add_modifier(play, target.id, spell.stat, amount, spell.name, lasts, secret=unseen)
    if spell.note:
        by_hand.note(play, spell.note)


def _fumble(play: SlayersPlay, planned: Plan) -> None:
    attacker, weapon = play.state.units[planned.attacker.id], planned.attacker.weapon(planned.stat)
    if planned.spell:
        roster.change_spell(play, attacker.id, ready=False)
        play.log(text("spell.slips", name=attacker.name, spell=planned.spell.name), about=(attacker.id,), public=True)
    elif weapon and not weapon.natural:
        play.put(attacker.but(weapons=tuple(w.but(ready=False) if w == weapon else w for w in attacker.weapons)))
        play.log(text("attack.drops", name=attacker.name, weapon=weapon.name), about=(attacker.id,), public=True)


def _score(play: SlayersPlay, unit_id: int) -> None:
    """A hero gains one slayer point in each round in which they deal damage."""
    fight, hero = play.state.fight, play.state.units[unit_id]
    if fight and hero.side == "hero" and unit_id not in fight.scored and hero.slayer_points < MOST_SLAYER_POINTS:
        play.put(hero.but(slayer_points=hero.slayer_points + 1))
        play.update(fight=fight.but(scored=(*fight.scored, unit_id)))
        play.log(
            text("attack.scores", name=hero.name, points=hero.slayer_points + 1), "good", about=(unit_id,), public=True
        )
