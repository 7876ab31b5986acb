"""Talents and abilities that are used up: how many uses are left, and what is declared for a roll."""

from collections import Counter

from referee.base.caching import remembered
from referee.base.text import Text, text
from referee.engine.units import Timer
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Owned, Spent
from referee.slayers.model.holdings import Held
from referee.slayers.model.vocabulary import Use
from referee.slayers.model.words import ROUNDS, TimeUnit
from referee.slayers.queries.effects.situation import Situation, Values

_UNSPENT = Spent()


@remembered("life_left", "spent", "lasting", "modifiers", "conditions", "spells", "map", "at", "slayer_points")
def usable(unit: Character) -> dict[str, tuple[Owned, Use]]:
    """Each craft or instrument is named after its subject, and has a key of its own."""
    found: dict[str, tuple[Owned, Use]] = {}
    for owned in (*unit.all_talents, *unit.abilities):
        entry, subject = owned.entry, owned.subject
        if subject:
            key = f"{entry.key}_{subject.casefold()}" if entry.key in found else entry.key
            entry = entry.but(
                id=key, name=f"{entry.name} ({subject})", german=entry.german and f"{entry.german} ({subject})"
            )
        if entry.use:
            found[entry.key] = owned.but(entry=entry) if subject else owned, entry.use
    return found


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
    found: list[Held] = []
    for key, spent in unit.spent.items():
        if spent.declared and key in usable(unit):
            found += effects_of(unit, key, spent.declared)
    return found


def declared_for(situation: Situation) -> list[Held]:
    """Those of them whose use allows this situation."""
    unit = situation.own
    return [
        held
        for held in declared(unit)
        if situation.allows(usable(unit)[held.key][1].when, held.values, held.choices, before_roll=True)
    ]


def waiver(situation: Situation, *what: str) -> Held | None:
    """What lets a character skip one of these. One that costs nothing comes first."""
    waivers = (*situation.own.holdings.waives, *declared_for(situation))
    return next((held for held in waivers if held.waives(*what) and situation.fits(held)), None)


def values_of(owned: Owned, count: int) -> Values:
    return {"rank": owned.rank, "uses": count}


def effects_of(unit: Character, key: str, count: int) -> list[Held]:
    """Of so many uses. A rank that went to a chosen spell serves that spell once."""
    owned, use = usable(unit)[key]
    choices = tuple((Counter(owned.picks) - Counter(spent_of(unit, key).on)).elements())
    entry, values = owned.entry, values_of(owned, count)
    return [Held(effect, entry.title, "declared", entry, values, choices) for effect in use.effects]
