"""What an action costs: the turn, uses and life, a cooldown, the item, and what a fumble takes away."""

from referee.base.caching import remembered
from referee.base.text import catalogue, text
from referee.engine import by_hand
from referee.slayers.commands.characters import pack
from referee.slayers.commands.effects import conditions, spending, states, turn_actions, wounds
from referee.slayers.model import formulas
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Item
from referee.slayers.model.holdings import plus
from referee.slayers.model.lasting import Lasting
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Remind, State, Time
from referee.slayers.queries.combat import manoeuvres, readiness
from referee.slayers.queries.combat.means import Means
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.effects import durations, uses
from referee.slayers.queries.effects.harm import Harm
from referee.slayers.queries.effects.situation import Situation

_USED_UP = ("drink", "apply", "read")


def take_action(play: SlayersPlay, plan: Plan) -> None:
    means, unit, fight = plan.means, play.state.units[plan.attacker.id], play.state.fight
    if means.use.how == "free":
        if not unit.standing:
            play.refuse("fight.is_down", name=unit.name)
    elif means.use.roll is None or means.thing:
        turn_actions.use_action(play, unit)
    else:
        most = readiness.attacks_a_round(plan.situation)
        made = fight.turn.attacks if fight and fight.active == unit.id else 0
        if made >= most and (granted := readiness.declared_attack(plan.situation._replace(own=unit))):
            most = made + 1
            spending.use_up(play, unit.id, [granted.key], only_one=True)
        turn_actions.use_attack(play, unit, plan.stat == "melee", most, readiness.charges(unit))
        take_in_hand(play, unit, means)
    if reason := readiness.hindrance(play.state, means):
        play.refuse(reason.key, **reason.args)


def take_in_hand(play: SlayersPlay, unit: Character, means: Means) -> None:
    if len(unit.weapons) > 1 and means.weapon and means.of is None and not means.weapon.natural:
        turn_actions.wield(play, unit, means.weapon)


def lift_cooldown(play: SlayersPlay, plan: Plan) -> bool:
    """Spends what lets a cooling spell be cast, or offers it."""
    means, unit = plan.means, play.state.units[plan.attacker.id]
    if not means.spell or means.thing or not means.cooling(unit):
        return False
    if not spending.waive(play, plan.situation, "cooldown", occasion=text("uses.is_cooling", spell=means.title)):
        return False
    spending.change_spell(play, unit.id, means.spell, cooling=None)
    return True


def pay(play: SlayersPlay, plan: Plan) -> None:
    means, unit = plan.means, play.state.units[plan.attacker.id]
    if unit.aimed:
        play.put(unit.but(aimed=0))
    if means.use.how != "free":
        conditions.end_concentration(play, unit.id)
    if unit.lasting and (means.spell or not means.helps):
        conditions.end_on(play, unit.id, "attack")
    note_in_round(play, means)
    if needed := readiness.ammunition(play.state, means):
        _use_up(play, unit.id, needed)
    if means.of is None:
        _lower_guard(play, plan)
        return
    if not plan.refusal:
        lift_cooldown(play, plan)
    paid = int(means.values.get("paid", 1))
    pay_uses(play, means, paid)
    for _ in range(paid if _is_used_up(means) else 0):
        _use_up(play, unit.id, means.key)


def pay_uses(play: SlayersPlay, means: Means, count: int) -> None:
    unit = means.doer
    spending.spend(play, unit.id, means.key, means.use, count)
    if means.use.life != "0":
        situation = Situation(unit)
        life = count * situation.whole(means.use.life, means.values, states.die_for(play, situation, means.title))
        wounds.inflict(play, unit.id, Harm(means.title, max(0, life)))


def cool_down(play: SlayersPlay, plan: Plan) -> None:
    means, situation, unit_id = plan.means, plan.situation, plan.attacker.id
    spell, time = means.spell, means.use.cooldown
    if spell and (time is None or formulas.constant(time.amount) is not None):
        length = spell.cooldown
    else:
        die = states.die_for(play, situation, text("uses.cooldown_of", what=means.title))
        length = durations.rounds_of(time, situation, means.holding(Remind(kind="note")), die) or 0
    if spell and length:
        length = _shortened(situation, length)
    if length < 1:
        return
    if spell and not means.thing:
        spending.change_spell(play, unit_id, spell, cooling=spending.pause(play, length), cast_at=play.state.clock)
    elif not _is_used_up(means):
        spent = uses.spent_of(play.state.units[unit_id], means.key)
        spending.note_spent(play, unit_id, means.key, spent.but(cooling=spending.pause(play, length)))


def fumble(play: SlayersPlay, plan: Plan) -> None:
    """A spell slips away. A weapon is dropped, and one of plain wood breaks."""
    means, unit = plan.means, play.state.units[plan.attacker.id]
    if means.spell and not means.thing:
        if active := unit.spell:
            spending.change_spell(play, unit.id, active, ready=False, held_back=False)
            play.log(text("spell.slips", name=unit.name, spell=active.title), about=(unit.id,), public=True)
        return
    alike = [weapon for weapon in unit.weapons if weapon.but(ready=True) == means.weapon and not weapon.natural]
    if not alike:
        return
    used = max(alike, key=lambda weapon: weapon.ready)
    if used.breaks:
        weapons = (weapon for weapon in unit.weapons if weapon is not used)
        line = text("blow.breaks", name=unit.name, gear=used.title)
    else:
        weapons = (used.but(ready=False, off_hand=False) if weapon is used else weapon for weapon in unit.weapons)
        line = text("attack.drops", name=unit.name, weapon=used.title)
    by_hand.put_edited(play, unit.but(weapons=tuple(weapons)))
    play.log(line, about=(unit.id,), public=True)


def _is_used_up(means: Means) -> bool:
    return isinstance(means.thing, Item) and means.thing.verb in _USED_UP


def _shortened(situation: Situation, length: int) -> int:
    modifiers = list(situation.bearing_on(("cooldown",)))
    exact = length + sum(situation.exact(held.effect.add, held.values) for held in modifiers)
    for held in modifiers:
        exact *= situation.exact(held.effect.times or "1", held.values)
    return formulas.rounded(exact)


def _lower_guard(play: SlayersPlay, plan: Plan) -> None:
    """Two weapons and a split attack cost defense until the attacker's next turn."""
    key, penalty = plan.action.manoeuvre, manoeuvres.defense_penalty(plan)
    if penalty and play.state.fight:
        state = State(kind="state", effects=(plus("defense", -penalty),), time=Time())
        name, german = (catalogue(code)[f"manoeuvre.{key}"] for code in ("en", "de"))
        timer = spending.timer(play, 1)
        lasting = Lasting(key=key, name=name, german=german, state=state, timer=timer, secret=play.secret)
        states.put(play, plan.attacker.id, lasting)


def _use_up(play: SlayersPlay, unit_id: int, key: str) -> None:
    keys = [item.key for item in play.state.units[unit_id].items]
    if key in keys:
        pack.use_up(play, unit_id, keys.index(key))


def note_in_round(play: SlayersPlay, means: Means) -> None:
    fight, unit_id = play.state.fight, means.doer.id
    if fight and _minds_its_deeds(means.doer) and means.is_hostile and unit_id not in fight.attackers:
        fight = fight.but(attackers=(*fight.attackers, unit_id))
    if fight and means.spell and fight.active == unit_id:
        fight = fight.but(turn=fight.turn.but(spells=(*fight.turn.spells, means.key)))
    if fight is not play.state.fight:
        play.update(fight=fight)


@remembered("life_left", "spent", "spells", "map", "at")
def _minds_its_deeds(unit: Character) -> bool:
    """Whether anything that it has asks what it has done in this round. Noting that for all would slow a forecast."""
    whens = (*(held.effect.when for held in unit.holdings.all), *(use.when for _, use in uses.usable(unit).values()))
    return any(when and "done" in when.subjects() for when in whens)
