"""Names in Hebrew or Arabic inside our own sentences: only the name may run from right to left."""

import re

_MARK, _OPEN, _CLOSE = "\u200e", "\u2068", "\u2069"
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_WORDS = re.compile(f"{_LETTER}+(?: +{_LETTER}+)*")


def set_apart(typed: str) -> str:
    """What a user typed, made ready to stand in a sentence."""
    return f"{_MARK}{_OPEN}{typed}{_CLOSE}" if _WORDS.search(typed) else typed


def in_order(line: str) -> str:
    """For a finished line, in which the names can no longer be told from the rest."""
    if line.isascii() or _OPEN in line or not re.search("[A-Za-z]", line):
        return line
    return _WORDS.sub(lambda found: set_apart(found[0]), line)
