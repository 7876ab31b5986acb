"""Frozen dataclasses that cost next to nothing until they are used."""

from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")
_unfinished: set[type] = set()
_finishing = Lock()


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """A dataclass that is made with its first instance. Most have none before the window has opened.

    It is mypy that keeps it from being changed, as the check at run time would triple the cost of an instance.
    A class that pydantic saves must be a plain dataclass, as its fields are read before then.
    """

    def first_init(self: T, *args: Any, **fields: Any) -> None:
        with _finishing:
            for base in (base for base in reversed(cls.__mro__) if base in _unfinished):
                _unfinished.remove(base)
                delattr(base, "__init__")
                base.__doc__ = base.__doc__ or base.__name__
                dataclass(unsafe_hash=True)(base)
        cls.__init__(self, *args, **fields)

    _unfinished.add(cls)
    setattr(cls, "__init__", first_init)  # noqa: B010
    return cls
