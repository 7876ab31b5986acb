"""Doing any of the things that a character can do, once it is known which."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.base.errors import Impossible, Malformed
from referee.base.text import text
from referee.engine.scene import Square
from referee.slayers.commands.characters import pack
from referee.slayers.commands.combat import attacks, costs, preparing
from referee.slayers.commands.effects import conditions, happenings, spending, turn_actions
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Use, Waive
from referee.slayers.queries.characters import belongings
from referee.slayers.queries.combat import deeds, targeting
from referee.slayers.queries.combat.deeds import Deed, Means
from referee.slayers.queries.combat.plans import Strike
from referee.slayers.queries.combat.readiness import most_at_once, strike_of, waits
from referee.slayers.queries.effects import uses
from referee.slayers.queries.effects.situation import Situation


def perform(
    play: SlayersPlay,
    unit_id: int,
    means: Means,
    targets: Sequence[int] = (),
    at: Square | None = None,
    edits: Mapping[str, int] | None = None,
    undefendable: bool = False,
    count: int | None = None,
) -> None:
    """`count` is how many uses are spent at once."""
    unit = play.state.units[unit_id]
    strike = strike_of(unit, means, targets, at, edits, undefendable)
    if means.kind in ("melee", "shoot", "shoot_chant", "spell", "thing"):
        attacks.attack(play, strike)
    elif means.kind == "entry":
        _use_entry(play, deeds.deed_of(unit, means), strike, count)
    elif means.kind == "switch":
        preparing.switch_spell(play, unit_id, _place(unit, means.key))
    elif means.kind == "ready":
        pack.take_up(play, unit_id, *belongings.owned_named(unit, means.key))
    elif means.kind == "withdraw":
        withdraw(play, unit, means.key)
    elif means.kind == "escape":
        preparing.escape(play, unit_id)
    elif means.kind == "aim":
        preparing.aim(play, unit_id)
    else:
        preparing.wake(play, strike.target, unit_id)


def _use_entry(play: SlayersPlay, deed: Deed, strike: Strike, count: int | None) -> None:
    unit, most = deed.doer, max(1, Situation(deed.doer).whole(deed.use.at_once, deed.values))
    if count is None and not waits(deed.use) and most_at_once(deed) > 1:
        amounts = [text("word.plain", value=number + 1) for number in range(min(most_at_once(deed), 10))]
        count = 1 + play.choices.ask(text("uses.how_many", name=unit.name, what=deed.title), amounts, who=unit.id)
        had = 0 if play.choices.asks else _in_force(unit, deed, most)
    else:
        had = uses.spent_of(unit, deed.key).declared if waits(deed.use) else 0
    count = 1 if count is None else count
    if not 1 <= count <= 100:
        raise Malformed("uses.count_range", most=100)
    left = uses.left(unit, deed.key, deed.use, int(deed.values["rank"]))
    if left is not None and count > left and (left or waits(deed.use)):
        play.refuse(f"uses.none_left_{deed.use.per}", what=deed.title)
    if had + count > most and not _is_one_by_one(deed.use):
        play.refuse("uses.at_most", what=deed.title, most=most)
    deed = replace(deed, values={**deed.values, "uses": had + count, "paid": count})
    if waits(deed.use):
        _declare(play, deed, count)
    else:
        attacks.carry_out(play, targeting.plan_deed(play.state, strike, deed, ()))


def _is_one_by_one(use: Use) -> bool:
    """Several of these can wait at once, as each roll takes only one."""
    return bool(use.effects) and all(isinstance(effect, Waive) and effect.what != "defense" for effect in use.effects)


def _in_force(unit: Character, deed: Deed, most: int) -> int:
    """Using it again adds to what is still in force, until that is the most."""
    had = max((int(lasting.values.get("uses", 0)) for lasting in unit.lasting if lasting.key == deed.key), default=0)
    return had if had < most else 0


def _declare(play: SlayersPlay, deed: Deed, count: int) -> None:
    unit, situation = deed.doer, Situation(deed.doer)
    if not unit.standing:
        play.refuse("fight.is_down", name=unit.name)
    if reason := targeting.why_not(deed, situation):
        play.refuse(reason.key, **reason.args)
    if deed.use.how == "action":
        turn_actions.use_action(play, unit)
    conditions.refuse_hindered(play, unit, "act")
    play.log(text("uses.declared", name=unit.name, what=deed.title), about=(unit.id,), public=True)
    costs.pay_uses(play, deed, count)
    spent = uses.spent_of(play.state.units[unit.id], deed.key)
    spending.note_spent(play, unit.id, deed.key, spent.but(declared=spent.declared + count, per=deed.use.per))
    for held in (held for held in deed.held if not held.effect.on):
        happenings.happen(play, held, situation, for_other=False)


def withdraw(play: SlayersPlay, unit: Character, key: str) -> None:
    spent, deed = uses.spent_of(unit, key), deeds.deed_of(unit, Means("entry", key))
    spending.note_spent(play, unit.id, key, spent.but(declared=0, uses=max(0, spent.uses - spent.declared)))
    play.log(text("uses.withdrawn", name=unit.name, what=deed.title), "quiet", about=(unit.id,), public=True)


def _place(unit: Character, key: str) -> int:
    for index, spell in enumerate(unit.spells):
        if spell.key == key:
            return index
    raise Impossible("deed.lacks", name=unit.name, what=key)
