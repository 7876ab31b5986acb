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
from referee.dice.source import Dice, Face

if TYPE_CHECKING:
    import lark

_POOL = r"([0-9]*)[dw]([0-9]+|%)(!?)(?:k([hl]?)([0-9]+))?"
_GRAMMAR = rf"""
    ?sum: product (SIGN product)*
    ?product: signed (TIMES signed)*
    ?signed: atom | SIGN atom
    ?atom: POOL -> pool | NUMBER -> number | "(" sum ")" -> bracket
    SIGN: "+" | "-"
    TIMES: "*" | "/"
    POOL.2: /{_POOL}/
    NUMBER: /[0-9]+/
    %ignore /\s+/
"""
_TYPOGRAPHY = str.maketrans("−–×·x÷", "--***/")
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_PRINTED = {"+": "+", "-": "−", "*": "×", "/": "/"}


@dataclass(frozen=True)
class Pool:
    count: int
    sides: int
    explodes: bool
    keep: int
    lowest: bool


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
    typed = expression.lower().translate(_TYPOGRAPHY)
    try:
        node = _node(_parser().parse(typed))
    except lark.UnexpectedInput as error:
        if isinstance(error, lark.UnexpectedToken) and error.token.type == "$END":
            raise Malformed("dice.unfinished", expression=expression[:60]) from error
        raise Malformed("dice.unexpected", rest=expression[error.pos_in_stream or 0 :][:20]) from error
    if sum(int(pool[1] or 1) for pool in re.finditer(_POOL, typed)) > limits.DICE:
        raise Malformed("dice.too_many", limit=limits.DICE)
    return node


def roll(expression: str, dice: Dice) -> Roll:
    return _roll(parse(expression), dice, text("purpose.roll", expression=expression[:60]))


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
            return _pool(parts[0])
        case "bracket":
            return Chain(_node(parts[0]), (), bracketed=True)
        case "signed":
            return Chain(0, ((str(parts[0]), _node(parts[1])),), bracketed=True)
    return Chain(_node(parts[0]), tuple(zip(map(str, parts[1::2]), map(_node, parts[2::2]), strict=True)))


def _pool(word: str) -> Pool:
    count, sides, explodes, end, keep = re.findall(_POOL, word)[0]
    count, sides = int(count or 1), 100 if sides == "%" else int(sides)
    if not 1 <= count <= limits.DICE:
        raise Malformed("dice.too_many" if count else "dice.none", limit=limits.DICE)
    if not 1 <= sides <= limits.SIDES:
        raise Malformed("dice.sides", limit=limits.SIDES)
    if explodes and sides == 1:
        raise Malformed("dice.endless")
    if keep and not 1 <= int(keep) <= count:
        raise Malformed("dice.keep", keep=keep[:20], count=count)
    return Pool(count, sides, bool(explodes), int(keep or count), end == "l")


def _bounded(value: int) -> int:
    if abs(value) > limits.TOTAL:
        raise Malformed("dice.too_large")
    return value


def _roll(node: Node, dice: Dice, purpose: Text) -> Roll:
    if isinstance(node, int):
        return Roll(node, (), (node,))
    if isinstance(node, Pool):
        return _roll_pool(node, dice, purpose)
    rolled = _roll(node.first, dice, purpose)
    for sign, operand in node.rest:
        right = _roll(operand, dice, purpose)
        working = (*rolled.working, _PRINTED[sign], *right.working)
        rolled = Roll(calculate(rolled.total, sign, right.total), rolled.faces + right.faces, working)
    if node.bracketed:
        return Roll(rolled.total, rolled.faces, (text("dice.bracket", inside=rolled.working),))
    return rolled


def _roll_pool(pool: Pool, dice: Dice, purpose: Text) -> Roll:
    """An exploding die is rolled again at once, and counts as one die when the highest or lowest are kept."""
    thrown: list[list[Face]] = []
    for _ in range(pool.count):
        thrown.append([dice.roll(pool.sides, purpose)])
        while pool.explodes and thrown[-1][-1].value == pool.sides:
            thrown[-1].append(dice.roll(pool.sides, purpose))
    sums = [sum(face.value for face in die) for die in thrown]
    kept = set(sorted(range(pool.count), key=sums.__getitem__, reverse=not pool.lowest)[: pool.keep])
    faces = tuple(
        face.text if index in kept else text("face.dropped", face=face.text)
        for index, die in enumerate(thrown)
        for face in die
    )
    working = (text("dice.pool", faces=faces),)
    return Roll(sum(sums[index] for index in kept), tuple(face for die in thrown for face in die), working)
