"""The names by which the players know units and parties. `Orc 11` or `Party 3` would betray those they have not met."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from referee.base.text import Text, text
from referee.wizard import sight
from referee.wizard.state import Fighter, WizardPlay, WizardState

_KNOWN_AS = "wizard.known_as"


def introduce(play: WizardPlay) -> None:
    """Whoever comes into view takes the lowest number of its kind that is not in view already."""
    state = play.state
    shown = [unit for unit in state.units.values() if sight.shows(state, unit.id)]
    in_view = {unit.id for unit in shown}
    changed = [u.but(known_as="") for u in state.units.values() if u.id not in in_view and u.known_as != ""]
    taken = {unit.public_name.casefold() for unit in shown if unit.known_as != ""}
    for unit in [unit for unit in shown if unit.known_as == ""]:
        names = (f"{unit.stem} {number}" for number in count(1)) if unit.stem != unit.name else iter([unit.name])
        name = next((name for name in names if name.casefold() not in taken), unit.name)
        taken.add(name.casefold())
        changed.append(unit.but(known_as=None if name == unit.name else name))
    if changed:
        play.put(*changed)
    _count_parties(play, shown)


def _count_parties(play: WizardPlay, shown: list[Fighter]) -> None:
    state = play.state
    hidden = {unit.party for unit in state.units.values() if unit.party and unit.id in state.hidden}
    unmet = tuple(sorted((set(state.unmet_parties) | hidden) - {unit.party for unit in shown}))
    if unmet != state.unmet_parties:
        play.update(unmet_parties=unmet)


def party_name(state: WizardState, number: int, title: str | None = None) -> str:
    earlier = sum(other < number for other in state.unmet_parties)
    return title or f"Party {number - earlier}"


def word_for_players(play: WizardPlay) -> None:
    reword(play, 0, play.before)


def reword(play: WizardPlay, first: int, before: WizardState) -> None:
    """Puts the players' names into their lines, from this one on."""
    known: dict[str, str] = {}
    for state in (before, play.state):
        known |= {unit.name: unit.public_name for unit in state.units.values() if unit.known_as != ""}
        known |= {party.name: party_name(play.state, party.number, party.title) for party in state.parties.values()}
    if differing := {name: public for name, public in known.items() if name != public}:
        for index, entry in enumerate(play.entries[first:], first):
            if entry.public:
                line = entry.text if entry.public is True else entry.public
                play.entries[index] = replace(entry, public=_renamed(line, differing))


def _renamed(part: Any, names: Mapping[str, str]) -> Any:
    if isinstance(part, Text) and part.key != _KNOWN_AS:
        return Text(part.key, {name: _renamed(value, names) for name, value in part.args.items()})
    if isinstance(part, tuple):
        return tuple(_renamed(value, names) for value in part)
    return text(_KNOWN_AS, name=names[part]) if isinstance(part, str) and part in names else part
