"""Taking things up from a pile, and sharing them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from referee.base.errors import Impossible, Malformed
from referee.base.text import read_number, text
from referee.engine import by_hand
from referee.slayers.commands.effects import spending, turn_actions
from referee.slayers.commands.things import stashing
from referee.slayers.model import money
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Item, Weapon
from referee.slayers.model.piles import Lot
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import belongings
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import space
from referee.slayers.queries.things import locks, piles


def take(play: SlayersPlay, unit_id: int, pile_id: int, lot_id: int, count: int | None = None) -> None:
    """With no count, the whole lot."""
    lot = stashing.lot_in(play.state, pile_id, lot_id)
    count = lot.count if count is None else count
    if count < 1:
        raise Malformed("invalid.too_small", name=text("field.count"), value=count, limit=1)
    if count > lot.count:
        raise Impossible("pile.has_fewer", things=piles.lot_title(lot))
    _reach_into(play, play.state.units[unit_id], pile_id, for_a_weapon=lot.weapon is not None and count == 1)
    stashing.set_count(play, pile_id, lot_id, lot.count - count)
    hand_out(play, unit_id, [lot.but(count=count)])


def take_typed(play: SlayersPlay, unit_id: int, pile_id: int, lot_id: int, typed: str) -> None:
    """A number of things, or a sum of money."""
    is_coins = stashing.lot_in(play.state, pile_id, lot_id).ware is None
    count = money.typed(typed) if is_coins else read_number(typed)
    if not isinstance(count, int):
        raise Malformed("invalid.whole", name=text("field.count"), value=typed[:40])
    take(play, unit_id, pile_id, lot_id, count)


def take_all(play: SlayersPlay, unit_id: int, pile_id: int) -> None:
    _reach_into(play, play.state.units[unit_id], pile_id)
    hand_out(play, unit_id, _emptied(play, pile_id))


def share(play: SlayersPlay, pile_ids: Iterable[int] | None = None) -> None:
    """These piles, or all that is laid out before the party."""
    chosen = list(piles.before_the_party(play.state) if pile_ids is None else pile_ids)
    if not chosen:
        raise Impossible("pile.none_laid_out")
    for pile_id in chosen:
        _look_into(play, pile_id)
    lots = [lot for pile_id in chosen for lot in _emptied(play, pile_id)]
    deal(play, lots, piles.sharers(play.state))


def share_lot(play: SlayersPlay, pile_id: int, lot_id: int) -> None:
    lot = stashing.lot_in(play.state, pile_id, lot_id)
    _look_into(play, pile_id)
    stashing.set_count(play, pile_id, lot_id, 0)
    deal(play, [lot], piles.sharers(play.state))


def deal(play: SlayersPlay, lots: Iterable[Lot], heroes: Sequence[int]) -> None:
    """Each gets their own back. Other things go round one by one, and coins in equal parts.

    What does not divide goes to the first in the party.
    """
    if not heroes:
        raise Impossible("room.no_heroes")
    shares: defaultdict[int, list[Lot]] = defaultdict(list)
    copper, turn = 0, 0
    for lot in lots:
        if lot.owner in heroes and lot.owner is not None:
            shares[lot.owner].append(lot)
        elif lot.ware is None:
            copper += lot.count
        else:
            for hero, part in _parts(lot.count, [*heroes[turn:], *heroes[:turn]]):
                shares[hero].append(lot.but(count=part))
            turn = (turn + lot.count) % len(heroes)
    for hero, part in _parts(copper, heroes):
        shares[hero].append(Lot(count=part))
    for hero in heroes:
        hand_out(play, hero, shares[hero])


def hand_out(play: SlayersPlay, unit_id: int, lots: Sequence[Lot]) -> None:
    if not lots:
        return
    unit = play.state.units[unit_id]
    line = text("pile.takes", name=unit.name, things=piles.listed(lots))
    play.log(line, "good", about=(unit_id,), public=unit.side == "hero")
    for lot in lots:
        unit = _with_lot(unit, lot)
    wielded = next((lot.weapon for lot in lots if lot.wielded and lot.owner == unit_id), None)
    by_hand.put_edited(play, unit.but(attack=wielded.kind) if wielded else unit)


def _with_lot(unit: Character, lot: Lot) -> Character:
    """A hero's own gear is worn and held as it was, and empty hands keep hold of a weapon. The rest is packed."""
    ware = lot.ware
    if ware is None:
        return unit.edited({"copper": unit.copper + lot.count})
    as_it_was = lot.owner == unit.id and ware.ready
    if isinstance(ware, Item):
        return belongings.with_given(unit, ware, lot.count, ready=as_it_was)
    shelf = belongings.shelf_of(ware)
    in_hand = unit.weapon("melee")
    arms = isinstance(ware, Weapon) and ware.kind == "melee" and in_hand is not None and "unarmed" in in_hand.tags
    if arms:
        unit = belongings.without_bare_hands(unit)
    place = len(belongings.on_shelf(unit, shelf))
    unit = belongings.with_given(unit, ware, lot.count, ready=False)
    wanted = as_it_was or (arms and lot.owner != unit.id and not belongings.why_unusable(unit, ware))
    return belongings.with_ready(unit, shelf, place) if wanted else unit


def _reach_into(play: SlayersPlay, unit: Character, pile_id: int, for_a_weapon: bool = False) -> None:
    """In a fight it takes the action, and one must stand beside it."""
    state, pile = play.state, stashing.pile_of(play.state, pile_id)
    if not unit.standing:
        play.refuse("fight.is_down", name=unit.name)
    is_near = piles.is_near(state, unit, pile.spot)
    if is_near and state.seated(unit.id) and pile.at and unit.at:
        is_near = space.within_reach(state, unit, pile.at)
    if not is_near:
        play.refuse("pile.too_far", name=unit.name, pile=piles.title(pile))
    _look_into(play, pile_id)
    if not state.seated(unit.id):
        return
    occasion = text("uses.changing_weapon")
    if not (for_a_weapon and spending.waive(play, Situation(unit), "weapon_change", occasion=occasion)):
        turn_actions.use_action(play, unit)


def _look_into(play: SlayersPlay, pile_id: int) -> None:
    pile = stashing.pile_of(play.state, pile_id)
    if locks.on_chest(play.state, pile_id) is not None:
        play.refuse("lock.is_locked", what=piles.title(pile))
    if not pile.lots:
        raise Impossible("pile.is_empty", pile=piles.title(pile))
    if not pile.found:
        stashing.find(play, pile_id)


def _emptied(play: SlayersPlay, pile_id: int) -> Sequence[Lot]:
    pile = play.state.piles[pile_id]
    stashing.put(play, pile_id, pile.but(lots=()))
    return pile.lots


def _parts(whole: int, heroes: Sequence[int]) -> list[tuple[int, int]]:
    each, over = divmod(whole, len(heroes))
    parts = [(hero, each + 1 if place < over else each) for place, hero in enumerate(heroes)]
    return [(hero, part) for hero, part in parts if part]
