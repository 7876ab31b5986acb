"""Whether a character is able to do something now, and how often."""

from collections.abc import Mapping, Sequence

from referee.base.text import Text
from referee.engine.scene import Square
from referee.slayers.model import vocabulary
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Good, Item, Spell
from referee.slayers.model.holdings import Held, is_a
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Attack, Effect, Use, Waive
from referee.slayers.queries.combat.deeds import Deed, Means
from referee.slayers.queries.combat.plans import Strike
from referee.slayers.queries.effects import status, uses
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.effects.status import Doing


def hindrance(state: SlayersState, deed: Deed) -> Text | None:
    """A hostile spell is an attack too."""
    doings: list[Doing] = ["cast" if deed.spell else "act"]
    if not deed.helps and (deed.spell or deed.rolls):
        doings.append("attack")
    return next(filter(None, (status.hindrance(state, deed.doer, doing) for doing in doings)), None)


def attacks_a_round(situation: Situation) -> int:
    """Without those that are declared."""
    unit = situation.own
    granted = [held for held in unit.holdings.attacks if situation.fits(held)]
    if not granted and "extra_attacks" not in unit.holdings.modifies:
        return 1
    extra = sum(situation.whole(held.effect.count, held.values) for held in granted)
    return max(1, 1 + extra + situation.sum_of("extra_attacks"))


def declared_attack(situation: Situation) -> Held[Attack] | None:
    held = (held for held in uses.declared_for(situation) if is_a(held, Attack))
    return next((holding for holding in held if not holding.effect.on and situation.fits(holding)), None)


def charges(unit: Character) -> bool:
    """Whether a run-up adds to its melee."""
    return any(held.effect.when and held.effect.when.ran for held in unit.holdings.modifies.get("melee", ()))


def strike_of(
    unit: Character,
    means: Means,
    targets: Sequence[int] = (),
    at: Square | None = None,
    edits: Mapping[str, int] | None = None,
    undefendable: bool = False,
) -> Strike:
    first, *others = targets or (unit.id,)
    return Strike(unit.id, first, unit.attack, undefendable, edits or {}, means, tuple(others), at)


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


def most_at_once(deed: Deed) -> int:
    most = max(1, Situation(deed.doer).whole(deed.use.at_once, deed.values))
    left = uses.left(deed.doer, deed.key, deed.use, int(deed.values["rank"]))
    return most if left is None else max(1, min(most, left))


def _is_standing(effect: Effect) -> bool:
    if isinstance(effect, Waive) and effect.what == "cooldown":
        return False
    return effect.on is not None or not isinstance(effect, vocabulary.HAPPENING)
