"""What gear does for whoever holds or wears it."""

from collections.abc import Iterator, Sequence

from referee.base.caching import remembered
from referee.base.terms import Term
from referee.base.text import text
from referee.slayers.model.gear import Armour, Thing, Weapon
from referee.slayers.model.holdings import Held, Origin, plus
from referee.slayers.model.words import Calling, Quantity

# Magical gear adds no more than this to one value.
MOST_MAGIC = 5
_CLASSES = {"cloth": 0, "leather": 1, "chain": 2, "metal": 2, "plate": 3}
_WEARS: dict[Calling, int] = {"fighter": 3, "scout": 2, "healer": 1, "wizard": 0, "black mage": 0}
_METALS = ("chain", "plate", "metal")


@remembered()
def of_weapon(weapon: Weapon, is_drawn: bool) -> tuple[Held, ...]:
    """Of a melee and a ranged weapon that are both at hand, only a drawn one counts for initiative."""
    figures: dict[Quantity, float] = {weapon.kind: weapon.bonus, "shoot_chant": weapon.shoot_chant}
    magic: dict[Quantity, float] = {weapon.kind: weapon.plus}
    if is_drawn:
        figures["initiative"], magic["initiative"] = weapon.initiative, weapon.plus
    return (*_figures(weapon, "weapon", figures, magic), *of_thing(weapon))


@remembered()
def of_armour(piece: Armour) -> tuple[Held, ...]:
    hindrance = 0 if piece.cloth else -piece.armour
    figures: dict[Quantity, float] = {
        "defense": piece.armour,
        "walk": _eased(piece.walk, piece.plus / 2),
        "initiative": _eased(piece.initiative, piece.plus),
        "aura": piece.aura,
        "chant": hindrance,
        "shoot_chant": hindrance,
    }
    return (*_figures(piece, "armour", figures, {"defense": piece.plus}), *of_thing(piece))


def of_thing(thing: Thing) -> Iterator[Held]:
    return (Held(effect, thing.title, "item", thing, {"rank": 1, "uses": 1}) for effect in thing.effects)


def is_forbidden(piece: Armour, calling: Calling | None, further: int = 0) -> bool:
    """`further` is how many more classes of armour the wearer has learnt to wear. Helmets are not among them."""
    if calling is None or piece.cloth or piece.place == "shield" or piece.material not in _CLASSES:
        return False
    if piece.place == "head":
        return calling not in ("fighter", "scout")
    # Whoever may wear chain mail may wear any bracers and greaves.
    needed = _CLASSES[piece.material] if piece.place in ("body", None) else min(_CLASSES[piece.material], 2)
    return needed > _WEARS[calling] + further


def forbidden_terms(stat: str, pieces: Sequence[Armour]) -> Iterator[Term]:
    """Armour that a class may not wear comes off agility, and hinders casting four times as much."""
    times = {"agility": 1, "chant": 3, "shoot_chant": 3}.get(stat, 0)
    for piece in pieces if times else ():
        if piece.armour:
            yield Term(text("gear_effect.forbidden", gear=piece.title), -times * piece.armour)


def tags_of(weapon: Weapon | None, worn: Sequence[Armour]) -> Iterator[str]:
    if weapon is None or "unarmed" in weapon.tags:
        yield "unarmed"
    elif not weapon.natural:
        yield "armed"
    for piece in worn:
        if piece.place == "shield":
            yield "shield"
        elif not piece.cloth and piece.material != "natural":
            yield "armoured"
            if piece.material in _METALS and piece.place in ("body", None):
                yield "metal_armour"


def _figures(
    thing: Thing, origin: Origin, figures: dict[Quantity, float], magic: dict[Quantity, float]
) -> Iterator[Held]:
    # “Longsword +2” beside an amount of 2 would read as two amounts.
    bare = thing.but(**{field: getattr(thing, field).removesuffix(f" +{thing.plus}") for field in ("name", "german")})
    for what, amount in figures.items():
        if amount:
            yield Held(plus(what, amount), bare.title, origin, thing)
    for what, amount in magic.items():
        if amount:
            yield Held(plus(what, amount, True), text("gear_effect.magic", gear=bare.title), origin, thing)


def _eased(penalty: float, by: float) -> float:
    return min(0, penalty + by) if penalty < 0 else penalty
