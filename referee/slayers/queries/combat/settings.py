"""What the user of a spell settles before the roll: its option, its size, and the spell that it refreshes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from referee.base.text import text
from referee.slayers.model.entries import bilingual
from referee.slayers.model.gear import Spell
from referee.slayers.model.holdings import is_a
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Waive
from referee.slayers.queries.combat.means import Means
from referee.slayers.queries.effects import cooldowns
from referee.slayers.queries.effects.defending import Factor

SMALLER = "smaller"


def applied(state: SlayersState, means: Means, edits: Mapping[str, int]) -> Means:
    area = means.use.area
    if means.use.option:
        means = replace(means, values={**means.values, "option": int(option(means, edits)[0].number > 0)})
    if area and area.up_to and edits.get(SMALLER, 0) > 0:
        size = max(0, means.measure(area.size) - edits[SMALLER])
        means = replace(means, use=means.use.but(area=area.but(size=str(size))))
    if spells := refreshable(state, means):
        chosen = next((spell for spell in spells[1:] if edits.get(spell.key)), spells[0])
        means = replace(means, choices=(chosen.key,))
    return means


def lines(state: SlayersState, means: Means, edits: Mapping[str, int]) -> Iterator[Factor]:
    """For the pad. `means` has them applied."""
    yield from option(means, edits)
    if means.use.area and means.use.area.up_to:
        yield Factor(SMALLER, text("uses.smaller"), 0, 0)
    for place, spell in enumerate(refreshable(state, means) or ()):
        if place:
            yield Factor(spell.key, text("uses.instead", spell=spell.title), 0, 0, switch=True)
        if spell.key in means.choices:
            level = cooldowns.access_level(means.doer, spell)
            yield Factor("access_level", text("uses.access_level", spell=spell.title), -level)


def option(means: Means, edits: Mapping[str, int]) -> list[Factor]:
    if not means.use.option:
        return []
    name = "_".join(means.use.option.casefold().split())
    return [Factor(name, bilingual(means.use.option, means.use.german_option), edits.get(name, 0), 0, switch=True)]


def refreshable(state: SlayersState, means: Means) -> list[Spell] | None:
    """None if it is no such spell."""
    for held in means.held:
        if is_a(held, Waive) and held.effect.cast_within:
            return cooldowns.open_to(state, state.units[means.doer.id], held)
    return None
