"""Walking through the whole window: every control is operated, and then whatever that has brought up."""

import re
import shutil
import sys
import traceback
from collections import Counter
from contextlib import nullcontext
from unittest.mock import patch

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from referee.storage.settings import Settings
from tests.sweep import controls, surroundings
from ui.panels.side_panel import Page
from ui.widgets.form import Form
from ui.window import Window

_OF_A_KIND = 2


class Sweep:
    """`around` gives a context for each input, by the way that led to it. `wanted` can leave ways out."""

    def __init__(self, folder, deepest=20, around=lambda way: nullcontext(), wanted=lambda way: True):
        self._folder, self._deepest, self._around, self._wanted = folder, deepest, around, wanted
        self.window = None
        # Each with the first way that led to it.
        self.faults = {}
        self.pages, self.operated = set(), []
        self._seen, self._refused, self._kinds = set(), set(), Counter()
        self._way = []

    def run(self, campaign, **settings):
        """From this campaign's state, or with None from the start screen. What worked in an earlier run is left out."""
        self._seen -= self._refused
        self._campaign, self._settings = campaign, {"language": "en", **settings}
        with (
            patch.object(sys, "excepthook", self._note_exception),
            surroundings.sealed(),
            surroundings.dialogs_answered(self._folder),
        ):
            self._open()
            try:
                self._explore([])
            finally:
                self._close()

    def report(self):
        return "\n".join(f"{way}\n{fault}" for fault, way in self.faults.items())

    def _explore(self, way):
        for key in [control.key for control in controls.on_show(self.window) if self._is_new(control)]:
            if not self._wanted([*way, key]) or not (control := self._reach(way, key)):
                continue
            before = self._moment()
            self._try(control, [*way, key])
            if self._is_same_sitting() and len(way) + 1 < self._deepest:
                self._explore([*way, key])
            self._go_back_to(before)

    def _is_new(self, control):
        kind, likeness = (control.place, control.kind), _likeness(control.key)
        if likeness in self._seen or (
            control.kind and self._kinds[kind] >= _OF_A_KIND and likeness not in self._refused
        ):
            return False
        self._seen.add(likeness)
        self._kinds[kind] += 1
        return True

    def _reach(self, way, key):
        """Usually it still shows, or one of the last steps to it does. Else the whole way is gone again."""
        control = self._go_on([*way, key])
        if control is None:
            self._tidy()
            control = self._go_on([*way, key])
        if control is None:
            self._open()
            control = self._follow([*way, key])
        if control is None:
            self._seen.discard(_likeness(key))
        return control

    def _go_on(self, way):
        shown = {control.key: control for control in controls.on_show(self.window)}
        if QApplication.activePopupWidget() and shown.keys().isdisjoint(way):
            self._close_menus()
            return self._go_on(way)
        last = max((step for step, key in enumerate(way) if key in shown), default=0)
        return shown.get(way[-1]) or self._follow(way[last:])

    def _follow(self, way):
        """Up to its last control, which is returned."""
        for key in way[:-1]:
            if control := self._find(key):
                control.operate()
                self._settle()
        return self._find(way[-1])

    def _find(self, key):
        return next((control for control in controls.on_show(self.window) if control.key == key), None)

    def _try(self, control, way):
        self._way = way
        self.operated.append(control.key)
        if self.window.view and (control.value or control.place == "menu bar"):
            self.window.view.status.put_notice(None)
        moment, before, value = self._moment(), self._effects(), control.value and control.value()
        with self._around(way):
            control.operate()
            self._settle()
        self.pages |= {type(page) for page in controls.usable(self.window) if isinstance(page, Page)}
        if self.window.view and self.window.view.status.notice and self._moment() == moment:
            self._refused |= set(map(_likeness, way[-2:] if control.place == "menu bar" else way[-1:]))
        if control.value and self._effects() == before and not self._holds_another(control, value):
            self._note(f"the edit changed nothing: {control.name} in {control.place}")

    def _effects(self):
        """An edit is saved, refused in words, asks for a die, or changes a setting."""
        view = self.window.view
        if view is None:
            return self._chosen_settings()
        return view.desk.table.position, view.status.notice, view.desk.needed, self._chosen_settings()

    def _holds_another(self, control, value):
        """Only a page keeps the value of a search or a modifier. A form must have saved it."""
        if not isValid(control.widget) or not control.widget.isVisible():
            return True
        if self.window.view:
            self.window.view.refresh()
        return control.value() != value and not isinstance(control.widget.parentWidget(), Form)

    def _settle(self):
        while self.window.view and self.window.view.background.busy:
            QApplication.processEvents()
        for _ in range(3):
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if self.window.isVisible() and not self.window.isActiveWindow() and not QApplication.activePopupWidget():
            self.window.activateWindow()
            QApplication.processEvents()

    def _moment(self):
        view = self.window.view
        return view and (view.desk.table.position.head, view.desk.state)

    def _is_same_sitting(self):
        is_same_page = self.window.centralWidget() is self._first_page
        return self.window.isVisible() and is_same_page and self._chosen_settings() == self._first_settings

    def _go_back_to(self, moment):
        if not self._is_same_sitting():
            self._open()
        elif moment and moment != self._moment():
            desk = self.window.view.desk
            while desk.table.position.head > moment[0]:
                desk.attempt(desk.table.undo)
            self._settle()
            if moment != self._moment():
                self._open()

    def _tidy(self):
        """Back to how the window opened, which is far quicker than opening it."""
        self._close_menus()
        self._go_back_to(self._first_moment)
        if view := self.window.view:
            view.desk.cancel_roll()
            if view.audience.is_open:
                view.audience.toggle()
            view.use_tool(next(iter(view.tools)))
            view.side.close_pad()
            view.tabs.show_first()
            view.command_line.use("command")
            view.desk.select(self._first_selection)
            self._settle()

    def _open(self):
        self._close()
        path = self._campaign and shutil.copy(self._campaign, self._folder / "swept.referee")
        self.window = Window(Settings(**self._settings), path)
        self.window.resize(1366, 768)
        self.window.show()
        QTest.qWaitForWindowActive(self.window)
        self._settle()
        self._first_page, self._first_settings = self.window.centralWidget(), self._chosen_settings()
        self._first_moment = self._moment()
        self._first_selection = self.window.view and self.window.view.desk.selection

    def _close(self):
        if self.window:
            self._close_menus()
            self.window.close()
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.window = None

    def _close_menus(self):
        while menu := QApplication.activePopupWidget():
            menu.close()

    def _chosen_settings(self):
        return self.window.settings.model_dump(exclude={"recent", "layout"})

    def _note_exception(self, _kind, error, _traceback):
        self._note("".join(traceback.format_exception(error, limit=-4)))

    def _note(self, fault):
        self.faults.setdefault(fault, told(self._way))


def _likeness(key):
    """A name may hold a value that changes, or the count of its namesakes."""
    place, name = key
    return place, re.sub(r"\d+(?!\d*\)$)", "", name)


def told(way):
    return " > ".join(name for _, name in way) + (f" [{way[-1][0]}]" if way else "")
