"""The cooling spells that an effect can make ready sooner."""

from referee.slayers.model.character import Character
from referee.slayers.model.gear import Spell
from referee.slayers.model.holdings import Held
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Waive
from referee.slayers.queries.effects.situation import Situation


def open_to(state: SlayersState, unit: Character, held: Held[Waive]) -> list[Spell]:
    """The active one first, and then the one that was cast most lately."""
    cooling = (spell for spell in unit.spells if spell.cooling and spell.key != held.key)
    spells = [spell for spell in cooling if Situation.about(unit, spell).fits(held)]
    if held.effect.cast_within:
        earliest = state.clock - Situation(unit).whole(held.effect.cast_within, held.values)
        spells = [spell for spell in spells if spell.cast_at is not None and spell.cast_at >= earliest]
    return sorted(spells, key=lambda spell: (not spell.ready, _rounds_cooled(spell)))


def access_level(unit: Character, spell: Spell) -> int:
    """For one whose class cannot learn it, the lowest of any class."""
    levels = {access.calling: access.level for access in spell.entry.access}
    own = [level for calling, level in levels.items() if calling in (unit.calling, unit.hero_class)]
    return min(own or levels.values(), default=0)


def _rounds_cooled(spell: Spell) -> int:
    return spell.cooldown - spell.cooling.rounds if spell.cooling else 0
