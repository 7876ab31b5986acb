"""What a character carries, and how it would be with one thing more, less or in hand."""

from collections.abc import Mapping
from typing import Any, Literal

from referee.base.errors import Impossible, Malformed, unknown
from referee.base.names import loose
from referee.base.text import Text, text
from referee.slayers.model.character import Character
from referee.slayers.model.gear import UNARMED, Armour, Good, Item, Spell, Weapon
from referee.slayers.model.simple_spells import spell_from
from referee.slayers.queries.characters import goods

Shelf = Literal["weapons", "armour", "spells", "items"]
SHELVES: dict[Shelf, type[Good]] = {"weapons": Weapon, "armour": Armour, "spells": Spell, "items": Item}
MOST_PIECES = 100
_LIMBS = ({"limbs", "arms"}, {"limbs", "legs"})


def shelf_of(good: Good) -> Shelf:
    return next(shelf for shelf, model in SHELVES.items() if isinstance(good, model))


def described(shelf: Shelf, fields: Mapping[str, Any]) -> Good:
    """One of the GM's own."""
    return spell_from(fields) if shelf == "spells" else SHELVES[shelf].checked(fields)


def on_shelf(unit: Character, shelf: Shelf) -> tuple[Good, ...]:
    owned: tuple[Good, ...] = getattr(unit, shelf)
    return owned


def everything(unit: Character) -> dict[tuple[Shelf, int], Good]:
    return {(shelf, index): good for shelf in SHELVES for index, good in enumerate(on_shelf(unit, shelf))}


def places_named(unit: Character, name: str) -> list[tuple[Shelf, int]]:
    """Where the character has things of this name, in any spelling."""
    owned, wanted = everything(unit), loose(name)
    if typed := [place for place, good in owned.items() if good.name.casefold() == name.casefold()]:
        return typed
    if called := [place for place, good in owned.items() if goods.is_called(good, wanted)]:
        return called
    found = goods.find(None, name)
    spellings = [loose(found.name)] if found else list(goods.singulars_of(wanted))
    return [place for place, good in owned.items() if any(goods.is_called(good, spelling) for spelling in spellings)]


def owned_named(unit: Character, name: str) -> tuple[Shelf, int]:
    if places := places_named(unit, name):
        return places[0]
    if found := goods.find(None, name):
        raise Impossible("pack.has_none", name=unit.name, thing=found.title)
    raise unknown(text("expected.thing"), name, (good.name for good in everything(unit).values()))


def is_natural(good: Good) -> bool:
    """Teeth, claws or hide."""
    return good.natural if isinstance(good, Weapon) else isinstance(good, Armour) and good.material == "natural"


def is_packed(good: Good) -> bool:
    return not (good.ready or isinstance(good, Spell) or is_natural(good))


def counted(good: Good, count: int) -> Text | str:
    return good.title if count == 1 else text("pack.counted", count=count, thing=good.title)


def why_unusable(unit: Character, good: Good) -> Text | None:
    if unit.race == "dwarf" and isinstance(good, Weapon) and goods.as_shipped(good).too_big_for_dwarves:
        return text("pack.too_big", thing=good.title)
    return None


def with_given(unit: Character, good: Good, count: int = 1, ready: bool = True) -> Character:
    """Gear that it can use and a first spell are ready at once. Like items are one pile."""
    if count < 1:
        raise Malformed("invalid.too_small", name=text("field.count"), value=count, limit=1)
    if isinstance(good, Item):
        return _with_items(unit, good, count, ready)
    if count > MOST_PIECES:
        raise Malformed("invalid.too_large", name=text("field.count"), value=count, limit=MOST_PIECES)
    shelf = shelf_of(good)
    owned = on_shelf(unit, shelf)
    given = unit.edited({shelf: (*owned, *[good.but(ready=False)] * count)})
    if not ready or why_unusable(unit, good) or _yields(unit, good):
        return given
    if not unit.weapons and not unit.spells and not isinstance(good, Armour):
        given = given.but(attack=good.kind if isinstance(good, Weapon) else "spell")
    return with_ready(given, shelf, len(owned))


def with_ready(unit: Character, shelf: Shelf, index: int) -> Character:
    """Whatever is in its place goes to the pack."""
    new = on_shelf(unit, shelf)[index]
    shelves = {
        other_shelf: tuple(
            good.but(ready=True)
            if (other_shelf, at) == (shelf, index)
            else good.but(ready=False)
            if good.ready and _clash(unit, new, good)
            else good
            for at, good in enumerate(on_shelf(unit, other_shelf))
        )
        for other_shelf in SHELVES
    }
    arranged = unit.but(**shelves)
    lost_bow = arranged.attack == "shoot" and unit.weapon("shoot") and not arranged.weapon("shoot")
    return arranged.but(attack="melee") if lost_bow else arranged


def with_better_weapon(unit: Character) -> Character:
    """A new hero who shoots better than it strikes, and holds no shield, begins with that attack."""
    shoots = unit.weapon("shoot") and unit.value("shoot") > unit.value("melee") and not unit.has("shield")
    return unit.but(attack="shoot") if shoots and unit.attack == "melee" else unit


def without(unit: Character, shelf: Shelf, index: int, count: int = 1) -> Character:
    owned = on_shelf(unit, shelf)
    good = owned[index]
    left = (good.but(count=good.count - count),) if isinstance(good, Item) and good.count > count else ()
    unit = unit.but(**{shelf: (*owned[:index], *left, *owned[index + 1 :])})
    return unit.but(attack="melee") if unit.attack == "spell" and not unit.spells else unit


def with_exchanged(unit: Character, old: Good, new: Good | None) -> Character:
    """Of two that are equal, only the very one. With None it is gone."""
    shelf = shelf_of(old)
    goods_there = (new if good is old else good for good in on_shelf(unit, shelf))
    return unit.but(**{shelf: tuple(filter(None, goods_there))})


def with_bare_hands(before: Character, after: Character) -> Character:
    """Whoever has lost every weapon fights unarmed. With none entered, there would be no weapon figures at all."""
    if before.weapon("melee") and not after.weapon("melee"):
        after = after.but(weapons=(*after.weapons, UNARMED.but(ready=True)))
    has_lost_bow = after.attack == "shoot" and before.weapon("shoot") and not after.weapon("shoot")
    return after.but(attack="melee") if has_lost_bow else after


def without_bare_hands(unit: Character) -> Character:
    return unit.but(weapons=tuple(weapon for weapon in unit.weapons if weapon.but(ready=UNARMED.ready) != UNARMED))


def _yields(unit: Character, good: Good) -> bool:
    """A new spell leaves the active one be, and a new weapon leaves teeth and claws."""
    if isinstance(good, Weapon):
        held = next((weapon for weapon in unit.weapons if weapon.ready and weapon.kind == good.kind), None)
        return held is not None and (good.natural or (held.natural and "unarmed" not in held.tags))
    return isinstance(good, Spell) and unit.spell is not None


def _with_items(unit: Character, item: Item, count: int, ready: bool) -> Character:
    items = list(unit.items)
    for index, pile in enumerate(items):
        if single_thing(pile) == single_thing(item) and not (item.burnt and item.fuel):
            items[index] = pile.edited({"count": pile.count + count})
            return unit.but(items=tuple(items))
    new = item.edited({"count": count, "ready": ready and item.as_known().verb in ("wear", "wand")})
    return unit.edited({"items": (*items, new)})


def single_thing(good: Good) -> Good:
    return good.but(count=1, ready=False, burnt=0) if isinstance(good, Item) else good.but(ready=False)


def _clash(unit: Character, new: Good, old: Good) -> bool:
    """One spell, one weapon of each kind with one beside it, and one piece of armour for each place."""
    if isinstance(new, Spell) or isinstance(old, Spell):
        return type(new) is type(old)
    if isinstance(new, Weapon) and isinstance(old, Weapon) and (new.kind, new.off_hand) == (old.kind, old.off_hand):
        return True
    if isinstance(new, Armour) and isinstance(old, Armour):
        places = {new.place or goods.as_shipped(new).place, old.place or goods.as_shipped(old).place}
        return None not in places and (len(places) == 1 or places in _LIMBS)
    needs = {_other_hand(unit, new), _other_hand(unit, old)}
    return None not in needs and len(needs) == 2


def _other_hand(unit: Character, good: Good) -> Literal["grip", "shield", "weapon"] | None:
    """What it needs the second hand for. A bow that is not the chosen attack hangs on the back."""
    if isinstance(good, Armour):
        return "shield" if (good.place or goods.as_shipped(good).place) == "shield" else None
    if not isinstance(good, Weapon) or (good.kind == "shoot" and unit.attack != "shoot"):
        return None
    return "weapon" if good.off_hand else "grip" if good.two_handed or goods.as_shipped(good).two_handed else None
