"""What the commands of an adventure have found, for the window and for scripts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from referee.base.text import Text
from referee.engine.play import Result


@dataclass(frozen=True)
class RoomShown(Result):
    room_id: int
    facts: Mapping[str, Any]

    def as_json(self) -> dict[str, Any]:
        return {"room": dict(self.facts)}


@dataclass(frozen=True)
class PassageShown(Result):
    passage: str


@dataclass(frozen=True)
class AdventureImported(Result):
    room_ids: tuple[int, ...]
    table_ids: tuple[int, ...]
    remarks: tuple[Text, ...]

    def as_json(self) -> dict[str, Any]:
        return {}
