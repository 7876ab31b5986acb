"""What the wizard's player can do now, step by step: a group of actions, one of them, a tile, and then the deed.

It is worked out from the state that he knows. His phone and the players' window both draw it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from referee.base import limits
from referee.base.errors import RefereeError
from referee.base.model import Model
from referee.base.terms import total
from referee.base.text import Text, text
from referee.engine.intents import Intent, Offer
from referee.engine.units import ids
from referee.wizard import alike, combat, deeds, monsters, price_preview
from referee.wizard.deeds import Deed
from referee.wizard.intents import CashGems, ClaimSpoils, DoDeed, EndTurn, GiveOrder, GoOn, InstallPortal, Strength
from referee.wizard.places import Place, beside, level, where
from referee.wizard.state import Fighter, OrderKind, WizardState

Group = Literal["dig", "build", "summon", "move", "magic", "orders"]
_AT_STEP_FIVE: tuple[Group, ...] = ("move", "summon", "magic", "orders")
_STRENGTH_STEPS = (-100, -10, -1, 1, 10, 100)
_MOST_TROOPS = 30


class Picked(Model):
    """What he has chosen so far."""

    group: Group = "dig"
    option: deeds.Key | None = None
    strength: Strength = deeds.USUAL_STRENGTH
    troop: tuple[int, ...] = ()
    # A portal's, once it is settled and the exit is asked for.
    site: Place | None = None
    place: Place | None = None

    def at(self, place: Place) -> "Picked":
        if self.option == "portal" and self.site is None:
            return self.but(site=place)
        return self.but(site=None, place=None) if place == self.site else self.but(place=place)

    def fitted_to(self, known: WizardState) -> "Picked":
        """At step 5, only some of the groups are left."""
        groups = _groups(known)
        return self if self.group in groups else Picked(group=groups[0] if groups else "orders")

    def done(self) -> "Picked":
        """Once he has dug stairs or installed the core, the next tap must not do it again."""
        goes_on = self.option not in ("down", "up", "core", "relocate", "bait")
        return self.but(site=None, place=None, option=self.option if goes_on else None)


class Option(NamedTuple):
    title: Text | str
    picks: Picked
    is_on: bool = False
    price: Text | int | str = ""
    detail: Text | str = ""


@dataclass(frozen=True)
class Steering:
    groups: list[Option]
    # Rows of choices within the group.
    rows: list[list[Option]]
    # The tiles on which the chosen action can be done.
    prices: dict[Place, int]
    place: Place | None
    site: Place | None
    hint: Text | None
    confirm: Offer | None
    spoils: Offer | None
    onward: Offer | None


class _Action(NamedTuple):
    title: Text | str
    intent: Callable[[Place], Intent]
    # With None it needs no tile.
    places: list[Place] | None


def steering(known: WizardState, picked: Picked, floor: int, may_go_on: bool) -> Steering:
    groups, picked = _groups(known), picked.fitted_to(known)
    rows, action = _orders(known, picked, floor) if picked.group == "orders" else _deeds(known, picked, floor)
    prices: dict[Place, int] = {}
    hint = None
    if action and action.places is not None:
        prices, obstacle = price_preview.survey(known, action.intent, action.places)
        hint = obstacle.text if obstacle else text("steering.pick_exit" if picked.site else "steering.pick_tile")
    return Steering(
        [Option(Text(f"steering.{group}"), Picked(group=group), group == picked.group) for group in groups],
        [row for row in rows if row],
        prices,
        picked.place,
        picked.site,
        hint if hint and picked.place is None else deeds.trait_meaning(known, picked.option),
        _confirm(known, action, picked.place) if action else None,
        _spoils(known, picked),
        _onward(known, may_go_on),
    )


def _spoils(known: WizardState, picked: Picked) -> Offer | None:
    if known.phase == "over":
        return None
    if spoils := total(monsters.spoils(known)):
        return Offer(text("dungeon.claim", mana=spoils), ClaimSpoils())
    if known.gems and picked.group == "build":
        return Offer(text("bait.cash", mana=sum(known.gems)), CashGems())
    return None


def _groups(known: WizardState) -> tuple[Group, ...]:
    if known.phase == "building":
        return get_args(Group)
    return {"intervention": _AT_STEP_FIVE, "invasion": _AT_STEP_FIVE[-1:], "over": ()}[known.phase]


def _deeds(known: WizardState, picked: Picked, floor: int) -> tuple[list[list[Option]], _Action | None]:
    listed = _listed(known, picked)
    chosen = next((deed for deed in listed if deed.key == picked.option), None) or _usual(known, picked.group, listed)
    blank = picked.but(site=None, place=None)
    rows = [
        [Option(deed.title, blank.but(option=deed.key), deed is chosen, deed.price, deed.detail) for deed in listed]
    ]
    if chosen is None:
        return rows, None
    if chosen.takes_strength:
        steps = (step for step in _STRENGTH_STEPS if 1 <= picked.strength + step <= limits.STAT)
        rows.append(
            [Option(text("steering.by", step=step), picked.but(strength=picked.strength + step)) for step in steps]
        )
    if site := picked.site:
        return rows, _Action(
            chosen.title, lambda place: InstallPortal(site=site, exit=place), _open_tiles(known, floor)
        )
    here = known.wizard.at
    places = {"own": None, "near": [*beside(here), here], "far": _open_tiles(known, floor)}[chosen.reach]
    return rows, _Action(chosen.title, lambda at: DoDeed(deed=chosen.key, place=at, strength=picked.strength), places)


def _listed(known: WizardState, picked: Picked) -> list[Deed]:
    if picked.group == "build":
        return deeds.installations(known, picked.strength)
    lists = {"dig": deeds.digging, "summon": deeds.summonings, "move": deeds.moves, "magic": deeds.magic}
    listed = lists[picked.group](known)
    return listed if known.phase == "building" else [deed for deed in listed if deed.intervenes]


def _usual(known: WizardState, group: Group, listed: list[Deed]) -> Deed | None:
    """Nothing can be dug on the surface but stairs."""
    if group == "dig":
        return listed[0 if known.wizard.at[0] else 1]
    return listed[0] if group == "move" else None


def _orders(known: WizardState, picked: Picked, floor: int) -> tuple[list[list[Option]], _Action | None]:
    living = [unit for unit in known.units.values() if unit.role == "monster" and unit.standing]
    troops = sorted(monsters.troops(known, living), key=lambda troop: troop[0].at[0] != floor)[:_MOST_TROOPS]
    troop = tuple(unit_id for unit_id in picked.troop if unit_id in ids(living))
    rows = [[_troop_option(each, troop) for each in troops]]
    if not troop:
        return rows, None
    blank, orders = Picked(group="orders", troop=troop), (*get_args(OrderKind), "dismiss")
    rows.append([Option(Text(f"dungeon.{order}"), blank.but(option=order), order == picked.option) for order in orders])
    order = next((order for order in orders if order == picked.option), None)
    if order is None:
        return rows, None
    title = text("dungeon.dismiss" if order == "dismiss" else "steering.give_order")
    if order in ("go", "patrol"):
        return rows, _Action(title, lambda to: GiveOrder(troop=troop, order=order, to=to), _open_tiles(known, floor))
    return rows, _Action(title, lambda _: GiveOrder(troop=troop, order=order), None)


def _troop_option(troop: list[Fighter], chosen: tuple[int, ...]) -> Option:
    """A second tap on a troop takes only one of it."""
    is_whole = ids(troop) == chosen
    picks = Picked(group="orders", troop=ids(troop)[:1] if is_whole else ids(troop))
    part = [unit for unit in troop if unit.id in chosen]
    title = alike.counted(troop) if is_whole or not part else text("steering.one_of", troop=alike.counted(troop))
    detail = text("steering.troop", place=where(troop[0].at), order=monsters.order_text(troop[0]))
    return Option(title, picks, bool(part), detail=detail)


def _open_tiles(known: WizardState, floor: int) -> list[Place]:
    return [place for place in level(floor) if known.tile(place).kind != "earth"]


def _confirm(known: WizardState, action: _Action, place: Place | None) -> Offer | None:
    if action.places is not None and place is None:
        return None
    intent = action.intent(place if place and action.places is not None else known.wizard.at)
    price = price_preview.price_of(known, intent)
    if isinstance(price, RefereeError):
        return Offer(action.title, intent, refusal=price.text)
    return Offer(action.title, intent, text("steering.for_mana", price=price) if price else "")


def _onward(known: WizardState, may_go_on: bool) -> Offer | None:
    if known.phase == "building":
        return Offer(text("steering.end_turn"), EndTurn())
    if known.phase == "intervention":
        return Offer(
            text("combat.resolve_deadly" if combat.wizard_in_danger(known) else "steering.let_it_be"), EndTurn()
        )
    if known.phase == "invasion":
        return Offer(text("dungeon.go_on"), GoOn(), refusal=None if may_go_on else text("rights.gm_goes_on"))
    return None
