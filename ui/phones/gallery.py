"""The pictures that phones may fetch. The window's own painters draw them, from scenes that hold no secret."""

import secrets
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from referee.engine.scene import UNSEEN, Scene, Square, Token
from ui import theme
from ui.map import tokens
from ui.map.painter import ScenePainter
from ui.map.pictures import Pictures
from ui.phones.wire import Picture

# In pixels.
_CELL, _LONGEST_SIDE, _LEAST_SHARP, _TOKEN = 56, 1600, 36, 112
# How far a token's ring and badges reach beyond its square, in squares.
TOKEN_MARGIN = 0.125
# In squares: a large map is sharp only in a patch around the hero, which moves in steps.
_PATCH, _PATCH_STEP = 32, 8
_MOST_GROUNDS, _MOST_TOKENS = 12, 600
MOST_SHOWN = 20


class Frame(NamedTuple):
    """A rectangle of squares."""

    x: int
    y: int
    width: int
    height: int


class Gallery:
    """A picture is painted when a phone first fetches it. Its name is a mere number, and tells nothing."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        # Browsers keep pictures by name, also over a restart of Referee.
        self.prefix = secrets.token_hex(4)
        self._numbers = count(1)
        self._names: dict[int, dict[Hashable, str]] = {}
        self._painters: dict[str, Callable[[], Picture]] = {}

    def picture(self, name: str) -> Picture | None:
        return self._painters[name]() if name in self._painters else None

    def ground(self, scene: Scene, focus: Square | None) -> list[tuple[str, Frame]]:
        """All that has been seen, and over it a sharper patch if it is large."""
        bare, frames = replace(scene, tokens=()), [seen_frame(scene)]
        if focus and _cell_for(frames[0]) < _LEAST_SHARP:
            left, top = (max(0, round(at / _PATCH_STEP) * _PATCH_STEP - _PATCH // 2) for at in focus)
            frames.append(Frame(left, top, min(_PATCH, scene.width - left), min(_PATCH, scene.height - top)))
        return [
            (self._named((bare, frame), partial(self._paint_ground, bare, frame), _MOST_GROUNDS), frame)
            for frame in frames
        ]

    def token(self, token: Token, alone: bool) -> str:
        look = token._replace(at=(0, 0))
        return self._named((look, alone), partial(self._paint_token, look, alone), _MOST_TOKENS)

    def shown(self, digest: str, read: Callable[[], bytes]) -> str:
        """A picture that the GM shows."""

        def load() -> Picture:
            jpeg = read()
            return Picture("image/jpeg", lambda: jpeg)

        return self._named(digest, load, MOST_SHOWN)

    def _named(self, key: Hashable, paint: Callable[[], Picture], most: int) -> str:
        """Each kind of picture has a limit of its own, and the one that was offered longest ago goes."""
        names = self._names.setdefault(most, {})
        if key in names:
            names[key] = names.pop(key)
        else:
            names[key] = f"{self.prefix}-{next(self._numbers)}"
            self._painters[names[key]] = cache(paint)
        if len(names) > most:
            del self._painters[names.pop(next(iter(names)))]
        return f"/picture/{names[key]}"

    def _paint_ground(self, scene: Scene, frame: Frame) -> Picture:
        cell = _cell_for(frame)
        image = QImage(frame.width * cell, frame.height * cell, QImage.Format.Format_RGB32)
        area = QRectF(*(side * cell for side in frame))
        with theme.used("dark"):
            image.fill(theme.colour("solid"))
            with QPainter(image) as painter:
                painter.translate(-area.topLeft())
                drawing = ScenePainter(painter, scene, cell, area, self._pictures)
                drawing.draw_ground()
                drawing.draw_figures()
        return _packing(image, "jpeg")

    def _paint_token(self, token: Token, alone: bool) -> Picture:
        margin = round(_TOKEN * TOKEN_MARGIN)
        image = QImage(_TOKEN + 2 * margin, _TOKEN + 2 * margin, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        portrait = self._pictures(token.portrait) if token.portrait else None
        with theme.used("dark"), QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            tokens.draw(painter, token, QRectF(margin, margin, _TOKEN, _TOKEN), portrait, False, alone)
        return _packing(image, "png")


def seen_frame(scene: Scene) -> Frame:
    """Around all that is not under fog."""
    rows = {y: row for y, row in enumerate(scene.rows) if row.strip(UNSEEN)}
    if not rows:
        return Frame(0, 0, scene.width, scene.height)
    left = min(len(row) - len(row.lstrip(UNSEEN)) for row in rows.values())
    right = max(len(row.rstrip(UNSEEN)) for row in rows.values())
    return Frame(left, min(rows), right - left, max(rows) + 1 - min(rows))


def _cell_for(frame: Frame) -> int:
    return min(_CELL, _LONGEST_SIDE // max(frame.width, frame.height))


def small_jpeg(image: QImage) -> bytes:
    if max(image.width(), image.height()) > _LONGEST_SIDE:
        how = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(_LONGEST_SIDE, _LONGEST_SIDE, *how)
    # Painted anew, so that it carries none of the file's texts.
    plain = QImage(image.size(), QImage.Format.Format_RGB32)
    plain.fill(Qt.GlobalColor.white)
    with QPainter(plain) as painter:
        painter.drawImage(0, 0, image)
    return _packing(plain, "jpeg").packed()


def _packing(image: QImage, kind: str) -> Picture:
    @cache
    def packed() -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        image.save(buffer, kind.upper(), 85 if kind == "jpeg" else -1)  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    return Picture(f"image/{kind}", packed)
