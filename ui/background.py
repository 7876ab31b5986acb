"""Long work with files, done on a thread while the window stays alive."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T")
# Work that takes less is finished at once, without a word about it.
_QUICK_SECONDS = 0.05


def start(
    owner: QObject, work: Callable[[], T], waiting: Callable[[], object], then: Callable[[Future[T]], object]
) -> Future[T]:
    """`waiting` and `then` are called on the window's thread, for as long as the owner lives."""

    def look() -> None:
        if running.done():
            then(running)
        else:
            waiting()
            QTimer.singleShot(100, owner, look)

    # The window's thread waits this long for Python's lock after every call into Qt.
    sys.setswitchinterval(0.0002)
    pool = ThreadPoolExecutor(1)
    running = pool.submit(work)
    pool.shutdown(wait=False)
    wait([running], _QUICK_SECONDS)
    look()
    return running
