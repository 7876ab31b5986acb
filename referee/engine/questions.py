"""Choices that a rule needs in mid-command, such as whether a hero dodges."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from referee.base.text import Text, text

T = TypeVar("T")


@dataclass(eq=False)
class ChoiceNeeded(Exception):
    """The host asks, and runs the command again with the answer. The app's dice then fall as they did."""

    question: Text
    options: tuple[Text, ...]
    default: int = 0
    # The unit whose choice it is. With None, it is the choice of whoever gave the command.
    who: int | None = None


class Choices:
    """The answers given so far. With None, nobody is asked: a script, a preview or a forecast takes the default."""

    def __init__(self, given: Sequence[int] | None = None) -> None:
        self.asks = given is not None
        self._left = list(given or ())

    def ask(self, question: Text, options: Sequence[Text], default: int = 0, who: int | None = None) -> int:
        if self._left:
            return self._left.pop(0)
        if self.asks:
            raise ChoiceNeeded(question, tuple(options), default, who)
        return default

    def pick(self, question: Text, among: Sequence[T], title: Callable[[T], Text | str], who: int | None = None) -> T:
        """The first is the default. With only one there is nothing to ask."""
        if len(among) == 1:
            return among[0]
        return among[self.ask(question, [text("word.plain", value=title(option)) for option in among], who=who)]
