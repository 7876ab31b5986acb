"""Dungeonslayers, as the table sees it."""

from referee.engine import rolls
from referee.engine.game import Game
from referee.slayers.commands import settling
from referee.slayers.commands.effects import discovering, trials
from referee.slayers.model.map import Map, blank_rows
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.effects.character_trial import CharacterTrial
from referee.slayers.queries.maps import knowledge
from referee.slayers.views import gm, ownership, players, report, standing


def begin(title: str, seed: int) -> SlayersState:
    first = Map(name="Map 1", rows=blank_rows(30, 20))
    return SlayersState.checked({"title": title, "maps": {1: first}, "current_map": 1, "last_id": 1})


rolls.roll_that_counts.register(CharacterTrial, trials.roll_that_counts)

SLAYERS = Game(
    "slayers",
    SlayersState,
    begin,
    settling.settle,
    knowledge.players_see,
    gm.gm_scene,
    players.player_view,
    report.as_json,
    report.summary,
    ownership.OWNERSHIP,
    standing.standing,
    censor=discovering.censor,
)
