"""What a dungeon is worth to adventurers, and how many more of them that draws."""

from math import ceil

from referee.base.terms import Term, Terms, total
from referee.base.text import text
from referee.wizard.state import WizardState


def terms(state: WizardState) -> Terms:
    """Monsters and traps count, as they would else be a safe place for any hoard. What the GM hides draws nobody."""
    units = (unit for unit in state.units.values() if unit.id not in state.hidden)
    fallen_or_ours = [unit for unit in units if unit.standing == (unit.side == "dungeon")]
    loot = sum(tile.loot for tile in state.tiles.values()) + sum(state.dropped.values())
    return (
        Term(text("wizard.mana"), state.mana),
        Term(text("riches.treasure"), loot + sum(unit.strength for unit in fallen_or_ours if not unit.standing)),
        Term(text("riches.monsters"), sum(unit.paid for unit in fallen_or_ours if unit.standing)),
        Term(text("riches.traps"), sum(tile.strength for tile in state.tiles.values()) * state.rules.trap_price),
    )


def drawn(state: WizardState) -> int:
    """The further members of the next party: their Strength is a share of the riches above what goes unnoticed."""
    rules = state.rules
    if not rules.riches_draw:
        return 0
    noticed = max(0, int(total(terms(state))) - rules.riches_unnoticed)
    return min(rules.most_drawn, noticed * rules.riches_draw // (100 * rules.strength(state.rank)))


def least_to_draw(state: WizardState) -> int:
    """The riches that draw the first further member."""
    rules = state.rules
    return rules.riches_unnoticed + ceil(100 * rules.strength(state.rank) / rules.riches_draw)


def working(state: WizardState) -> Terms:
    rules = state.rules
    how = text("riches.drawn", share=rules.riches_draw, strength=rules.strength(state.rank), most=rules.most_drawn)
    return (*terms(state), Term(text("riches.unnoticed"), -rules.riches_unnoticed), Term(how, drawn(state), True))
