"""Who may do what, and in which words a player may be told. The GM may do everything."""

from typing import Any

from referee.base.errors import Forbidden
from referee.base.text import Arg, Text
from referee.engine.game import Game
from referee.engine.intents import Intent, Viewer
from referee.engine.state import GameState


def check(game: Game[Any], state: GameState, player: Viewer, intent: Intent, may_walk: bool) -> None:
    """Raises unless the player may send this intent now."""
    if intent.makes_hero:
        return
    unit_id = intent.acts_for
    if unit_id is None or not owns(game, state, player, unit_id):
        raise Forbidden("rights.not_yours")
    if intent.timing == "any":
        return
    if game.ownership.in_fight(state):
        if not game.ownership.has_turn(state, unit_id):
            is_early = game.ownership.seems_to_have_turn(state, unit_id)
            raise Forbidden("rights.not_yet" if is_early else "rights.not_your_turn")
    elif intent.timing == "walk" and not may_walk:
        raise Forbidden("rights.gm_moves")


def owns(game: Game[Any], state: GameState, player: Viewer, unit_id: int) -> bool:
    return unit_id in state.units and game.ownership.owner(state, unit_id) in player.heroes


def in_players_words(game: Game[Any], state: GameState, player: Viewer, line: Text) -> Text | None:
    """With the players' names for the foes. None if it names someone whom they do not see."""
    by_name = {unit.name: unit.id for unit in state.units.values()}
    unseen = []

    def known(value: str | float | Text) -> str | float | Text:
        if isinstance(value, Text):
            return reworded(value)
        if not isinstance(value, str) or value not in by_name or owns(game, state, player, by_name[value]):
            return value
        if not game.players_see(state, by_name[value]):
            unseen.append(value)
        return game.ownership.known_name(state, by_name[value])

    def reworded(part: Text) -> Text:
        args: dict[str, Arg] = {
            name: tuple(map(known, value)) if isinstance(value, tuple) else known(value)
            for name, value in part.args.items()
        }
        return Text(part.key, args)

    told = reworded(line)
    return None if unseen else told
