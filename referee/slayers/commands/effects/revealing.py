"""What a spell shows the party: hidden things, magic, and what an unidentified thing is."""

from collections.abc import Callable, Iterator
from functools import partial

from referee.base import limits
from referee.base.text import Text, text
from referee.engine import fog
from referee.engine.by_hand import put_edited
from referee.engine.scene import Square
from referee.slayers.commands.effects import reminding
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Ware
from referee.slayers.model.geometry import block, distance
from referee.slayers.model.holdings import Held
from referee.slayers.model.piles import Pile
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.model.vocabulary import Reveal
from referee.slayers.queries.characters import belongings
from referee.slayers.queries.effects import zones
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import knowledge
from referee.slayers.queries.things import piles

IsNear = Callable[[Square | None], bool]


def reveal(play: SlayersPlay, held: Held[Reveal], situation: Situation, target: Character) -> None:
    """What anyone else learns, the GM knows already."""
    seer = play.state.units[situation.own.id]
    if not seer.is_with_party:
        return
    metres = situation.exact(held.effect.metres, held.values)
    is_near = partial(_is_near, play.state, seer, metres)
    if held.effect.what == "identity":
        _identify_one(play, seer, target, held.title)
    elif held.effect.what == "hidden":
        _show_hidden(play, seer, is_near)
    elif held.effect.what == "beyond":
        _show_beyond_walls(play, seer, metres)
    elif glowing := tuple(_glowing(play.state, seer, is_near)):
        play.log(text("revealed.magic", name=seer.name, things=glowing), about=(seer.id,), public=True)


def identify(play: SlayersPlay, unit_id: int, ware: Ware) -> None:
    unit, known = play.state.units[unit_id], ware.identified()
    put_edited(play, belongings.with_exchanged(unit, ware, known))
    line = text("unknown.identified", name=unit.name, look=ware.title, thing=known.title)
    play.log(line, "good", about=(unit_id,), public=play.state.is_hero(unit))


def _identify_one(play: SlayersPlay, seer: Character, owner: Character, spell: Text | str) -> None:
    if unknown := [ware for ware in _wares(owner) if ware.truth]:
        question = text("unknown.which", what=spell)
        identify(play, owner.id, play.choices.pick(question, unknown, lambda ware: ware.title, seer.id))
    else:
        reminding.tell(play, seer, text("unknown.none", name=owner.name))


def _is_near(state: SlayersState, seer: Character, metres: float, square: Square | None) -> bool:
    if square is None or seer.at is None or seer.map is None:
        return False
    return zones.reaches(state, seer.map, seer.at, metres, square)


def _show_hidden(play: SlayersPlay, seer: Character, is_near: IsNear) -> None:
    if seer.map is None:
        return
    of = play.state.maps[seer.map]
    traps = tuple(trap.but(noticed=True) if is_near(trap.at) else trap for trap in of.traps)
    doors = tuple(
        door.but(state="closed") if door.state == "secret" and is_near(door.at) else door for door in of.doors
    )
    caches = {key: pile for key, pile in play.state.piles.items() if pile.map == seer.map and is_near(pile.at)}
    caches = {key: pile for key, pile in caches.items() if not pile.found and not _is_all_magic(pile)}
    if (traps, doors) != (of.traps, of.doors):
        play.store("maps", seer.map, of.but(traps=traps, doors=doors))
    elif not caches:
        return
    for key, pile in caches.items():
        play.store("piles", key, pile.but(found=True))
    play.log(text("revealed.hidden", name=seer.name), "good", about=(seer.id,), public=True)


def _show_beyond_walls(play: SlayersPlay, seer: Character, metres: float) -> None:
    if seer.map is None or seer.at is None:
        return
    (x, y), reach = seer.at, int(min(metres, limits.MAP_SIDE))
    around = block((x - reach, y - reach), 2 * reach + 1)
    within = (square for square in around if distance(square, (x, y)) <= metres)
    fog.uncover(play, seer.map, play.state.maps[seer.map].size, within)


def _is_all_magic(pile: Pile) -> bool:
    return pile.kind != "chest" and all(lot.ware and lot.ware.is_magical for lot in pile.lots)


def _glowing(state: SlayersState, seer: Character, is_near: IsNear) -> Iterator[Text | str]:
    """Not what is in a pack or a chest. Of a stranger's gear the players learn only that there is some."""
    names = knowledge.known_names(state)
    for unit in state.units.values():
        is_around = unit.map == seer.map and (is_near(unit.at) if seer.at else unit.is_with_party)
        if not (is_around and knowledge.players_see(state, unit.id)):
            continue
        name = names.get(unit.id, unit.name)
        worn = [ware for ware in _wares(unit) if ware.ready and ware.is_magical]
        is_enchanted = any(lasting.is_spell for lasting in unit.lasting) or unit.has("magical")
        if state.is_hero(unit):
            yield from (text("check.of_unit", name=name, what=ware.title) for ware in worn)
        if unit.id != seer.id and (unit.spells or is_enchanted or (worn and not state.is_hero(unit))):
            yield name
    for key, pile in state.piles.items():
        if pile.map == seer.map and is_near(pile.at) and pile.kind != "chest" and piles.is_open(state, key):
            yield from (lot.ware.title for lot in pile.lots if lot.ware and lot.ware.is_magical)


def _wares(unit: Character) -> tuple[Ware, ...]:
    return (*unit.weapons, *unit.armour, *unit.items)
