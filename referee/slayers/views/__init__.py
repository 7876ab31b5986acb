"""The game as the GM, the players and a script see it."""

from referee.slayers.maps.knowledge import foes_in_view, in_view, players_see
from referee.slayers.views.gm import gm_scene
from referee.slayers.views.players import player_view
from referee.slayers.views.report import as_json, summary

__all__ = ["as_json", "foes_in_view", "gm_scene", "in_view", "player_view", "players_see", "summary"]
