"""What a talent, a spell, a point or a piece of gear would change."""

from typing import NamedTuple

from referee.base.text import Text, text
from referee.engine.units import stat_name
from referee.slayers.characters import advancement
from referee.slayers.characters.character import BASICS, DERIVED, Character, StatName
from referee.slayers.combat import areas, deeds, targeting
from referee.slayers.state import SlayersState

_MOST_SHOWN = 4


class Casting(NamedTuple):
    """A spell in its caster's hands, before its target counts."""

    value: float
    metres: float | None


def castings(state: SlayersState, unit: Character) -> list[Casting]:
    """One for each of its spells."""
    casts = (deeds.deed_of(unit, deeds.Means("spell", spell.key)) for spell in unit.spells)
    return [
        Casting(targeting.own_value(state, cast), areas.metres_of(cast) if _has_range(cast) else None) for cast in casts
    ]


def _has_range(cast: deeds.Deed) -> bool:
    return cast.use.range not in ("self", "touch", "sight")


def changes(state: SlayersState, before: Character, after: Character) -> list[Text]:
    """Such as `Melee 15 → 16`. Casting values count only for a caster, and then spell by spell."""
    stats: list[StatName] = [stat for stat in (*BASICS, *DERIVED) if stat not in ("chant", "shoot_chant")]
    pairs: list[tuple[Text | str, float, float]] = [(stat_name(s), before.value(s), after.value(s)) for s in stats]
    spells = zip(before.spells, castings(state, before), castings(state, after), strict=False)
    pairs += ((spell.title, old.value, new.value) for spell, old, new in spells)
    changed = [text("hero.change", what=what, old=old, new=new) for what, old, new in pairs if old != new]
    return changed if len(changed) <= _MOST_SHOWN else [*changed[:_MOST_SHOWN], text("hero.plain", words="…")]


def to_spend(unit: Character) -> list[Text]:
    """Its points and spell levels that are not 0."""
    counts = {
        "learning_points": unit.learning_points,
        "talent_points": unit.talent_points,
        "spell_levels": sum(unit.spell_levels),
    }
    return [Text(f"hero.{what}", {"count": count}) for what, count in counts.items() if count > 0]


def of_raising(state: SlayersState, unit: Character, stat: StatName) -> Text:
    changed = tuple(changes(state, unit, advancement.raised(unit, stat)))
    return text("hero.raising", points=advancement.cost(unit, stat), changes=changed)
