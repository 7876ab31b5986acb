"""House rules as JSON: `{"game": "slayers", "rules": {"obstacle_penalty": 1}}`."""

import json
from typing import Any

from referee.base.errors import Malformed
from referee.base.text import Text, text
from referee.campaign import games
from referee.engine import by_hand
from referee.engine.game import GAMES, GameName
from referee.engine.house_rules import HouseRules
from referee.engine.play import Command

_MOST_LISTED = 200


def written(game: GameName, rules: HouseRules) -> bytes:
    return (json.dumps({"game": game, "rules": rules.model_dump()}, indent=2) + "\n").encode()


def holds_rules(document: dict[str, Any]) -> bool:
    """A file written by hand may be just the rules, with nothing around them."""
    return isinstance(document.get("rules"), dict) or any(document.keys() & _model(game).model_fields for game in GAMES)


def command(document: dict[str, Any], game: GameName) -> Command:
    """Sets the rules that the file names. The others, and those that cannot be read, stay as the campaign has them."""
    named = document.get("rules")
    rules = named if isinstance(named, dict) else {name: v for name, v in document.items() if name != "game"}
    fields = _model(game).model_fields
    other = next(name for name in GAMES if name != game)
    foreign = rules.keys() - fields.keys()
    if document.get("game") == other or (
        len(foreign) > len(rules) / 2 and foreign <= _model(other).model_fields.keys()
    ):
        raise Malformed("import.other_game", theirs=Text(f"import.game_{other}"), ours=Text(f"import.game_{game}"))
    problems = {name: cause for name, value in rules.items() if (cause := _problem(game, name, value))}

    def change(play: by_hand.AnyPlay) -> None:
        left_out = dict(problems)
        while (taken := {name: value for name, value in rules.items() if name not in left_out}) or not rules:
            try:
                by_hand.set_rules(play, taken)
            except Malformed as error:
                # It contradicts another rule, of the file or of the campaign.
                if (name := str(error.text.args.get("name"))) not in taken:
                    raise
                left_out[name] = error.text
            else:
                causes = list(left_out.values())[:_MOST_LISTED]
                play.answers += [text("import.rule_left_out", cause=cause) for cause in causes]
                return
        raise Malformed("import.no_rule_read", cause=next(iter(left_out.values())))

    return change


def _problem(game: GameName, name: str, value: object) -> Text | None:
    field = _model(game).model_fields.get(name)
    # The model would take true for 1.
    if isinstance(value, bool) and field and field.annotation is int:
        return text("invalid.whole", name=name, value=json.dumps(value))
    try:
        _model(game).checked({name: value})
    except Malformed as error:
        return error.text
    return None


def _model(game: GameName) -> type[HouseRules]:
    model: type[HouseRules] = games.load(game).state_type.model_fields["rules"].annotation
    return model
