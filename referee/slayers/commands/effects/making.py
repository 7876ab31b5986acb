"""Things that a spell or a talent makes, and their fading."""

from collections.abc import Callable

from referee.base.caching import remembered_each
from referee.base.text import text
from referee.engine.by_hand import put_edited
from referee.slayers.commands.effects import reminding, states
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Item
from referee.slayers.model.holdings import Held
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Make
from referee.slayers.queries.characters import belongings, goods
from referee.slayers.queries.effects.durations import rounds_of
from referee.slayers.queries.effects.situation import Situation


def make(play: SlayersPlay, held: Held[Make], situation: Situation) -> None:
    effect, maker = held.effect, situation.own
    thing = goods.find(play.state, effect.thing)
    if not isinstance(thing, Item):
        reminding.tell(play, maker, text("made.unknown", thing=effect.thing))
        return
    die = states.die_for(play, situation, held.title)
    count = max(1, situation.whole(effect.count, held.values, die))
    if rounds := rounds_of(effect.time, situation, held, die):
        thing = thing.but(fades_at=play.state.clock + rounds)
    if effect.replaces:
        thing, key = thing.but(made_by=maker.id), thing.key
        _take_away(play, lambda item: (item.key, item.made_by) == (key, maker.id))
    put_edited(play, belongings.with_given(play.state.units[maker.id], thing, count))
    line = text("made.done", name=maker.name, things=belongings.counted(thing, count))
    play.log(line, about=(maker.id,), public=maker.is_with_party)


def let_fade(play: SlayersPlay) -> None:
    """What lies on the floor fades as it is picked up."""
    now = play.state.clock
    if any(soonest <= now for soonest in _soonest_to_fade(play.state.units).values()):
        _take_away(play, lambda item: item.fades_at is not None and item.fades_at <= now)


@remembered_each
def _soonest_to_fade(unit: Character) -> int | None:
    return min((item.fades_at for item in unit.items if item.fades_at is not None), default=None)


def _take_away(play: SlayersPlay, is_gone: Callable[[Item], bool]) -> None:
    for unit in list(play.state.units.values()):
        if gone := tuple(belongings.counted(item, item.count) for item in unit.items if is_gone(item)):
            put_edited(play, unit.but(items=tuple(item for item in unit.items if not is_gone(item))))
            line = text("made.fades", name=unit.name, things=gone)
            play.log(line, "quiet", about=(unit.id,), public=play.state.is_hero(unit))
    for pile_id, pile in play.state.piles.items():
        kept = tuple(lot for lot in pile.lots if not (lot.item and is_gone(lot.item)))
        if len(kept) < len(pile.lots):
            play.store("piles", pile_id, pile.but(lots=kept))
