"""The bestiary: the creatures that ship with Referee, and the campaign's own."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import count

from referee.base import limits
from referee.base.errors import Impossible
from referee.base.shipped import shipped_table
from referee.base.text import Text, local_name, text, tr
from referee.engine.units import stat_name
from referee.slayers.characters.character import BASICS, Character, Stats
from referee.slayers.characters.gear import GEAR_TYPES, Gear, Slot, rivals, shipped_gear
from referee.slayers.state import SlayersPlay, SlayersState


@cache
def shipped() -> tuple[Character, ...]:
    table = shipped_table("slayers/bestiary.toml")
    return tuple(_built(dict(row), side) for side in ("foe", "hero") for row in table[side])


def every(state: SlayersState) -> list[Character]:
    """The campaign's own come first. A shipped creature gives way to one of the same name."""
    own = {creature.name.casefold() for creature in state.bestiary.values()}
    ours = (c.but(name=f"{c.name} (Referee)") if c.name.casefold() in own else c for c in shipped())
    return [*state.bestiary.values(), *ours]


def matching(creatures: Iterable[Character], search: str) -> list[Character]:
    """Those whose name or role holds every word searched for. Names that begin with it come first."""
    wanted = search.casefold().split()
    described = (
        (f"{local_name(c.name)} {c.name} {tr(f'role.{c.role}')} {tr(f'side.{c.side}')}".casefold(), c)
        for c in creatures
    )
    found = [
        (description, creature) for description, creature in described if all(word in description for word in wanted)
    ]
    return [creature for _, creature in sorted(found, key=lambda pair: not pair[0].startswith(" ".join(wanted)))]


def outline(creature: Character) -> Text:
    attacks: Stats = ("melee", "shoot", "shoot_chant")
    best = max(attacks, key=lambda stat: (stat == creature.attack, creature.value(stat)))
    best = creature.spell.kind if creature.attack == "spell" and creature.spell else best
    values = {"life": creature.max_life, "defense": creature.value("defense"), "value": creature.value(best)}
    return text("bestiary.outline", attack=stat_name(best), **values)


def as_template(unit: Character) -> Character:
    """A character without what belongs to one fight on one map."""
    spells = tuple(spell.but(cooling=None) for spell in unit.spells)
    lasting = tuple(modifier for modifier in unit.modifiers if not modifier.timer and not modifier.until)
    fresh = {"life_left": None, "map": None, "at": None, "conditions": (), "aimed": 0, "slayer_points": 0}
    name = re.sub(r"(?<=\S) \d+$", "", unit.name) if unit.id else unit.name
    return unit.but(id=0, name=name, spells=spells, modifiers=lasting, **fresh)


def add(play: SlayersPlay, creatures: Sequence[Character]) -> None:
    """Repeated names are numbered. A creature that the bestiary already holds, just so, is not added again."""
    known = {creature.name.casefold(): creature for creature in every(play.state)}
    taken = {creature.name.casefold() for creature in play.state.bestiary.values()}
    entries, numbers = dict(play.state.bestiary), count(max(play.state.bestiary, default=0) + 1)
    spellings: dict[str, Iterator[str]] = {}
    brought = {creature.name.casefold() for creature in creatures}
    for creature in creatures:
        for name in spellings.setdefault(creature.name.casefold(), _kept_apart(creature.name, brought)):
            named, held = creature.but(name=name), known.get(name.casefold())
            # A sheet carries no portrait, so one without is still the same creature.
            if held and held == named.but(portrait=named.portrait or held.portrait):
                break
            if name.casefold() not in taken:
                taken.add(name.casefold())
                entries[next(numbers)] = named
                break
    if len(entries) > limits.BESTIARY_ROWS:
        raise Impossible("bestiary.full", limit=limits.BESTIARY_ROWS)
    added = len(entries) - len(play.state.bestiary)
    play.update(bestiary=entries)
    line = "bestiary.added" if added == len(creatures) else "bestiary.added_some"
    play.log(text(line, count=added, known=len(creatures) - added), "gm")


def keep(play: SlayersPlay, unit_id: int) -> None:
    """Saves a character to the bestiary, in place of the campaign's own creature of that name."""
    creature = as_template(play.state.units[unit_id])
    number = _number_of(play.state, creature.name) or max(play.state.bestiary, default=0) + 1
    play.store("bestiary", number, creature)
    play.log(text("bestiary.kept", name=creature.name), "gm")


def forget(play: SlayersPlay, creature: Character) -> None:
    number = _number_of(play.state, creature.name)
    if number is None:
        raise Impossible("bestiary.not_own", name=creature.name)
    play.store("bestiary", number, None)
    play.log(text("gm.deleted", name=creature.name), "gm")


def _number_of(state: SlayersState, name: str) -> int | None:
    return next((number for number, c in state.bestiary.items() if c.name.casefold() == name.casefold()), None)


def _kept_apart(name: str, reserved: Container[str]) -> Iterator[str]:
    yield name
    numbered = (f"{name[: limits.NAME_LENGTH - 8]} ({number})" for number in count(2))
    yield from (spelling for spelling in numbered if spelling.casefold() not in reserved)


def _built(row: dict[str, object], side: str) -> Character:
    """A row names shipped gear, or spells out its own."""
    basics = row.pop("basics")
    assert isinstance(basics, list)
    gear: dict[str, object] = {slot: _gear(slot, row.pop(slot, [])) for slot in GEAR_TYPES}
    return Character.checked({**row, **dict(zip(BASICS, basics, strict=True)), **gear, "side": side})


def _gear(slot: Slot, rows: object) -> tuple[Gear, ...]:
    assert isinstance(rows, list)
    owned: list[Gear] = []
    for row in rows:
        gear = shipped_gear(slot)[row] if isinstance(row, str) else GEAR_TYPES[slot].checked(row)
        owned.append(gear.but(ready=not any(rivals(gear, other) for other in owned)))
    return tuple(owned)
