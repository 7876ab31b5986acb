"""Words between the GM and some of the players, which the others do not get."""

from collections.abc import Sequence
from typing import Any

from referee.base.errors import Impossible
from referee.base.model import Note
from referee.base.text import text
from referee.engine.intents import Intent
from referee.engine.play import Play
from referee.engine.state import GameState, Whisper


def whisper(play: Play[Any], heroes: Sequence[int], words: str) -> None:
    """From the GM."""
    if not heroes:
        raise Impossible("whisper.nobody")
    units = [play.state.units[hero] for hero in heroes]
    for unit in units:
        if not play.state.is_hero(unit):
            raise Impossible("whisper.no_player", name=unit.name)
    said = _keep(play, heroes, words, from_gm=True)
    play.log(text("whisper.to", names=tuple(unit.name for unit in units), words=said), "note")


class WhisperToGm(Intent):
    timing = "any"

    hero: int
    words: Note = ""

    @property
    def acts_for(self) -> int:
        return self.hero

    def run(self, play: Play[Any]) -> None:
        said = _keep(play, [self.hero], self.words, from_gm=False)
        play.log(text("whisper.from", name=play.state.units[self.hero].name, words=said), "note")


def with_heroes(state: GameState, heroes: Sequence[int], after: int = 0) -> list[Whisper]:
    """Oldest first. All whispers are numbered from 1."""
    later = (said for number, said in sorted(state.whispers.items()) if number > after)
    return [said for said in later if not set(said.heroes).isdisjoint(heroes)]


def _keep(play: Play[Any], heroes: Sequence[int], words: str, from_gm: bool) -> str:
    if not words.strip():
        raise Impossible("whisper.empty")
    said = Whisper.checked({"heroes": tuple(heroes), "words": words.strip(), "from_gm": from_gm})
    play.store("whispers", len(play.state.whispers) + 1, said)
    return said.words
