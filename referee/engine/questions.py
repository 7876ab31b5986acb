"""Choices that a rule needs in mid-command, such as whether a hero dodges."""

from collections.abc import Sequence

from referee.base.text import Text


class ChoiceNeeded(Exception):
    """The window asks, and runs the command again with the answer. The app's dice then fall as they did."""

    def __init__(self, question: Text, options: Sequence[Text]) -> None:
        super().__init__(question.key)
        self.question, self.options = question, tuple(options)


class Choices:
    """The answers given so far. With None, nobody is asked: a script, a preview or a forecast takes the default."""

    def __init__(self, given: Sequence[int] | None = None) -> None:
        self.asks = given is not None
        self._left = list(given or ())

    def ask(self, question: Text, options: Sequence[Text], default: int = 0) -> int:
        if self._left:
            return self._left.pop(0)
        if self.asks:
            raise ChoiceNeeded(question, options)
        return default
