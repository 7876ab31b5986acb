"""The named tests, and tests of any attribute and property."""

from referee.base.errors import unknown
from referee.base.terms import total
from referee.base.text import Text, text
from referee.engine.rolls import Trial, stat_trial
from referee.engine.units import ALL_TESTS
from referee.slayers.characters.character import Character, Stats

# An attribute, then the property that is added, or several of which the higher one is.
NAMED: dict[str, Stats] = {
    **dict.fromkeys(("sneak", "hide", "jump"), ("agility", "movement")),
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


def trial(unit: Character, what: str) -> Trial:
    """`what` is a named test, a stat, or stats joined by +."""
    if what not in NAMED:
        stats = what.split("+")
        for stat in stats:
            if stat not in unit.STATS:
                raise unknown(text("slayers.test_word"), stat, (*NAMED, *unit.STATS))
        return stat_trial(unit, *stats)
    attribute, *properties = NAMED[what]
    named = Trial(Text(f"trial.{what}"), stat_trial(unit, attribute, max(properties, key=unit.value)).terms, unit)
    short = _AT_LEAST.get(what, named.value) - (total(named.terms) - total(unit.modifier_terms(ALL_TESTS)))
    return named.plus(text("slayers.at_least", least=_AT_LEAST[what]), max(0, short)) if what in _AT_LEAST else named
