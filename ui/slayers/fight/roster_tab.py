"""The left-hand tab of the fight: who is there and in which order, and what a click on them means."""

from collections.abc import Hashable, Sequence
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from referee.base.text import tr
from referee.slayers.commands.combat import aftermath, initiative, rounds
from referee.slayers.queries.combat import groups
from referee.slayers.views.roster import sections
from ui.slayers.characters.feature import new_character_choices, open_sheet
from ui.slayers.fight.aiming import Aiming
from ui.slayers.fight.roster_rows import FOLDING, RosterRows
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, column, pop_up
from ui.widgets.listing import Listing
from ui.widgets.rows import Item
from ui.widgets.stable_groups import Buttons


def adding_choices(view: Navigator) -> list[Choice]:
    return [*new_character_choices(view), Choice(tr("action.bestiary"), partial(view.use_tool, "add"))]


class RosterTab(QWidget):
    def __init__(self, view: Navigator, listing: Listing, aiming: Aiming) -> None:
        super().__init__()
        self._view, self._desk, self._listing, self._aiming = view, view.desk, listing, aiming
        # Sections, and groups by their likeness.
        self._unfolded: set[Hashable] = set()
        self.shortcuts = Buttons(2)
        listing.picked.connect(self._pick)
        listing.fold_clicked.connect(self._fold)
        listing.opened.connect(self._open)
        listing.right_clicked.connect(self._right_click)
        listing.dragged.connect(self._reorder)
        column(listing, column(self.shortcuts, margins=(8, 6, 8, 2)), spacing=0, on=self)

    def items(self) -> list[Item]:
        return list(RosterRows(self._desk.state, self._desk.selection, self._unfolded))

    def refresh(self) -> None:
        view, do = self._view, self._desk.do
        *new, add = adding_choices(view)
        wait = Choice(tr("action.wait"), partial(do, rounds.wait))
        end = Choice(tr("fight.end_button"), partial(do, aftermath.end_fight))
        forecast = Choice(tr("table.forecast"), view.open_forecast)
        self.shortcuts.put([*((wait, end) if view.state.fight else new), add, forecast])

    def bring_into_view(self, unit_id: int) -> None:
        """Its own row, or else its group's."""
        keys = [item.key for item in self._listing.items]
        if holder := unit_id if unit_id in keys else next((key for key in keys if unit_id in _members(key)), None):
            self._listing.show_from(keys.index(holder))

    def _pick(self, key: Hashable, extend: bool) -> None:
        """A side's heading selects those who are listed under it."""
        view, state = self._view, self._view.state
        if key in FOLDING:
            self._fold(key)
            return
        if self._aiming.is_armed and (members := _members(key)):
            self._aim_at(members)
            return
        if view.map.tool.name == "add":
            view.use_tool("select")
        under = (places for section, places in sections(state).items() if section == key)
        chosen = _members(key) or [member for places in under for place in places for member in place]
        view.select(sorted(chosen, key=lambda member: state.units[member] is not state.active), extend)
        if (unit := view.character) and (at := state.square_of(unit)):
            view.map.bring_into_view(at)

    def _aim_at(self, members: Sequence[int]) -> None:
        """With a card in hand a row is a target, so that spells work without a map too."""
        if (option := self._aiming.option) and option.aim in ("units", "point"):
            self._aiming.toggle([key for key in members if self._desk.state.units[key].state != "dead"])
        elif (target := self._aiming.target_among(members)) is not None:
            self._aiming.act_at(target)

    def _open(self, key: Hashable) -> None:
        if isinstance(key, int):
            open_sheet(self._view)
        elif isinstance(key, tuple):
            self._fold(key)

    def _fold(self, key: Hashable) -> None:
        self._unfolded ^= {groups.likeness(self._desk.state.units[key[0]]) if isinstance(key, tuple) else key}
        self._listing.put(self.items())

    def _right_click(self, key: Hashable, at: QPoint) -> None:
        """An enemy is attacked, as on the map, and of a group the likeliest. Anyone else gets their menu."""
        view, members = self._view, _members(key)
        if not members:
            return
        if (target := self._aiming.target_among(members)) is not None:
            self._aiming.act_at(target)
        else:
            view.select(self._desk.selection if set(members) <= set(self._desk.selection) else members)
            pop_up(view.unit_menu(), self, at)

    def _reorder(self, key: Hashable, onto: Hashable) -> None:
        state, order = self._desk.state, [seat.unit for seat in self._desk.state.seats]
        moved, there = (next((member for member in _members(row) if member in order), None) for row in (key, onto))
        if moved is None or there is None:
            return
        group, other = groups.of(state, moved), groups.of(state, there)
        upward = order.index(there) < order.index(moved)
        position = order.index(other[0]) if upward else order.index(other[-1]) - len(group) + 1
        if group != other:
            self._desk.do(initiative.reorder, moved, position + 1)


def _members(key: Hashable) -> Sequence[int]:
    return key if isinstance(key, tuple) else (key,) if isinstance(key, int) else ()
