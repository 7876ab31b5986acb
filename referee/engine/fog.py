"""Fog: which squares of a map or floor the players have seen."""

from collections.abc import Iterable

from referee.base.text import Text, text
from referee.engine.by_hand import AnyPlay
from referee.engine.scene import UNSEEN, Square
from referee.engine.state import FogMode, GameState

Rows = tuple[str, ...]


def painted(rows: Rows, squares: Iterable[Square], letter: str) -> Rows:
    """The rows with these squares set to a letter. Squares outside them are left out."""
    changed: dict[int, list[str]] = {}
    for x, y in squares:
        if 0 <= y < len(rows) and 0 <= x < len(rows[y]) and rows[y][x] != letter:
            if y not in changed:
                changed[y] = list(rows[y])
            changed[y][x] = letter
    return tuple("".join(changed[y]) if y in changed else row for y, row in enumerate(rows)) if changed else rows


def revealed(state: GameState, key: int, width: int, height: int) -> Rows | None:
    """The seen squares of a map, or None while there is no fog."""
    if state.fog_on(key) == "off":
        return None
    rows = state.revealed.get(key, ())
    if len(rows) == height and len(rows[0]) == width:
        return rows
    return tuple(row[:width].ljust(width, "0") for row in (*rows, *[""] * height)[:height])


def is_revealed(state: GameState, key: int, square: Square) -> bool:
    x, y = square
    return state.fog_on(key) == "off" or "".join(state.revealed.get(key, ())[y : y + 1])[x : x + 1] == "1"


def veiled(terrain: Rows, seen: Rows | None) -> Rows:
    """Terrain with everything unseen taken out."""
    if seen is None:
        return terrain
    return tuple(
        "".join(letter if flag == "1" else UNSEEN for letter, flag in zip(row, flags, strict=True))
        for row, flags in zip(terrain, seen, strict=True)
    )


def set_mode(play: AnyPlay, mode: FogMode) -> None:
    play.state = play.state.with_fog(mode)
    play.log(text("fog.set", mode=Text(f"fog.{mode}")), "gm")


def uncover(play: AnyPlay, key: int, size: Square, squares: Iterable[Square], seen: bool = True) -> None:
    rows = revealed(play.state, key, *size)
    if rows is not None and (changed := painted(rows, squares, "1" if seen else "0")) is not rows:
        play.store("revealed", key, changed)


def brush(play: AnyPlay, key: int, size: Square, squares: Iterable[Square], seen: bool) -> None:
    """Reveals or covers squares by hand, which turns fog on."""
    if play.state.fog_on(key) == "off":
        set_mode(play, "hand")
    before = play.state
    uncover(play, key, size, squares, seen)
    if play.state is not before:
        play.log(text("fog.revealed" if seen else "fog.covered"), "gm")
