"""The wizard's figures above the map, his floors to its left, and the pad or the prices to its right."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QStackedLayout, QWidget

from referee.base.text import local_name, number, tr
from referee.engine.scene import PlayerView, Scene, life_share
from referee.wizard import chronicle, wording
from referee.wizard.briefing.news import lines_for, news_for
from referee.wizard.views import WizardsView
from ui import theme
from ui.audience.surround import Surround
from ui.map.canvas import Canvas
from ui.widgets.basics import STRETCH, Label, boxed, column, row
from ui.wizard.chronicle import Banner, Charts
from ui.wizard.player.placard import Placard
from ui.wizard.player.steering_bar import SteeringBar
from ui.wizard.player.tile_marks import TileMarks

# The sizes below are for a window of this size, and grow and shrink with it.
_WIDTH, _HEIGHT = 1366, 768
_LEFT, _RIGHT = 226, 490
_IN_ONE_COLUMN = 4
# Each figure keeps its share of the top bar, so that none moves when another changes.
_FIGURES = {"turn": 215, "mana": 235, "actions": 205, "wizard": 195, "rank": 345, "cores": 140}


def _no_picture(digest: str) -> QPixmap:
    """This game has none."""
    return QPixmap()


class _Figure(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption, self.value, self.aside = Label(colour="dim"), Label(bold=True), Label(colour="dim", bold=True)
        self.aside.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        column(self.caption, row(self.value, self.aside, STRETCH), spacing=0, on=self)

    def put(self, caption: str, value: str, aside: str = "", colour: str = "text") -> None:
        self.caption.put(caption)
        self.value.put(value, colour)
        self.aside.put(aside)

    def scale(self, by: float) -> None:
        for label, size, bold in ((self.caption, 14, False), (self.value, 25, True), (self.aside, 16, True)):
            label.setFont(theme.font(round(size * by), bold))
        self.aside.setContentsMargins(0, 0, 0, round(3 * by))


class _Floor(QWidget):
    def __init__(self, chosen: Callable[[], object]) -> None:
        super().__init__()
        self._chosen = chosen
        self.title, self.map = Label(colour="dim", elide=True), Canvas(_no_picture)
        self.map.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._is_shown = False
        column(self.title, row(self.map, STRETCH, spacing=0, margins=(2, 2, 2, 2)), spacing=0, on=self)

    def put(self, title: str, scene: Scene, is_shown: bool) -> None:
        self._is_shown = is_shown
        self.title.put(title, "accent" if is_shown else "dim", is_shown)
        self.map.put(wording.thumbnail(scene))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_shown:
            with QPainter(self) as painter:
                painter.setPen(QPen(theme.colour("accent"), 2))
                painter.drawRect(self.map.geometry().adjusted(-1, -1, 1, 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._chosen()


class WizardsSurround(Surround):
    rulers = True

    def __init__(self, map_area: Canvas, log: QWidget) -> None:
        super().__init__(map_area, log)
        self._seen: WizardsView | None = None
        self._picked: int | None = None
        self._floor = 0
        self.figures = {name: _Figure() for name in _FIGURES}
        self.banner, self.placard, self.charts = Banner(), Placard(tr("pad.title")), Charts()
        self.floors: list[_Floor] = []
        # A floor that the player has clicked, in place of the one where the action is.
        self.other_floor = Canvas(_no_picture, rulers=True)
        self._maps, self._grid = QStackedLayout(), QGridLayout()
        self.bar = SteeringBar(self._put_steering)
        self.marks = [TileMarks(canvas, self.bar.tap) for canvas in (map_area, self.other_floor)]
        for marks in self.marks:
            self._maps.addWidget(marks.frame)
        self._grid.setSpacing(4)
        top = row(*self.figures.values(), spacing=0, margins=(20, 8, 8, 8))
        for index, share in enumerate(_FIGURES.values()):
            top.setStretch(index, share)
        self._left = boxed(column(self._grid, STRETCH, margins=(14, 8, 0, 0)))
        right = column(self.bar, self.placard, self.charts, margins=(20, 12, 20, 10))
        right.setStretch(1, 1)
        self._right = boxed(right, "panel")
        maps = row(self._left, self._maps, spacing=0)
        middle = column(maps, log, spacing=0)
        middle.setStretch(0, 1)
        body = row(middle, self._right, spacing=0)
        column(boxed(top, "panel"), self.banner, body, spacing=0, on=self).setStretch(2, 1)

    def put(self, seen: PlayerView) -> None:
        if not isinstance(seen, WizardsView):
            return
        if self._seen and _moment(seen) != _moment(self._seen):
            self._picked = None
        self._seen, known = seen, seen.known
        self._put_figures(seen)
        self.banner.put(known)
        self.charts.setVisible(known.phase == "over")
        self.charts.put(known)
        self._put_floors(seen)

    def paintEvent(self, event: QPaintEvent) -> None:
        """In the colour around the maps, so that they have no edge."""
        with QPainter(self) as painter:
            theme.fill(painter, event.rect(), "solid")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _put_figures(self, seen: WizardsView) -> None:
        known, figures = seen.known, self.figures
        wizard, following, most = known.wizard, known.next_rank, known.rules.cores_to_lose
        figures["turn"].put(wording.turn(known), wording.phase(known))
        figures["mana"].put(tr("wizard.mana"), number(known.mana), tr("player.income", mana=seen.income), "friend")
        actions = wording.action_dots(known) or number(known.actions_left)
        figures["actions"].put(wording.actions_caption(known), actions, colour="accent")
        life = f"{number(wizard.life)} / {number(wizard.max_life)}"
        figures["wizard"].put(local_name(wizard.name), life, colour="good" if life_share([wizard]) > 0.4 else "foe")
        figures["wizard"].setVisible(wizard.at[0] <= known.depth)
        goal = tr("player.fame_of", at=known.rules.reputation_from(following)) if following else tr("wizard.reputation")
        rank = tr("player.rank", title=chronicle.title(known.rank), rank=known.rank)
        figures["rank"].put(rank, number(float(known.reputation)), goal)
        lost = f"{known.cores_lost} / {most}"
        figures["cores"].put(tr("dungeon.cores_lost"), lost, colour="foe" if known.cores_lost else "text")
        figures["cores"].setVisible(bool(most))

    def _put_floors(self, seen: WizardsView) -> None:
        if len(self.floors) != len(seen.floors):
            for floor in self.floors:
                floor.hide()
                floor.deleteLater()
            self.floors = [_Floor(partial(self._pick, z)) for z in range(len(seen.floors))]
            self._arrange()
        picked = self._picked if self._picked is not None and self._picked < len(seen.floors) else None
        shown = seen.scene.key if picked is None and seen.scene else picked
        for z, (floor, scene) in enumerate(zip(self.floors, seen.floors, strict=True)):
            news = wording.floor_news(seen.known, z)
            if seen.known.wizard.at[0] == z and len(self.floors) <= _IN_ONE_COLUMN:
                news.append(tr("player.has_wizard"))
            name = scene.name if len(self.floors) <= _IN_ONE_COLUMN else str(z)
            floor.put(f"{name} · {', '.join(news)}" if news and not seen.replay else scene.name, scene, z == shown)
        self.other_floor.put(None if picked is None else seen.floors[picked])
        self._maps.setCurrentIndex(0 if picked is None else 1)
        self._floor = shown or 0
        self._put_steering()

    def _put_steering(self) -> None:
        if self._seen:
            self.bar.put(self._seen.known, self._floor, None if self._seen.replay else self.reins)
            # The open buttons carry the prices, and need the room.
            self.placard.put(news_for(self._seen) if self.bar.steering else lines_for(self._seen))
        for marks in self.marks:
            marks.put(self.bar.steering)

    def _pick(self, z: int) -> None:
        if self._seen:
            self._picked = None if self._seen.scene and self._seen.scene.key == z else z
            self._put_floors(self._seen)

    def _arrange(self) -> None:
        by = min(self.width() / _WIDTH, self.height() / _HEIGHT)
        for figure in self.figures.values():
            figure.scale(by)
        self.banner.scale(1.3 * by)
        self._left.setFixedWidth(round(_LEFT * by))
        self._right.setFixedWidth(round(_RIGHT * by))
        columns = 1 if len(self.floors) <= _IN_ONE_COLUMN else 2 if len(self.floors) <= 10 else 5
        rows = max(1, -(-len(self.floors) // columns))
        side = max(8, round(min((_LEFT * by - 14) / columns - 8, 540 * by / rows - 26)))
        for index, floor in enumerate(self.floors):
            floor.title.setFont(theme.font(max(9, round(13 * by)), floor.title.font().bold()))
            floor.map.setFixedSize(side, side)
            self._grid.addWidget(floor, *divmod(index, columns))


def _moment(seen: WizardsView) -> tuple[object, ...]:
    return seen.scene and seen.scene.key, seen.known.turn, seen.known.round, seen.known.wizard.at, seen.replay
