"""The fight, and who takes turns in it."""

from referee.base.errors import Impossible
from referee.base.terms import Term, Terms
from referee.base.text import text
from referee.slayers.model.character import Character
from referee.slayers.model.fight import Fight
from referee.slayers.model.state import SlayersState

FOR_A_ROUND_OF_WAITING, MOST_ROUNDS_OF_WAITING = 2, 5


def fight_of(state: SlayersState) -> Fight:
    if state.fight is None:
        raise Impossible("fight.none")
    return state.fight


def takes_turns(unit: Character) -> bool:
    return unit.state != "dead" and not unit.is_object


def terms(state: SlayersState, unit: Character, waited: int = 0) -> Terms:
    first_round = state.fight is None or state.fight.round == 1
    found = [Term(text("stat.initiative"), unit.value("initiative"))]
    if state.rules.combat_details and first_round and "surprising" in unit.conditions:
        found.append(Term(text("condition.surprising"), state.rules.surprise_bonus))
    if waited:
        found.append(Term(text("fight.has_waited"), waited * FOR_A_ROUND_OF_WAITING))
    return tuple(found)
