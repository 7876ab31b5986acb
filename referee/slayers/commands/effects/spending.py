"""Spending the uses of talents and abilities, and offering them for a roll."""

from collections.abc import Callable, Iterable

from referee.base.text import Text, text
from referee.engine.units import LONGEST, Timer
from referee.slayers.model.entries import Spent
from referee.slayers.model.gear import Spell
from referee.slayers.model.holdings import Held
from referee.slayers.model.lasting import Lasting
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Use
from referee.slayers.model.words import ROUNDS
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.effects.uses import effects_of, spent_of, usable, waiver, why_not


def timer(play: SlayersPlay, rounds: int) -> Timer:
    return play.state.start_timer(max(1, min(rounds, LONGEST)))


def pause(play: SlayersPlay, rounds: int) -> Timer | None:
    """A cooldown. Its rounds are those after the present one, so with 1 a turn is skipped."""
    if rounds < 1:
        return None
    begun = timer(play, rounds)
    return begun.but(counted_in=begun.counted_in + 1) if play.state.fight else begun


def note_spent(play: SlayersPlay, unit_id: int, key: str, spent: Spent) -> None:
    unit = play.state.units[unit_id]
    others = {other: value for other, value in unit.spent.items() if other != key}
    play.put(unit.but(spent={**others, key: spent} if spent.uses or spent.declared or spent.cooling else others))


def spend(play: SlayersPlay, unit_id: int, key: str, use: Use, count: int = 1) -> None:
    if use.uses is not None:
        spent = spent_of(play.state.units[unit_id], key)
        renewal = spent.renewal or (timer(play, ROUNDS["days"]) if use.per == "day" else None)
        note_spent(play, unit_id, key, spent.but(uses=spent.uses + count, per=use.per, renewal=renewal))


def use_up(play: SlayersPlay, unit_id: int, keys: Iterable[str], only_one: bool = False) -> None:
    """What was declared has had its roll."""
    for key in keys:
        spent = spent_of(play.state.units[unit_id], key)
        if spent.declared:
            note_spent(play, unit_id, key, spent.but(declared=spent.declared - 1 if only_one else 0))


def offer(play: SlayersPlay, situation: Situation, helps: Callable[[Held], bool], occasion: Text) -> list[Held]:
    """Asks whether to use a reaction that would help now, and returns its effects. A script is not asked."""
    unit = play.state.units[situation.own.id]
    if not play.choices.asks or play.secret or not unit.standing or unit.has("cannot_act"):
        return []
    fitting = [
        (owned, use)
        for key, (owned, use) in usable(unit).items()
        if use.how == "reaction"
        and not spent_of(unit, key).declared
        and not why_not(unit, key, owned.entry.title, use, owned.rank)
        and situation.allows(use.when, {"rank": owned.rank}, owned.choices, before_roll=True)
        and any(helps(held) and situation.fits(held, before_roll=True) for held in effects_of(unit, key, 1))
    ]
    if not fitting:
        return []
    answers = [text("uses.no"), *(text("uses.yes", what=owned.entry.title) for owned, _ in fitting)]
    choice = play.choices.ask(text("uses.question", name=unit.name, occasion=occasion), answers, who=unit.id)
    if not choice:
        return []
    owned, use = fitting[choice - 1]
    spend(play, unit.id, owned.entry.key, use)
    note_spent(play, unit.id, owned.entry.key, spent_of(play.state.units[unit.id], owned.entry.key).but(declared=1))
    return effects_of(unit, owned.entry.key, 1)


def waive(play: SlayersPlay, situation: Situation, *what: str, occasion: Text | None = None) -> bool:
    """Spends a waiver, if there is one. With an occasion, a reaction is offered."""
    unit_id = situation.own.id
    situation = situation._replace(own=play.state.units[unit_id])
    found = waiver(situation, *what)
    if found is None and occasion:
        found = next(iter(offer(play, situation, lambda held: held.waives(*what), occasion)), None)
    if found is None:
        return False
    unit = play.state.units[unit_id]
    if isinstance(found.of, Lasting) and found.of.timer is None:
        play.put(unit.but(lasting=tuple(lasting for lasting in unit.lasting if lasting is not found.of)))
    if found.origin == "declared":
        spent = spent_of(unit, found.key)
        served = [choice for choice in found.choices if choice.casefold() in situation.using][:1]
        note_spent(play, unit_id, found.key, spent.but(declared=spent.declared - 1, on=(*spent.on, *served)))
    play.log(text("uses.used", name=unit.name, what=found.title), about=(unit_id,), public=True)
    return True


def change_spell(play: SlayersPlay, unit_id: int, spell: Spell, **changes: object) -> None:
    unit = play.state.units[unit_id]
    play.put(unit.but(spells=tuple(known.but(**changes) if known.key == spell.key else known for known in unit.spells)))
