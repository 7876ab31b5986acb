"""Frozen dataclasses that cost next to nothing until they are used."""

from collections.abc import Callable, Sequence
from dataclasses import Field, dataclass, field, fields
from operator import attrgetter
from threading import Lock
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")
_unfinished: set[type] = set()
_finishing = Lock()


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """A dataclass that is made with its first instance. Most have none before the window has opened.

    It is mypy that keeps it from being changed, as the check at run time would triple the cost of an instance.
    A class that is saved must be a plain dataclass, as its fields are read before then.
    """

    def first_init(self: T, *args: Any, **values: Any) -> None:
        with _finishing:
            for base in (base for base in reversed(cls.__mro__) if base in _unfinished):
                _unfinished.remove(base)
                delattr(base, "__init__")
                _finish(base)
        cls.__init__(self, *args, **values)

    _unfinished.add(cls)
    setattr(cls, "__init__", first_init)  # noqa: B010
    return cls


def _finish(cls: Any) -> None:
    """Only `__init__` is compiled. Without a docstring, `dataclass` would also work out a signature to stand in."""
    cls.__doc__ = cls.__doc__ or cls.__name__
    own = fields(dataclass(cls, repr=False, eq=False))
    compared = _values_of(own)
    hashed = _values_of([one for one in own if one.hash is not False])
    cls.__eq__ = lambda self, other: type(other) is type(self) and compared(self) == compared(other)
    cls.__hash__ = lambda self: hash(hashed(self))
    cls.__repr__ = lambda self: f"{cls.__name__}({', '.join(f'{one.name}={getattr(self, one.name)!r}' for one in own)})"


def _values_of(chosen: Sequence[Field[Any]]) -> Callable[[Any], object]:
    return attrgetter(*(one.name for one in chosen)) if chosen else type
