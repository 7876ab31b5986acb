"""Monsters: summoning, orders and dismissal."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from referee.base.errors import Impossible
from referee.base.terms import Term
from referee.base.text import Text, text
from referee.engine.play import Result
from referee.engine.units import ids
from referee.wizard import alike, terrain, traits
from referee.wizard.catalogue import MonsterKind
from referee.wizard.mana import gain, pay, spend_action
from referee.wizard.places import Place, from_key, where
from referee.wizard.results import Paid
from referee.wizard.rules import RANKS, Rank
from referee.wizard.state import WIZARD_ID, Fighter, Order, OrderKind, WizardPlay, WizardState

_MOST_AT_ONCE = 100


@dataclass(frozen=True)
class MonsterList(Result):
    """Each kind, and whether the dungeon's rank allows it."""

    kinds: list[tuple[MonsterKind, bool]]

    def as_json(self) -> dict[str, Any]:
        return {
            "monsters": [
                {**kind.model_dump(exclude={"type", "icon"}), "price": kind.price, "available": available}
                for kind, available in self.kinds
            ]
        }


def can_summon(state: WizardState, kind: MonsterKind) -> bool:
    return RANKS.index(needed_rank(state, kind)) <= RANKS.index(state.rank)


def needed_rank(state: WizardState, kind: MonsterKind) -> Rank:
    """The dungeon's, to summon this kind."""
    if RANKS.index(kind.rank) <= RANKS.index(state.rules.free_rank):
        return "E"
    return RANKS[max(0, RANKS.index(kind.rank) - state.rules.ranks_ahead)]


def gifts(state: WizardState, monster: MonsterKind | Fighter) -> tuple[Text, ...]:
    """What it does beyond fighting."""
    summons = [text("summoner.summons", name=monster.summons)] if monster.summons else []
    return (*traits.name(state, monster.trait), *summons)


def list_monsters(play: WizardPlay) -> None:
    kinds = play.state.kinds_of(MonsterKind)
    for kind in kinds:
        line = "wizard.listed_monster" if can_summon(play.state, kind) else "wizard.listed_locked"
        rank = kind.rank if can_summon(play.state, kind) else needed_rank(play.state, kind)
        figures = text(line, name=kind.name, rank=rank, st=kind.st, mhp=kind.mhp, price=kind.price)
        play.answers.append(text("word.plain", value=(figures, *gifts(play.state, kind))))
    play.results.append(MonsterList([(kind, can_summon(play.state, kind)) for kind in kinds]))


def summon(play: WizardPlay, kind: MonsterKind, number: int = 1) -> None:
    """Each takes an action. If they cannot all come, none does."""
    if not 1 <= number <= _MOST_AT_ONCE:
        raise Impossible("wizard.summon_count", most=_MOST_AT_ONCE)
    if not can_summon(play.state, kind):
        play.refuse("wizard.rank_too_low", name=kind.name, rank=needed_rank(play.state, kind), have=play.state.rank)
    for _ in range(number):
        spend_action(play, kind.price, intervention=True)
    summoned, price = [spawn(play, kind, play.state.wizard.at) for _ in range(number)], number * kind.price
    deed = text("deed.summon", name=alike.counted(summoned), place=where(summoned[0].at))
    terms = (Term(text("stat.st"), kind.st), Term(text("stat.mhp"), kind.mhp), Term(text("wizard.price"), price, True))
    line = text("wizard.action", deed=deed, price=price)
    play.log(line, terms=terms, about=ids(summoned), public=play.state.is_hero(summoned[0]))
    play.results.append(Paid(price))


def summoners(state: WizardState, place: Place) -> list[tuple[Fighter, MonsterKind]]:
    """Those on a tile who can still summon in this turn, one for each kind that can be summoned."""
    kinds = {kind.name: kind for kind in state.kinds_of(MonsterKind)}
    ready = {unit.summons: unit for unit in state.standing(place, "dungeon") if unit.summoned_in != state.turn}
    return [(unit, kinds[name]) for name, unit in ready.items() if name in kinds]


def summon_by(play: WizardPlay, unit_id: int) -> None:
    """Step 5-1. A summoner in a fight does so once a turn, with the wizard's mana and none of his actions."""
    state, summoner = play.state, _monster(play.state, unit_id)
    kind = next((kind for kind in state.kinds_of(MonsterKind) if kind.name == summoner.summons), None)
    if kind is None:
        raise Impossible("summoner.cannot", name=summoner.name)
    if not state.fight_waits or summoner.at not in state.fights():
        play.refuse("summoner.only_in_fight", name=summoner.name)
    if summoner.summoned_in == state.turn:
        play.refuse("summoner.once", name=summoner.name)
    pay(play, kind.price)
    play.put(summoner.but(summoned_in=state.turn))
    summoned = spawn(play, kind, summoner.at)
    deed = text("summoner.deed", summoner=summoner.name, name=summoned.name, place=where(summoner.at))
    line = text("wizard.action", deed=deed, price=kind.price)
    play.log(line, about=(summoner.id, summoned.id), public=state.is_hero(summoned))


def spawn(play: WizardPlay, kind: MonsterKind, at: Place) -> Fighter:
    name = next(play.numbered_names(kind.name))
    monster = Fighter(name=name, side="dungeon", at=at, st=kind.st, mhp=kind.mhp, rank=kind.rank, paid=kind.price)
    return play.enlist([monster.but(icon=kind.look, known_as="", trait=kind.trait, summons=kind.summons)])[0]


def give_order(play: WizardPlay, kind: OrderKind, to: Place | None, *unit_ids: int) -> None:
    """A patrol goes back and forth between where the monster stands and the place given."""
    for troop in troops(play.state, [_monster(play.state, unit_id) for unit_id in unit_ids]):
        at = troop[0].at
        if to is not None:
            terrain.require_inside(play.state, to)
            if terrain.path_to(play.state, at, to, portals=True) is None:
                play.refuse("wizard.no_way", place=where(to))
        order = Order(kind=kind, to=to, back=at if kind == "patrol" else None)
        play.put(*(monster.but(order=order) for monster in troop))
        line = text("wizard.ordered", name=alike.counted(troop), order=order_text(troop[0].but(order=order)))
        play.log(line, about=ids(troop), public=play.state.is_hero(troop[0]))


def troops(state: WizardState, units: list[Fighter]) -> list[list[Fighter]]:
    """Like units on one tile, who share a line of the log. The hidden have their own."""
    found: defaultdict[tuple[object, ...], list[Fighter]] = defaultdict(list)
    for unit in units:
        order = unit.order or Order()
        found[unit.side, unit.stem, unit.at, order, unit.standing, unit.id in state.hidden].append(unit)
    return list(found.values())


def order_text(monster: Fighter) -> Text:
    order = monster.order or Order()
    return text(f"order.{order.kind}", to=where(order.to or monster.at), back=where(order.back or monster.at))


def follow_orders(play: WizardPlay) -> None:
    """Each monster with orders takes one step, unless adventurers hold it in a fight."""
    ordered = [unit for unit in play.state.units.values() if unit.order and unit.order.kind != "hold" and unit.standing]
    for troop in troops(play.state, ordered):
        state, monster, name = play.state, troop[0], alike.counted(troop)
        order = monster.order or Order()
        goal = state.wizard.at if order.kind == "follow" else order.to
        if goal is None or state.standing(monster.at, "adventurers"):
            continue
        path = terrain.path_to(state, monster.at, goal, portals=True)
        if path is None:
            play.put(*(unit.but(order=None) for unit in troop))
            play.log(text("wizard.order_fails", name=name, place=where(goal)), "quiet")
            continue
        at = path[min(1, len(path) - 1)]
        if at == goal and order.kind == "go":
            order = Order()
            play.log(text("wizard.order_done", name=name, place=where(at)), "quiet")
        elif at == goal and order.kind == "patrol":
            order = order.but(to=order.back, back=order.to)
        play.put(*(unit.but(at=at, order=order) for unit in troop))


def dismiss(play: WizardPlay, *unit_ids: int) -> None:
    for troop in troops(play.state, [play.state.units[unit_id] for unit_id in unit_ids]):
        unit, name, gone = troop[0], alike.counted(troop), ids(troop)
        if not unit.standing and unit.id != WIZARD_ID:
            value = sum(map(_worth, troop))
        else:
            value = sum(_monster(play.state, unit_id).paid for unit_id in gone)
            if unit.at != play.state.wizard.at:
                play.refuse("wizard.dismiss_here", name=name, place=where(unit.at))
        play.update(units={number: other for number, other in play.state.units.items() if number not in gone})
        gain(play, value)
        line = text("wizard.dismissed" if value else "wizard.cleared", name=name, value=value)
        play.log(line, "good", about=gone, public=unit.side == "dungeon" and play.state.is_hero(unit))


def defeated(state: WizardState) -> list[Fighter]:
    return [unit for unit in state.units.values() if not unit.standing and unit.id != WIZARD_ID]


def spoils(state: WizardState) -> tuple[Term, ...]:
    """The mana that dismissing the defeated and all dropped loot would bring."""
    loot = (Term(text("wizard.dropped_at", place=where(from_key(at))), value) for at, value in state.dropped.items())
    groups = alike.grouped(defeated(state))
    return (*(Term(alike.counted(group), sum(map(_worth, group))) for group in groups), *loot)


def dismiss_defeated(play: WizardPlay) -> None:
    if not spoils(play.state):
        play.answers.append(text("wizard.nothing_to_dismiss"))
        return
    fallen = alike.phrase(defeated(play.state))
    if not claim(play):
        play.log(text("wizard.cleared", name=fallen), "quiet")


def claim(play: WizardPlay) -> int:
    """Takes the defeated and the dropped loot away, and says for how much mana. For none, the log has no line."""
    terms, gone = spoils(play.state), set(ids(defeated(play.state)))
    value = sum(int(term.amount or 0) for term in terms)
    play.update(units={number: unit for number, unit in play.state.units.items() if number not in gone}, dropped={})
    if value:
        gain(play, value)
        terms = (*terms, Term(text("word.total"), value, result=True))
        play.log(text("wizard.claimed", value=value), "good", terms=terms, public=play.state.players_are_wizard)
    return value


def _worth(unit: Fighter) -> int:
    return unit.strength if unit.side == "adventurers" else 0


def _monster(state: WizardState, unit_id: int) -> Fighter:
    unit = state.units[unit_id]
    if unit.role != "monster" or not unit.standing:
        raise Impossible("wizard.not_a_monster", name=unit.name)
    return unit
