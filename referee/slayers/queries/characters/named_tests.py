"""The named tests, and tests of any attribute and property."""

import re
from typing import cast

from referee.base.errors import unknown
from referee.base.terms import total
from referee.base.text import Text, text
from referee.engine.rolls import Trial, stat_trial
from referee.engine.units import ALL_TESTS
from referee.slayers.book import rulebook
from referee.slayers.model.character import PAIRS, Character, StatName, Stats, multiplied
from referee.slayers.model.words import Figure
from referee.slayers.queries.effects import uses
from referee.slayers.queries.effects.character_trial import CharacterTrial
from referee.slayers.queries.effects.situation import Situation

# An attribute, then the property that is added, or several of which the higher one is.
NAMED: dict[str, Stats] = {
    **dict.fromkeys(("sneak", "hide", "jump", "balance"), ("agility", "movement")),
    **dict.fromkeys(("climb", "swim"), ("agility", "strength")),
    "pick_pocket": ("agility", "skill"),
    "ride": ("agility", "movement", "aura"),
    "feat_of_strength": ("body", "strength"),
    **dict.fromkeys(("resist_poison", "resist_disease"), ("body", "hardness")),
    **dict.fromkeys(
        ("notice", "search", "wake_up", "decipher", "appraise", "read_tracks", "knowledge", "change_spell"),
        ("spirit", "mind"),
    ),
    **dict.fromkeys(("disarm_trap", "open_lock", "make_fire", "communicate"), ("spirit", "skill")),
    "work_mechanism": ("spirit", "skill", "mind"),
    "haggle": ("spirit", "mind", "aura"),
    "flirt": ("spirit", "aura"),
}
_AT_LEAST = {"notice": 8, "search": 8}
_NEED_SIGHT = ("notice", "search", "read_tracks", "decipher", "appraise", "disarm_trap", "pick_pocket", "balance")


def trial(unit: Character, what: str, against: Situation | None = None, also: tuple[Figure, ...] = ()) -> Trial:
    """`what` is a named test, a stat, or a sum such as `spirit+mind/aura+talent:alchemy`, with or without a `+2`.

    `against` is the attack that the test is to withstand, as the one who tests sees it. `also` are figures that
    count for it, such as `find_traps`.
    """
    found = re.fullmatch(r"(.*?)([+-][0-9]{1,4})?", what, re.DOTALL)
    assert found
    name, amount = found[1], int(found[2] or 0)
    stats = _stats(unit, name)
    plain = _named(unit, name, stats) if name in NAMED else stat_trial(unit, *stats)
    if "level" in name.split("+"):
        plain = plain.plus(text("field.level"), unit.level)
    for talent in filter(None, (rulebook.find(key, "talent") for key in re.findall(r"\+talent:([^+]+)", name))):
        plain = plain.plus(talent.title, unit.rank_of(talent.key))
    situation = (against or Situation(unit))._replace(test=name).knowing(attribute=attribute_of(unit, stats[0]))
    counted = (ALL_TESTS, *stats) if len(stats) == 1 else (ALL_TESTS,)
    quantities = (
        *counted,
        *also,
        *((name,) if name in NAMED else ()),
        *(("sight_tests",) if name in _NEED_SIGHT else ()),
    )
    bearing = situation.bearing_on(quantities, uses.declared_for(situation), counted)
    held = [held for held in bearing if situation.fits(held)]
    terms = plain.terms + tuple(term for term in map(situation.term, held) if term.amount)
    for holding in held:
        if holding.effect.times is not None:
            terms += (
                multiplied(holding.title, total(terms), situation.exact(holding.effect.times, holding.values), name),
            )
    spends = tuple(bonus.key for bonus in held if bonus.origin == "declared")
    return CharacterTrial(plain.what, terms, unit, situation, spends).modified(amount)


def attribute_of(unit: Character, stat: StatName) -> float:
    """The attribute that a test of this stat contains."""
    return unit.value(PAIRS[stat][0] if stat in PAIRS else stat)


def _stats(unit: Character, name: str) -> Stats:
    if name in NAMED:
        attribute, *properties = NAMED[name]
        return attribute, max(properties, key=unit.value)
    first, *others = name.split("+")
    summands = [first, *(part for part in others if part != "level" and not part.startswith("talent:"))]
    for stat in "/".join(summands).split("/"):
        if stat not in unit.STATS:
            raise unknown(text("slayers.test_word"), stat, (*NAMED, *unit.STATS))
    return tuple(max(cast(Stats, tuple(summand.split("/"))), key=unit.value) for summand in summands)


def _named(unit: Character, name: str, stats: Stats) -> Trial:
    named = Trial(Text(f"trial.{name}"), stat_trial(unit, *stats).terms, unit)
    if name not in _AT_LEAST:
        return named
    short = _AT_LEAST[name] - sum(map(unit.value, stats))
    return named.plus(text("slayers.at_least", least=_AT_LEAST[name]), max(0, short))
