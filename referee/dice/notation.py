"""Dice expressions such as `2d6+3`, `W20`, `d%`, `4d6kh3` and `3d6!`: reading and rolling them."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.text import Text, text
from referee.dice import pool
from referee.dice.pool import Pool
from referee.dice.source import Dice, Face

if TYPE_CHECKING:
    import lark

_GRAMMAR = rf"""
    ?sum: product (SIGN product)*
    ?product: signed (TIMES signed)*
    ?signed: atom | SIGN atom
    ?atom: POOL -> pool | NUMBER -> number | "(" sum ")" -> bracket
    SIGN: "+" | "-"
    TIMES: "*" | "/"
    POOL.2: /{pool.PATTERN}/
    NUMBER: /[0-9]+/
    %ignore /\s+/
"""
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "≥": ">=", "≤": "<="})
_KEEPING = {"adv": "kh1", "advantage": "kh1", "dis": "kl1", "disadvantage": "kl1"}
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_PRINTED = {"+": "+", "-": "−", "*": "×", "/": "/"}


@dataclass(frozen=True)
class Chain:
    """Operands of one precedence, worked from left to right. Flat, so that a long sum needs no deep recursion."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]
    bracketed: bool = False


Node = int | Pool | Chain


@dataclass(frozen=True)
class Roll:
    total: int
    faces: tuple[Face, ...]
    working: tuple[str | int | Text, ...]


@dataclass(frozen=True)
class Request:
    """A roll as it is asked for: what, how often, and what for."""

    expression: str
    times: int = 1
    label: str = ""

    def line(self, rolled: Roll) -> Text:
        line = text("dice.rolled", expression=self.expression, working=rolled.working, total=rolled.total)
        return text("dice.labelled", roll=line, label=self.label) if self.label else line


def request(written: str) -> Request:
    """`6#4d6` is six rolls. Words after the expression, in square brackets or after a # are its label."""
    if len(written) > limits.EXPRESSION_LENGTH + limits.NAME_LENGTH:
        raise Malformed("dice.too_long", limit=limits.EXPRESSION_LENGTH)
    repeats = re.match(r"\s*([0-9]{1,9})#(?=\S)", written)
    expression, _, comment = written[repeats.end() if repeats else 0 :].partition("#")
    labels = [*re.findall(r"\[([^][]*)\]", expression), comment]
    expression, words = re.sub(r"\[[^][]*\]", "", expression).strip(), ""
    # A label begins with a word of two letters or more, and with none that could be meant as dice.
    if start := re.search(r"\s(?!(?i:k[hl]|[dp][hl]|df)\b)(?=[^\W\d]{2}[^\s\d<>=]*(\s|$))", expression):
        expression, words = expression[: start.start()].rstrip(), expression[start.end() :]
    first, _, others = words.partition(" ")
    if (keeping := _KEEPING.get(first.lower())) and (d20 := re.match(r"(?i)1?([dw]20)\b", expression)):
        expression, words = f"2{d20[1]}{keeping}{expression[d20.end() :]}", others
    parse(expression)
    times = int(repeats[1]) if repeats else 1
    if not 1 <= times <= limits.REPEATS or times * _dice_in(_plain(expression)) > limits.DICE:
        raise Malformed("dice.repeats", limit=limits.REPEATS, dice=limits.DICE)
    return Request(expression, times, " ".join(" ".join((words, *labels)).split())[: limits.NAME_LENGTH])


def calculate(left: int, sign: str, right: int) -> int:
    """One step of arithmetic. Division rounds down."""
    if sign == "/" and right == 0:
        raise Malformed("dice.division_by_zero")
    return _bounded(_OPERATORS[sign](left, right))


@lru_cache(maxsize=256)
def parse(expression: str) -> Node:
    import lark

    if len(expression) > limits.EXPRESSION_LENGTH:
        raise Malformed("dice.too_long", limit=limits.EXPRESSION_LENGTH)
    if max(accumulate((c == "(") - (c == ")") for c in expression), default=0) > limits.BRACKET_DEPTH:
        raise Malformed("dice.too_deep", limit=limits.BRACKET_DEPTH)
    typed = _plain(expression)
    try:
        node = _node(_parser().parse(typed))
    except lark.UnexpectedInput as error:
        if isinstance(error, lark.UnexpectedToken) and error.token.type == "$END":
            raise Malformed("dice.unfinished", expression=expression[:60]) from error
        raise Malformed("dice.unexpected", rest=expression[error.pos_in_stream or 0 :][:20]) from error
    if _dice_in(typed) > limits.DICE:
        raise Malformed("dice.too_many", limit=limits.DICE)
    return node


def roll(expression: str, dice: Dice, purpose: Text | None = None) -> Roll:
    return _roll(parse(expression), dice, purpose or text("purpose.roll", expression=expression[:60]))


def _plain(expression: str) -> str:
    return re.sub("(?<!ma)x", "*", expression.lower().translate(_TYPOGRAPHY))


def _dice_in(typed: str) -> int:
    return sum(int(found[1] or 1) for found in re.finditer(pool.PATTERN, typed))


@cache
def _parser() -> "lark.Lark":
    import lark

    return lark.Lark(_GRAMMAR, start="sum", parser="lalr")


def _node(tree: Any) -> Node:
    parts = tree.children
    match tree.data:
        case "number":
            return _bounded(int(parts[0]))
        case "pool":
            return pool.read(parts[0])
        case "bracket":
            return Chain(_node(parts[0]), (), bracketed=True)
        case "signed":
            return Chain(0, ((str(parts[0]), _node(parts[1])),), bracketed=True)
    return Chain(_node(parts[0]), tuple(zip(map(str, parts[1::2]), map(_node, parts[2::2]), strict=True)))


def _bounded(value: int) -> int:
    if abs(value) > limits.TOTAL:
        raise Malformed("dice.too_large")
    return value


def _roll(node: Node, dice: Dice, purpose: Text) -> Roll:
    if isinstance(node, int):
        return Roll(node, (), (node,))
    if isinstance(node, Pool):
        thrown = pool.throw(node, dice, purpose)
        return Roll(thrown.total, thrown.faces, (thrown.shown,))
    rolled = _roll(node.first, dice, purpose)
    for sign, operand in node.rest:
        right = _roll(operand, dice, purpose)
        working = (*rolled.working, _PRINTED[sign], *right.working)
        rolled = Roll(calculate(rolled.total, sign, right.total), rolled.faces + right.faces, working)
    if node.bracketed and any(isinstance(part, Text) and part.key == "dice.bracket" for part in rolled.working):
        # Outer brackets stay flat, as pydantic on Windows writes no deeply nested log line.
        return Roll(rolled.total, rolled.faces, ("(", *rolled.working, ")"))
    if node.bracketed:
        return Roll(rolled.total, rolled.faces, (text("dice.bracket", inside=rolled.working),))
    return rolled
