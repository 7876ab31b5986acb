"""Where the party stands, as the journal tells it on opening a campaign."""

from referee.base.text import Text, text
from referee.engine.units import names
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.model.words import ROUNDS
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.characters import levels
from referee.slayers.queries.maps import light
from referee.slayers.queries.prose import plain_titles
from referee.slayers.queries.things import piles

_MOST_PILES = 3


def standing(state: SlayersState, players: bool) -> list[Text]:
    heroes = levels.party(state)
    if players:
        heroes = [hero.without_secrets() for hero in heroes if hero.id not in state.hidden]
    if not heroes:
        return []
    lines = [_place_and_time(state, players)]
    if state.fight:
        lines.append(text("standing.fight", round=state.fight.round))
    lines += _wounds(heroes) + _lights(state, heroes)
    if rising := [hero for hero in heroes if levels.can_level_up(hero)]:
        lines.append(text("standing.level_to_spend", names=names(rising), count=len(rising)))
    if not players:
        if state.aftermath and state.aftermath.unshared:
            lines.append(text("standing.unshared", experience=state.aftermath.unshared))
        lines += piles.unclaimed(state)[-_MOST_PILES:]
    return lines


def _place_and_time(state: SlayersState, players: bool) -> Text:
    room = room_key.listed(state).get(state.exploration.here or 0)
    if room and (not players or plain_titles.is_plain(room.title)):
        return text("standing.in_room", room=room.title, time=state.time)
    if state.journey:
        return text("standing.on_the_road", kilometres=round(state.journey.kilometres, 1), time=state.time)
    if state.exploration.place:
        return text("standing.in_place", place=state.exploration.place, time=state.time)
    return text("standing.time", time=state.time)


def _wounds(heroes: list[Character]) -> list[Text]:
    """Scratches are not worth telling."""
    hurt = (hero for hero in heroes if hero.life * 2 <= hero.max_life)
    return [text("standing.hurt", name=hero.name, life=hero.life, most=hero.max_life) for hero in hurt]


def _lights(state: SlayersState, heroes: list[Character]) -> list[Text]:
    ours = {hero.id for hero in heroes}
    return [
        text(
            "standing.light",
            name=flame.bearer.name,
            light=flame.name,
            minutes=-(-flame.rounds_left // ROUNDS["minutes"]),
        )
        for flame in light.flames(state)
        if flame.rounds_left and flame.bearer.id in ours
    ]
