"""A map as a PNG or a printable PDF. It needs no display."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from referee.base.text import local_name
from referee.engine.scene import Scene
from ui import theme
from ui.map.painter import ScenePainter
from ui.map.pictures import picture_source

_LONGEST_SIDE = 4000
_BAND, _OVERLAP = 512, 16
# Qt calls this the quality, but a PNG only gets larger by it.
_QUICK_PACKING = 65


def draw_map(scene: Scene, title: str, kind: Literal["png", "pdf"], fetch: Callable[[str], bytes]) -> bytes:
    """A PDF holds the finished picture and not its layers, so nothing can be lifted from under the fog."""
    _app = QApplication.instance() or QApplication(["referee", "-platform", "offscreen"])
    with theme.used("light"):
        image = _picture(scene, fetch)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if kind == "png":
        image.save(buffer, "PNG", _QUICK_PACKING)  # type: ignore[call-overload]
    else:
        _print(image, title if local_name(scene.name) in title else f"{title} · {local_name(scene.name)}", buffer)
    return bytes(buffer.data().data())


def _picture(scene: Scene, fetch: Callable[[str], bytes]) -> QImage:
    cell = min(96, _LONGEST_SIDE // max(scene.width, scene.height))
    image = QImage(scene.width * cell, scene.height * cell, QImage.Format.Format_RGB32)
    image.fill(theme.colour("solid"))
    with QPainter(image) as painter:
        drawing = ScenePainter(painter, scene, cell, QRectF(image.rect()), picture_source(fetch))
        drawing.draw_ground()
        drawing.draw_figures()
    return image


def _print(image: QImage, title: str, buffer: QBuffer) -> None:
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Referee")
    writer.setResolution(300)
    turned = QPageLayout.Orientation.Landscape if image.width() > image.height() else QPageLayout.Orientation.Portrait
    writer.setPageLayout(
        QPageLayout(QPageSize(QPageSize.PageSizeId.A4), turned, QMarginsF(12, 12, 12, 12), QPageLayout.Unit.Millimeter)
    )
    with QPainter(writer) as painter:
        page = QRectF(painter.window())
        painter.setFont(theme.font(60, True))
        painter.drawText(page, Qt.AlignmentFlag.AlignHCenter, title)
        page.setTop(120)
        place = QRectF(page.topLeft(), image.size().toSizeF().scaled(page.size(), Qt.AspectRatioMode.KeepAspectRatio))
        place.moveLeft(page.center().x() - place.width() / 2)
        _draw_in_bands(painter, place, image)


def _draw_in_bands(painter: QPainter, place: QRectF, image: QImage) -> None:
    """Qt holds Python's lock while it packs a picture, and the window waits. The bands overlap, so no seam shows."""
    painter.translate(place.topLeft())
    painter.scale(place.width() / image.width(), place.height() / image.height())
    for top in range(0, image.height(), _BAND):
        painter.drawImage(0, top, image.copy(0, top, image.width(), min(_BAND + _OVERLAP, image.height() - top)))
