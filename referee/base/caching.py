"""The one home of values that are worked out from frozen models, and kept."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import wraps
from itertools import compress
from operator import is_not
from threading import Lock
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from referee.base.model import Model, Shelf

M = TypeVar("M", bound=Model)
P = ParamSpec("P")
T = TypeVar("T")
_UNKNOWN = object()
# Answers are kept for so many that the latest collection lacks, as a foe plans among only those whom it sees.
_MOST_ABSENT = 500


def remembered(*ignoring: str) -> Callable[[Callable[Concatenate[M, P], T]], Callable[Concatenate[M, P], T]]:
    """Keeps a function's answers with the model that is its first argument. Further arguments must be hashable.

    A copy that differs only in the fields named here keeps the answers. They cannot go stale, as the function is
    given the model without those fields: reading one raises AttributeError.
    """
    ignored = frozenset(ignoring)

    def decorate(work: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(work)
        def ask(model: Model, *args: Hashable) -> Any:
            key = (work, args) if args else work
            shelf = model.shelves.get(ignored) or _new_shelf(model, ignored)
            answer = shelf.answers.get(key, _UNKNOWN)
            if answer is _UNKNOWN:
                answer = shelf.answers[key] = work(model if shelf.subject is None else shelf.subject, *args)
            return answer

        @wraps(work)
        def ask_plainly(model: Model) -> Any:
            shelves = model.shelves
            if ignored in shelves and work in (answers := shelves[ignored].answers):
                return answers[work]
            return ask(model)

        return ask_plainly if work.__code__.co_argcount == 1 else ask

    return cast(Any, decorate)  # type: ignore[no-any-return]


class for_each(Generic[T]):
    """Turns a function of one model into one of a whole collection, which gives the answers by id, without None.

    Each further argument is a mapping too, which gives the function one more value for that id, or None. Keyword
    arguments are the same for all. The latest answer for each id is kept. It cannot go stale, as it is worked out anew
    unless its model and values are the very same.
    """

    def __init__(self, work: Callable[..., T | None]) -> None:
        self._work = work
        # Exports ask on a thread of their own.
        self._asking = Lock()
        self._forget({})

    def _forget(self, shared: dict[str, object]) -> None:
        self._shared = shared
        self._given: defaultdict[int, dict[int, object]] = defaultdict(dict)
        self._answers: dict[int, T | None] = {}
        # What was last handed out, and for which ids and collection.
        self._found: dict[int, T] = {}
        self._keys: list[int] | None = None
        self._models: Mapping[int, Model] | None = None

    def __call__(
        self, models: Mapping[int, Model], *further: Mapping[int, object], **shared: object
    ) -> Mapping[int, T]:
        with self._asking:
            if models is self._models and not further and shared == self._shared:
                return self._found
            keys, columns, self._models = list(models), (models, *further), None
            if shared != self._shared or len(self._answers) > len(keys) + _MOST_ABSENT:
                self._forget(shared)
            stale: set[int] = set()
            for index, column in enumerate(columns):
                if column or self._given[index]:
                    stale.update(compress(keys, map(is_not, map(column.get, keys), map(self._given[index].get, keys))))
            for key in stale:
                self._work_out(key, [column.get(key) for column in columns])
            if keys != self._keys:
                self._found = {key: answer for key in keys if (answer := self._answers[key]) is not None}
                self._keys = keys
            self._models = models
            return self._found

    def _work_out(self, key: int, values: list[object]) -> None:
        answer = self._work(*values, **self._shared)
        if answer is not self._answers.get(key, _UNKNOWN):
            self._answers[key], self._keys = answer, None
        for index, value in enumerate(values):
            if value is None:
                self._given[index].pop(key, None)
            else:
                self._given[index][key] = value


def _new_shelf(model: Model, ignored: frozenset[str]) -> Shelf:
    if misspelt := ignored - type(model).model_fields.keys():
        raise TypeError(f"{type(model).__name__} has no field {min(misspelt)!r}")
    shelf = model.shelves[ignored] = Shelf(model.but() if ignored else None, {})
    if shelf.subject is not None:
        shelf.subject.shelves.clear()
        shelf.subject.shelves[ignored] = shelf
        for name in ignored:
            shelf.subject.__dict__.pop(name, None)
    return shelf
