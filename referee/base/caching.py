"""The one home of values that are worked out from frozen models, and kept."""

from collections.abc import Callable, Collection, Hashable, Mapping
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


class remembered_each(Generic[T]):
    """Turns a function of one model into one of a whole collection, which gives the answers by id, without None.

    Each further argument is a mapping too, which gives the function one more value for that id, or None. Keyword
    arguments are the same for all. The latest answer for each id is kept. It cannot go stale, as it is worked out anew
    unless its model is the very same and its values are equal.
    """

    def __init__(self, work: Callable[..., T | None]) -> None:
        self._work = work
        # Exports ask on a thread of their own.
        self._asking = Lock()
        self._shared: dict[str, object] = {}
        self._kept: dict[int, tuple[list[object], T | None]] = {}
        # What was last asked, and its answer.
        self._columns: tuple[Mapping[int, object], ...] = ()
        self._found: dict[int, T] = {}

    def __call__(
        self, models: Mapping[int, Model], *further: Mapping[int, object], **shared: object
    ) -> Mapping[int, T]:
        with self._asking:
            old, columns, self._columns = self._columns, (models, *further), ()
            if shared != self._shared or len(self._kept) > len(models) + _MOST_ABSENT:
                self._shared, self._kept, old = shared, {}, ()
            stale: Collection[int] = replaced(old[0], models) if old else models
            same_ids = bool(old) and (old[0] is models or list(old[0]) == list(models))
            for before, now in zip(old[1:], further, strict=False):
                if before is not now and before != now:
                    stale = {*stale, *(key for key, _ in before.items() ^ now.items() if key in models)}
            new = {key: self._answer(key, columns) for key in stale}
            if not same_ids or any((answer is None) == (key in self._found) for key, answer in new.items()):
                self._found = {key: answer for key in models if (answer := self._kept[key][1]) is not None}
            elif new:
                self._found = self._found | {key: answer for key, answer in new.items() if answer is not None}
            self._columns = columns
            return self._found

    def _answer(self, key: int, columns: tuple[Mapping[int, object], ...]) -> T | None:
        values, kept = [column.get(key) for column in columns], self._kept.get(key)
        if kept is None or values[0] is not kept[0][0] or values[1:] != kept[0][1:]:
            kept = self._kept[key] = values, self._work(*values, **self._shared)
        return kept[1]


def replaced(old: Mapping[int, object], new: Mapping[int, object]) -> list[int]:
    """The ids whose entries are new, or not the very same as before."""
    if old is new:
        return []
    return list(compress(new, map(is_not, new.values(), map(old.get, new))))


def _new_shelf(model: Model, ignored: frozenset[str]) -> Shelf:
    model.refuse_unknown(ignored)
    shelf = model.shelves[ignored] = Shelf(model.but() if ignored else None, {})
    if shelf.subject is not None:
        shelf.subject.shelves.clear()
        shelf.subject.shelves[ignored] = shelf
        for name in ignored:
            shelf.subject.__dict__.pop(name, None)
    return shelf
