"""Which squares the players' window shows. It knows only the players' scene, so it gives nothing away."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from referee.engine.scene import UNSEEN, Scene

# In pixels a square: tokens can still be told apart from across the table, and one room does not fill the screen.
_SMALLEST, _LARGEST = 36, 110
# The party may come so many squares near the edge before the view moves.
_EDGE = 2


class Camera:
    def __init__(self) -> None:
        self.follows, self.true_size = True, False
        # In squares.
        self.frame: QRectF | None = None
        self._map: object = None

    def aim(self, scene: Scene, room: QSizeF, inch: float) -> QRectF:
        """`room` and `inch` are in pixels. On another map it first finds the party, even if it is to stay put."""
        if (scene.key, scene.name) != self._map:
            self._map, self.frame = (scene.key, scene.name), None
        seen = _seen_part(scene)
        follows = self.follows or self.frame is None
        wanted = seen if follows or self.frame is None else self.frame
        fitting = min(room.width() / wanted.width(), room.height() / wanted.height())
        whole_floor = min(room.width() / scene.width, room.height() / scene.height)
        least = min(_SMALLEST, whole_floor) if max(scene.width, scene.height) <= 12 else _SMALLEST
        cell = inch if self.true_size else max(least, min(_LARGEST, int(fitting))) if follows else fitting
        frame = QRectF(QPointF(), room / cell)
        frame.moveCenter(wanted.center())
        if follows and cell > fitting:
            frame.moveCenter(self.frame.center() if self.frame else _party(scene, frame, seen).center())
            _keep_in_view(frame, _party(scene, frame, seen), seen)
        if self.true_size:
            frame.moveTo(round(frame.left()), round(frame.top()))
        self.frame = frame
        return frame

    def stay_at(self, scene: Scene, frame: QRectF) -> None:
        self.follows, self.frame, self._map = False, frame, (scene.key, scene.name)


def _seen_part(scene: Scene) -> QRectF:
    rows = {y: row for y, row in enumerate(scene.rows) if row.strip(UNSEEN)}
    if not rows:
        return QRectF(0, 0, scene.width, scene.height)
    left = min(len(row) - len(row.lstrip(UNSEEN)) for row in rows.values())
    right = max(len(row.rstrip(UNSEEN)) for row in rows.values())
    return QRectF(left, min(rows), right - left, max(rows) + 1 - min(rows))


def _party(scene: Scene, frame: QRectF, otherwise: QRectF) -> QRectF:
    """The heroes and whoever acts. If they are too far apart for the frame, only the one who acts or comes first."""
    tokens = sorted((t for t in scene.tokens if t.friendly or t.active), key=lambda t: (not t.active, t.down))
    if not tokens:
        return QRectF(otherwise.center(), QSizeF(1, 1))
    party = QRectF(*tokens[0].at, 1, 1)
    for token in tokens[1:]:
        wider = party.united(QRectF(*token.at, 1, 1))
        if wider.width() + 2 <= frame.width() and wider.height() + 2 <= frame.height():
            party = wider
    return party


def _keep_in_view(frame: QRectF, party: QRectF, seen: QRectF) -> None:
    if not frame.contains(party.adjusted(-_EDGE, -_EDGE, _EDGE, _EDGE)):
        frame.moveCenter(party.center())
    spare_x, spare_y = seen.width() - frame.width(), seen.height() - frame.height()
    frame.moveLeft(seen.left() + (spare_x / 2 if spare_x < 0 else max(0, min(spare_x, frame.left() - seen.left()))))
    frame.moveTop(seen.top() + (spare_y / 2 if spare_y < 0 else max(0, min(spare_y, frame.top() - seen.top()))))
