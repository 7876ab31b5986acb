"""Damage and healing as they reach one character, and how the log and the map show them."""

from dataclasses import replace

from referee.base import limits
from referee.base.terms import Term, Terms
from referee.base.text import Text, text
from referee.dice.check import needs
from referee.engine import by_hand, rolls
from referee.engine.flash import Flash
from referee.engine.log import Tone
from referee.slayers.commands.effects import conditions
from referee.slayers.model.character import Character
from referee.slayers.model.state import Hit, SlayersPlay
from referee.slayers.model.vocabulary import Heal
from referee.slayers.queries.effects.harm import Blow, Cause, Harm
from referee.slayers.queries.maps import knowledge


def strike(play: SlayersPlay, cause: Cause, target_id: int, harm: Harm) -> Blow:
    """What the defense leaves comes off life."""
    is_futile = any(not times for _, times in harm.times)
    parried = None
    if harm.defense and not is_futile:
        parried = rolls.throw(play, harm.defense, cause.style, against=harm.amount)
    damage, target = harm.damage(max(0, harm.amount - (parried.result if parried else 0))), play.state.units[target_id]
    wounded = _scarred(target.hurt(damage), damage, cause.tags) if damage else target
    if damage:
        play.put(wounded)
    blow = Blow(target_id, True, target.life, wounded.life, damage, parried)
    if play.keeps_log:
        play.update(last_hit=Hit(target=target_id, damage=damage))
        _log(play, cause, target, blow, harm)
    if damage:
        conditions.end_on(play, target_id, "damage")
    if parried and parried.fumble and play.state.rules.combat_details:
        _fumble_defense(play, target_id)
    return blow


def miss(play: SlayersPlay, cause: Cause, target_id: int) -> Blow:
    target = play.state.units[target_id]
    blow = Blow(target_id, False, target.life, target.life)
    if play.keeps_log:
        play.update(last_hit=Hit(target=target_id, damage=0))
        _log(play, cause, target, blow, Harm(0))
    return blow


def heal(play: SlayersPlay, cause: Cause, target_id: int, amount: int, spared: int = 0) -> int:
    """Stops so much short of the maximum, and returns the life that came back."""
    target = play.state.units[target_id]
    life = max(target.life, min(target.life + amount, target.max_life - spared))
    healed = target.with_life(life)
    play.put(healed.but(scarred=min(target.scarred, max(0, target.max_life - life))) if target.scarred else healed)
    if play.keeps_log:
        gained, is_known = life - target.life, play.state.life_is_known(target)
        line = text("blow.healed", name=target.name, amount=gained, old=target.life, new=life, what=cause.what)
        play.log(line, "good", about=(target_id,), public=is_known)
        show(play, cause, target, Flash("", roll=amount, change=gained, life=(target.life, life)))
    if life > target.life:
        conditions.end_on(play, target_id, "healing")
    return life - target.life


def show(play: SlayersPlay, cause: Cause, target: Character, flash: Flash) -> None:
    """Puts a result on the map. The players get their own names for foes, and only a hero's life."""
    if not play.keeps_log:
        return
    source = cause.source if cause.source and cause.source.id != target.id else None

    def title(name: str, of_source: str) -> Text:
        if source:
            return text("blow.title", name=of_source, target=name, what=cause.what)
        return text("blow.own_title", name=name, what=cause.what)

    flash = replace(
        flash,
        title=title(target.name, source.name if source else ""),
        at=target.at,
        span=target.span,
        level=target.map,
        source=source.at if source and source.map == target.map else None,
        about=(target.id, source.id) if source else (target.id,),
    )
    if not play.secret:
        known = [(knowledge.known_as(play.state, unit) or unit.name) if unit else "" for unit in (target, source)]
        is_known = play.state.life_is_known(target)
        change = flash.change if is_known or (flash.change or 0) <= 0 else None
        public = replace(flash, title=title(*known), life=flash.life if is_known else None, change=change)
        flash = replace(flash, public=public)
    play.results.append(flash)


def _scarred(unit: Character, damage: int, tags: frozenset[str]) -> Character:
    for held in unit.holdings.at.get("turn", ()):
        if isinstance(held.effect, Heal) and not tags.isdisjoint(held.effect.but_not):
            return unit.but(scarred=min(unit.scarred + damage, limits.STAT))
    return unit


def _fumble_defense(play: SlayersPlay, unit_id: int) -> None:
    unit = play.state.units[unit_id]
    shield = next((p for p in unit.worn if p.place == "shield" and p.material == "wood" and not p.is_magical), None)
    if shield:
        by_hand.put_edited(play, unit.but(armour=tuple(piece for piece in unit.armour if piece is not shield)))
        play.log(text("blow.breaks", name=unit.name, gear=shield.title), about=(unit_id,), public=True)
    if unit.standing:
        conditions.set_condition(play, unit_id, "prone", True)


def _log(play: SlayersPlay, cause: Cause, target: Character, blow: Blow, harm: Harm) -> None:
    """The result comes first. The players read the dice and the damage, but no test value, and only a hero's life."""
    guard = next((what for what, times in harm.times if not times), None)
    if blow.damage:
        result = text("blow.damage", name=target.name, damage=blow.damage, old=blow.life_before, new=blow.life_after)
        lifeless = text("blow.open_damage", name=target.name, damage=blow.damage)
        open_result = result if play.state.life_is_known(target) else lifeless
    elif guard:
        result, open_result = text("blow.resisted", name=target.name, what=guard), text("blow.none", name=target.name)
    else:
        result = open_result = text("blow.none" if blow.success else "blow.missed", name=target.name)
    parts, open_parts = [result], [open_result]
    terms: Terms = ()
    if (by := cause.trial) and (rolled := cause.rolled):
        who = text("attack.by_trap", what=by.what, target=target.name)
        if by.unit:
            who = text("attack.who", name=by.unit.name, target=target.name, what=by.what)
        parts.append(
            text("check.logged", trial=who, value=by.value, needs=needs(by.value, cause.style), roll=rolled.text)
        )
        open_parts.append(text("check.public", trial=who, roll=rolled.text))
        terms += (Term(by.text), *by.terms, *rolled.terms(cause.style))
    else:
        parts.append(text("blow.cause", what=cause.what, amount=harm.amount))
    if not cause.rolled or (blow.success and harm.amount != cause.rolled.result):
        terms += (Term(cause.what, harm.amount, result=True),)
    if blow.defense and harm.defense:
        parts.append(text("attack.defense", value=harm.defense.value, roll=blow.defense.text))
        open_parts.append(text("check.public", trial=harm.defense.what, roll=blow.defense.text))
        terms += (Term(harm.defense.text), *harm.defense.terms, *blow.defense.terms(cause.style))
    if blow.success:
        factors = (Term(text("gear_effect.times", what=what, times=times)) for what, times in harm.times)
        terms += (*harm.added, *factors, Term(text("word.damage"), blow.damage, result=True))
    tone: Tone = "quiet" if not blow.success else "harm" if blow.damage and play.state.is_hero(target) else "plain"
    about = (cause.source.id, target.id) if cause.source and cause.rolled else (target.id,)
    public = text("word.sentences", parts=tuple(open_parts))
    play.log(text("word.sentences", parts=tuple(parts)), tone, terms=terms, about=about, public=public)
    show(play, cause, target, _flash(cause, blow, harm, bool(guard)))


def _flash(cause: Cause, blow: Blow, harm: Harm, is_futile: bool) -> Flash:
    if not blow.success:
        face = cause.rolled.faces[0].value if cause.rolled else None
        return Flash("", roll=face, failed=True, verdict=text("blow.fumbles" if face == 20 else "blow.misses"))
    return Flash(
        "",
        roll=harm.amount,
        defended=blow.defense.result if blow.defense else None,
        change=-blow.damage,
        life=(blow.life_before, blow.life_after),
        verdict=text("blow.no_effect") if is_futile else "",
    )
