"""What a character carries: giving and taking, and what is in hand or worn."""

from collections.abc import Mapping
from typing import Any, Literal

from referee.base.errors import Impossible, Malformed, unknown
from referee.base.text import Text, text
from referee.engine import by_hand
from referee.slayers.book.spelling import loose
from referee.slayers.commands.combat import rounds
from referee.slayers.model import money
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Armour, Good, Item, Spell, Weapon
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import goods

Shelf = Literal["weapons", "armour", "spells", "items"]
SHELVES: dict[Shelf, type[Good]] = {"weapons": Weapon, "armour": Armour, "spells": Spell, "items": Item}
MOST_PIECES = 100
_LIMBS = ({"limbs", "arms"}, {"limbs", "legs"})


def shelf_of(good: Good) -> Shelf:
    return next(shelf for shelf, model in SHELVES.items() if isinstance(good, model))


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
    return [place for place, good in owned.items() if any(goods.is_called(good, one) for one in spellings)]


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


def give(play: SlayersPlay, unit_id: int, good: Good, count: int = 1, ready: bool = True) -> None:
    unit = play.state.units[unit_id]
    if isinstance(good, Spell) and good.entry and (count > 1 or any(spell.key == good.key for spell in unit.spells)):
        raise Impossible("hero.knows_already", name=unit.name, what=good.title)
    play.log(text("slayers.given", name=unit.name, gear=counted(good, count)), "gm")
    if isinstance(good, Spell) and not unit.spells and unit.level == 1:
        # It is the one that comes with the class.
        play.put(unit.but(spell_levels=()))
    receive(play, unit_id, good, count, ready)


def receive(play: SlayersPlay, unit_id: int, good: Good, count: int = 1, ready: bool = True) -> None:
    """Logs only what follows from it."""
    unit = play.state.units[unit_id]
    _rearrange(play, with_given(unit, good, count, ready))
    if ready and (reason := why_unusable(unit, good)):
        play.log(reason, "gm")
    if len(play.state.units[unit_id].forbidden_armour) > len(unit.forbidden_armour):
        play.log(text("pack.forbidden", thing=good.title), "gm")


def take(play: SlayersPlay, unit_id: int, shelf: Shelf, index: int, count: int = 1) -> None:
    good = remove(play, unit_id, shelf, index, count)
    play.log(text("slayers.taken", name=play.state.units[unit_id].name, gear=counted(good, count)), "gm")


def remove(play: SlayersPlay, unit_id: int, shelf: Shelf, index: int, count: int = 1) -> Good:
    """Takes so many of that thing away, from the pack before the body, and gives one of them back."""
    unit = play.state.units[unit_id]
    good = on_shelf(unit, shelf)[index]
    if count < 1:
        raise Malformed("invalid.too_small", name=text("field.count"), value=count, limit=1)
    alike = [at for at, other in enumerate(on_shelf(unit, shelf)) if _single(other) == _single(good)]
    held = {at: getattr(on_shelf(unit, shelf)[at], "count", 1) for at in sorted(alike, key=lambda at: at != index)}
    if sum(held.values()) < count:
        raise Impossible("pack.has_fewer", name=unit.name, count=sum(held.values()), thing=good.title)
    taken: dict[int, int] = {}
    for at, number in held.items():
        taken[at] = min(number, count - sum(taken.values()))
    for at in sorted((at for at in taken if taken[at]), reverse=True):
        unit = without(unit, shelf, at, taken[at])
    by_hand.put_edited(play, unit)
    return good


def use_up(play: SlayersPlay, unit_id: int, index: int) -> None:
    by_hand.put_edited(play, without(play.state.units[unit_id], "items", index))


def give_money(play: SlayersPlay, unit_id: int, copper: int) -> None:
    """Below 0 it is taken."""
    unit = play.state.units[unit_id]
    change_purse(play, unit_id, copper)
    moved = money.in_coins(abs(play.state.units[unit_id].copper - unit.copper))
    play.log(text("slayers.given" if copper >= 0 else "slayers.taken", name=unit.name, gear=moved), "gm")


def change_purse(play: SlayersPlay, unit_id: int, copper: int) -> None:
    """Overruled, a character pays what it has."""
    unit = play.state.units[unit_id]
    if unit.copper + copper < 0:
        play.refuse("pack.too_poor", name=unit.name, has=money.in_coins(unit.copper), needs=money.in_coins(-copper))
    play.put(unit.edited({"copper": max(0, unit.copper + copper)}))


def make_ready(play: SlayersPlay, unit_id: int, shelf: Shelf, index: int) -> None:
    """Takes a weapon in hand and chooses it for attacks, or puts something on."""
    unit = play.state.units[unit_id]
    good = on_shelf(unit, shelf)[index]
    if not good.ready and (reason := why_unusable(unit, good)):
        play.refuse(reason.key, **reason.args)
    if isinstance(good, Weapon):
        in_hand = good.ready and rounds.holds_bow(play.state, unit) == (good.kind == "shoot")
        if not in_hand and not good.natural:
            rounds.use_action_for_handling(play, unit)
            rounds.hold(play, unit, good)
        unit = play.state.units[unit_id].but(attack=good.kind)
    play.log(text("slayers.readies", name=unit.name, gear=good.title), "quiet")
    _rearrange(play, with_ready(unit, shelf, index))


def put_away(play: SlayersPlay, unit_id: int, shelf: Shelf, index: int) -> None:
    unit = play.state.units[unit_id]
    good = on_shelf(unit, shelf)[index]
    _rearrange(play, _with_changed(unit, shelf, index, good.but(ready=False)))


def toggle_light(play: SlayersPlay, unit_id: int, index: int) -> None:
    """A lantern that has burnt dry is filled from the pack first."""
    unit = play.state.units[unit_id]
    light = unit.items[index]
    is_dry = not light.ready and 0 < light.burns <= light.burnt
    fuel = next((at for at, item in enumerate(unit.items) if item.key == light.fuel), None) if is_dry else None
    if is_dry and fuel is None:
        play.refuse("pack.no_fuel", name=unit.name, thing=light.title)
    lit = _with_changed(unit, "items", index, light.but(ready=not light.ready, burnt=0 if is_dry else light.burnt))
    play.put(lit if fuel is None else without(lit, "items", fuel))
    line = text("pack.puts_out" if light.ready else "pack.lights", name=unit.name, thing=light.title)
    play.log(line, about=(unit_id,), public=True)


def edit(play: SlayersPlay, unit_id: int, shelf: Shelf, index: int, changes: Mapping[str, Any]) -> None:
    unit = play.state.units[unit_id]
    old = on_shelf(unit, shelf)[index]
    new = old.edited(changes)
    if new.name != old.name:
        play.keep_as_typed(new.name)
        new = new.but(german=changes.get("german", ""))
    elif isinstance(old, Weapon | Armour) and isinstance(new, Weapon | Armour) and new.plus != old.plus:
        new = goods.with_plus_in_name(new, old.plus)
    edited = _with_changed(unit, shelf, index, new)
    by_hand.log_edits(play, text("check.of_unit", name=unit.name, what=old.title), old, new, changes)
    moves = new.ready and not changes.keys().isdisjoint(("ready", "kind", "place", "two_handed", "off_hand"))
    by_hand.put_edited(play, with_ready(edited, shelf, index) if moves else edited)


def take_up(play: SlayersPlay, unit_id: int, shelf: Shelf, index: int) -> None:
    """What using a thing comes to when it has no effect to carry out."""
    unit = play.state.units[unit_id]
    good = on_shelf(unit, shelf)[index]
    if isinstance(good, Item) and good.verb == "light":
        toggle_light(play, unit_id, index)
    elif isinstance(good, Item) and good.verb == "none":
        play.log(text("uses.used", name=unit.name, what=good.title), about=(unit_id,), public=True)
    else:
        make_ready(play, unit_id, shelf, index)


def _yields(unit: Character, good: Good) -> bool:
    """A new spell leaves the active one be, and a new weapon leaves teeth and claws."""
    if isinstance(good, Weapon):
        held = next((weapon for weapon in unit.weapons if weapon.ready and weapon.kind == good.kind), None)
        return held is not None and (good.natural or (held.natural and "unarmed" not in held.tags))
    return isinstance(good, Spell) and unit.spell is not None


def _with_changed(unit: Character, shelf: Shelf, index: int, good: Good) -> Character:
    owned = on_shelf(unit, shelf)
    return unit.but(**{shelf: (*owned[:index], good, *owned[index + 1 :])})


def _with_items(unit: Character, item: Item, count: int, ready: bool) -> Character:
    items = list(unit.items)
    for index, pile in enumerate(items):
        if _single(pile) == _single(item) and not (item.burnt and item.fuel):
            items[index] = pile.edited({"count": pile.count + count})
            return unit.but(items=tuple(items))
    new = item.edited({"count": count, "ready": ready and item.verb in ("wear", "wand")})
    return unit.edited({"items": (*items, new)})


def _single(good: Good) -> Good:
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


def _rearrange(play: SlayersPlay, unit: Character) -> None:
    before, after = everything(play.state.units[unit.id]), everything(unit)
    by_hand.put_edited(play, unit)
    if stowed := tuple(good.title for place, good in before.items() if good.ready and is_packed(after[place])):
        play.log(text("pack.stows", name=unit.name, things=stowed), "quiet")
