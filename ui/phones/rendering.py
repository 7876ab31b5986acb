"""From a template to HTML, with a numbered list of what its buttons stand for."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from PySide6.QtCore import QRect, QRectF

from referee.base.shipped import FOLDER, shipped_json, shipped_text
from referee.base.text import number, percent, tr, words
from referee.engine.flash import Flash
from referee.engine.intents import Intent
from ui.map.geometry import token_boxes
from ui.map.result_card import changes
from ui.panels.log_lines import LogLine
from ui.phones.gallery import TOKEN_MARGIN, Gallery, seen_frame
from ui.phones.page import Board, Page

_MOST_TOKENS = 120


class Offered(NamedTuple):
    # The shell's own buttons stand for functions, which get the fields as keywords.
    what: Intent | Page | Callable[..., object]
    # The only fields that a phone may fill in.
    fields: tuple[str, ...]


@dataclass(frozen=True)
class Rendering:
    html: str
    offers: Sequence[Offered]
    board: Board | None
    # The host's revision that it shows.
    revision: int

    @property
    def version(self) -> str:
        return hashlib.sha256(self.html.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Printer:
    """It holds what all phones of one language are shown of the same moment."""

    revision: int
    gallery: Gallery
    newest: Sequence[LogLine]
    flashes: Sequence[Flash]

    def render(self, template: str, values: Mapping[str, object]) -> Rendering:
        offers: list[Offered] = []
        boards: list[Board] = []

        def offer(what: Intent | Page | Callable[..., object], *fields: str) -> Markup:
            offers.append(Offered(what, fields))
            return Markup('data-{}="{}"').format("opens" if isinstance(what, Page) else "does", len(offers) - 1)

        def board(shown: Board) -> Markup:
            boards.append(shown)
            return self._board(shown)

        given = {"does": offer, "opens": offer, "board": board, "results": self._results, **values}
        html = _templates().get_template(template).render(given)
        return Rendering(html, offers, next(iter(boards), None), self.revision)

    def _results(self) -> Markup:
        return Markup(_templates().get_template("results.html").render(lines=self.newest))

    def _board(self, board: Board) -> Markup:
        scene = board.scene
        focus_x, focus_y = board.focus or (0, 0)
        nearest = sorted(scene.tokens, key=lambda token: abs(token.at[0] - focus_x) + abs(token.at[1] - focus_y))
        shown = set(nearest[:_MOST_TOKENS])
        boxes = token_boxes(scene, 1, QRect(0, 0, scene.width, scene.height))
        here = [flash for flash in self.flashes if flash.level in (None, scene.key)]
        html = _templates().get_template("board.html")
        return Markup(
            html.render(
                board=board,
                frame=seen_frame(scene),
                grounds=self.gallery.ground(scene, board.focus),
                tokens=[
                    (self.gallery.token(token, box.width() >= 1), token.name, _with_margin(box))
                    for token, box in boxes
                    if token in shown
                ],
                changes=changes(here),
            )
        )


def _with_margin(box: QRectF) -> tuple[float, float, float]:
    margin = box.width() * TOKEN_MARGIN
    return round(box.x() - margin, 3), round(box.y() - margin, 3), round(box.width() + 2 * margin, 3)


def own_file(name: str, game: str) -> tuple[str, str] | None:
    """The kind and the text of a file that is the same for every phone."""
    if name == "":
        return "text/html", shipped_text("phones/shell.html")
    if name in ("phone.js", "morph.js", "board.js"):
        return "text/javascript", shipped_text(f"phones/{name}")
    if name == "phone.css":
        colours = _templates().get_template("colours.css").render(themes=shipped_json("themes/colours.json"))
        return "text/css", "\n".join((colours, shipped_text("phones/phone.css"), shipped_text(f"phones/{game}.css")))
    return None


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(str(FOLDER / "phones")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(tr=tr, Board=Board)
    templates.filters.update(words=words, percent=percent, signed=lambda value: number(value, signed=True))
    return templates
