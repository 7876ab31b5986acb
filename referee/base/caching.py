"""The one home of values that are worked out from frozen models, and kept."""

from collections.abc import Callable, Hashable, Mapping
from functools import wraps
from itertools import compress, count
from operator import is_not
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from referee.base.model import Model, Shelf

M = TypeVar("M", bound=Model)
P = ParamSpec("P")
T = TypeVar("T")
_UNKNOWN = object()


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


def for_each(work: Callable[..., T | None]) -> Callable[..., Mapping[int, T]]:
    """Turns a function of one model into one of a whole collection, which gives the answers by id, without None.

    Each further argument is a mapping too, which gives the function one more value for that id, or None. Keyword
    arguments are the same for all. The answers for the latest collection are kept. They cannot go stale, as an answer
    is worked out anew unless its model and values are the very same.
    """
    latest: tuple[object, list[list[Any]], list[T | None], dict[int, T]] = None, [], [], {}

    @wraps(work)
    def ask(models: Mapping[int, Model], *further: Mapping[int, object], **shared: object) -> Mapping[int, T]:
        nonlocal latest
        old_question, old_columns, answers, found = latest
        keys = list(models)
        columns: list[list[Any]] = [list(models.values()), *(list(map(values.get, keys)) for values in further)]
        if is_new := (keys, shared) != old_question:
            answers = [work(*row, **shared) for row in zip(*columns, strict=True)]
        else:
            pairs, answers = zip(columns, old_columns, strict=True), answers.copy()
            for index in {index for new, old in pairs for index in compress(count(), map(is_not, new, old))}:
                answer = work(*(column[index] for column in columns), **shared)
                is_new |= answer is not answers[index]
                answers[index] = answer
        if is_new:
            found = {key: answer for key, answer in zip(keys, answers, strict=True) if answer is not None}
        latest = (keys, shared), columns, answers, found
        return found

    return ask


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
