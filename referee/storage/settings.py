"""What Referee remembers from one start to the next, apart from campaigns."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from referee.base.errors import FileProblem
from referee.dice.source import RealDice
from referee.engine.game import GameName
from referee.storage.folders import data_folder, made, replace_file

_RECENT = 8


class Recent(BaseModel):
    path: str
    title: str
    game: str


class Settings(BaseModel):
    language: Literal["system", "en", "de"] = "system"
    theme: Literal["dark", "light"] = "dark"
    # The rules that the start screen has ready for a new campaign of each game.
    slayers_rules: Literal["rulebook", "jsdsh"] = "rulebook"
    wizard_rules: Literal["jsdsh", "siege"] = "jsdsh"
    suggestions: bool = True
    # The true size of the players' screen, where the system reports a wrong one. 0 trusts the system.
    players_inches: float = 0
    real_dice: RealDice = "off"
    # Where the GM last served the phones.
    phones_address: str = ""
    show_concentration: bool = True
    recent: list[Recent] = []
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

    def rules_for(self, game: GameName) -> str:
        return self.slayers_rules if game == "slayers" else self.wizard_rules

    def opened(self, path: Path, title: str, game: str) -> None:
        others = (other for other in self.recent if other.path != str(path))
        self.recent = [Recent(path=str(path), title=title, game=game), *others][:_RECENT]
        self.save()
