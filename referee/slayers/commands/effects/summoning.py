"""Calling creatures onto the table."""

from referee.base import limits
from referee.base.text import text
from referee.engine.units import names
from referee.slayers.commands.effects import reminding, states
from referee.slayers.model.character import Character, Side
from referee.slayers.model.holdings import Held
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import State, Summon
from referee.slayers.queries.characters import bestiary
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import placing

MOST_SUMMONED = 50
# The side of a creature that turns on its summoner.
_TURNED_AGAINST: dict[Side, Side] = {"hero": "foe", "ally": "foe", "neutral": "foe", "foe": "ally"}
_REPLACED = ("max_life", "defense", "initiative", "melee")


def summon(play: SlayersPlay, held: Held[Summon], situation: Situation) -> list[Character]:
    effect, source = held.effect, play.state.units[situation.own.id]
    creature = bestiary.find(play.state, effect.creature)
    if creature is None:
        reminding.tell(play, source, text("summon.unknown", creature=effect.creature))
        return []
    count = situation.whole(effect.count, held.values, states.die_for(play, situation, held.title))
    count = min(count + int(situation.read("summoned")), MOST_SUMMONED, limits.UNITS - len(play.state.units))
    if count > 1 and play.choices.asks:
        options = [text("word.plain", value=number) for number in range(count, 0, -1)]
        count -= play.choices.ask(text("summon.how_many", creature=creature.name), options, who=source.id)
    bond = states.made(play, held.carrying(State(kind="state", time=effect.time)), situation)
    if count < 1 or bond is None:
        return []
    figures = dict.fromkeys(_REPLACED, effect.values) | {"walk": effect.walk}
    overrides = {stat: _within(situation.whole(spelt, held.values)) for stat, spelt in figures.items() if spelt}
    called = creature.refreshed().but(
        side=_TURNED_AGAINST[source.side] if effect.hostile else source.side,
        kind=creature.name,
        overrides={**creature.overrides, **overrides},
        experience=creature.experience if effect.hostile and source.is_with_party else 0,
        lasting=(bond.but(summoned=True),),
        room=source.room,
    )
    added = play.enlist((called.but(name=name) for name in play.numbered_names(creature.name)), count)
    if source.at and source.map == play.state.current_map:
        places = placing.free_places(play.state, source.at, creature.span)
        play.put(*(unit.but(map=source.map, at=square) for unit, square in zip(added, places, strict=False)))
    if bond.secret:
        play.update(hidden=(*play.state.hidden, *(unit.id for unit in added)))
    line = text("summon.hostile" if effect.hostile else "summon.done", name=source.name, names=names(added))
    play.log(line, about=(source.id, *(unit.id for unit in added)), public=True)
    return [play.state.units[unit.id] for unit in added]


def _within(value: int) -> int:
    return max(0, min(value, limits.STAT))
