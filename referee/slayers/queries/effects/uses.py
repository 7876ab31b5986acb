"""Talents and abilities that are used up: how many uses are left, and what is declared for a roll."""

from collections.abc import Iterator

from referee.base.caching import remembered
from referee.base.text import Text, text
from referee.engine.units import Timer
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Owned, Spent
from referee.slayers.model.holdings import Held, is_a
from referee.slayers.model.vocabulary import Use, Waive
from referee.slayers.model.words import ROUNDS, TimeUnit
from referee.slayers.queries.effects.situation import Situation, Values

_UNSPENT = Spent()


@remembered("life_left", "spent", "lasting", "modifiers", "conditions", "spells", "map", "at", "slayer_points")
def usable(unit: Character) -> dict[str, tuple[Owned, Use]]:
    return {
        owned.entry.key: (owned, owned.entry.use) for owned in (*unit.all_talents, *unit.abilities) if owned.entry.use
    }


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


def declared(unit: Character) -> list[Held]:
    """The effects that wait for a roll."""
    if not unit.spent:
        return []
    waiting = ((usable(unit).get(key), spent.declared) for key, spent in unit.spent.items() if spent.declared)
    return [held for found, count in waiting if found for held in effects_of(*found, count)]


def declared_for(situation: Situation) -> list[Held]:
    """Those of them whose use allows this situation."""
    unit = situation.own
    return [
        held
        for held in declared(unit)
        if situation.allows(usable(unit)[held.key][1].when, held.values, held.choices, before_roll=True)
    ]


def waiver(situation: Situation, *what: str) -> Held[Waive] | None:
    """What lets a character skip one of these. One that costs nothing comes first."""
    held = (*situation.own.holdings.waives, *declared_for(situation))
    return next(
        (
            holding
            for holding in held
            if is_a(holding, Waive) and holding.effect.what in what and situation.fits(holding)
        ),
        None,
    )


def values_of(owned: Owned, count: int) -> Values:
    return {"rank": owned.rank, "uses": count}


def effects_of(owned: Owned, use: Use, count: int) -> Iterator[Held]:
    entry = owned.entry
    return (
        Held(effect, entry.title, "declared", entry, values_of(owned, count), owned.choices) for effect in use.effects
    )
