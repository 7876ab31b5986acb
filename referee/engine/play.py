"""One command at work: the state as it changes, its dice, and the log lines that it writes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from typing import Any, Generic, TypeVar

from referee.base import limits
from referee.base.caching import replaced
from referee.base.errors import Impossible, Refusal
from referee.base.terms import Terms
from referee.base.text import LANGUAGES, Arg, Text, local_name, text
from referee.dice.source import Dice
from referee.engine.log import Entry, Tone
from referee.engine.questions import Choices
from referee.engine.state import GameState
from referee.engine.units import Unit

S = TypeVar("S", bound=GameState, covariant=True)
U = TypeVar("U", bound=Unit)


@dataclass(frozen=True)
class Result:
    """What a command found. Each rule has a subclass of its own, whose fields are the keys of `play --json`."""

    def as_json(self) -> dict[str, Any]:
        """A result that is only for the window overrides this."""
        return asdict(self)


class Play(Generic[S]):
    """Rules change a Play and nothing else. It is thrown away if one of them raises, so a refusal changes nothing."""

    # A forecast switches this off, so that rules on its path need not put their lines together.
    keeps_log = True

    def __init__(
        self, state: S, dice: Dice, forced: bool = False, secret: bool = False, choices: Sequence[int] | None = None
    ) -> None:
        self.choices = Choices(choices)
        self.before = state
        self.state = state
        self.dice = dice
        self.forced = forced
        self.secret = secret
        self.entries: list[Entry] = []
        # What a command shows without logging it.
        self.answers: list[Text] = []
        self.results: list[Result] = []
        self.pictures: dict[str, bytes] = {}

    def update(self, **changes: Any) -> None:
        self.state = self.state.but(**changes)

    def store(self, collection: str, key: int, value: object | None) -> None:
        """Sets one entry of a collection in the state, or removes it when given None."""
        entries = dict(getattr(self.state, collection))
        if value is None:
            entries.pop(key, None)
        else:
            entries[key] = value
        self.update(**{collection: entries})

    def put(self, *units: Unit) -> None:
        self.update(units={**self.state.units, **{unit.id: unit for unit in units}})

    def new_id(self) -> int:
        self.update(last_id=self.state.last_id + 1)
        return self.state.last_id

    def enlist(self, units: Iterable[U], number: int = 1) -> list[U]:
        """Adds so many new units, giving each its id."""
        if number < 1 or len(self.state.units) + number > limits.UNITS:
            raise Impossible("unit.too_many" if number > 0 else "unit.none", limit=limits.UNITS)
        added = [unit.but(id=self.new_id()) for _, unit in zip(range(number), units, strict=False)]
        self.put(*added)
        return added

    def keep_as_typed(self, name: str) -> None:
        """For a name that the GM has given. It is then never translated, even if one that ships is the same."""
        if name not in self.state.own_names and any(local_name(name, code) != name for code in LANGUAGES):
            self.update(own_names=(*self.state.own_names, name))

    def numbered_names(self, stem: str) -> Iterator[str]:
        """`Orc 1`, `Orc 2` and so on, without those in use."""
        taken = {unit.name.casefold() for unit in self.state.units.values()}
        candidates = (f"{stem[: limits.NAME_LENGTH - 5]} {number}" for number in count(1))
        return (name for name in candidates if name.casefold() not in taken)

    def refuse(self, key: str, /, **args: Arg) -> None:
        """Stops the command, unless the GM has said to do it anyway."""
        if not self.forced:
            raise Refusal(key, **args)
        overruled = text("gm.overruled", reason=Text(key, args))
        if all(entry.text != overruled for entry in self.entries):
            self.log(overruled, "gm")

    def log(
        self,
        line: Text,
        tone: Tone = "plain",
        *,
        terms: Terms = (),
        about: tuple[int, ...] = (),
        public: Text | bool = False,
    ) -> None:
        self.entries.append(Entry(line, self.state.stamp, tone, terms, about, False if self.secret else public))

    def changed_units(self) -> list[int]:
        """The ids of the units that this command has added or changed."""
        return replaced(self.before.units, self.state.units)


Command = Callable[[Play[Any]], None]
