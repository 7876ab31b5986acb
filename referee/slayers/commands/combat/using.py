"""Doing any of the things that a character can do, once it is known which."""

from dataclasses import replace

from referee.base.errors import Impossible, Malformed
from referee.base.text import text
from referee.slayers.commands.characters import pack
from referee.slayers.commands.combat import attacks, costs, preparing
from referee.slayers.commands.effects import conditions, happenings, spending, turn_actions
from referee.slayers.model.character import Character
from referee.slayers.model.holdings import is_a
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Modify, Use, Waive
from referee.slayers.queries.characters import belongings
from referee.slayers.queries.combat import readiness, refusals, settings, targeting
from referee.slayers.queries.combat.actions import Action
from referee.slayers.queries.combat.means import Means, means_of
from referee.slayers.queries.effects import uses
from referee.slayers.queries.effects.situation import Situation

_MOST_OFFERED, _MOST_AT_ONCE = 10, 100
_NO_OR_YES = (text("uses.without_option"), text("uses.take_option"))


def perform(play: SlayersPlay, action: Action, count: int | None = None) -> None:
    """`count` is how many uses are spent at once."""
    unit = play.state.units[action.actor]
    match action.kind:
        case "entry":
            _use_entry(play, action, count)
        case "thing":
            _use_thing(play, action, count)
        case "switch":
            preparing.switch_spell(play, unit.id, _place(unit, action.key))
        case "ready":
            pack.take_up(play, unit.id, *belongings.owned_named(unit, action.key))
        case "withdraw":
            withdraw(play, unit, action.key)
        case "escape":
            preparing.escape(play, unit.id)
        case "aim":
            preparing.aim(play, unit.id)
        case "wake":
            preparing.wake(play, action.target, unit.id)
        case _:
            attacks.attack(play, action)


def with_option_asked(play: SlayersPlay, action: Action) -> Action:
    """For where there is no pad with the use's switch."""
    if action.kind not in ("spell", "entry", "thing"):
        return action
    means = means_of(play.state.units[action.actor], action)
    for switch in settings.option(means, action.edits):
        question = text("uses.with_option", what=means.title, option=switch.label)
        if switch.name not in action.edits and play.choices.ask(question, _NO_OR_YES, who=action.actor):
            return replace(action, edits={**action.edits, switch.name: 1})
    return action


def withdraw(play: SlayersPlay, unit: Character, key: str) -> None:
    spent, title = uses.spent_of(unit, key), means_of(unit, Action(unit.id, "entry", key)).title
    spending.note_spent(play, unit.id, key, spent.but(declared=0, uses=max(0, spent.uses - spent.declared)))
    play.log(text("uses.withdrawn", name=unit.name, what=title), "quiet", about=(unit.id,), public=True)


def _use_entry(play: SlayersPlay, action: Action, count: int | None) -> None:
    unit = play.state.units[action.actor]
    means = means_of(unit, action)
    waits = readiness.waits(means.use)
    most, left = readiness.most_at_once(means), means.uses_left
    had = uses.spent_of(unit, means.key).declared if waits else 0
    possible = most if left is None else min(most, left)
    if count is None and not waits and possible > 1:
        question = text("uses.how_many", name=unit.name, what=means.title)
        count = play.choices.pick(question, range(1, min(possible, _MOST_OFFERED) + 1), str, unit.id)
        had = 0 if play.choices.asks else _in_force(means, most)
    count = 1 if count is None else count
    if not 1 <= count <= _MOST_AT_ONCE:
        raise Malformed("uses.count_range", most=_MOST_AT_ONCE)
    if left is not None and count > left and (left or waits):
        play.refuse(f"uses.none_left_{means.use.per}", what=means.title)
    if had + count > most and not _is_one_by_one(means.use):
        play.refuse("uses.at_most", what=means.title, most=most)
    means = replace(means, values={**means.values, "uses": had + count, "paid": count})
    if waits:
        _declare(play, means, count, action.targets)
    else:
        attacks.carry_out(play, targeting.plan_with(play.state, action, means, ()))


def _is_one_by_one(use: Use) -> bool:
    """Several of these can wait at once, as each roll takes only one."""
    return bool(use.effects) and all(isinstance(effect, Waive) and effect.what != "defense" for effect in use.effects)


def _in_force(means: Means, most: int) -> int:
    """Using it again adds to what is still in force, until that is the most."""
    running = (lasting for lasting in means.doer.lasting if lasting.key == means.key)
    had = max((int(lasting.values.get("uses", 0)) for lasting in running), default=0)
    return had if had < most else 0


def _declare(play: SlayersPlay, means: Means, count: int, named: tuple[int, ...]) -> None:
    unit, situation = means.doer, Situation(means.doer)
    if not unit.standing:
        play.refuse("fight.is_down", name=unit.name)
    if reason := refusals.why_not(play.state, means, situation):
        play.refuse(reason.key, **reason.args)
    if (most := _most_spared(means)) and len(named) > most:
        play.refuse("deed.too_many", what=means.title, most=most)
    if means.use.how == "action":
        turn_actions.use_action(play, unit)
    conditions.refuse_hindered(play, unit, "act")
    play.log(text("uses.declared", name=unit.name, what=means.title), about=(unit.id,), public=True)
    costs.pay_uses(play, means, count)
    spent = uses.spent_of(play.state.units[unit.id], means.key)
    spent = spent.edited({"declared": spent.declared + count, "per": means.use.per, "whom": named})
    spending.note_spent(play, unit.id, means.key, spent)
    for held in means.held:
        if not (held.effect.on or is_a(held, Waive)):
            happenings.happen(play, held, situation, for_other=False)


def _most_spared(means: Means) -> int:
    sparing = (held for held in means.held if is_a(held, Modify) and "spared" in held.effect.what)
    return sum(Situation(means.doer).whole(held.effect.add, held.values) for held in sparing)


def _place(unit: Character, key: str) -> int:
    for index, spell in enumerate(unit.spells):
        if spell.key == key:
            return index
    raise Impossible("deed.lacks", name=unit.name, what=key)


def _use_thing(play: SlayersPlay, action: Action, count: int | None) -> None:
    """Of some things several can be eaten in one action."""
    unit = play.state.units[action.actor]
    means = means_of(unit, action)
    most = min(readiness.most_at_once(means), sum(item.count for item in unit.items if item.key == action.key))
    if most <= 1:
        attacks.attack(play, action)
        return
    if count is None:
        question = text("uses.how_many", name=unit.name, what=means.title)
        count = play.choices.pick(question, range(1, min(most, _MOST_OFFERED) + 1), str, unit.id)
    if not 1 <= count <= most:
        raise Malformed("uses.count_range", most=most)
    means = replace(means, values={**means.values, "uses": count, "paid": count})
    attacks.carry_out(play, targeting.plan_with(play.state, action, means, ()))
