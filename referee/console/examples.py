"""The ready-to-play examples. Each is a script of typed commands, played before the campaign's history begins."""

import secrets
from functools import partial
from pathlib import Path
from typing import Any

from referee.base.progress import Progress
from referee.base.shipped import shipped_text
from referee.base.text import language, text
from referee.campaign import games
from referee.campaign.table import Table
from referee.console import typed
from referee.dice.source import Dice
from referee.engine import by_hand
from referee.engine.game import GameName
from referee.engine.play import Play


def create(path: Path, name: GameName, preset: str | None = None, seed: int | None = None) -> Table:
    """The example itself is always the same. The seed decides the rolls from there on."""
    game = games.load(name)
    state = game.begin("Example", 1)
    if name == "slayers":
        state = _with_rooms(state)
    script = shipped_text(f"examples/{name}.txt").splitlines()
    for number, line in enumerate([f"rules {preset or state.rules.preset_name}", *script]):
        for command in typed.commands_in(line, name, state):
            parsed = typed.parse(command, name, state)
            play = Play(state, Dice(f"example/{number}", parsed.faces))
            game.run(play, parsed)
            state = play.state
    # Its names ship with their translations, although a script has typed them.
    state = state.but(own_names=(), evenings={})
    table = Table.create_from(path, name, secrets.randbelow(10**9) if seed is None else seed, state)
    table.perform(partial(_introduce, name=name))
    return table


def _with_rooms(state: Any) -> Any:
    """In the GM's language. The script gives the rooms their places and their creatures."""
    from referee.exchange.adventure import importing

    play = Play(state, Dice("example"))
    importing.from_text(shipped_text(f"examples/slayers.{language()}.md"), play.state, Progress())(play)
    return play.state.but(imports={}, rooms={key: room.but(creatures=()) for key, room in play.state.rooms.items()})


def _introduce(play: by_hand.AnyPlay, name: GameName) -> None:
    for part in ("story", "hint"):
        play.log(text(f"example.{name}_{part}"), "note")
