"""What a deed costs: the action, uses and life, a cooldown, the item, and what a fumble takes away."""

from referee.base.text import catalogue, text
from referee.engine import by_hand
from referee.slayers.commands.characters import pack
from referee.slayers.commands.effects import blows, conditions, spending, states, turn_actions
from referee.slayers.model import formulas
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Item, Spell
from referee.slayers.model.holdings import Held, plus
from referee.slayers.model.lasting import Lasting
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Modify, Remind, State, Time
from referee.slayers.queries.combat import manoeuvres
from referee.slayers.queries.combat.deeds import Deed
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.combat.readiness import attacks_a_round, charges, declared_attack, hindrance
from referee.slayers.queries.effects import durations, uses
from referee.slayers.queries.effects.harm import Cause, Harm
from referee.slayers.queries.effects.situation import Situation

_USED_UP = ("drink", "apply", "read")


def take_action(play: SlayersPlay, planned: Plan) -> None:
    deed, unit, fight = planned.deed, play.state.units[planned.attacker.id], play.state.fight
    if deed.use.how == "free":
        if not unit.standing:
            play.refuse("fight.is_down", name=unit.name)
    elif deed.use.roll is None or deed.thing:
        turn_actions.use_action(play, unit)
    else:
        situation, most = planned.situation._replace(own=unit), attacks_a_round(planned.situation)
        made = fight.turn.attacks if fight and fight.active == unit.id else 0
        if made >= most and (granted := declared_attack(situation)):
            most = made + 1
            spending.use_up(play, unit.id, [granted.key], only_one=True)
        turn_actions.use_attack(play, unit, planned.stat == "melee", most, charges(unit))
        take_in_hand(play, unit, deed)
    if reason := hindrance(play.state, deed):
        play.refuse(reason.key, **reason.args)


def take_in_hand(play: SlayersPlay, unit: Character, deed: Deed) -> None:
    if len(unit.weapons) > 1 and deed.weapon and deed.of is None and not deed.weapon.natural:
        turn_actions.wield(play, unit, deed.weapon)


def lift_cooldown(play: SlayersPlay, planned: Plan) -> bool:
    """Spends what lets a cooling spell be cast, or offers it."""
    deed, unit = planned.deed, play.state.units[planned.attacker.id]
    if not deed.spell or deed.thing or not deed.cooling(unit):
        return False
    if not spending.waive(play, planned.situation, "cooldown", occasion=text("uses.is_cooling", spell=deed.title)):
        return False
    change_spell(play, unit.id, deed.spell, cooling=None)
    return True


def pay(play: SlayersPlay, planned: Plan) -> None:
    deed, unit = planned.deed, play.state.units[planned.attacker.id]
    if unit.aimed:
        play.put(unit.but(aimed=0))
    if deed.use.how != "free":
        conditions.end_concentration(play, unit.id)
    if unit.lasting and (deed.spell or not deed.helps):
        conditions.end_on(play, unit.id, "attack")
    if deed.of is None:
        _lower_guard(play, planned)
        return
    if not planned.refusal:
        lift_cooldown(play, planned)
    pay_uses(play, deed, int(deed.values.get("paid", 1)))
    if isinstance(deed.thing, Item) and deed.thing.verb in _USED_UP:
        items = play.state.units[unit.id].items
        pack.use_up(play, unit.id, next(index for index, item in enumerate(items) if item.key == deed.thing.key))


def pay_uses(play: SlayersPlay, deed: Deed, count: int) -> None:
    unit = deed.doer
    spending.spend(play, unit.id, deed.key, deed.use, count)
    if deed.use.life != "0":
        situation = Situation(unit)
        life = count * situation.whole(deed.use.life, deed.values, states.die_for(play, situation, deed.title))
        blows.strike(play, Cause(deed.title, None, play.state.rules.style), unit.id, Harm(max(0, life)))


def cool_down(play: SlayersPlay, planned: Plan) -> None:
    deed, situation = planned.deed, planned.situation
    spell, time = deed.spell, deed.use.cooldown
    if spell and (time is None or formulas.constant(time.amount) is not None):
        length = spell.cooldown
    else:
        die = states.die_for(play, situation, text("uses.cooldown_of", what=deed.title))
        length = durations.rounds_of(time, situation, deed.holding(Remind(kind="note")), die) or 0
    if spell and length:
        length = _shortened(situation, length)
    if length < 1:
        return
    if spell and not deed.thing:
        # A spell that has no entry counts the present round too, and cools only in a fight.
        old = spending.timer(play, length) if play.state.fight else None
        change_spell(play, situation.own.id, spell, cooling=old if deed.is_old_spell else spending.pause(play, length))
    elif not (isinstance(deed.thing, Item) and deed.thing.verb in _USED_UP):
        spent = uses.spent_of(play.state.units[situation.own.id], deed.key)
        spending.note_spent(play, situation.own.id, deed.key, spent.but(cooling=spending.pause(play, length)))


def fumble(play: SlayersPlay, planned: Plan) -> None:
    """A spell slips away. A weapon is dropped, and one of plain wood breaks."""
    deed, unit = planned.deed, play.state.units[planned.attacker.id]
    if deed.spell and not deed.thing:
        if active := unit.spell:
            change_spell(play, unit.id, active, ready=False)
            play.log(text("spell.slips", name=unit.name, spell=active.title), about=(unit.id,), public=True)
        return
    if (used := deed.weapon) is None or used.natural:
        return
    owned = [weapon for weapon in unit.weapons if weapon.but(ready=True) == used]
    if (weapon := max(owned, key=lambda weapon: weapon.ready, default=None)) is None:
        return
    breaks = weapon.material == "wood" and not weapon.is_magical and "bow" not in weapon.tags
    left = () if breaks else (weapon.but(ready=False, off_hand=False),)
    place = next(index for index, other in enumerate(unit.weapons) if other is weapon)
    by_hand.put_edited(play, unit.but(weapons=(*unit.weapons[:place], *left, *unit.weapons[place + 1 :])))
    line = text("blow.breaks", name=unit.name, gear=weapon.title)
    play.log(
        line if breaks else text("attack.drops", name=unit.name, weapon=weapon.title), about=(unit.id,), public=True
    )


def change_spell(play: SlayersPlay, unit_id: int, spell: Spell, **changes: object) -> None:
    unit = play.state.units[unit_id]
    play.put(unit.but(spells=tuple(known.but(**changes) if known.key == spell.key else known for known in unit.spells)))


def _shortened(situation: Situation, length: int) -> int:
    held: list[Held[Modify]] = list(situation.bearing_on(("cooldown",)))
    exact = length + sum(situation.exact(holding.effect.add, holding.values) for holding in held)
    for holding in held:
        exact *= situation.exact(holding.effect.times or "1", holding.values)
    return formulas.rounded(exact)


def _lower_guard(play: SlayersPlay, planned: Plan) -> None:
    """Two weapons and a split attack cost defense until the attacker's next turn."""
    if planned.deed.means.key and (penalty := manoeuvres.defense_penalty(planned)) and play.state.fight:
        key = planned.deed.means.key
        state = State(kind="state", effects=(plus("defense", -penalty),), time=Time())
        name, german = (catalogue(code)[f"manoeuvre.{key}"] for code in ("en", "de"))
        lasting = Lasting(
            key=key, name=name, german=german, state=state, timer=spending.timer(play, 1), secret=play.secret
        )
        states.put(play, planned.attacker.id, lasting)
