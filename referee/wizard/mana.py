"""Mana: what a turn brings in, and paying for an action."""

from referee.base import limits
from referee.base.terms import Term, Terms
from referee.base.text import Text, text
from referee.wizard import chronicle, terrain
from referee.wizard.places import Place, from_key, where
from referee.wizard.results import Paid
from referee.wizard.state import WIZARD_ID, WizardPlay, WizardState


def income(state: WizardState) -> Terms:
    """The wizard, the core and every circle yield their tile's concentration. Circles need a core."""
    at = state.wizard.at
    terms = [Term(text("wizard.yield", what=state.wizard.name, place=where(at)), terrain.concentration(state, at))]
    has_core = terrain.core(state) is not None
    sealed = sealed_circles(state)
    for kind in ("core", "circle"):
        places = [from_key(number) for number, tile in state.tiles.items() if tile.kind == kind]
        places = [place for place in places if place not in sealed]
        amount = sum(terrain.concentration(state, place) for place in places) if has_core else 0
        if len(places) > 1:
            terms.append(Term(text("wizard.circles" if has_core else "wizard.idle_circles", count=len(places)), amount))
        elif places:
            what, place = Text(f"tile.{kind}"), where(places[0])
            terms.append(Term(text("wizard.yield" if has_core else "wizard.no_yield", what=what, place=place), amount))
    if sealed:
        terms.append(Term(text("wizard.sealed_circles", count=len(sealed)), 0))
    return tuple(terms)


def sealed_circles(state: WizardState) -> set[Place]:
    """Those that yield nothing, as no party could reach them."""
    circles = {from_key(number) for number, tile in state.tiles.items() if tile.kind == "circle"}
    return circles - terrain.open_to_adventurers(state) if circles and state.rules.circles_need_way else set()


def gain(play: WizardPlay, amount: int) -> None:
    play.update(mana=min(play.state.mana + amount, limits.MANA))


def spend_action(play: WizardPlay, price: int, intervention: bool = False) -> None:
    """Uses one action and its mana."""
    chronicle.require_going_on(play)
    state = play.state
    if state.phase == "over":
        play.refuse("wizard.game_is_over")
    elif state.phase != "building" and not (intervention and state.phase == "intervention"):
        play.refuse("wizard.only_at_step_five" if intervention else "wizard.only_when_building")
    if not state.actions_left:
        play.refuse("wizard.no_actions" if state.stage == "building" else "wizard.no_next_actions")
    pay(play, price)
    play.update(actions_used=min(state.actions_used + 1, state.rules.actions), strides_left=0)


def pay(play: WizardPlay, price: int) -> None:
    """Overruled, it takes what there is: mana is never negative."""
    if price > play.state.mana:
        play.refuse("wizard.too_dear", price=price, mana=play.state.mana)
    play.update(mana=max(0, play.state.mana - price))
    play.results.append(Paid(price))


def log_action(play: WizardPlay, deed: Text, price: int, working: Terms = ()) -> None:
    terms = (*working, Term(text("wizard.price"), price, result=True), Term(text("wizard.mana_left"), play.state.mana))
    line = text("wizard.action", deed=deed, price=price)
    play.log(line, terms=terms, about=(WIZARD_ID,), public=play.state.players_are_wizard)
    play.update(focus=play.state.wizard.at)


def by_level(each: int, z: int) -> Terms:
    return (Term(text("wizard.times_level", each=each, z=z), each * z),)
