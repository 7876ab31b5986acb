"""Talents and abilities that are used up: how many uses are left, declaring them for a roll, and spending them."""

from collections.abc import Callable, Iterable, Iterator

from referee.base.caching import remembered
from referee.base.text import Text, text
from referee.engine.units import LONGEST, Timer
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Owned, Spent
from referee.slayers.model.holdings import Held, is_a
from referee.slayers.model.lasting import Lasting
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Use, Waive
from referee.slayers.model.words import ROUNDS, TimeUnit
from referee.slayers.queries.effects.situation import Situation, Values

_UNSPENT = Spent()


@remembered("life_left", "spent", "lasting", "modifiers", "conditions", "spells", "map", "at", "slayer_points")
def usable(unit: Character) -> dict[str, tuple[Owned, Use]]:
    return {one.entry.key: (one, one.entry.use) for one in (*unit.all_talents, *unit.abilities) if one.entry.use}


def spent_of(unit: Character, key: str) -> Spent:
    return unit.spent.get(key, _UNSPENT)


def left(unit: Character, key: str, use: Use, rank: int = 1) -> int | None:
    """None for what can be used without limit."""
    if use.uses is None:
        return None
    return max(0, Situation(unit).whole(use.uses, {"rank": rank}) - spent_of(unit, key).uses)


def why_not(unit: Character, key: str, title: Text | str, use: Use, rank: int = 1) -> Text | None:
    if cooling := spent_of(unit, key).cooling:
        return cooling_text(title, cooling)
    return text(f"uses.none_left_{use.per}", what=title) if left(unit, key, use, rank) == 0 else None


def cooling_text(title: Text | str, timer: Timer) -> Text:
    if timer.rounds <= ROUNDS["hours"]:
        return text("spell.cooling", spell=title, rounds=timer.rounds)
    return text("uses.cooling", what=title, time=duration(timer.rounds))


def duration(rounds: int) -> Text:
    """In the largest unit of which there are at least two, rounded up. Up to 120 rounds stay rounds."""
    unit: TimeUnit = "minutes" if rounds > 120 else "rounds"
    for larger, length in ROUNDS.items():
        if length > ROUNDS["minutes"] and (rounds >= 2 * length or rounds == length):
            unit = larger
    return text(f"clock.{unit}", count=-(-rounds // ROUNDS[unit]))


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


def declared(unit: Character) -> list[Held]:
    """The effects that wait for a roll."""
    if not unit.spent:
        return []
    waiting = ((usable(unit).get(key), spent.declared) for key, spent in unit.spent.items() if spent.declared)
    return [held for found, count in waiting if found for held in _effects(*found, count)]


def declared_for(situation: Situation) -> list[Held]:
    """Those of them whose use allows this situation."""
    unit = situation.own
    return [
        held
        for held in declared(unit)
        if situation.allows(usable(unit)[held.key][1].when, held.values, held.choices, before_roll=True)
    ]


def use_up(play: SlayersPlay, unit_id: int, keys: Iterable[str], only_one: bool = False) -> None:
    """What was declared has had its roll."""
    for key in keys:
        if (spent := spent_of(play.state.units[unit_id], key)).declared:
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
        and any(helps(held) and situation.fits(held, before_roll=True) for held in _effects(owned, use, 1))
    ]
    if not fitting:
        return []
    answers = [text("uses.no"), *(text("uses.yes", what=owned.entry.title) for owned, _ in fitting)]
    if not (choice := play.choices.ask(text("uses.question", name=unit.name, occasion=occasion), answers)):
        return []
    owned, use = fitting[choice - 1]
    spend(play, unit.id, owned.entry.key, use)
    note_spent(play, unit.id, owned.entry.key, spent_of(play.state.units[unit.id], owned.entry.key).but(declared=1))
    return list(_effects(owned, use, 1))


def waiver(situation: Situation, *what: str) -> Held[Waive] | None:
    """What lets a character skip one of these. One that costs nothing comes first."""
    held = (*situation.own.holdings.waives, *declared_for(situation))
    return next((one for one in held if is_a(one, Waive) and one.effect.what in what and situation.fits(one)), None)


def waive(play: SlayersPlay, situation: Situation, *what: str, occasion: Text | None = None) -> bool:
    """Spends a waiver, if there is one. With an occasion, a reaction is offered."""
    situation = situation._replace(own=play.state.units[situation.own.id])
    found: Held | None = waiver(situation, *what)
    if found is None and occasion:
        offered = offer(play, situation, lambda one: is_a(one, Waive) and one.effect.what in what, occasion)
        found = next(iter(offered), None)
    if found is None:
        return False
    unit = play.state.units[situation.own.id]
    if isinstance(found.of, Lasting) and found.of.timer is None:
        play.put(unit.but(lasting=tuple(one for one in unit.lasting if one is not found.of)))
    use_up(play, unit.id, [found.key] if found.origin == "declared" else [], only_one=True)
    play.log(text("uses.used", name=unit.name, what=found.title), about=(unit.id,), public=True)
    return True


def values_of(owned: Owned, count: int) -> Values:
    return {"rank": owned.rank, "uses": count}


def _effects(owned: Owned, use: Use, count: int) -> Iterator[Held]:
    entry = owned.entry
    return (Held(one, entry.title, "declared", entry, values_of(owned, count), owned.choices) for one in use.effects)
