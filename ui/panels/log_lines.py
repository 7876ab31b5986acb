"""A log entry as the window words it: the result first, and then the rest in short."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.base.text import Text, catalogue, language
from referee.engine.log import Entry
from ui.widgets.direction import set_apart

# The messages that tell a result, with its colour. Of those in one line, the first in this order leads it.
_RESULTS = {
    "blow.damage": "foe",
    "blow.open_damage": "foe",
    "blow.none": "friend",
    "blow.resisted": "friend",
    "blow.healed": "good",
    "attack.damage": "foe",
    "attack.open_damage": "foe",
    "attack.no_damage": "friend",
    "raid.core_lost": "foe",
    "raid.core_lost_again": "foe",
    "raid.at_core": "foe",
    "raid.steals": "foe",
    "raid.steals_public": "foe",
    "wizard.new_rank": "good",
    "gm.hurt": "foe",
    "gm.healed": "good",
    "dice.rolled": "accent",
    "check.group": "accent",
    "check.fumble": "foe",
    "blow.missed": "dim",
    "cast.failed": "dim",
    "check.ever_success": "good",
    "check.success": "good",
    "check.failure": "dim",
}
# How an attack's first sentence reads at the end of its line, when the coloured result has taken its place.
_AT_THE_END = {
    "blow.damage": "attack.damage",
    "blow.open_damage": "attack.open_damage",
    "blow.none": "attack.no_damage",
    "blow.missed": "attack.no_damage",
}
_MOST_CHARACTERS = 600


class LogLine(NamedTuple):
    entry: Entry
    whole: str
    short: str
    result: str = ""
    result_colour: str = "text"

    @property
    def is_routine(self) -> bool:
        return (self.entry.tone == "quiet" or self.entry.text.key == "fight.joins") and not self.result


def worded(entry: Entry) -> LogLine:
    found = {part.key: part for part in reversed(list(_parts(entry.text)))}
    text = _result_last(entry.text) if "attack.who" in found or "attack.by_trap" in found else entry.text
    whole = _cut(str(_reworded(text, shortened=False)))
    for key, colour in _RESULTS.items():
        if key in found:
            short = _cut(str(_reworded(text, shortened=True)).strip())
            return LogLine(entry, whole, short, str(Text(f"result.{key.replace('.', '_')}", found[key].args)), colour)
    return LogLine(entry, whole, whole)


def _result_last(line: Text) -> Text:
    parts = line.args.get("parts")
    if isinstance(parts, tuple) and parts and isinstance(first := parts[0], Text) and first.key in _AT_THE_END:
        return Text(line.key, {"parts": (*parts[1:], Text(_AT_THE_END[first.key], first.args))})
    return line


def _parts(value: object) -> Iterator[Text]:
    if isinstance(value, Text):
        yield value
        yield from _parts(tuple(value.args.values()))
    elif isinstance(value, tuple):
        for inner in value:
            yield from _parts(inner)


def _reworded(value: Any, shortened: bool) -> Any:
    if isinstance(value, Text):
        short = f"short.{value.key.replace('.', '_')}"
        key = short if shortened and short in catalogue(language()) else value.key
        return Text(key, {name: _reworded(inner, shortened) for name, inner in value.args.items()})
    if isinstance(value, tuple):
        return tuple(_reworded(inner, shortened) for inner in value)
    return set_apart(value) if isinstance(value, str) else value


def _cut(line: str) -> str:
    return line if len(line) < _MOST_CHARACTERS else line[:_MOST_CHARACTERS] + "…"
