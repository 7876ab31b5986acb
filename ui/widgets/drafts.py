"""What is typed waits in its field until it is entered, even if the program is killed meanwhile.

A subject says what a text is about, such as "room 7 text". It is the same in every language.
"""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from referee.storage import drafts as stored
from referee.storage.drafts import Draft

_SAVED_WITHIN_MS = 700

_path: Path | None = None
_drafts: dict[str, Draft] = {}
_all_saved = True


def keep_typed(field: QLineEdit | QPlainTextEdit, subject: str) -> None:
    """For a field that begins empty. It gets what was left in it last time, and emptying it drops that."""
    read = field.text if isinstance(field, QLineEdit) else field.toPlainText
    write = field.setText if isinstance(field, QLineEdit) else field.setPlainText
    if draft := waiting(subject):
        write(draft.text)
    field.textChanged.connect(lambda: keep(subject, read()) if read() else drop(subject))


def waiting(subject: str) -> Draft | None:
    return _drafts.get(subject)


def keep(subject: str, text: str, refusal: str = "") -> None:
    _drafts[subject] = Draft(text=text, refusal=refusal)
    _save_soon()


def drop(subject: str) -> None:
    if _drafts.pop(subject, None):
        _save_soon()


def turn_to(path: Path | None) -> None:
    """To the drafts of another campaign, or of none."""
    global _path, _drafts
    save()
    _path = path
    _drafts = stored.read(path) if path else {}


def save() -> None:
    global _all_saved
    if _path and not _all_saved:
        stored.write(_path, _drafts)
    _all_saved = True


def take_along(to: Path) -> None:
    """Play goes on in a copy of the campaign."""
    stored.write(to, _drafts)


def _save_soon() -> None:
    global _all_saved
    if _all_saved:
        _all_saved = False
        QTimer.singleShot(_SAVED_WITHIN_MS, save)
