"""Dungeonslayers, as the table sees it."""

from referee.base.text import text
from referee.engine import fog
from referee.engine.game import Game
from referee.engine.log import Tone
from referee.slayers import views
from referee.slayers.adventure import entering
from referee.slayers.combat import initiative
from referee.slayers.combat.order import Fight
from referee.slayers.maps.model import Map, blank_rows
from referee.slayers.state import SlayersPlay, SlayersState


def begin(title: str, seed: int) -> SlayersState:
    first = Map(name="Map 1", rows=blank_rows(30, 20))
    return SlayersState.checked({"title": title, "maps": {1: first}, "current_map": 1, "last_id": 1})


def settle(play: SlayersPlay) -> None:
    changed = play.changed_units()
    _announce_falls(play, changed)
    if play.state.fight:
        _settle_fight(play, play.state.fight, changed)
    if play.state.fog == "sight" and (map_id := play.state.current_map) is not None:
        fog.uncover(play, map_id, play.state.map.size, views.heroes_sight(play.state, map_id))
    entering.settle(play)


def _announce_falls(play: SlayersPlay, changed: list[int]) -> None:
    for unit in (play.state.units[unit_id] for unit_id in changed if unit_id in play.before.units):
        if unit.state != play.before.units[unit.id].state:
            tone: Tone = "good" if unit.standing == (unit.side == "hero") else "harm"
            play.log(text(f"slayers.now_{unit.state}", name=unit.name), tone, about=(unit.id,), public=True)


def _settle_fight(play: SlayersPlay, fight: Fight, changed: list[int]) -> None:
    state, before = play.state, play.before
    seated = {seat.unit for seat in state.seats}
    spoils = dict(fight.spoils)
    # Whoever lay unconscious as the fight began has been paid for already.
    fighting = {seat.unit for seat in state.seats if seat.life_at_start > 0}
    for unit in (state.units[key] for key in changed if key in fighting):
        spoils.pop(unit.id, None)
        if unit.side == "foe" and not unit.standing:
            spoils[unit.id] = unit.experience
    if spoils != fight.spoils:
        play.update(fight=fight.but(spoils=spoils))
    for unit_id in sorted(seated - set(state.units)):
        initiative.unseat(play, unit_id)
    initiative.reseat(play, changed if state.rules is before.rules else state.units, secrets_count=False)
    # Whoever is added or revived joins the fight, and so does whoever comes into the players' view.
    outside = (unit for unit in state.units.values() if unit.id not in seated and unit.id not in fight.left)
    joining = [
        unit.id
        for unit in outside
        if unit.state != "dead"
        and (
            unit.id not in before.units
            or before.units[unit.id].state == "dead"
            or (views.players_see(state, unit.id) and not views.players_see(before, unit.id))
        )
    ]
    if joining:
        initiative.join(play, *joining)


SLAYERS = Game(
    "slayers",
    SlayersState,
    begin,
    settle,
    views.players_see,
    views.gm_scene,
    views.player_view,
    views.as_json,
    views.summary,
)
