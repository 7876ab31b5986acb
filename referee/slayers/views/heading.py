"""Who a player is and where the game stands, for the top of his phone."""

from typing import NamedTuple

from referee.base.text import Text, text
from referee.engine.intents import Viewer
from referee.engine.scene import Badge
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import known
from referee.slayers.views import ownership, parts


class Heading(NamedTuple):
    hero: Character
    badge: Badge | None
    has_turn: bool
    situation: Text
    time: Text


def heading(state: SlayersState, viewer: Viewer, hero_id: int) -> Heading:
    seen = known.state_for(state, hero_id)
    hero, badge = seen.units[hero_id], parts.badges(state).get(hero_id)
    if seen.fight is None:
        return Heading(hero, badge, False, text("turn.exploring"), seen.time)
    has_turn = acting_for(state, viewer) is not None
    situation = text("turn.of", name=seen.active.name) if seen.active else text("turn.of_others")
    round_now = text("slayers.round", round=seen.fight.round)
    return Heading(hero, badge, has_turn, text("turn.yours") if has_turn else situation, round_now)


def acting_for(state: SlayersState, viewer: Viewer) -> int | None:
    """The viewer's hero, or what that has summoned, if it is their turn as far as he knows."""
    active = known.state_for(state, viewer.heroes[0]).active
    return active.id if active and ownership.owner(state, active.id) in viewer.heroes else None
