"""The rows of the list on the left: the order of the fight, the others, and those who are folded away."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from referee.base.caching import remembered_each
from referee.base.text import language, local_name, number, tr, words
from referee.engine.scene import Badge, life_share
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import levels
from referee.slayers.queries.combat import groups
from referee.slayers.queries.maps import knowledge
from referee.slayers.views import parts
from referee.slayers.views.previews import named
from referee.slayers.views.roster import Place, Section, sections
from ui import icons, theme
from ui.slayers.fight.chips import chips_of
from ui.widgets.rows import Chip, Item

FOLDING: tuple[Section, ...] = ("elsewhere", "fallen")
_MOST_BARS = 12


class RosterRows:
    def __init__(self, state: SlayersState, selection: Sequence[int], unfolded: set[Hashable]) -> None:
        self._state, self._chosen, self._unfolded = state, set(selection), unfolded
        self._active, waiting = (state.fight.active, state.fight.waiting) if state.fight else (None, ())
        marked = (selection, (self._active or 0,), state.unseen, waiting)
        self._rows = _rows(
            state.units,
            *(dict.fromkeys(keys, True) for keys in marked),
            parts.badges(state),
            fighting=state.fight is not None,
            other_maps={key: of.name for key, of in state.maps.items() if key != state.current_map},
            _wording=(language(), state.own_names),
        )

    def __iter__(self) -> Iterator[Item]:
        for section, places in sections(self._state).items():
            if places and section != "order":
                yield self._heading(section, sum(map(len, places)))
            if section not in FOLDING or section in self._unfolded:
                for place in places:
                    if len(place) == 1:
                        yield self._rows[place[0]]
                    else:
                        yield from self._group_rows(place)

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
            yield from (self._rows[unit.id]._replace(icon="", lead="") for unit in units)

    def _group(self, units: list[Character], unfolded: bool) -> Item:
        place = tuple(unit.id for unit in units)
        bearers: dict[Chip, list[str]] = {}
        for unit in units:
            for chip in self._rows[unit.id].chips:
                bearers.setdefault(chip, []).append(groups.number_of(unit))
        chips = [
            chip._replace(text=tr("roster.member", number=", ".join(numbers), what=chip.text))
            if len(numbers) < len(units)
            else chip
            for chip, numbers in bearers.items()
        ]
        return self._rows[place[0]]._replace(
            key=place,
            title=words(named(units)),
            detail="",
            life=life_share(units) if len(units) > _MOST_BARS else None,
            lives=tuple(life_share([unit]) for unit in units) if len(units) <= _MOST_BARS else (),
            below="",
            chips=() if unfolded else tuple(chips),
            chosen=not unfolded and not self._chosen.isdisjoint(place),
            active=not unfolded and self._active in place,
            folded=not unfolded,
        )


@remembered_each
def _rows(
    unit: Character,
    chosen: bool | None,
    active: bool | None,
    hidden: bool | None,
    waiting: bool | None,
    badge: Badge | None,
    *,
    fighting: bool,
    other_maps: Mapping[int | None, str],
    _wording: object,
) -> Item:
    on_map = other_maps.get(unit.map)
    chips: list[Chip] = chips_of(unit) if unit.state != "dead" else []
    if not fighting and levels.can_level_up(unit):
        chips.append(Chip(tr("roster.level_up"), "accent"))
    name = local_name(unit.name)
    if guise := knowledge.disguised_as(unit):
        name += f" ({local_name(guise)})"
    trailing = [(icon, "dim") for icon, on in (("eye-off-outline", hidden), ("timer-sand", waiting)) if on]
    return Item(
        unit.id,
        name,
        f"{number(unit.life)}/{number(unit.max_life)}",
        icons.of_role(unit.role),
        theme.SIDES[unit.side],
        None if on_map or unit.state == "dead" else life_share([unit]),
        local_name(on_map or ""),
        chosen=bool(chosen),
        active=bool(active),
        faded=bool(on_map) or not unit.standing,
        badge=badge,
        chips=tuple(chips),
        trailing=tuple(trailing),
    )
