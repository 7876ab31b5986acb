"""Whether a character is able to do something now, and how often."""

from referee.base.text import Text
from referee.slayers.model import formulas, vocabulary
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Good, Item, Spell
from referee.slayers.model.holdings import Held, is_a
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Attack, Effect, Use, Waive
from referee.slayers.queries.combat.means import Means
from referee.slayers.queries.effects import status, uses
from referee.slayers.queries.effects.situation import Situation


def hindrance(state: SlayersState, means: Means) -> Text | None:
    """A hostile spell is an attack too."""
    reason = status.hindrance(state, means.doer, "cast" if means.spell else "act")
    if reason is None and not means.helps and (means.spell or means.rolls):
        return status.hindrance(state, means.doer, "attack")
    return reason


def attacks_a_round(situation: Situation) -> int:
    """Without those that are declared."""
    holdings = situation.own.holdings
    if not holdings.attacks and "extra_attacks" not in holdings.modifies:
        return 1
    extra = sum(situation.whole(held.effect.count, held.values) for held in holdings.attacks if situation.fits(held))
    return max(1, 1 + extra + situation.sum_of("extra_attacks"))


def declared_attack(situation: Situation) -> Held[Attack] | None:
    granted = (held for held in uses.declared_for(situation) if is_a(held, Attack))
    return next((held for held in granted if not held.effect.on and situation.fits(held)), None)


def charges(unit: Character) -> bool:
    """Whether a run-up adds to its melee."""
    return any(held.asks("ran") for held in unit.holdings.modifies.get("melee", ()))


def is_carried_out(good: Good) -> bool:
    """Whether using it is more than taking it in hand, putting it on or lighting it."""
    if isinstance(good, Item):
        return good.verb in ("drink", "apply", "read", "cast") or (good.verb == "none" and good.use is not None)
    return not isinstance(good, Spell) and good.spell is not None


def waits(use: Use) -> bool:
    """Whether it is declared for a later roll, and not carried out at once."""
    if use.roll or use.value:
        return False
    return use.how in ("declared", "reaction") or any(map(_is_standing, use.effects))


def most_at_once(means: Means) -> int:
    return max(1, formulas.rounded(means.measure(means.use.at_once)))


def _is_standing(effect: Effect) -> bool:
    if isinstance(effect, Waive) and effect.what == "cooldown":
        return False
    return effect.on is not None or not isinstance(effect, vocabulary.HAPPENING)
