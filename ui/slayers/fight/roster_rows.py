"""The rows of the list on the left: the order of the fight, the others, and those who are folded away."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal

from referee.base.caching import remembered
from referee.base.text import language, local_name, number, tr
from referee.engine.scene import Badge, life_share
from referee.slayers.characters import advancement
from referee.slayers.characters.character import Character
from referee.slayers.combat import groups
from referee.slayers.maps import knowledge
from referee.slayers.state import SlayersState
from referee.slayers.views import parts
from ui import icons
from ui.slayers.fight.chips import chips_of
from ui.slayers.fight.previews import named
from ui.widgets.rows import Chip, Item

Section = Literal["order", "hero", "foe", "elsewhere", "fallen"]
FOLDING: tuple[Section, ...] = ("elsewhere", "fallen")
Place = tuple[int, ...]
_MOST_BARS = 12


def sections(state: SlayersState) -> dict[Section, list[Place]]:
    """Each place is a character alone or a group of like foes."""
    units = state.units
    found: dict[Section, list[Place]] = {"order": [], "hero": [], "foe": [], "elsewhere": [], "fallen": []}
    for place in groups.in_order(state):
        if living := [key for key in place if units[key].state != "dead"]:
            found["order"].append(tuple(living))
    seated = {key for place in found["order"] for key in place}
    seen = {unit.id for unit in knowledge.on_show(state)} if len(seated) < len(units) else set()
    others: dict[tuple[Section, Hashable], list[int]] = {}
    for unit in (unit for unit in units.values() if unit.id not in seated):
        section: Section = unit.side
        if unit.state == "dead":
            section = "fallen"
        elif unit.side == "foe" and unit.at and unit.id not in seen:
            section = "elsewhere"
        alike = (groups.likeness(unit), unit.map, unit.room) if state.rules.group_like_foes else unit.id
        others.setdefault((section, alike), []).append(unit.id)
    for (section, _), members in others.items():
        found[section].append(tuple(members))
    return found


class RosterRows:
    def __init__(self, state: SlayersState, selection: Sequence[int], unfolded: set[Hashable]) -> None:
        self._state, self._chosen, self._unfolded = state, set(selection), unfolded
        self._hidden, self._active = set(state.hidden), state.fight.active if state.fight else None
        self._waiting = state.fight.waiting if state.fight else ()
        self._badges, self._known, self._language = parts.badges(state), knowledge.known_names(state), language()

    def __iter__(self) -> Iterator[Item]:
        for section, places in sections(self._state).items():
            if places and section != "order":
                yield self._heading(section, sum(map(len, places)))
            if section not in FOLDING or section in self._unfolded:
                for place in places:
                    yield from self._group_rows(place) if place[1:] else (self._row(self._state.units[place[0]]),)

    def _heading(self, section: Section, count: int) -> Item:
        if section in FOLDING:
            title, folded = tr(f"roster.{section}"), section not in self._unfolded
            return Item(section, title, number(count), is_heading=True, detail_colour="accent", folded=folded)
        remark = tr("table.not_fighting") if self._state.fight else ""
        return Item(section, tr(f"table.{section}_list"), remark, is_heading=True)

    def _group_rows(self, place: Place) -> Iterator[Item]:
        units = [self._state.units[key] for key in place]
        unfolded = groups.likeness(units[0]) in self._unfolded
        yield self._group(units, unfolded)
        if unfolded:
            yield from (self._row(unit)._replace(icon="", lead="") for unit in units)

    def _row(self, unit: Character) -> Item:
        state, key = self._state, unit.id
        on_map = state.maps[unit.map].name if unit.map != state.current_map and unit.map in state.maps else None
        known_as = knowledge.known_as(state, unit) if unit.disguise else self._known.get(key)
        marks = (key in self._chosen, key == self._active, key in self._hidden, key in self._waiting)
        return _item(unit, *marks, state.fight is not None, on_map, known_as, self._badges.get(key), self._language)

    def _group(self, units: list[Character], unfolded: bool) -> Item:
        place = tuple(unit.id for unit in units)
        bearers: dict[Chip, list[str]] = {}
        for unit in units:
            for chip in self._row(unit).chips:
                bearers.setdefault(chip, []).append(groups.number_of(unit))
        chips = [
            chip._replace(text=tr("roster.member", number=", ".join(numbers), what=chip.text))
            if len(numbers) < len(units)
            else chip
            for chip, numbers in bearers.items()
        ]
        return self._row(units[0])._replace(
            key=place,
            title=named(units),
            detail="",
            life=life_share(units) if len(units) > _MOST_BARS else None,
            lives=tuple(life_share([unit]) for unit in units) if len(units) <= _MOST_BARS else (),
            below="",
            chips=() if unfolded else tuple(chips),
            chosen=not unfolded and not self._chosen.isdisjoint(place),
            active=not unfolded and self._active in place,
            folded=not unfolded,
        )


@remembered()
def _item(
    unit: Character,
    chosen: bool,
    active: bool,
    hidden: bool,
    waiting: bool,
    fighting: bool,
    on_map: str | None,
    known: str | None,
    badge: Badge | None,
    _language: str,
) -> Item:
    """Remembered, as a list of hundreds is described anew after every step."""
    chips: list[Chip] = chips_of(unit) if unit.state != "dead" else []
    if not fighting and advancement.can_level_up(unit):
        chips.append(Chip(tr("roster.level_up"), "accent"))
    name = local_name(unit.name)
    if known and known != unit.name:
        kind, _, mark = known.rpartition(" ")
        name += f" ({mark if kind == groups.kind_name(unit) else local_name(known)})"
    trailing = [(icon, "dim") for icon, on in (("eye-off-outline", hidden), ("timer-sand", waiting)) if on]
    return Item(
        unit.id,
        name,
        f"{number(unit.life)}/{number(unit.max_life)}",
        icons.of_role(unit.role),
        "friend" if unit.side == "hero" else "foe",
        None if on_map or unit.state == "dead" else life_share([unit]),
        local_name(on_map or ""),
        chosen=chosen,
        active=active,
        faded=bool(on_map) or not unit.standing,
        badge=badge,
        chips=tuple(chips),
        trailing=tuple(trailing),
    )
