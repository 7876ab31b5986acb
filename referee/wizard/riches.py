"""What a dungeon is worth to adventurers, and how many more of them that draws."""

from fractions import Fraction
from math import ceil

from referee.base.terms import Term, Terms, total
from referee.base.text import text
from referee.wizard.rules import Difficulty
from referee.wizard.state import WizardState

# Of those whom riches and reputation draw, so many per cent come.
TURNOUT: dict[Difficulty, int] = {"easy": 75, "normal": 100, "hard": 125}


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
        *([Term(text("study.title"), studied(state))] if state.rules.study_draws else []),
    )


def studied(state: WizardState) -> int:
    """What all his lessons cost."""
    rules = state.rules
    return sum(rules.study_price + rules.study_rise * n for taken in state.lessons.values() for n in range(taken))


def draws(state: WizardState) -> bool:
    return bool(state.rules.riches_draw or state.rules.fame_draw)


def drawn(state: WizardState) -> int:
    """The further members of the next party. Their Strength is a share of the noticed riches and of the reputation."""
    if not draws(state):
        return 0
    rules = state.rules
    strength = (_noticed(state) * rules.riches_draw + state.reputation * rules.fame_draw) * TURNOUT[rules.difficulty]
    return min(rules.most_drawn, strength // (100 * 100 * rules.strength(state.rank)))


def _noticed(state: WizardState) -> int:
    return max(0, int(total(terms(state))) - state.rules.riches_unnoticed)


def least_to_draw(state: WizardState) -> int:
    """The riches that draw the first further member."""
    rules = state.rules
    wanted = Fraction(100 * 100 * rules.strength(state.rank), TURNOUT[rules.difficulty])
    return rules.riches_unnoticed + ceil((wanted - state.reputation * rules.fame_draw) / rules.riches_draw)


def working(state: WizardState) -> Terms:
    rules = state.rules
    shares = [Term(text("riches.share", share=rules.riches_draw), _noticed(state) * rules.riches_draw / 100)]
    if rules.fame_draw:
        shares.append(Term(text("riches.fame", share=rules.fame_draw), float(state.reputation * rules.fame_draw / 100)))
    strength, turnout = rules.strength(state.rank), TURNOUT[rules.difficulty]
    how = text("riches.members", turnout=turnout, strength=strength, most=rules.most_drawn)
    unnoticed = Term(text("riches.unnoticed"), -rules.riches_unnoticed)
    return (*terms(state), unnoticed, *shares, Term(how, drawn(state), True))
