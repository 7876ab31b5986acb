"""How fast the party travels, by the book's tables."""

from math import ceil
from typing import Any, get_args

from referee.base.errors import Impossible
from referee.base.shipped import shipped_table
from referee.base.terms import Term, Terms
from referee.base.text import Text, text
from referee.slayers.model.character import Character
from referee.slayers.model.road import Journey, Terrain, Transport
from referee.slayers.model.state import SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.effects.durations import DAY, HOUR, MINUTE
from referee.slayers.queries.maps import knowledge, square_sets

ON_THE_ROAD = 12 * HOUR
# Two of a day's twelve hours on the road are rests.
_HOURS_WALKED = 10


def travellers(state: SlayersState) -> list[Character]:
    """Those whom the players know to be with them."""
    company = (unit for unit in state.units.values() if unit.is_with_party and knowledge.players_see(state, unit.id))
    return [unit for unit in company if unit.state != "dead" and not unit.is_object and not unit.is_summoned]


def foes_by_the_road(state: SlayersState) -> list[Character]:
    """Those on the party's map, unless that is an adventure's."""
    maps = {unit.map for unit in travellers(state)} - {None, *ownership.owners(state, "maps")}
    return [unit for unit in state.units.values() if unit.side == "foe" and unit.map in maps and not unit.is_object]


def in_ambush(state: SlayersState) -> list[Character]:
    """Off the road, only those who belong to no room and would be in sight."""
    hidden = [foe for foe in foes_by_the_road(state) if foe.standing and foe.id in state.hidden]
    if state.journey:
        return hidden
    return [foe for foe in hidden if foe.room is None and _would_be_seen(state, foe)]


def _would_be_seen(state: SlayersState, foe: Character) -> bool:
    return foe.at is not None and square_sets.holds(knowledge.heroes_view(state, foe.map or 0), foe.at)


def terrains(by: Transport) -> list[Terrain]:
    """The usual one first."""
    figures: dict[Any, float] = _figures("pace") if by in ("foot", "pace") else _figures("day")[by]
    return list(figures)


def transports() -> tuple[Transport, ...]:
    return get_args(Transport)


def days_way(state: SlayersState, journey: Journey) -> Terms:
    """The last term is the kilometres of one day, before the weather."""
    by, over = Text(f"transport.{journey.by}"), Text(f"country.{journey.over}")
    if journey.over not in terrains(journey.by):
        raise Impossible("travel.no_way", by=by, over=over)
    terms = [_by_pace(state, journey) if _needs_pace(journey) else _by_table(journey, by, over)]
    kilometres = terms[0].amount or 0
    if journey.laden:
        kilometres /= 2
        terms.append(Term(text("travel.laden"), -kilometres))
    return (*terms, Term(text("travel.days_way"), kilometres, True))


def speed(state: SlayersState, journey: Journey) -> float:
    """Kilometres a round."""
    usual = days_way(state, journey)[-1].amount or 0
    return usual * (100 if journey.weather is None else journey.weather) / 100 / ON_THE_ROAD


def weather(by: Transport, face: int) -> int:
    """In a calm the boat lies still."""
    figures = _figures("weather")[by]
    return int(max(0, 100 + (face - figures["calm"]) * figures["step"]))


def rounds_for(kilometres: float, a_round: float) -> int:
    """To the minute."""
    return max(1, ceil(round(kilometres / a_round / MINUTE, 6))) * MINUTE


def duration(state: SlayersState, journey: Journey) -> Text:
    """With the nights between its days."""
    on_the_road = rounds_for(journey.kilometres, speed(state, journey))
    nights = (on_the_road - 1) // ON_THE_ROAD
    days, rest = divmod(on_the_road + nights * (DAY - ON_THE_ROAD), DAY)
    counts = {"days": days, "hours": rest // HOUR, "minutes": rest % HOUR // MINUTE}
    return text(
        "word.plain", value=tuple(text(f"clock.{unit}", count=count) for unit, count in counts.items() if count)
    )


def _needs_pace(journey: Journey) -> bool:
    return journey.by == "pace" or journey.over == "difficult"


def _by_table(journey: Journey, by: Text, over: Text) -> Term:
    return Term(text("travel.by_table", by=by, over=over), _figures("day")[journey.by][journey.over])


def _by_pace(state: SlayersState, journey: Journey) -> Term:
    walkers = [unit.without_secrets() for unit in travellers(state) if unit.standing]
    slowest = min(walkers, key=lambda unit: unit.value("walk"), default=None)
    an_hour = round(slowest.value("walk") * _figures("pace")[journey.over], 1) if slowest else 0
    if slowest is None or an_hour <= 0:
        raise Impossible("travel.nobody_walks")
    label = text("travel.by_pace", name=slowest.name, speed=an_hour, hours=_HOURS_WALKED)
    return Term(label, an_hour * _HOURS_WALKED)


def _figures(section: str) -> dict[str, Any]:
    return dict(shipped_table("slayers/travel.toml")[section])
