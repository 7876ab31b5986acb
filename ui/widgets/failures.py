"""Keeping one panel's failure from the others."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def on_its_own() -> Iterator[None]:
    """An error is reported like any other that nobody expected, and then the next panel gets its turn."""
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
