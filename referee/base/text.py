"""Messages as a key with arguments, put into words only when shown, so an old log reads in either language."""

import json
import re
import string
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache

from referee.base import shipped

LANGUAGES = ("en", "de")
_gms_language = "en"
_viewers_language: ContextVar[str | None] = ContextVar("language", default=None)
_as_typed: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Text:
    key: str
    args: "dict[str, str | int | float | Text | tuple[str | int | float | Text, ...]]" = field(default_factory=dict)

    def __str__(self) -> str:
        return _worded(self.key, self.args)


Arg = str | int | float | Text | tuple[str | int | float | Text, ...]


def text(key: str, /, **args: Arg) -> Text:
    return Text(key, args)


def tr(key: str, /, **args: Arg) -> str:
    """The message in the current language."""
    return _worded(key, args)


def set_language(code: str) -> None:
    """The GM's, which holds wherever no other is spoken."""
    global _gms_language
    _gms_language = code


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Words messages for one viewer. No other thread notices."""
    token = _viewers_language.set(code)
    try:
        yield
    finally:
        _viewers_language.reset(token)


def keep_as_typed(names: tuple[str, ...]) -> None:
    """The GM's own names in the open campaign, which are shown as they are."""
    global _as_typed
    _as_typed = names


def language() -> str:
    return _viewers_language.get() or _gms_language


@cache
def catalogue(code: str) -> dict[str, str]:
    """Every message of one language, by `section.name`."""
    return {
        f"{section}.{name}": message
        for file in (shipped.FOLDER / "languages" / code).iterdir()
        if file.name.endswith(".json") and not file.name.startswith(".")
        for section, messages in json.loads(file.read_bytes()).items()
        for name, message in messages.items()
    }


def local_name(name: str, code: str | None = None) -> str:
    """A name that ships with Referee, such as `Orc 2`, in the reader's language. Any other name stays as it is."""
    if code is None and name in _as_typed:
        return name
    stem, _, count = name.rpartition(" ")
    stem, ending = (stem, f" {count}") if stem and count.isdigit() else (name, "")
    return catalogue(code or language()).get(f"names.{stem}", stem) + ending


def words(value: Arg) -> str:
    """Any argument of a message, as the message would show it."""
    return _formatted(value, "")


def number(value: float, signed: bool = False) -> str:
    digits = str(abs(value)) if isinstance(value, int) else f"{abs(value):.2f}".rstrip("0").rstrip(".")
    sign = "−" if value < 0 and digits != "0" else "+" if signed else ""
    return sign + (digits.replace(".", ",") if language() == "de" else digits)


def percent(chance: float) -> str:
    """A chance from 0 to 1. Only a certainty is shown as 0 % or 100 %."""
    if 0 < chance < 0.001:
        return f"< {number(0.1)} %"
    if 0.999 < chance < 1:
        return f"> {number(99.9)} %"
    return f"{number(round(chance * 100, 1))} %"


def read_number(typed: str) -> float | None:
    """A number as people type it: with a sign, a typographic minus or a decimal comma."""
    if re.fullmatch(r"\D?[1-9][0-9]{0,2}(,[0-9]{3}|\.000)", typed.strip()):
        # More likely thousands than a fraction, and 10,000 must not become 10.
        return None
    plain = re.sub(r"^([+-])\s+", r"\1", typed.strip().replace("−", "-").replace("–", "-")).replace(",", ".")
    if re.fullmatch(r"[+-]?[0-9]{1,18}", plain):
        return int(plain)
    return float(plain) if re.fullmatch(r"[+-]?[0-9]{0,18}\.[0-9]{1,18}", plain) else None


def _worded(key: str, args: dict[str, Arg]) -> str:
    message = catalogue(language()).get(key, key)
    if "{" not in message:
        return message
    worded = ""
    for literal, name, spec, _ in _parsed(message):
        worded += literal if name is None else literal + _formatted(args.get(name, "?"), spec or "")
    return worded


@lru_cache(maxsize=2048)
def _parsed(message: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(string.Formatter().parse(message))


def _formatted(value: Arg, spec: str) -> str:
    """`{n:+}` signs a number, `{n:one|many}` picks a word by it, and `{list:; }` names what joins a list.

    `{list:and}` writes one as a sentence would. A string is taken for a name, and translated if it ships,
    unless it is written `{note:typed}`.
    """
    if spec == "typed":
        return str(value)
    if isinstance(value, tuple) and spec == "and":
        return tr("word.and", first=value[:-1], last=value[-1]) if len(value) > 1 else _formatted(value, "")
    if isinstance(value, tuple):
        return (spec or ", ").join(_formatted(item, "") for item in value)
    if "|" in spec:
        return spec.split("|")[0 if value == 1 else 1]
    if isinstance(value, int | float):
        return number(value, signed=spec == "+")
    return local_name(value) if isinstance(value, str) else str(value)
