"""Taking the party of another campaign into this one. That campaign is only read."""

import re
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from referee.base.errors import Malformed
from referee.base.model import Model
from referee.base.names import folded
from referee.base.text import text
from referee.engine.play import Command
from referee.engine.units import ids, names
from referee.slayers.commands.characters import roster
from referee.slayers.model.character import Character
from referee.slayers.model.homemade import Homemade
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.characters import bestiary
from referee.storage import records, upgrading

M = TypeVar("M", bound=Model)
# The key of a talent, spell or thing that the GM has made. Each campaign counts its own.
_OWN_KEY = re.compile(r"\bown_\d+\b")


class _Party(NamedTuple):
    source: SlayersState
    members: list[Character]
    portraits: list[bytes]


def command(path: Path) -> Command:
    with closing(upgrading.only_read(path)) as file:
        position, saved = file.read()
        if position.game != "slayers":
            raise Malformed("party_import.other_game")
        source = records.join(SlayersState, saved)
        members = _members(source)
        portraits = [file.picture(unit.portrait) for unit in members if unit.portrait]
    if not members:
        raise Malformed("party_import.nobody")
    return partial(_bring, party=_Party(source, members, portraits))


def _members(state: SlayersState) -> list[Character]:
    """The living heroes and their allies."""
    company = (unit for unit in state.units.values() if unit.is_with_party and unit.state != "dead")
    return [unit for unit in company if not unit.is_summoned and not unit.is_object]


def _bring(play: SlayersPlay, party: _Party) -> None:
    """They keep their wounds, and leave behind what lasts only for a time. Nobody who is here already is replaced."""
    taken = {folded(unit.name) for unit in play.state.units.values()}
    staying_away = [unit for unit in party.members if folded(unit.name) in taken]
    coming = [unit for unit in party.members if folded(unit.name) not in taken]
    if coming:
        _enlist(play, party, coming)
        play.log(text("party_import.came", names=names(coming), title=party.source.title), "gm")
    if staying_away:
        play.answers.append(text("party_import.already_here", names=names(staying_away)))


def _enlist(play: SlayersPlay, party: _Party, coming: list[Character]) -> None:
    source = party.source
    keys = _take_own_entries(play, source, coming)
    fresh = (bestiary.as_template(unit).but(name=unit.name, life_left=unit.life_left) for unit in coming)
    added = play.enlist((_rekeyed(unit, keys) for unit in fresh), len(coming))
    new_ids = dict(zip(ids(coming), ids(added), strict=True))
    play.update(
        hidden=(*play.state.hidden, *(new_ids[key] for key in source.hidden if key in new_ids)),
        marching=(*play.state.marching, *(new_ids[key] for key in source.marching if key in new_ids)),
    )
    for name in source.own_names:
        if name in names(added):
            play.keep_as_typed(name)
    for portrait in filter(None, party.portraits):
        roster.store_picture(play, portrait)


def _take_own_entries(play: SlayersPlay, source: SlayersState, coming: list[Character]) -> dict[str, str]:
    """Gives the new key for each old one. An entry whose name is taken here stays on its owners' sheets alone."""
    used = sorted({key for unit in coming for key in _OWN_KEY.findall(unit.model_dump_json())})
    keys = {key: f"own_{play.new_id()}" for key in used}
    taken = {folded(own.made.name) for own in play.state.own_entries.values()}
    wanted: list[Homemade] = [own for own in source.own_entries.values() if own.made.id in keys]
    for own in wanted:
        if folded(own.made.name) not in taken:
            play.store("own_entries", max(play.state.own_entries, default=0) + 1, _rekeyed(own, keys))
    return keys


def _rekeyed(thing: M, keys: dict[str, str]) -> M:
    written = _OWN_KEY.sub(lambda found: keys.get(found[0], found[0]), thing.model_dump_json())
    return thing.model_validate_json(written)
