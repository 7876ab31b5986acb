"""Icons: a few of our own, and qtawesome's Material Design font."""

from functools import cache

import qtawesome
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QIcon, QPainter, QPainterPath, QPixmap, QPolygonF

from referee.base.shipped import shipped_json
from ui import theme

# The box in which every icon is designed.
_SIDE = 24
ROLES = {
    "wizard": "wizard-hat", "monster": "demon", "adventurer": "sword", "fighter": "shield-sword",
    "archer": "bow-arrow", "mage": "wizard-hat", "healer": "hand-heart", "rogue": "knife-military",
    "brute": "ogre", "beast": "paw", "vermin": "rodent", "undead": "skull", "construct": "golem",
    "dragon": "dragon", "wolf": "wolf", "bear": "bear", "cat": "cat", "horse": "horse-variant", "boar": "pig-variant",
    "elephant": "elephant", "bird": "bird", "bat": "bat", "spider": "spider", "snake": "snake", "lizard": "lizard",
    "fish": "shark", "tentacles": "jellyfish", "eye": "eye", "demon": "demon", "ghost": "ghost",
    "plant": "tree", "fire": "fire", "water": "water", "air": "weather-tornado", "earth": "terrain",
    "goblin": "goblin", "knight": "chess-knight", "swarm": "bee", "insect": "bug", "slime": "liquid-spot",
    "orc": "orc", "giant": "arm-flex", "statue": "chess-pawn", "object": "cube-outline",
    "person": "account",
}  # fmt: skip
CONDITIONS = {
    "prone": "arrow-down-bold", "helpless": "hand-back-left-off", "surprising": "exclamation-thick",
    "blinded": "eye-off", "frightened": "emoticon-frown", "poisoned": "bottle-tonic-skull",
    "stunned": "star-four-points", "asleep": "sleep", "paralysed": "flash", "held": "spider-web",
    "bound": "link-variant", "gagged": "microphone-off", "petrified": "chess-pawn", "swallowed": "stomach",
    "fleeing": "run-fast", "charmed": "heart", "confused": "help", "invisible": "ghost-outline",
}  # fmt: skip
# For each kind of mark on a map, its icon and colour.
MARKS = {
    "down": ("stairs-down", "text"), "up": ("stairs-up", "text"), "core": ("atom", "override"),
    "circle": ("hexagram-outline", "friend"), "trap": ("spider-web", "foe"), "spent_trap": ("spider-web", "dim"),
    "treasure": ("treasure-chest", "accent"), "spring": ("fountain", "good"), "facility": ("cube-outline", "text"),
    "portal": ("star-four-points", "override"), "exit": ("yin-yang", "override"), "dropped": ("sack", "accent"),
    "goal": ("flag", "foe"), "note": ("note-text", "accent"), "lamp": ("torch", "accent"),
    "snare": ("lasso", "foe"), "fire_trap": ("fire", "foe"), "gem": ("diamond-stone", "accent"),
    "rack": ("sword-cross", "accent"), "stairs_down": ("stairs-down", "text"), "stairs_up": ("stairs-up", "text"),
    "entrance": ("sign-direction", "foe"), "locked": ("archive-lock", "accent"),
}  # fmt: skip


def _figures() -> dict[str, list[str]]:
    """For creatures that the font lacks: the right half of each figure, as outlines. One inside another is a hole."""
    return shipped_json("themes/figures.json")


@cache
def _shape(name: str) -> QPainterPath:
    """About the origin. As a font, each size of an icon would be loaded on its own."""
    if name in _figures():
        return _mirrored(_figures()[name])
    font, path = qtawesome.font("mdi6", _SIDE), QPainterPath()
    metrics = QFontMetricsF(font)
    path.addText(-_SIDE / 2, (metrics.ascent() - metrics.descent()) / 2, font, qtawesome.charmap(f"mdi6.{name}"))
    return path


def _mirrored(outlines: list[str]) -> QPainterPath:
    path = QPainterPath()
    for outline in outlines:
        points = (point.split(",") for point in outline.split())
        right = [QPointF(float(x) - _SIDE / 2, float(y) - _SIDE / 2) for x, y in points]
        left = [QPointF(-point.x(), point.y()) for point in reversed(right)]
        for polygon in (right + left,) if right[0].x() == 0 else (right, left):
            path.addPolygon(QPolygonF(polygon))
            path.closeSubpath()
    return path


def draw(painter: QPainter, name: str, box: QRectF, colour: QColor, share: float = 1) -> None:
    """Draws an icon in the middle of a box, filling this share of its height."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.center())
    painter.scale(box.height() * share / _SIDE, box.height() * share / _SIDE)
    painter.fillPath(_shape(name), colour)
    painter.restore()


def of_role(role: str, own: str = "") -> str:
    """The icon of a role, or the one that was chosen in its place if the font has it."""
    return own if own and _exists(own) else ROLES.get(role, ROLES["monster"])


def _exists(name: str) -> bool:
    try:
        _shape(name)
    except KeyError:
        return False
    return True


def blank(side: int) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def icon(name: str, colour: str = "dim", checkable: bool = False) -> QIcon:
    return _icon(name, colour, checkable, theme.current())


@cache
def _icon(name: str, colour: str, checkable: bool, theme_name: str) -> QIcon:
    made = QIcon()
    for shade, state in ((colour, QIcon.State.Off), ("accent", QIcon.State.On))[: 1 + checkable]:
        pixmap = blank(48)
        with QPainter(pixmap) as painter:
            draw(painter, name, QRectF(pixmap.rect()), theme.colour(shade, theme=theme_name))
        made.addPixmap(pixmap, QIcon.Mode.Normal, state)
    return made


def fading(name: str) -> QIcon:
    """For a button that is often disabled."""
    made = QIcon(icon(name, "text"))
    made.addPixmap(icon(name, "raised").pixmap(48), QIcon.Mode.Disabled)
    return made


def app_icon() -> QIcon:
    pixmap = blank(128)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("panel", theme="dark"))
        painter.drawRoundedRect(pixmap.rect(), 26, 26)
        draw(painter, "dice-d20", QRectF(pixmap.rect()), theme.colour("accent_fill"), 0.86)
    return QIcon(pixmap)
