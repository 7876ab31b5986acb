"""One table of actions stands behind the menus, the keys, the search with Ctrl+K and the help."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from referee.base.text import tr
from ui.widgets.basics import finish_typing, literal

MENUS = ("file", "edit", "game", "adventure", "map", "table", "dice", "tools", "view", "help")

# On a Mac, Qt's Ctrl is Command. There the system has Command+H and F11, and Option with a digit types a character.
_MAC_KEYS = {
    "Ctrl+H": "Ctrl+Y",
    "Ctrl+Y Ctrl+Shift+Z": "Ctrl+Shift+Z",
    "F11": "Ctrl+Shift+P",
    "F1": "Ctrl+? F1",
    "Del": "Backspace Del",
    **{f"Alt+{digit}": f"Ctrl+Alt+{digit}" for digit in range(10)},
}


def keys_here(keys: str, platform: str = sys.platform) -> str:
    return _MAC_KEYS.get(keys, keys) if platform == "darwin" else keys


class Action(NamedTuple):
    menu: str
    text: str
    act: Callable[[], object]
    # Several keys are separated by spaces.
    keys: str = ""
    checked: Callable[[], bool] | None = None
    # A line is drawn where the group changes.
    group: str = ""

    @property
    def shown_keys(self) -> str:
        shown = QKeySequence(keys_here(self.keys).partition(" ")[0]).toString(QKeySequence.SequenceFormat.NativeText)
        return "+".join(
            tr(f"key.{part}") if part in ("Ctrl", "Shift", "Space", "Del") else part for part in shown.split("+")
        )


class Found(NamedTuple):
    """What the search with Ctrl+K offers beside the actions."""

    title: str
    detail: str
    open: Callable[[], object]
    icon: str = ""


def action(
    menu: str, name: str, act: Callable[[], object], keys: str = "", checked: Callable[[], bool] | None = None
) -> Action:
    """`menu` may name a group too, as in `file/exports`."""
    menu, _, group = menu.partition("/")
    return Action(menu, tr(f"action.{name}"), act, keys, checked, group)


def fill(bar: QMenuBar, actions: Sequence[Action]) -> None:
    for old in bar.findChildren(QMenu):
        old.clear()
        old.deleteLater()
    bar.clear()
    for name in MENUS:
        if entries := [entry for entry in actions if entry.menu == name]:
            menu = QMenu(tr(f"menu.{name}"), bar)
            bar.addMenu(menu)
            # Until it opens, a menu needs only the entries with keys. macOS would hide one without any entry.
            for entry in [entry for entry in entries if entry.keys] or entries[:1]:
                _add(menu, entry, "")
            menu.aboutToShow.connect(partial(_fill_menu, menu, entries))


def _fill_menu(menu: QMenu, entries: Sequence[Action]) -> None:
    menu.clear()
    for group in dict.fromkeys(entry.group for entry in entries):
        menu.addSeparator()
        for entry in (entry for entry in entries if entry.group == group):
            added = _add(menu, entry, f"\t{entry.shown_keys}" if entry.keys else "")
            added.setCheckable(entry.checked is not None)
            added.setChecked(bool(entry.checked and entry.checked()))


def _add(menu: QMenu, entry: Action, shown_keys: str) -> QAction:
    added = menu.addAction(literal(entry.text) + shown_keys)
    added.setShortcuts([QKeySequence(keys) for keys in keys_here(entry.keys).split()])
    # macOS would move any entry that reads like settings into the application's menu.
    added.setMenuRole(QAction.MenuRole.QuitRole if entry.keys == "Ctrl+Q" else QAction.MenuRole.NoRole)
    added.triggered.connect(partial(_run, entry.act))
    return added


def _run(act: Callable[[], object], *_: object) -> None:
    finish_typing()
    act()
