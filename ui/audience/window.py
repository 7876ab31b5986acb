"""The players' window, for a second screen. It has no way to the campaign, and shows only what it is handed."""

from collections.abc import Sequence
from math import hypot

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QHideEvent, QKeyEvent, QMouseEvent, QScreen
from PySide6.QtWidgets import QSizePolicy, QWidget

from referee.base.text import tr
from referee.engine.log import Entry
from referee.engine.scene import PlayerView
from ui import icons, theme
from ui.audience.camera import Camera
from ui.audience.handout import Handout
from ui.audience.party import PartySurround
from ui.audience.surround import Reins, Surround
from ui.map.canvas import Canvas
from ui.map.pictures import Pictures
from ui.panels.log_lines import worded
from ui.widgets.basics import STRETCH, Label, column, row
from ui.widgets.listing import Listing

LINES = 3


class PlayersWindow(QWidget):
    """It has no parent, so that it neither takes the keyboard nor goes when the GM's window is minimised."""

    # It has been hidden, or shows other squares.
    changed = Signal()
    screen_gone = Signal()

    def __init__(self, pictures: Pictures, camera: Camera) -> None:
        super().__init__()
        self.setWindowTitle(tr("action.players"))
        self.setWindowIcon(icons.app_icon())
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        theme.dress(self)
        self.camera = camera
        # The screen's true diagonal, or 0 to trust the system.
        self.inches = 0.0
        self.map = Canvas(pictures)
        self.map.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.map.signs.scale = 1.45
        self.map.installEventFilter(self)
        self.handout = Handout(self)
        self._results = [Label(size=16, bold=True) for _ in range(LINES)]
        self.lines = [*(Label(colour="dim", size=16, elide=True) for _ in range(LINES - 1)), Label(size=16, wrap=True)]
        self._log = QWidget()
        self._log.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        rows = [row(result, line, spacing=10) for result, line in zip(self._results, self.lines, strict=True)]
        for each, result in zip(rows, self._results, strict=True):
            each.setStretch(1, 1)
            each.setAlignment(result, Qt.AlignmentFlag.AlignTop)
        column(STRETCH, *rows, spacing=3, margins=(16, 4, 16, 10), on=self._log)
        self._log.setFixedHeight(104)
        self.surround: Surround = PartySurround(self.map, self._log)
        self._layout = column(self.surround, on=self)
        self.resize(1100, 680)
        self._screen: QScreen | None = None
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._give_way)

    @property
    def roster(self) -> Listing | None:
        return self.surround.roster if isinstance(self.surround, PartySurround) else None

    @property
    def inch(self) -> float:
        """In pixels."""
        screen = self.screen()
        return (
            hypot(screen.size().width(), screen.size().height()) / self.inches
            if self.inches
            else screen.physicalDotsPerInch()
        )

    def put(
        self, seen: PlayerView, newest: Sequence[Entry], surround: type[Surround] | None, reins: Reins | None = None
    ) -> None:
        kind = surround or PartySurround
        if type(self.surround) is not kind:
            old, self.surround = self.surround, kind(self.map, self._log)
            self._layout.replaceWidget(old, self.surround)
            old.hide()
            old.deleteLater()
            self.map.show_rulers(kind.rulers)
            self.handout.raise_()
        self.map.put(seen.scene)
        self.aim()
        lines = [worded(entry) for entry in newest]
        for index, (result, label) in enumerate(zip(reversed(self._results), reversed(self.lines), strict=True)):
            line = lines[index] if index < len(lines) else None
            label.put(" ".join(line.short.splitlines()) if line else " ")
            result.put(line.result if line else "", line.result_colour if line else None)
            result.setVisible(bool(line and line.result))
        self.surround.reins = reins
        self.surround.put(seen)

    def aim(self) -> None:
        room = self.map.room().size()
        if self.map.scene and not room.isEmpty():
            frame = self.camera.aim(self.map.scene, room, self.inch)
            if frame != self.map.frame:
                self.map.show_frame(frame)
        self.changed.emit()

    def present(self, gms_screen: QScreen) -> None:
        """Full screen on another screen if there is one, and else a window that can be dragged there."""
        self._screen = next((screen for screen in QGuiApplication.screens() if screen is not gms_screen), None)
        if self._screen:
            self.setScreen(self._screen)
            self.setGeometry(self._screen.geometry())
        else:
            self.resize(self.size().boundedTo(gms_screen.availableSize() * 0.9))
        # Not showFullScreen, which would activate it.
        self.setWindowState(Qt.WindowState.WindowFullScreen if self._screen else Qt.WindowState.WindowNoState)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.aim()
            self.handout.setGeometry(self.rect())
        return False

    def hideEvent(self, event: QHideEvent) -> None:
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def _toggle_full_screen(self) -> None:
        self._screen = self.screen()
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _give_way(self, screen: QScreen) -> None:
        """Qt moves the window to the GM's screen, which it must not cover."""
        if self.isVisible() and screen is self._screen:
            self._screen = None
            self.showNormal()
            self.hide()
            self.screen_gone.emit()
