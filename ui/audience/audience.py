"""The GM's side of the players' window: it decides what that window is handed, and when."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QByteArray, QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QPixmap

from referee.base.errors import Forbidden, RefereeError
from referee.base.text import Text, tr
from referee.campaign.table import Outcome
from referee.engine.flash import Flash
from referee.engine.intents import Intent, Viewer
from referee.engine.log import Entry
from referee.engine.scene import PlayerView, Square
from ui.audience.camera import Camera
from ui.audience.surround import Reins, Surround
from ui.desk import AnyDesk, Notice
from ui.map.view import MapView

if TYPE_CHECKING:
    from ui.audience.window import PlayersWindow


class _Handed(NamedTuple):
    seen: PlayerView
    newest: list[Entry]
    surround: type[Surround] | None


class Audience(QObject):
    # The window has opened or closed, or is held, aimed or covered otherwise.
    changed = Signal()

    def __init__(
        self,
        desk: AnyDesk,
        gms_map: MapView,
        view: Callable[[], PlayerView],
        surround: Callable[[], type[Surround] | None],
    ) -> None:
        super().__init__()
        self.desk, self._gms_map, self._view, self._surround = desk, gms_map, view, surround
        self.window: PlayersWindow | None = None
        self.camera = Camera()
        self.held = False
        self.handout: tuple[str, QPixmap | str] | None = None
        self._invitation: QPixmap | None = None
        self._handed: _Handed | None = None
        # A map that the GM has chosen to show in place of the party's.
        self._level: int | None = None
        self._position, self._fog = desk.table.position, desk.state.fog_on(None)
        self._flashed: tuple[int, ...] = ()
        # Where the window stood as it was shut, for the one that replaces it.
        self._place: QByteArray | None = None
        desk.travelled.connect(self._travelled)
        desk.dice_changed.connect(self._hand_over_reins)
        gms_map.players_frame.dragged.connect(self._move_to)

    @property
    def is_open(self) -> bool:
        return self.window is not None and self.window.isVisible()

    def toggle(self) -> None:
        if self.window and self.is_open:
            self.window.hide()
        else:
            self.open()

    def open(self) -> "PlayersWindow":
        from ui.audience.window import PlayersWindow

        if self.window is None:
            self.window = PlayersWindow(self._gms_map.pictures, self.camera)
            self.window.inches = self.desk.settings.players_inches
            self.window.changed.connect(self._show_frame)
            self._cover()
            self.window.screen_gone.connect(lambda: self.desk.say(tr("window.screen_gone")))
        if not self.is_open:
            self._hand_over(self.window)
            self.window.present(self._gms_map.screen())
            if self._place:
                self.window.restoreGeometry(self._place)
                self._place = None
            self._show_frame()
        return self.window

    def shut(self) -> None:
        if self.window:
            self._place = self.window.saveGeometry() if self.is_open else None
            self.window.changed.disconnect(self._show_frame)
            self.window.hide()
            self.window.deleteLater()
            self.window = None

    def take_over(self, old: "Audience") -> None:
        """When the widgets are built anew in another language or theme, the players' picture stays what it was."""
        self.camera, self.held, self._handed, self._level = old.camera, old.held, old._handed, old._level
        self.handout, self._place = old.handout, old._place

    def refresh(self) -> None:
        now, before = self.desk.table.position, self._position
        # Another program may have made the jump.
        if now.jumped and not before.jumped and now.head != before.head:
            self._travelled(True)
        self._position, self._fog = now, self.desk.state.fog_on(None)
        if self.window and self.is_open:
            if not all(map(self._is_seen, self._flashed)):
                self.window.map.signs.show_results()
            self._hand_over(self.window)

    def show_results(self, outcome: Outcome, flashes: list[Flash]) -> None:
        if self.window is None or self.held or not self.is_open or not any(e.public for e in outcome.entries):
            return
        shown = [(flash, flash.public) for flash in flashes if flash.public and all(map(self._is_seen, flash.about))]
        if shown or any(entry.public and entry.tone != "quiet" for entry in outcome.entries):
            self._flashed = tuple(unit for flash, _ in shown for unit in flash.about)
            self.window.map.signs.show_results([replace(public, about=()) for _, public in shown])

    def hold(self, held: bool) -> None:
        self.held = held
        self.refresh()
        self.changed.emit()

    def follow(self, follows: bool) -> None:
        self.camera.follows = follows
        if follows:
            self._level, self.camera.frame = None, None
        self._aim()

    def use_true_size(self, true_size: bool) -> None:
        self.camera.true_size = true_size
        self._aim()

    def set_inches(self, diagonal: float) -> None:
        """0 trusts the system again."""
        if diagonal and not 5 <= diagonal <= 200:
            self.desk.noticed.emit(Notice(tr("players.inches_range", least=5, most=200), is_problem=True))
            return
        self.desk.settings.players_inches = self.open().inches = diagonal
        self.desk.settings.save()
        self._aim()

    def show_gms_view(self) -> None:
        """The same squares of the same map, of which they still get only what they may know."""
        gms, window = self._gms_map, self.open()
        if gms.scene is None:
            return
        self.held = False
        if window.map.scene is None or window.map.scene.key != gms.scene.key:
            self._level = gms.scene.key
        self._hand_over(window)
        if window.map.scene:
            shown = QRectF(gms.in_squares(gms.room().topLeft()), gms.room().size() / gms.cell)
            self.camera.stay_at(window.map.scene, shown)
            self._aim()

    def pan(self, across: int, down: int) -> None:
        if self.camera.frame:
            self._move_to(self.camera.frame.topLeft() + QPointF(across, down))

    def point_at(self, square: Square) -> None:
        """On the GM's map. If the spot is outside the players' frame, the frame goes there."""
        window, frame = self.open(), self.camera.frame
        if not self._same_map() or frame is None:
            self.desk.noticed.emit(
                Notice(tr("players.other_map"), False, tr("action.players_here"), self.show_gms_view)
            )
            return
        self.put_away()
        if not frame.contains(spot := QRectF(*square, 1, 1)):
            self._move_to(frame.topLeft() + spot.center() - frame.center())
        for canvas in (window.map, self._gms_map):
            canvas.signs.point_at(square)

    def show_passage(self, title: str, markdown: str) -> None:
        self._show_handout(title, markdown)

    def show_picture(self, picture: str | QPixmap) -> None:
        """A string is the digest of one of the campaign's pictures."""
        self._show_handout("", self._gms_map.pictures(picture) if isinstance(picture, str) else picture)

    def put_away(self) -> None:
        self.handout = None
        self._cover()
        if self.desk.host.phones:
            self.desk.host.phones.show("", None)
        self.changed.emit()

    def show_invitation(self, code: QPixmap | None) -> None:
        """The code to scan covers the window, whenever that is open, until it is taken away again."""
        self._invitation = code
        self._cover()

    def _cover(self) -> None:
        shown = (tr("invite.scan"), self._invitation) if self._invitation else self.handout
        if self.window and shown:
            self.window.handout.put(*shown)
        elif self.window:
            self.window.handout.hide()

    def _show_handout(self, title: str, content: QPixmap | str) -> None:
        """With the players on their phones, it needs no window."""
        self.handout, host = (title, content), self.desk.host
        if host.phones and host.serves_phones:
            host.phones.show(title, content if isinstance(content, str) else content.toImage())
        if not host.heroes_on_phones:
            self.open()
        self._cover()
        self.changed.emit()

    def _hand_over(self, window: "PlayersWindow") -> None:
        from ui.audience.window import LINES

        table = self.desk.table
        if not self.held or self._handed is None:
            seen = self._view() if self._level is None else table.game.player_view(table.state, self._level)
            if self._level is not None and (seen.scene is None or seen.scene.key != self._level):
                self._level, seen = None, self._view()
            newest = list(islice(table.log(players=True, newest_first=True), LINES))
            self._handed = _Handed(seen, newest, self._surround())
        window.put(*self._handed, self._reins())

    def _hand_over_reins(self) -> None:
        """The GM may have given the players more to do, or a phone has taken the wizard."""
        if self.window and self.is_open and self._handed and self._handed.surround:
            self.window.put(*self._handed, self._reins())

    def _reins(self) -> Reins | None:
        """For the heroes who are on no phone."""
        host = self.desk.host
        heroes = tuple(set(host.table.game.ownership.heroes(self.desk.state)) - host.heroes_on_phones)
        revision = host.revision

        def send(intent: Intent) -> Text | None:
            try:
                host.submit(intent.but(revision=revision), Viewer(heroes))
            except RefereeError as error:
                return error.text if isinstance(error, Forbidden) else Text("rights.refused")
            return None

        waits = any(request.attempt.by.heroes == heroes for request in host.requests.values())
        return Reins(send, host.lets_players_walk, waits) if heroes and not self.held else None

    def _travelled(self, jumped: bool) -> None:
        """The past may show what is a secret by now. So may an undo that takes the fog away."""
        if self.window is None or not self.is_open or self.held:
            return
        self.window.map.signs.show_results()
        if jumped or (self._fog != "off" and self.desk.state.fog_on(None) == "off"):
            self.held = True
            self.changed.emit()

    def _is_seen(self, unit_id: int) -> bool:
        return self.desk.table.game.players_see(self.desk.state, unit_id)

    def _same_map(self) -> bool:
        theirs, ours = self.window.map.scene if self.window else None, self._gms_map.scene
        return theirs is not None and ours is not None and (theirs.key, theirs.name) == (ours.key, ours.name)

    def _move_to(self, corner: QPointF) -> None:
        if self.window and self.window.map.scene and self.camera.frame:
            self.camera.stay_at(self.window.map.scene, QRectF(corner, self.camera.frame.size()))
            self._aim()

    def _aim(self) -> None:
        self.refresh()
        self.changed.emit()

    def _show_frame(self) -> None:
        self._gms_map.players_frame.put(self.camera.frame if self.is_open and self._same_map() else None)
        self.changed.emit()
