"""The typed command that proposes encounters."""

from collections import deque
from dataclasses import dataclass
from typing import Any

from referee.base.text import text
from referee.console.patterns import Pattern
from referee.console.patterns import Slot as Reader
from referee.engine.play import Result
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters.bands import KINDS, Kind
from referee.slayers.tactics.proposals import Difficulty, Search


@dataclass(frozen=True)
class Proposed(Result):
    encounters: list[dict[str, Any]]


def _propose(play: SlayersPlay, difficulty: Difficulty, kind: Kind | None, leader: Character | None) -> None:
    search = Search(play.state, difficulty, kind, leader)
    deque(search, 0)
    found = []
    for proposal in search.proposals:
        risk = text("encounter.remarks", remarks=proposal.remarks(play.state))
        play.answers.append(text("encounter.line", group=proposal.title, outlook=proposal.outlook, risk=risk))
        creatures = {creature.name: count for creature, count in proposal.lineup}
        wins = proposal.wins
        found.append({"creatures": creatures, "chance": wins.chance, "margin": wins.margin, "runs": wins.runs})
    if search.shortfall:
        play.answers.append(search.shortfall)
    play.results.append(Proposed(found))


SLOTS: dict[str, Reader] = {}

PATTERNS: list[Pattern] = [
    Pattern(f"encounter easy|fair|hard|deadly [of {'|'.join(KINDS)}] [led by CREATURE]", _propose, is_forecast=True)
]
