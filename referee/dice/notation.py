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
from referee.dice import phrasing, pool
from referee.dice.pool import Pool
from referee.dice.source import Dice, Face

if TYPE_CHECKING:
    import lark

_GRAMMAR = rf"""
    ?sum: product (SIGN product)*
    ?product: signed (TIMES (signed | DECIMAL))*
    ?signed: atom | SIGN atom
    ?atom: POOL -> pool | NUMBER -> number | "(" sum ")" -> bracket
        | FUNCTION "(" sum ")" -> function
        | EXTREME "(" sum ("," sum)+ ")" -> extreme
        | "{{" sum ("," sum)+ "}}" KEEPING? -> group
    FUNCTION.3: "floor" | "ceil" | "round" | "abs"
    EXTREME: "max" | "min"
    KEEPING.3: /(k[hl]?|d[hl])[0-9]{{0,9}}/
    SIGN: "+" | "-"
    TIMES: "*" | "/"
    POOL.2: /{pool.PATTERN}/
    NUMBER: /[0-9]+/
    DECIMAL.2: /[0-9]{{1,4}}\.[0-9]{{1,2}}/
    %ignore /\s+/
"""
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "≥": ">=", "≤": "<="})
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "floor": operator.floordiv,
    "ceil": lambda left, right: -(-left // right),
    "round": lambda left, right: (2 * left + right) // (2 * right),
}
_PRINTED = {"+": "+", "-": "−", "*": "×"}


@dataclass(frozen=True)
class Chain:
    """Operands of one precedence, worked from left to right. Flat, so that a long sum needs no deep recursion."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]
    bracketed: bool = False


@dataclass(frozen=True)
class Group:
    """Several sums, of which the highest or lowest count: `{d8,d6+1}kh1`, `max(d6-2,1)`."""

    members: tuple["Node", ...]
    keep: int
    lowest: bool


@dataclass(frozen=True)
class Absolute:
    of: "Node"


Node = int | Pool | Chain | Group | Absolute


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
    expression, label = phrasing.apart(written[repeats.end() if repeats else 0 :])
    parse(expression)
    times = int(repeats[1]) if repeats else 1
    if not 1 <= times <= limits.REPEATS or times * _dice_in(_plain(expression)) > limits.DICE:
        raise Malformed("dice.repeats", limit=limits.REPEATS, dice=limits.DICE)
    return Request(expression, times, label[: limits.NAME_LENGTH])


def calculate(left: int, sign: str, right: int) -> int:
    """One step of arithmetic. Division rounds down."""
    if sign not in _PRINTED and right == 0:
        raise Malformed("dice.division_by_zero")
    return _bounded(_OPERATORS[sign](left, right))


@lru_cache(maxsize=256)
def parse(expression: str) -> Node:
    import lark

    if len(expression) > limits.EXPRESSION_LENGTH:
        raise Malformed("dice.too_long", limit=limits.EXPRESSION_LENGTH)
    if max(accumulate((c in "({") - (c in ")}") for c in expression), default=0) > limits.BRACKET_DEPTH:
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
    """An x with something to multiply by does that. Without, it is Foundry's sign for exploding."""
    exploding = re.sub(r"(?<=[0-9])x(?=[ok<>=]|$)", "!", expression.lower().translate(_TYPOGRAPHY))
    return re.sub("(?<!ma)x", "*", exploding)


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
        case "function":
            return Absolute(_node(parts[1])) if parts[0] == "abs" else _rounded(_node(parts[1]), str(parts[0]))
        case "extreme":
            return Group(tuple(map(_node, parts[1:])), 1, lowest=parts[0] == "min")
        case "group":
            *members, keeping = parts if isinstance(parts[-1], str) else (*parts, f"k{len(parts)}")
            return Group(tuple(map(_node, members)), *pool.keeping(keeping, len(members)))
    steps = (step for sign, operand in zip(parts[1::2], parts[2::2], strict=True) for step in _steps(sign, operand))
    return Chain(_node(parts[0]), tuple(steps))


def _steps(sign: str, operand: Any) -> tuple[tuple[str, Node], ...]:
    """× 1.5 is × 15 / 10."""
    if not isinstance(operand, str):
        return ((str(sign), _node(operand)),)
    digits, scale = int(operand.replace(".", "")), 10 ** len(operand.partition(".")[2])
    return (("*", digits), ("/", scale)) if sign == "*" else (("*", scale), ("/", digits))


def _rounded(node: Node, way: str) -> Node:
    """Totals are whole at every step, so only a division that comes last can be rounded another way."""
    if isinstance(node, Chain) and node.rest and node.rest[-1][0] == "/":
        before, divisor = Chain(node.first, node.rest[:-1]), node.rest[-1][1]
        if not (_divides(before) or _divides(divisor)):
            return Chain(node.first, (*before.rest, (way, divisor)), bracketed=True)
    if _divides(node):
        raise Malformed("dice.rounding", way=way)
    return Chain(node, (), bracketed=True)


def _divides(node: Node) -> bool:
    if isinstance(node, Chain):
        return _divides(node.first) or any(sign == "/" or _divides(operand) for sign, operand in node.rest)
    if isinstance(node, Group):
        return any(map(_divides, node.members))
    return isinstance(node, Absolute) and _divides(node.of)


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
    if isinstance(node, Group):
        return _roll_group(node, dice, purpose)
    if isinstance(node, Absolute):
        inside = _roll(node.of, dice, purpose)
        return Roll(abs(inside.total), inside.faces, ("|", *inside.working, "|"))
    rolled = _roll(node.first, dice, purpose)
    for sign, operand in node.rest:
        right = _roll(operand, dice, purpose)
        working = (*rolled.working, _PRINTED.get(sign, "/"), *right.working)
        working += (Text(f"dice.{sign}"),) if sign in ("ceil", "round") else ()
        rolled = Roll(calculate(rolled.total, sign, right.total), rolled.faces + right.faces, working)
    if node.bracketed and any(isinstance(part, Text) and part.key == "dice.bracket" for part in rolled.working):
        # Outer brackets stay flat, as pydantic on Windows writes no deeply nested log line.
        return Roll(rolled.total, rolled.faces, ("(", *rolled.working, ")"))
    if node.bracketed:
        return Roll(rolled.total, rolled.faces, (text("dice.bracket", inside=rolled.working),))
    return rolled


def _roll_group(group: Group, dice: Dice, purpose: Text) -> Roll:
    rolls = [_roll(member, dice, purpose) for member in group.members]
    total = _bounded(sum(sorted((rolled.total for rolled in rolls), reverse=not group.lowest)[: group.keep]))
    listed = [part for rolled in rolls for part in (";", *rolled.working)][1:]
    which = text("dice.lowest" if group.lowest else "dice.highest", count=group.keep)
    return Roll(total, tuple(face for rolled in rolls for face in rolled.faces), (which, "{", *listed, "}"))
