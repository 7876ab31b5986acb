"""What the wizard can work out about adventurers: who comes next, how near they are, and a fight with him in it."""

from referee.base.terms import total
from referee.base.text import Text, text
from referee.wizard import arrivals, combat, parties, riches, terrain, traits
from referee.wizard.places import Place
from referee.wizard.state import WIZARD_ID, Party, WizardState
from referee.wizard.wording import span

_BEST_FACE = 100


def next_party(state: WizardState, sizes: tuple[int, int]) -> Text:
    coming = state.announced
    if state.rules.announce_parties and not coming:
        return text("muster.not_yet")
    sts, mhps = zip(*parties.builds(state.rules, coming.rank if coming else state.rank), strict=True)
    figures = {"st": span(*sts), "hp": span(*mhps)}
    if coming is None:
        odds = {"chance": arrivals.chance(state), "size": span(*sizes), "unbreakable": _unbreakable(state, max(sts))}
        return text("party.next", rank=state.rank, **odds, **figures)
    champion = sts[0] * state.rules.champion_strength if "champion" in coming.callings else 0
    unbreakable = _unbreakable(state, max(*sts, champion))
    line = "muster.next_with_thief" if "thief" in coming.callings else "muster.next"
    return text(line, party=arrivals.described(coming), unbreakable=unbreakable, **figures)


def next_roles(state: WizardState) -> list[Text]:
    return [traits.calling_meaning(state, calling) for calling in (state.announced.callings if state.announced else ())]


def _unbreakable(state: WizardState, st: int) -> int:
    return max(1, st + _BEST_FACE - state.rules.trap_target)


def lure(state: WizardState) -> Text:
    """What the riches add to the next party."""
    worth, drawn = total(riches.terms(state)), riches.drawn(state)
    if state.rules.fame_draw and (drawn or not state.rules.riches_draw):
        return text("riches.with_fame", riches=worth, drawn=drawn)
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
