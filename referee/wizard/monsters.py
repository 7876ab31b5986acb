"""Monsters: summoning, orders and dismissal."""

from referee.base.errors import Impossible
from referee.base.terms import Term
from referee.base.text import Text, text
from referee.engine.units import ids
from referee.wizard import terrain
from referee.wizard.catalogue import MonsterKind
from referee.wizard.mana import gain, spend_action
from referee.wizard.places import Place, from_key, where
from referee.wizard.rules import RANKS
from referee.wizard.state import WIZARD_ID, Fighter, Order, OrderKind, WizardPlay, WizardState


def can_summon(state: WizardState, kind: MonsterKind) -> bool:
    return RANKS.index(kind.rank) <= max(RANKS.index(state.rules.free_rank), RANKS.index(state.rank))


def list_monsters(play: WizardPlay) -> None:
    kinds = play.state.kinds_of(MonsterKind)
    for kind in kinds:
        line = "wizard.listed_monster" if can_summon(play.state, kind) else "wizard.listed_locked"
        play.answers.append(text(line, name=kind.name, rank=kind.rank, st=kind.st, mhp=kind.mhp, price=kind.price))
    play.report["monsters"] = [
        {**kind.model_dump(exclude={"type"}), "price": kind.price, "available": can_summon(play.state, kind)}
        for kind in kinds
    ]


def summon(play: WizardPlay, kind: MonsterKind) -> None:
    if not can_summon(play.state, kind):
        play.refuse("wizard.rank_too_low", name=kind.name, rank=kind.rank, have=play.state.rank)
    spend_action(play, kind.price, intervention=True)
    monster = spawn(play, kind, play.state.wizard.at)
    deed = text("deed.summon", name=monster.name, place=where(monster.at))
    terms = (
        Term(text("stat.st"), kind.st),
        Term(text("stat.mhp"), kind.mhp),
        Term(text("wizard.price"), kind.price, True),
    )
    line = text("wizard.action", deed=deed, price=kind.price)
    play.log(line, terms=terms, about=(monster.id,), public=play.state.is_hero(monster))


def spawn(play: WizardPlay, kind: MonsterKind, at: Place) -> Fighter:
    name = next(play.numbered_names(kind.name))
    monster = Fighter(name=name, side="dungeon", at=at, st=kind.st, mhp=kind.mhp, rank=kind.rank, paid=kind.price)
    return play.enlist([monster])[0]


def give_order(play: WizardPlay, kind: OrderKind, to: Place | None, *unit_ids: int) -> None:
    """A patrol goes back and forth between where the monster stands and the place given."""
    for monster in [_monster(play.state, unit_id) for unit_id in unit_ids]:
        if to is not None:
            terrain.require_inside(play.state, to)
            if terrain.path_to(play.state, monster.at, to, portals=True) is None:
                play.refuse("wizard.no_way", place=where(to))
        ordered = monster.but(order=Order(kind=kind, to=to, back=monster.at if kind == "patrol" else None))
        play.put(ordered)
        line = text("wizard.ordered", name=monster.name, order=order_text(ordered))
        play.log(line, about=(monster.id,), public=play.state.is_hero(monster))


def order_text(monster: Fighter) -> Text:
    order = monster.order or Order()
    return text(f"order.{order.kind}", to=where(order.to or monster.at), back=where(order.back or monster.at))


def follow_orders(play: WizardPlay) -> None:
    """Each monster with orders takes one step, unless adventurers hold it in a fight."""
    for monster in [unit for unit in play.state.units.values() if unit.order and unit.standing]:
        state, order = play.state, monster.order or Order()
        goal = state.wizard.at if order.kind == "follow" else order.to
        if goal is None or state.standing(monster.at, "adventurers"):
            continue
        path = terrain.path_to(state, monster.at, goal, portals=True)
        if path is None:
            play.put(monster.but(order=None))
            play.log(text("wizard.order_fails", name=monster.name, place=where(goal)), "quiet")
            continue
        at = path[min(1, len(path) - 1)]
        if at == goal and order.kind == "go":
            order = Order()
            play.log(text("wizard.order_done", name=monster.name, place=where(at)), "quiet")
        elif at == goal and order.kind == "patrol":
            order = order.but(to=order.back, back=order.to)
        play.put(monster.but(at=at, order=order))


def dismiss(play: WizardPlay, unit_id: int) -> None:
    unit = play.state.units[unit_id]
    if not unit.standing and unit_id != WIZARD_ID:
        value = _worth(unit)
    else:
        value = _monster(play.state, unit_id).paid
        if unit.at != play.state.wizard.at:
            play.refuse("wizard.dismiss_here", name=unit.name, place=where(unit.at))
    play.store("units", unit_id, None)
    gain(play, value)
    line = text("wizard.dismissed", name=unit.name, value=value)
    play.log(line, "good", about=(unit_id,), public=unit.side == "dungeon" and play.state.is_hero(unit))


def defeated(state: WizardState) -> list[Fighter]:
    return [unit for unit in state.units.values() if not unit.standing and unit.id != WIZARD_ID]


def spoils(state: WizardState) -> tuple[Term, ...]:
    """The mana that dismissing the defeated and all dropped loot would bring."""
    loot = (Term(text("wizard.dropped_at", place=where(from_key(at))), value) for at, value in state.dropped.items())
    return (*(Term(unit.name, _worth(unit)) for unit in defeated(state)), *loot)


def dismiss_defeated(play: WizardPlay) -> None:
    terms, gone = spoils(play.state), set(ids(defeated(play.state)))
    if not terms:
        play.answers.append(text("wizard.nothing_to_dismiss"))
        return
    value = sum(int(term.amount or 0) for term in terms)
    play.update(units={number: unit for number, unit in play.state.units.items() if number not in gone}, dropped={})
    gain(play, value)
    play.log(text("wizard.claimed", value=value), "good", terms=(*terms, Term(text("word.total"), value, result=True)))


def _worth(unit: Fighter) -> int:
    return unit.strength if unit.side == "adventurers" else 0


def _monster(state: WizardState, unit_id: int) -> Fighter:
    unit = state.units[unit_id]
    if unit.role != "monster" or not unit.standing:
        raise Impossible("wizard.not_a_monster", name=unit.name)
    return unit
