"""What the wizard can work out about adventurers: who comes next, how near they are, and a fight with him in it."""

from referee.base.terms import total
from referee.base.text import Text, text
from referee.wizard import combat, parties, riches, terrain
from referee.wizard.places import Place
from referee.wizard.state import WIZARD_ID, Party, WizardState

_BEST_FACE = 100


def next_party(state: WizardState, sizes: tuple[int, int]) -> Text:
    sts, mhps = zip(*parties.builds(state.rules, state.rank), strict=True)
    return text(
        "party.next",
        chance=parties.arrival_chance(state),
        size=_span(*sizes),
        rank=state.rank,
        st=_span(*sts),
        hp=_span(*mhps),
        unbreakable=max(1, max(sts) + _BEST_FACE - state.rules.trap_target),
    )


def _span(*values: int) -> Text | int:
    return text("party.span", least=min(values), most=max(values)) if min(values) < max(values) else values[0]


def lure(state: WizardState) -> Text:
    """What the riches add to the next party."""
    worth, drawn = total(riches.terms(state)), riches.drawn(state)
    if drawn:
        return text("riches.draw_more", riches=worth, drawn=drawn)
    return text("riches.draw_none", riches=worth, least=riches.least_to_draw(state))


def steps_to_core(state: WizardState, party: Party) -> int | None:
    """By the shortest way. None if there is no core, or no way."""
    core = terrain.core(state)
    path = terrain.path_to(state, party.at, core) if core else None
    return len(path) - 1 if path else None


def if_he_comes(state: WizardState, place: Place) -> Text:
    """The next round of combat on a tile, were the wizard to teleport there."""
    fight = combat.clash(state.but(units={**state.units, WIZARD_ID: state.wizard.but(at=place)}), place)
    if fight.kills_wizard:
        return text("combat.if_he_comes_dies")
    defeated, of = sum(unit.side == "adventurers" for unit in fight.falling), len(fight.adventurers.units)
    return text("combat.if_he_comes", defeated=defeated, of=of, taken=fight.adventurers.average)
