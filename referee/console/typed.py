"""From a typed line to a command."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee import limits
from referee.console import slots
from referee.console.common import COMMON
from referee.console.patterns import Cursor, Pattern, Slot, Word, matches, split
from referee.dice.source import RealDice
from referee.errors import Malformed, unknown
from referee.game import GameName
from referee.play import Play
from referee.table import Outcome, Table
from referee.text import text


@dataclass(frozen=True)
class Typed:
    pattern: Pattern
    values: Sequence[Any]
    faces: tuple[str, ...] = ()
    force: bool = False
    secret: bool = False

    def __call__(self, play: Play[Any]) -> None:
        self.pattern.rule(play, *self.values)

    def run(self, table: Table, real: RealDice = "off") -> Outcome:
        if not self.pattern.on_table:
            return table.perform(self, self.faces, real, self.force, self.secret)
        if self.faces:
            raise Malformed("dice.left_over", faces=self.faces[:10])
        outcome: Outcome = self.pattern.rule(table, *self.values)
        return outcome


def grammar(game: GameName) -> tuple[list[Pattern], Mapping[str, Slot]]:
    if game == "wizard":
        from referee.console.wizard import PATTERNS, SLOTS
    else:
        from referee.console.slayers import PATTERNS, SLOTS
    helping = Pattern("help [TITLE]", _help, on_table=True)
    return [*PATTERNS, *COMMON, helping], {**slots.SLOTS, "DICE": _dice, **SLOTS}


def commands_in(line: str, game: GameName, state: object) -> list[str]:
    """The commands on a line: none on a blank one, and several where sentences run on as in the game's own example."""
    if len(line) > limits.LINE_LENGTH:
        raise Malformed("typed.too_long", limit=limits.LINE_LENGTH)
    line = (
        line.replace("```", " ").strip() if line.lstrip().startswith("```") or line.rstrip().endswith("```") else line
    )
    if not split(line):
        return []
    if game != "wizard" or not re.search(r"\w\.\s+\w", line) or _fits(line, game, state):
        return [line]
    sentences = [
        part for sentence in re.split(r"(?<=\.)\s+", line.partition("#")[0]) for part in _run_on(sentence, game, state)
    ]
    return [sentence for sentence in sentences if split(sentence)]


def parse(line: str, game: GameName, state: object) -> Typed:
    words = split(line)
    prefixes = set()
    while len(words) > 1 and (words[0].says("force") or words[0].says("secret")):
        prefixes.add(words.pop(0).text.casefold())
    patterns, readers = grammar(game)
    words, faces = without_faces(words)
    cursor = Cursor(line, words, state)
    for pattern in patterns:
        for values, end in matches(cursor, pattern, readers, 0):
            if end == len(words):
                return Typed(pattern, values, faces, "force" in prefixes, "secret" in prefixes)
            cursor.expect(end, "end")
    raise cursor.error()


def without_faces(words: list[Word]) -> tuple[list[Word], tuple[str, ...]]:
    """A command, and the faces of the `dice F F …` after it."""
    at = next((index for index in range(len(words) - 2, 0, -1) if words[index].says("dice")), None)
    if at is None or any(word.says("note") for word in words[:2]):
        return words, ()
    typed = re.sub(r"\s*/\s*", "/", " ".join(word.text for word in words[at + 1 :]))
    return words[:at], tuple(typed.replace(",", " ").split())


def _dice(cursor: Cursor, at: int) -> Iterator[tuple[str, int]]:
    """An expression, unless it begins with a word, which is more likely a mistyped command."""
    if at < len(cursor.words) and not re.match(r"[^\W\d]{2}", cursor.words[at].text):
        yield from slots.rest(cursor, at)


def _fits(line: str, game: GameName, state: object) -> bool:
    try:
        parse(line, game, state)
    except Malformed:
        return False
    return True


def _run_on(sentence: str, game: GameName, state: object) -> list[str]:
    """Two commands with no full stop between them."""
    if not _fits(sentence, game, state):
        for word in split(sentence)[1:8]:
            halves = [sentence[: word.start], sentence[word.start :]]
            if all(_fits(half, game, state) for half in halves):
                return halves
    return [sentence]


def _help(table: Table, word: str | None) -> Outcome:
    usages = [pattern.help for pattern in grammar(table.game.name)[0]]
    fitting = [usage for usage in usages if not word or word.casefold() in re.split(r"[][ |]", usage)]
    if word and not fitting:
        raise unknown(text("expected.command"), word, (usage.split()[0] for usage in usages))
    return Outcome(answers=[*(text("word.plain", value=usage) for usage in fitting), text("typed.help")])
