"""The one home of values that are worked out from a frozen model and kept with it."""

from collections.abc import Callable, Hashable
from functools import wraps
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
