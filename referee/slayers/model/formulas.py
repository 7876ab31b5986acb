"""The amounts of effects: arithmetic over ranks, results, dice and either party's stats."""

import ast
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from math import copysign, floor
from typing import Annotated, NamedTuple, get_args

from pydantic import AfterValidator, BeforeValidator

from referee.base import limits
from referee.base.errors import Malformed, unknown
from referee.base.text import text
from referee.slayers.model.words import Basic, Derived

# Of the owner as they stand, and of the other party after `target.`.
STATS: tuple[str, ...] = (*get_args(Basic), *get_args(Derived), "life", "level", "size", "lost_body", "spell_level")
NAMES = (
    *STATS,
    "rank",
    "uses",  # how many uses are spent at once
    "result",  # of the test
    "damage",  # that was just dealt
    "size_gap",  # the owner's size less the other party's
    "attribute",  # the one in the test that is being rolled
    "targets",  # how many there are
    "metres",  # to the other party
    "option",  # 1 if the use's option is switched on, and else 0
)
LONGEST = 200
MOST_DICE = 20
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda above, below: above / below if below else 0,
}
_FUNCTIONS: dict[str, Callable[[list[float]], float]] = {"min": min, "max": max}

# Gives the value of a name: `mind`, `target.body`, `rank_of.ID`, or `d20` for one roll of that die.
Reader = Callable[[str], float]


class Compiled(NamedTuple):
    work: Callable[[Reader], float]
    names: frozenset[str]
    has_dice: bool


@lru_cache(maxsize=4096)
def compiled(formula: str) -> Compiled:
    spelt = formula.lower().replace("−", "-").replace("×", "*")
    spelt = re.sub(r"\b([0-9]*)[dw]([0-9]+)\b", lambda dice: f"dice({dice[1] or 1},{dice[2]})", spelt)
    names: set[str] = set()
    try:
        if len(formula) > LONGEST:
            raise ValueError(formula)
        work = _compile(ast.parse(spelt.strip(), mode="eval").body, names)
    except (SyntaxError, ValueError) as error:
        raise Malformed("formula.unreadable", formula=formula[:60]) from error
    return Compiled(work, frozenset(names), any(map(sides_of, names)))


def exact(formula: str, read: Reader) -> float:
    return max(-limits.TOTAL, min(limits.TOTAL, compiled(formula).work(read)))


def whole(formula: str, read: Reader) -> int:
    return rounded(exact(formula, read))


def rounded(value: float) -> int:
    """Halves round up, and so does half a point of a penalty."""
    return int(copysign(floor(abs(value) + 0.5), value))


def constant(formula: str) -> float | None:
    """The value of a formula that reads nothing and rolls nothing."""
    return None if compiled(formula).names else exact(formula, lambda _: 0)


def sides_of(name: str) -> int:
    """The sides of the die that a name stands for, or 0."""
    return int(name[1:]) if name[0] == "d" and name[1:].isdigit() else 0


def mean_of(name: str) -> float:
    """What a die counts for where nothing is rolled. Any other name that has no value is 0."""
    return (sides + 1) / 2 if (sides := sides_of(name)) else 0


def _compile(node: ast.expr, names: set[str]) -> Callable[[Reader], float]:
    match node:
        case ast.Constant(value=int() | float() as value) if abs(value) <= limits.TOTAL:
            return lambda _: value
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            inner = _compile(operand, names)
            return (lambda read: -inner(read)) if isinstance(sign, ast.USub) else inner
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            combine, first, second = _OPERATORS[type(op)], _compile(left, names), _compile(right, names)
            return lambda read: combine(first(read), second(read))
        case ast.BoolOp(op=ast.Or(), values=[left, right]):
            first, second = _compile(left, names), _compile(right, names)
            return lambda read: first(read) or second(read)
        case ast.Call(
            func=ast.Name(id="dice"), args=[ast.Constant(value=int() as count), ast.Constant(value=int() as sides)]
        ) if 1 <= count <= MOST_DICE and 1 <= sides <= 100:
            names.add(die := f"d{sides}")
            return lambda read: sum(read(die) for _ in range(count))
        case ast.Call(func=ast.Name(id=function), args=[_, *_] as arguments) if function in _FUNCTIONS:
            parts = [_compile(argument, names) for argument in arguments]
            return lambda read: _FUNCTIONS[function]([part(read) for part in parts])
    names.add(name := _name(node))
    return lambda read: read(name)


def _name(node: ast.expr) -> str:
    match node:
        case ast.Name(id=name):
            if name not in NAMES:
                raise unknown(text("formula.name_word"), name, NAMES)
            return name
        case ast.Attribute(value=ast.Name(id="target"), attr=stat):
            if stat not in STATS:
                raise unknown(text("word.stat"), stat, STATS)
            return f"target.{stat}"
        case ast.Attribute(value=ast.Name(id="rank_of"), attr=entry):
            return f"rank_of.{entry}"
    raise ValueError(node)


def _checked(formula: str) -> str:
    compiled(formula)
    return formula.strip()


def _spelt(value: object) -> object:
    return str(value) if type(value) in (int, float) else value


Formula = Annotated[str, BeforeValidator(_spelt), AfterValidator(_checked)]
