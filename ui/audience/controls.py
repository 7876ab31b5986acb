"""What the GM can do to the players' window: as actions, and as a strip of buttons over the map while it is open."""

from collections.abc import Callable
from functools import partial
from math import hypot
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QFrame

from referee.base.errors import Malformed
from referee.base.progress import Progress
from referee.base.text import tr
from ui.actions import Action, action
from ui.audience.audience import Audience
from ui.map.tool import Pointer, Tool
from ui.map.view import MapView
from ui.panels.background import Background
from ui.widgets.basics import Button, Label, row, tip
from ui.widgets.fields import NumberField

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
_WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_ICONS = {
    "players_follow": "crosshairs-gps",
    "players_here": "selection-drag",
    "players_true_size": "ruler-square",
    "players_point": "gesture-tap",
    "players_picture": "image-outline",
    "players_hold": "pause",
}


class _Point(Tool):
    """For one click."""

    name = "point"

    def __init__(self, then: Callable[[Pointer], object]) -> None:
        self._then = then

    def clicked(self, pointer: Pointer) -> None:
        self._then(pointer)


class Controls:
    def __init__(
        self, audience: Audience, gms_map: MapView, use_tool: Callable[[Tool], object], background: Background
    ) -> None:
        self._background = background
        self.audience, self._map, self._use_tool = audience, gms_map, use_tool

    def actions(self) -> dict[str, Action]:
        audience = self.audience
        entries: dict[str, tuple[Callable[[], object], str, Callable[[], bool] | None]] = {
            "players_follow": (
                lambda: audience.follow(not audience.camera.follows),
                "",
                lambda: audience.camera.follows,
            ),
            "players_here": (audience.show_gms_view, "V", None),
            "players_true_size": (
                lambda: audience.use_true_size(not audience.camera.true_size),
                "",
                lambda: audience.camera.true_size,
            ),
            "players_point": (self._point, ".", None),
            "players_picture": (self._ask_for_picture, "", None),
            "players_put_away": (audience.put_away, "", None),
            "players_hold": (lambda: audience.hold(not audience.held), "Shift+V", lambda: audience.held),
            **{
                f"players_{way.lower()}": (partial(audience.pan, *step), f"Alt+{way}", None)
                for way, step in _WAYS.items()
            },
        }
        return {name: action("view/audience", name, *entry) for name, entry in entries.items()}

    def _point(self) -> None:
        """At the square under the pointer, or else at the next one that is clicked."""
        earlier = self._map.tool

        def point(pointer: Pointer) -> None:
            self._use_tool(earlier)
            self.audience.point_at(pointer.square)

        if earlier.pointer:
            self.audience.point_at(earlier.pointer.square)
        elif not isinstance(earlier, _Point):
            self._use_tool(_Point(point))

    def _ask_for_picture(self) -> None:
        from ui.file_dialogs import ask_to_open

        folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation))
        if path := ask_to_open(self._map, tr("players.pictures"), _PICTURES, folder):
            self.show_file(path)

    def show_file(self, path: Path) -> None:
        from referee.exchange import pictures

        def read(_: Progress) -> QImage:
            try:
                return QImage(pictures.for_showing(path).toqimage()).copy()
            except Malformed as error:
                raise Malformed("players.no_picture", path=str(path), cause=error.text) from error

        title = tr("window.reading", name=path.name)
        self._background.run(title, read, lambda image: self.audience.show_picture(QPixmap.fromImage(image)))


class ControlStrip(QFrame):
    def __init__(self, controls: Controls) -> None:
        super().__init__()
        self.setObjectName("floating")
        self._audience = audience = controls.audience
        self._actions = controls.actions()
        self._buttons = {
            name: Button(self._actions[name].text, self._actions[name].act, "flat", icon)
            for name, icon in _ICONS.items()
        }
        for name, button in self._buttons.items():
            if (entry := self._actions[name]).keys:
                button.setToolTip(tip(f"{entry.text} ({entry.shown_keys})"))
        self._release = Button(tr("players.let_follow"), partial(audience.hold, False), "primary")
        self._put_away = Button(tr("players.put_away"), audience.put_away, "link")
        self._inches = NumberField(tr("players.inches"), audience.set_inches, width=46)
        self._inches.fractions = True
        self._inches.setToolTip(tip(tr("players.inches_tip")))
        self._unit = Label(tr("players.inches"), "dim", 11)
        parts = (self._release, self._put_away, self._unit, self._inches, *self._buttons.values())
        row(Label(tr("players.title"), "dim", 11), *parts, spacing=4, margins=(10, 2, 4, 2), on=self)
        self._shown: object = None

    def refresh(self) -> None:
        audience, window = self._audience, self._audience.window
        camera = audience.camera
        shown = (audience.held, audience.handout is None, camera.follows, camera.true_size, window and window.inch)
        if shown == self._shown or window is None:
            return
        self._shown = shown
        for name, button in self._buttons.items():
            if checked := self._actions[name].checked:
                button.mark(checked())
        self._release.setVisible(audience.held)
        self._put_away.setVisible(audience.handout is not None)
        for part in (self._unit, self._inches):
            part.setVisible(camera.true_size)
        size = window.screen().size()
        self._inches.put_number(round(hypot(size.width(), size.height()) / window.inch, 1))
        self.adjustSize()
