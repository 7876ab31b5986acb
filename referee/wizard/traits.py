"""What roles, traits and depth do to a fight or a trap. With their house rules off, they do nothing."""

from math import ceil

from referee.base.terms import Term, Terms
from referee.base.text import Text, text
from referee.wizard.places import Place
from referee.wizard.state import Calling, Fighter, Party, Tile, WizardState


def of(state: WizardState, thing: Fighter | Tile) -> str:
    return thing.trait if state.rules.traits else "none"


def name(state: WizardState, trait: str) -> tuple[Text, ...]:
    """For a list of what there is to say about a kind. It is empty where the trait does nothing."""
    return (Text(f"trait.{trait}"),) if state.rules.traits and trait != "none" else ()


def meaning(state: WizardState, trait: str) -> Text:
    return text(f"trait_does.{trait}", held=state.rules.hold_rounds, blinded=state.rules.blind_rounds)


def calling_meaning(state: WizardState, calling: Calling) -> Text:
    rules = state.rules
    figures = {
        "thief": rules.thief_needs,
        "healer": rules.healer_heals,
        "mage": rules.mage_wards,
        "champion": rules.champion_strength,
    }
    return text(f"calling_does.{calling}", figure=figures[calling])


def explanation(state: WizardState, unit: Fighter) -> Text | str:
    if unit.calling and state.rules.roles:
        return calling_meaning(state, unit.calling)
    return "" if of(state, unit) == "none" else meaning(state, unit.trait)


def acts_as(state: WizardState, unit: Fighter, calling: Calling) -> bool:
    if unit.calling != calling or not state.rules.roles:
        return False
    party = state.parties.get(unit.party or 0)
    return not (party and party.blinded)


def plight(party: Party) -> tuple[Text, ...]:
    rounds = {"held": party.held, "blinded": party.blinded}
    return tuple(text(f"plight.{what}", rounds=left) for what, left in rounds.items() if left)


def is_held(state: WizardState, unit: Fighter) -> bool:
    party = state.parties.get(unit.party or 0)
    return bool(party and party.held)


def depth_bonus(state: WizardState, place: Place) -> int:
    """In per cent."""
    return state.rules.depth_bonus * max(0, place[0] - 1)


def on_dungeons_dp(state: WizardState, place: Place, dp: dict[int, int], enemies: list[Fighter]) -> Terms:
    """`dp` is by the id of each defender."""
    monsters = [state.units[unit_id] for unit_id in dp if state.units[unit_id].role == "monster"]
    has_prey = any(is_held(state, enemy) for enemy in enemies)
    ambush = sum(dp[monster.id] for monster in monsters if has_prey and of(state, monster) == "ambusher")
    bonus = depth_bonus(state, place)
    depth = sum(dp[monster.id] for monster in monsters) * bonus // 100
    terms = Term(text("trait.ambush"), ambush), Term(text("trait.depth", z=place[0], bonus=bonus), depth)
    return tuple(term for term in terms if term.amount)


def on_adventurers_dp(state: WizardState, dp: dict[int, int]) -> Terms:
    lost = sum(each for unit_id, each in dp.items() if is_held(state, state.units[unit_id])) // 2
    return (Term(text("trait.held"), -lost),) if lost else ()


def guarded(state: WizardState, defenders: list[Fighter], damage: int) -> dict[int, int]:
    """What each guardian takes of the wizard's damage: an even share, as far as the HP reach that its own leaves."""
    guardians = [unit for unit in defenders if of(state, unit) == "guardian"]
    if not guardians or all(unit.role != "wizard" for unit in defenders):
        return {}
    share = ceil(damage / len(guardians))
    return {unit.id: min(share, max(0, unit.life - damage)) for unit in guardians}


def warded(state: WizardState, damage: int, enemies: list[Fighter]) -> int:
    """What a mage takes off a spell. Two do no more than one."""
    has_mage = any(acts_as(state, enemy, "mage") for enemy in enemies)
    return damage * state.rules.mage_wards // 100 if has_mage else 0


def trap_damage(state: WizardState, place: Place) -> Terms:
    trap, bonus = state.tile(place), depth_bonus(state, place)
    halved = 0 if of(state, trap) == "none" else trap.strength // 2
    terms = (
        Term(text("trait.halved", trait=Text(f"trait.{trap.trait}")), -halved),
        Term(text("trait.depth", z=place[0], bonus=bonus), (trap.strength - halved) * bonus // 100),
    )
    return (Term(text("trap.strength"), trap.strength), *(term for term in terms if term.amount))
