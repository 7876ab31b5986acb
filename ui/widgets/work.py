"""Longer work beside the window.

Work is a generator, which runs in short slices between the window's events, as rules on a thread would fight the window
for Python's one lock. What cannot pause, such as reading a file, becomes such a generator through `on_thread`.
"""

import sys
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, QTimer, Signal

from referee.base.errors import RefereeError
from referee.base.progress import Progress

T = TypeVar("T")

_SLICE_SECONDS = 0.012
_SECONDS_BETWEEN_REPORTS = 0.1
# After a call into Qt, the window's thread waits this long for Python's lock.
_SWITCH_SECONDS = 0.0002


class Work(QObject):
    # Now and then, while `latest` changes.
    advanced = Signal()
    # With what the generator returned.
    finished = Signal(object)
    # With a RefereeError.
    failed = Signal(object)
    # In whichever way, and before the two above.
    ended = Signal()

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        # What the generator yielded last.
        self.latest: Any = None
        self._steps: Iterator[Any] | None = None
        self._reported_at = 0.0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.run_slice)

    @property
    def running(self) -> bool:
        return self._steps is not None

    def start(self, steps: Iterator[Any], after_ms: int = 0) -> None:
        self._steps, self.latest = steps, None
        self._reported_at = perf_counter()
        self._timer.start(after_ms)

    def stop(self) -> None:
        """Letting go of a generator closes it, which cancels its thread."""
        self._timer.stop()
        self._steps = None
        self.ended.emit()

    def run_slice(self) -> None:
        self._timer.setInterval(0)
        until = perf_counter() + _SLICE_SECONDS
        try:
            while self._steps is not None and perf_counter() < until:
                self.latest = next(self._steps)
        except StopIteration as end:
            self.stop()
            self.finished.emit(end.value)
        except RefereeError as error:
            self.stop()
            self.failed.emit(error)
        except Exception:
            self.stop()
            raise
        else:
            self._report(until)

    def _report(self, now: float) -> None:
        if now - self._reported_at > _SECONDS_BETWEEN_REPORTS:
            self._reported_at = now
            self.advanced.emit()


def on_thread(work: Callable[[Progress], T]) -> Generator[float, None, T]:
    """It yields the share that is done. The work must touch no widget and change no campaign."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    progress, threads = Progress(), ThreadPoolExecutor(1)
    result = threads.submit(_with_qt, work, progress)
    threads.shutdown(wait=False)
    try:
        while not wait([result], _SLICE_SECONDS / 3).done:
            yield progress.share
        return result.result()
    finally:
        progress.cancelled = True


def _with_qt(work: Callable[[Progress], T], progress: Progress) -> T:
    # Making a loop gives this thread what Qt's timers need. A document for printing starts some.
    QEventLoop()
    return work(progress)
