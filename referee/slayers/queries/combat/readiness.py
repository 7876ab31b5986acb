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
    by_spell = means.spell is not None
    reason = status.hindrance(state, means.doer, "cast" if by_spell else "act", by_spell)
    if reason is None and means.is_hostile:
        return status.hindrance(state, means.doer, "attack", by_spell)
    return reason


def attacks_a_round(situation: Situation) -> int:
    """Without those that are declared."""
    unit = situation.own
    if not unit.holdings.attacks and "extra_attacks" not in unit.holdings.modifies:
        return 1
    granted = sum(
        situation.whole(held.effect.count, held.values) for held in filter(situation.fits, unit.holdings.attacks)
    )
    extra = situation.sum_of("extra_attacks")
    spared = min(int(unit.figure("spare_limbs")), max(0, -extra))
    return max(1, 1 + granted + extra + spared)


def lacks_ammunition(state: SlayersState, means: Means) -> bool:
    needed = ammunition(state, means)
    return needed is not None and all(item.key != needed for item in means.doer.items)


def ammunition(state: SlayersState, means: Means) -> str | None:
    """The key of the item that it uses up. Only heroes keep count."""
    is_counted = state.rules.count_arrows and means.doer.side == "hero" and means.use.roll == "shoot"
    return means.weapon.ammunition if is_counted and means.weapon else None


def repeats_a_spell(state: SlayersState, means: Means) -> bool:
    unit, fight = means.doer, state.fight
    was_cast = means.spell and fight and fight.active == unit.id and means.key in fight.turn.spells
    return bool(was_cast) and any(held.effect.each_spell_once for held in unit.holdings.attacks)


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
