"""How a field learns that what it has just handed on was refused, whichever way that went to the desk."""

from collections.abc import Callable

_heard: list[str] = []


def tell(reason: str) -> None:
    _heard[:] = [reason]


def during(act: Callable[[], object]) -> str | None:
    """The reason, if acting was refused."""
    _heard.clear()
    act()
    return _heard.pop() if _heard else None
