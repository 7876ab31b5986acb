"""The pad of a lock: what each hero's chances are, and its figures."""

from functools import partial

from referee.base.text import local_name, tr, words
from referee.slayers.commands.things import locking, opening
from referee.slayers.model.character import Character
from referee.slayers.model.locks import Lock
from referee.slayers.queries.maps import marching_order
from referee.slayers.queries.things import locks
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, column
from ui.widgets.cards import CardRow, Cards
from ui.widgets.fields import Picker
from ui.widgets.form import Form
from ui.widgets.stable_groups import Buttons


class LockPad(Page):
    def __init__(self, view: Navigator, lock_id: int) -> None:
        super().__init__()
        self._view, self._desk, self._lock_id = view, view.desk, lock_id
        self.cards, self.buttons = Cards(), Buttons(2)
        self.tool = Picker(tr("lock.tool"), lambda _: self.refresh())
        self.tool.put([("", tr("lock.own_tool")), *((tool, tr(f"lock.tool_{tool}")) for tool in locks.TOOLS)], "")
        self.form = Form(Lock, ("value", "key", "reinforced", "jammed"), self._desk.doing(locking.edit, lock_id))
        column(self.cards, self.tool, self.form, self.buttons, on=self)

    def refresh(self) -> None:
        state, do = self._desk.state, self._desk.do
        lock = state.locks.get(self._lock_id)
        if lock is None or not lock.locked:
            self.finished.emit()
            return
        self.title = f"{locks.title(state, lock)} · {tr('lock.state_locked')}"
        chosen = [state.units[key] for key in self._desk.selection]
        able = {
            unit.id: unit for unit in (*marching_order.in_order(state), *chosen) if unit.standing and not unit.is_object
        }
        self.cards.put([self._attempts(unit, lock) for unit in able.values()])
        self.form.put(lock)
        self.buttons.put(
            [
                Choice(tr("lock.unlock"), partial(do, locking.unlock, self._lock_id)),
                Choice(tr("lock.remove"), partial(do, locking.remove, self._lock_id)),
            ]
        )

    def _attempts(self, unit: Character, lock: Lock) -> CardRow:
        state, tool = self._desk.state, self.tool.value or None
        picking, kicking = locks.picking(unit, lock, tool), locks.kicking(unit, lock)
        go_and = self._desk.doing(opening.go_and)
        pick = Choice(
            f"{tr('lock.pick')} {locks.chance(state, picking)}",
            partial(go_and, opening.pick, unit.id, self._lock_id, tool),
        )
        kick = Choice(
            f"{tr('lock.kick')} {locks.chance(state, kicking)}", partial(go_and, opening.kick, unit.id, self._lock_id)
        )
        if lock.jammed:
            links = [kick]
        elif locks.has_key(unit, lock):
            links = [Choice(tr("lock.use_key"), partial(go_and, opening.use_key, unit.id, self._lock_id))]
        else:
            links = [pick, kick]
        shown = kicking if lock.jammed else picking
        return CardRow(unit.id, local_name(unit.name), links=links, explanation=words(shown.text), terms=shown.terms)
