"""House rules as JSON: `{"game": "slayers", "rules": {"obstacle_penalty": 1}}`."""

import json
from typing import Any

from referee.base.errors import Malformed
from referee.base.text import Text
from referee.campaign import games
from referee.engine.game import GAMES, GameName
from referee.engine.house_rules import HouseRules


def written(game: GameName, rules: HouseRules) -> bytes:
    return (json.dumps({"game": game, "rules": rules.model_dump()}, indent=2) + "\n").encode()


def holds_rules(document: dict[str, Any]) -> bool:
    """A file written by hand may be just the rules, with nothing around them."""
    return isinstance(document.get("rules"), dict) or any(document.keys() & _model(game).model_fields for game in GAMES)


def read(document: dict[str, Any], game: GameName) -> dict[str, Any]:
    """The rules that the file names. The others stay as the campaign has them."""
    named = document.get("rules")
    rules = named if isinstance(named, dict) else {name: v for name, v in document.items() if name != "game"}
    fields = _model(game).model_fields
    other = next(name for name in GAMES if name != game)
    foreign = rules.keys() - fields.keys()
    if document.get("game") == other or (
        len(foreign) > len(rules) / 2 and foreign <= _model(other).model_fields.keys()
    ):
        raise Malformed("import.other_game", theirs=Text(f"import.game_{other}"), ours=Text(f"import.game_{game}"))
    for name, value in rules.items():
        # The model would take true for 1.
        if isinstance(value, bool) and name in fields and fields[name].annotation is int:
            raise Malformed("invalid.whole", name=name, value=json.dumps(value))
    _model(game).checked(rules)
    return rules


def _model(game: GameName) -> type[HouseRules]:
    model: type[HouseRules] = games.load(game).state_type.model_fields["rules"].annotation
    return model
