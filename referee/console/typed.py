"""From a typed line to a command."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from referee.base import limits
from referee.base.errors import Malformed, unknown
from referee.base.progress import Progress
from referee.base.text import text
from referee.campaign.host import Host
from referee.campaign.requests import Attempt
from referee.campaign.table import Outcome, Table
from referee.console import arguments, phones
from referee.console.common import COMMON
from referee.console.patterns import Cursor, Pattern, Slot, Word, matches, split
from referee.dice.source import faces_in
from referee.engine.game import GAMES, GameName
from referee.engine.play import Command, Play


@dataclass(frozen=True)
class Typed:
    pattern: Pattern
    values: Sequence[Any]
    faces: tuple[str, ...] = ()
    force: bool = False
    secret: bool = False

    def __call__(self, play: Play[Any]) -> None:
        self.pattern.rule(play, *self.values)

    @property
    def is_step(self) -> bool:
        return not (self.pattern.on_table or self.pattern.on_host or self.pattern.takes_long)

    def long_work(self, table: Table) -> Callable[[Progress], Command]:
        work: Callable[[Progress], Command] = self.pattern.rule(table, *self.values)
        return work

    def run(self, host: Host) -> Outcome:
        """As a script runs it, without asking for any die or choice."""
        if self.is_step or self.pattern.takes_long:
            command = self if self.is_step else self.long_work(host.table)(Progress())
            return host.run(Attempt(command, self.faces, self.force, self.secret, asks=False)) or Outcome()
        if self.faces:
            raise Malformed("dice.left_over", faces=self.faces[:10])
        with host.outside_steps():
            outcome: Outcome = self.pattern.rule(host if self.pattern.on_host else host.table, *self.values)
        return outcome


def grammar(game: GameName) -> tuple[list[Pattern], Mapping[str, Slot]]:
    if game == "wizard":
        from referee.console.wizard import PATTERNS, SLOTS
    else:
        from referee.console.slayers.commands import PATTERNS, SLOTS
    helping = Pattern("help [TITLE]", _help, on_table=True)
    return [*PATTERNS, *COMMON, *phones.PATTERNS, helping], {
        **arguments.SLOTS,
        "DICE": _dice,
        **phones.SLOTS,
        **SLOTS,
    }


def commands_in(line: str, game: GameName, state: object) -> list[str]:
    """The commands on a line: none on a blank one, and several where sentences run on as in the game's own example."""
    if len(line) > limits.LINE_LENGTH:
        raise Malformed("typed.too_long", limit=limits.LINE_LENGTH)
    line = (
        line.replace("```", " ").strip() if line.lstrip().startswith("```") or line.rstrip().endswith("```") else line
    )
    # As dice are asked for in a chat.
    line = re.sub(
        r"(?i)^\s*(?:[/!]?r|[/!]roll)\s", "roll ", re.sub(r"(?i)^\s*/(?:gr|gmr|gmroll)\s", "secret roll ", line)
    )
    words = split(line)
    starts = [0, *(word.start for before, word in pairwise(words) if before.ends_sentence)]
    if game != "wizard" or len(starts) == 1 or _fits(line, game, state):
        return [line] if words else []
    if len(starts) > limits.COMMANDS_ON_A_LINE:
        raise Malformed("typed.too_many", limit=limits.COMMANDS_ON_A_LINE)
    sentences = (line[start:end].strip() for start, end in pairwise([*starts, len(line)]))
    return [command for sentence in sentences if split(sentence) for command in _run_on(sentence, game, state)]


def parse(line: str, game: GameName, state: object, selected: Iterable[int] = ()) -> Typed:
    _refuse_unprintable(line)
    words = split(line)
    prefixes = set()
    while words and (words[0].says("force") or words[0].says("secret")):
        prefixes.add(prefix := words.pop(0).text.casefold())
        if not words:
            raise Malformed("typed.prefix_alone", word=prefix)
    if not _is_note(words) and any(word.text in '"“„”' and not word.quoted for word in words):
        raise Malformed("typed.open_quote")
    patterns, readers = grammar(game)
    cursors = []
    # The whole line comes second, as a unit may be called Dice.
    for command, faces in dict.fromkeys((tuple(w), f) for w, f in (without_faces(words), (words, ()))):
        cursors.append(cursor := Cursor(line, command, state, memo={"selected": tuple(selected)}))
        cursor.causes |= {at: text("typed.faces") for at, word in enumerate(command) if at and word.says("dice")}
        for pattern in patterns:
            for values, end in matches(cursor, pattern, readers, 0):
                if end == len(command):
                    return Typed(pattern, values, faces, "force" in prefixes, "secret" in prefixes)
                cursor.expect(end, "end")
    raise (words and cursors[0].furthest == 0 and _no_command(words[0], game)) or cursors[0].error()


def without_faces(words: list[Word]) -> tuple[list[Word], tuple[str, ...]]:
    """A command, and the faces of the `dice F F …` after it."""
    at = next((index for index in range(len(words) - 2, 0, -1) if words[index].says("dice")), None)
    if at is None or _is_note(words):
        return words, ()
    faces = faces_in(" ".join(word.text for word in words[at + 1 :]))
    return (words[:at], faces) if faces and all(re.search(r"\d", face) for face in faces) else (words, ())


def _is_note(words: Sequence[Word]) -> bool:
    """In a note or a whisper, quotes and the word `dice` mean nothing."""
    verbs = words[1:2] if words and words[0].says("draw") else words[:1]
    return any(verb.says("note") or verb.says("whisper") for verb in verbs)


def _refuse_unprintable(line: str) -> None:
    if re.search("[\ud800-\udfff]", line):
        raise Malformed("typed.not_utf8")
    if control := re.search(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", line):
        raise Malformed("typed.control", code=f"U+{ord(control[0]):04X}")


def _no_command(word: Word, game: GameName) -> Malformed | None:
    """The error for a first word that is no slip of the finger."""
    if re.match(r"(?i)\d*[dw][\d%]", word.text):
        quoted = text("word.quoted", word=word.text[:60])
        return Malformed(
            "error.unknown_near", what=text("expected.command"), word=quoted, near=f"roll {word.text[:60]}"
        )
    if any(word.says(pattern.usage.split()[0]) for other in GAMES if other != game for pattern in grammar(other)[0]):
        return Malformed("typed.see_help", cause=text("typed.other_game", word=word.text))
    return None


def _dice(cursor: Cursor, at: int) -> Iterator[tuple[str, int]]:
    """An expression, unless it begins with a word, which is more likely a mistyped command."""
    cursor.expect(at, "expression")
    if at < len(cursor.words) and not re.match(r"[^\W\d]{2}", cursor.words[at].text):
        yield from arguments.expression(cursor, at)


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


def _help(table: Table, topic: str | None) -> Outcome:
    usages = {
        pattern.help: re.split(r"[][ |]", pattern.help) for pattern in grammar(table.game.name)[0] if pattern.listed
    }
    asked = set((topic or "").casefold().split())
    fitting = [usage for usage, words in usages.items() if asked <= set(words)]
    if topic and not fitting and not asked <= {"dice", "force"}:
        raise unknown(text("expected.command"), topic, (words[0] for words in usages.values()))
    return Outcome(answers=[*(text("word.plain", value=usage) for usage in fitting), text("typed.help")])
