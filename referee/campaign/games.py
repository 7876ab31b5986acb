"""The list of games."""

from typing import Any

from referee.engine.game import Game, GameName


def load(name: GameName) -> Game[Any]:
    """Imports only the game that is played."""
    if name == "wizard":
        from referee.wizard.game import WIZARD

        return WIZARD
    from referee.slayers.game import SLAYERS

    return SLAYERS
