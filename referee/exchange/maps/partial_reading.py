"""Taking what can be read of a map file, and listing the rest."""

from typing import TypeVar

from pydantic import ValidationError

from referee.base.model import explained
from referee.base.text import Text, text
from referee.exchange.source_file import Foreign

F = TypeVar("F", bound=Foreign)
_MOST_LISTED = 20


class Leftovers:
    def __init__(self) -> None:
        self._lines: list[Text] = []
        self._unlisted = 0

    @property
    def remarks(self) -> list[Text]:
        return [*self._lines, text("import.map_more_left_out", count=self._unlisted)] if self._unlisted else self._lines

    def add(self, place: str, cause: Text) -> None:
        if len(self._lines) < _MOST_LISTED:
            self._lines.append(text("import.map_left_out", place=place, cause=cause))
        else:
            self._unlisted += 1

    def listed(self, value: object, place: str) -> list[object]:
        if value is not None and not isinstance(value, list):
            self.add(place, text("import.map_no_list"))
        return value if isinstance(value, list) else []

    def one(self, kind: type[F], value: object, place: str) -> F | None:
        try:
            return kind.model_validate(value)
        except ValidationError as error:
            within = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error.errors()[0]["loc"])
            self.add((place + within).lstrip("."), explained(error, place).text)
            return None

    def each(self, kind: type[F], value: object, place: str) -> dict[str, F]:
        """The readable entries of a list, by their places in the file."""
        entries = ((f"{place}[{index}]", entry) for index, entry in enumerate(self.listed(value, place)))
        return {at: read for at, entry in entries if (read := self.one(kind, entry, at))}
