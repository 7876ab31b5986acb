"""The ways in which a command can fail. Each names its cause, and none changes anything."""

from collections.abc import Iterable
from difflib import get_close_matches

from referee.base.text import Arg, Text, text


class RefereeError(Exception):
    def __init__(self, key: str, /, **args: Arg) -> None:
        super().__init__(key)
        self.text = Text(key, args)

    def __str__(self) -> str:
        return str(self.text)


class Malformed(RefereeError):
    """The input cannot be understood, or is past a limit."""


class Impossible(RefereeError):
    """Understood, but it would break the data, so it cannot be forced."""


class Refusal(RefereeError):
    """Against the rules. The GM may do it anyway."""


class Forbidden(RefereeError):
    """A player may not, or not now. It is in words that he may read."""


class FileProblem(RefereeError):
    """A file cannot be read or written."""


class Unreadable(FileProblem):
    """A campaign file is damaged, foreign or too new. A backup may help."""


class ChangedElsewhere(FileProblem):
    """Another program has written to the campaign since this one last read it."""


class Overwritten(FileProblem):
    """Another copy of the campaign, or another campaign, has taken the open file's place."""


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one may be a slip for."""
    by_folded = {name.casefold(): name for name in known}
    return next((by_folded[near] for near in get_close_matches(word[:60].casefold(), by_folded, n=1)), None)


def unknown(what: Text, word: str, known: Iterable[str]) -> Malformed:
    """The error for a word that is none of those known, with the nearest one suggested."""
    quoted = text("word.quoted", word=word[:60])
    if near := nearest(word, known):
        return Malformed("error.unknown_near", what=what, word=quoted, near=near)
    return Malformed("error.unknown", what=what, word=quoted)
