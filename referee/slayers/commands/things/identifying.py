"""Magic things that the players know only by their look, and how they find out more."""

from referee.base.errors import Impossible
from referee.base.text import text
from referee.engine import rolls
from referee.engine.by_hand import put_edited
from referee.slayers.commands.effects import reminding, revealing, turn_actions
from referee.slayers.commands.things import stashing
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Named
from referee.slayers.model.gear import LABEL, Identity, Item, Spell, Ware
from referee.slayers.model.piles import Lot
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import belongings, looks, named_tests
from referee.slayers.queries.characters.belongings import Shelf


def veil(play: SlayersPlay, unit_id: int, shelf: Shelf, index: int, title: str | None = None) -> None:
    ware = _ware_at(play.state.units[unit_id], shelf, index)
    _exchange(play, unit_id, ware, _veiled(play, ware.identified(), title))


def veil_pile(play: SlayersPlay, pile_id: int) -> None:
    """Everything magical in it."""
    pile = stashing.pile_of(play.state, pile_id)
    if not any(lot.ware and looks.can_be_unknown(lot.ware) for lot in pile.lots):
        raise Impossible("unknown.no_magic")
    stashing.put(play, pile_id, pile.but(lots=tuple(veiled_lot(play, lot) for lot in pile.lots)))


def veiled_lot(play: SlayersPlay, lot: Lot) -> Lot:
    """Coins and plain things stay as they are."""
    if lot.ware is None or not looks.can_be_unknown(lot.ware):
        return lot
    return Lot.of(_veiled(play, lot.ware), lot.count).but(id=lot.id, owner=lot.owner, wielded=lot.wielded)


def identify(play: SlayersPlay, unit_id: int, shelf: Shelf, index: int) -> None:
    ware = _ware_at(play.state.units[unit_id], shelf, index)
    if ware.truth is None:
        raise Impossible("unknown.is_known", thing=ware.title)
    revealing.identify(play, unit_id, ware)


def analyse(play: SlayersPlay, unit_id: int, shelf: Shelf, index: int) -> None:
    """Anyone can sip a potion. A caster senses any other magic and then grasps it, with one try in each level.

    The first test is rolled for a plain thing too, lest its lack betray something.
    """
    unit = play.state.units[unit_id]
    ware = _ware_at(unit, shelf, index)
    if isinstance(ware, Item) and ware.verb == "drink":
        identify(play, unit_id, shelf, index)
        reminding.tell(play, unit, text("unknown.sipped"))
        return
    if not looks.senses_magic(unit):
        play.refuse("unknown.no_caster", name=unit.name)
    turn_actions.use_action(play, unit)
    senses = rolls.check(play, named_tests.trial(unit, "spirit+aura", also=("sense_magic",))).success
    truth = ware.truth
    if truth and senses and truth.tried.get(unit_id, 0) < unit.level:
        if unit.spells and rolls.check(play, named_tests.trial(unit, "spirit+mind")).success:
            identify(play, unit_id, shelf, index)
            return
        truth = truth.but(sensed_by=tuple(sorted({*truth.sensed_by, unit_id})))
    if truth:
        _exchange(play, unit_id, ware, ware.but(truth=truth.but(tried=truth.tried | {unit_id: unit.level})))
    outcome = "unknown.senses_only" if truth and unit_id in truth.sensed_by else "unknown.senses_nothing"
    play.log(text(outcome, name=unit.name, thing=ware.title), about=(unit_id,), public=play.state.is_hero(unit))


def _ware_at(unit: Character, shelf: Shelf, index: int) -> Ware:
    good = belongings.on_shelf(unit, shelf)[index]
    if isinstance(good, Spell):
        raise Impossible("unknown.is_known", thing=good.title)
    return good


def _veiled(play: SlayersPlay, ware: Ware, title: str | None = None) -> Ware:
    """Its id must not tell what it is, and must set it apart from others that look the same."""
    look = looks.look_of(ware)
    look = look.but(id=look.id or f"unknown_{play.new_id()}")
    if title:
        play.keep_as_typed(title)
        look = look.edited({"name": title, "german": ""})
    called = Named(**{field: getattr(ware, field) for field in LABEL})
    play.log(text("unknown.veiled", thing=ware.title, look=look.title), "gm")
    return ware.but(truth=Identity(called=called), **{field: getattr(look, field) for field in LABEL})


def _exchange(play: SlayersPlay, unit_id: int, old: Ware, new: Ware) -> None:
    put_edited(play, belongings.with_exchanged(play.state.units[unit_id], old, new))
