"""The ready-to-play examples. Each is a script of typed commands, played before the campaign's history begins."""

import secrets
from functools import partial
from pathlib import Path

from referee.base.shipped import shipped_text
from referee.base.text import text
from referee.campaign import games
from referee.campaign.table import Table
from referee.console import typed
from referee.dice.source import Dice
from referee.engine import by_hand
from referee.engine.game import GameName
from referee.engine.play import Play


def create(
    path: Path, name: GameName, preset: str = "jsdsh", seed: int | None = None, additions: bool = False
) -> Table:
    """The example itself is always the same. The seed decides the rolls from there on."""
    game = games.load(name)
    state = game.begin("Example", 1)
    for number, line in enumerate([f"rules {preset}", *shipped_text(f"examples/{name}.txt").splitlines()]):
        for command in typed.commands_in(line, name, state):
            parsed = typed.parse(command, name, state)
            play = Play(state, Dice(f"example/{number}", parsed.faces))
            game.run(play, parsed)
            state = play.state
    if additions:
        state = state.but(rules=state.rules.edited(state.rules.additions()))
    table = Table.create_from(path, name, secrets.randbelow(10**9) if seed is None else seed, state)
    table.perform(partial(_introduce, name=name))
    return table


def _introduce(play: by_hand.AnyPlay, name: GameName) -> None:
    for part in ("story", "hint"):
        play.log(text(f"example.{name}_{part}"), "note")
