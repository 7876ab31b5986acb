"""What Referee remembers between sessions, apart from campaigns."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from referee.dice.source import RealDice
from referee.errors import FileProblem
from referee.storage.folders import data_folder, made, replace_file

_RECENT = 8


class Settings(BaseModel):
    language: Literal["system", "en", "de"] = "system"
    theme: Literal["dark", "light"] = "dark"
    preset: Literal["jsdsh", "rulebook"] = "jsdsh"
    real_dice: RealDice = "off"
    show_concentration: bool = True
    recent: list[str] = []
    # Qt's own record of the window and its splitters, in base64.
    layout: dict[str, str] = {}

    @classmethod
    def read(cls) -> "Settings":
        """Settings are not worth refusing to start over: without a readable file, the defaults hold."""
        try:
            return cls.model_validate_json((data_folder() / "settings.json").read_bytes())
        except (OSError, ValidationError):
            return cls()

    def save(self) -> None:
        with suppress(FileProblem, ValueError):
            replace_file(made(data_folder()) / "settings.json", self.model_dump_json(indent=2).encode())

    def opened(self, path: Path) -> None:
        self.recent = [str(path), *(other for other in self.recent if other != str(path))][:_RECENT]
        self.save()
