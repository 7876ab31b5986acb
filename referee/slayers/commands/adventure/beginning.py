"""Accepting an adventure as it was imported, and beginning to play it."""

from referee.base.errors import Impossible
from referee.slayers.commands.adventure import pinning
from referee.slayers.commands.maps import backdrop
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import room_key


def begin(play: SlayersPlay) -> None:
    """Every draft of a floor is accepted, and the party is set down in the first room. Questions can wait."""
    adventure, on_show = ownership.current(play.state), play.state.current_map
    if adventure is None:
        raise Impossible("review.no_adventure")
    for map_id in adventure.maps:
        if play.state.maps[map_id].draft:
            play.update(current_map=map_id)
            backdrop.accept_draft(play)
    play.update(current_map=on_show)
    keyed = [key for key in ownership.rooms_of(play.state) if play.state.rooms[key].key is not None]
    if keyed and room_key.heroes(play.state) and set(keyed).isdisjoint(play.state.exploration.visited):
        pinning.go_to(play, keyed[0])
