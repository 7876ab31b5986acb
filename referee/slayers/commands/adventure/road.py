"""The time that travelling and exploring take."""

from collections.abc import Mapping
from typing import Any

from referee.base.errors import Impossible, Malformed
from referee.base.text import Text, text
from referee.engine import by_hand, journal
from referee.engine.units import ids, names
from referee.slayers.commands.adventure import company, wandering
from referee.slayers.commands.combat import rounds as fighting
from referee.slayers.commands.effects import clock
from referee.slayers.commands.maps import drawing, party
from referee.slayers.commands.things import shopping
from referee.slayers.model.character import Character
from referee.slayers.model.road import Journey
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import room_key, travel
from referee.slayers.queries.effects.durations import DAY, MINUTE, exactly
from referee.slayers.queries.things import bodies, shops

_BEDTIME = DAY - clock.NIGHT
# Less than this is left only by rounding.
_THERE = 0.1
_OPEN_ROAD = "The open road"


def set_out(play: SlayersPlay, plan: Mapping[str, Any], halt_after: float | None = None) -> None:
    """The plan has the fields of a journey. Without a terrain, it is the usual one for the transport."""
    journey = Journey.checked({field: value for field, value in plan.items() if value is not None})
    play.update(journey=journey.but(over=plan.get("over") or travel.terrains(journey.by)[0]))
    travel_on(play, halt_after)
    if journey.by in ("trot", "gallop"):
        play.log(Text(f"travel.about_{journey.by}"), "gm")


def travel_on(play: SlayersPlay, halt_after: float | None = None) -> None:
    """To the end of the journey, to the first encounter, or for so many kilometres."""
    journey, set_out_at = _under_way(play), play.state.time
    if play.state.fight:
        raise Impossible("fight.under_way")
    if halt_after is not None and halt_after < _THERE:
        raise Malformed("invalid.too_small", name=text("travel.halt"), value=halt_after, limit=_THERE)
    beyond_halt = max(0, journey.kilometres - halt_after) if halt_after else 0
    terms, whole, began = travel.days_way(play.state, journey), journey.kilometres, play.state.clock
    first_line, has_met = len(play.entries), False
    for shop_id in shops.open_shops(play.state):
        shopping.set_open(play, shop_id, False)
    _leave_bodies_behind(play)
    _leave_foes_behind(play)
    company.leave_people_behind(play)
    _leave_dungeon(play)
    company.close_ranks(play)
    while round(journey.kilometres - beyond_halt, 6) >= _THERE and not has_met:
        if play.state.clock - began > clock.MOST_DAYS * DAY:
            raise Impossible("clock.range", days=clock.MOST_DAYS)
        journey = _stage(play, journey, beyond_halt)
        has_met = bool(wandering.roll_if_due(play))
    has_arrived = journey.kilometres < _THERE
    whereabouts = play.state.exploration.but(here=None, place=journey.to if has_arrived else "")
    play.update(journey=None if has_arrived else journey, exploration=whereabouts)
    allies = [unit for unit in travel.travellers(play.state) if unit.side == "ally"]
    story = _story(journey, round(whole - journey.kilometres, 1), has_arrived, allies)
    play.log(text("travel.done", story=story, time=play.state.time), "alert", terms=terms, public=True)
    play.entries.insert(first_line, play.entries.pop())
    journal.write(play, story, "journey", public=True, time=set_out_at)


def spring_ambush(play: SlayersPlay) -> None:
    foes = ids(travel.in_ambush(play.state))
    if not foes:
        raise Impossible("travel.no_ambush")
    by_hand.set_hidden(play, False, *foes)
    fighting.start(play, [*ids(travel.travellers(play.state)), *foes])


def give_up(play: SlayersPlay) -> None:
    play.log(text("travel.given_up", kilometres=round(_under_way(play).kilometres, 1)), "gm")
    play.update(journey=None)


def explore(play: SlayersPlay) -> None:
    """A room that is entered for the first time takes some minutes.

    The party hurries while that would cost it a spell or a poisoned hero's life, and then no time passes.
    """
    state, rounds = play.state, play.state.rules.room_minutes * MINUTE
    here = state.exploration.here
    if here is None or here == play.before.exploration.here or here in play.before.exploration.visited:
        return
    walkers = travel.travellers(state)
    is_room = room_key.room_of(state, here).key is not None
    hurries = state.fight is not None or any(_must_hurry(unit.without_secrets(), rounds) for unit in walkers)
    if rounds and walkers and is_room and not hurries:
        play.log(text("travel.explored", time=exactly(rounds)), "quiet")
        clock.go_by(play, rounds)


def _must_hurry(unit: Character, rounds: int) -> bool:
    timers = [lasting.timer for lasting in unit.lasting] + [modifier.timer for modifier in unit.modifiers]
    return any(timer.rounds <= rounds for timer in timers if timer) or clock.changes_each_round(unit)


def _under_way(play: SlayersPlay) -> Journey:
    if play.state.journey is None:
        raise Impossible("travel.none")
    return play.state.journey


def _leave_bodies_behind(play: SlayersPlay) -> None:
    """Those on an adventure's map can be searched when the party comes back."""
    held = ownership.owners(play.state, "maps")
    lost = [body for body in bodies.unsearched(play.state) if body.map not in held and body.room is None]
    play.put(*(body.but(searched=True) for body in lost))


def _leave_foes_behind(play: SlayersPlay) -> None:
    """The open road is used again for the next encounter. Foes that wait hidden on it are that one."""
    state = play.state
    foes = [foe for foe in travel.foes_by_the_road(state) if state.maps[foe.map or 0].name == _OPEN_ROAD]
    if met := [foe.but(map=None, at=None) for foe in foes if foe.id not in state.hidden]:
        play.put(*met)
        play.update(offstage=(*state.offstage, *ids(met)))


def _leave_dungeon(play: SlayersPlay) -> None:
    """A party on an adventure's map comes onto open ground, where it can be ambushed."""
    held = ownership.owners(play.state, "maps")
    if not any(unit.map in held for unit in travel.travellers(play.state)):
        return
    road = next((key for key, of in play.state.maps.items() if of.name == _OPEN_ROAD and key not in held), None)
    if road is None:
        drawing.new_map(play, _OPEN_ROAD, 30, 20, solid=False)
    else:
        play.update(current_map=road)
    party.arrive(play, (play.state.map.width // 2, play.state.map.height // 2))


def _stage(play: SlayersPlay, journey: Journey, beyond_halt: float) -> Journey:
    """On to whatever comes first: the goal or the halt, a roll for encounters, the evening, bedtime or the morning."""
    so_far = journey.day_so_far
    if journey.over == "sea" and journey.weather is None:
        journey = journey.but(weather=_weather(play, journey))
    a_round = travel.speed(play.state, journey) if so_far < travel.ON_THE_ROAD else 0
    ahead = [turn - so_far for turn in (travel.ON_THE_ROAD, _BEDTIME, DAY) if turn > so_far]
    if a_round:
        ahead.append(travel.rounds_for(journey.kilometres - beyond_halt, a_round))
    if play.state.wandering:
        ahead.append(max(1, play.state.wandering.due - play.state.clock))
    rounds = min(ahead)
    clock.go_by(play, rounds, in_bed=so_far >= _BEDTIME)
    journey = journey.but(kilometres=max(0, journey.kilometres - rounds * a_round), day_so_far=(so_far + rounds) % DAY)
    return journey if journey.day_so_far else journey.but(weather=None)


def _weather(play: SlayersPlay, journey: Journey) -> int:
    face = play.dice.roll(20, text("travel.weather_purpose"), False)
    share = travel.weather(journey.by, face.value)
    play.log(text("travel.weather", face=face.text, share=share), "roll", public=True)
    return share


def _story(journey: Journey, kilometres: float, has_arrived: bool, allies: list[Character]) -> Text:
    parts = [Text(f"transport.{journey.by}"), Text(f"country.{journey.over}")]
    if allies:
        parts.append(text("travel.with", names=names(allies)))
    if journey.to:
        parts.append(text("travel.to" if has_arrived else "travel.towards", place=journey.to))
    return text("travel.story", kilometres=kilometres, parts=tuple(parts))
