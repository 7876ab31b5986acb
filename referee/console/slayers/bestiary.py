"""The typed commands for the bestiary."""

from referee.base.text import text
from referee.campaign.table import Outcome, Table
from referee.console import arguments
from referee.console.patterns import Pattern
from referee.console.patterns import Slot as Reader
from referee.engine.scene import Square
from referee.slayers.characters import bestiary
from referee.slayers.characters.character import Character
from referee.slayers.state import SlayersPlay
from referee.storage import library


def _add(play: SlayersPlay, number: int | None, creature: Character, near: Square | None, hidden: bool) -> None:
    library.add_copies(play, 1 if number is None else number, creature, near, hidden)


def _list_bestiary(play: SlayersPlay, search: str | None) -> None:
    for creature in bestiary.matching(bestiary.every(play.state), search or ""):
        play.answers.append(text("check.public", trial=creature.name, roll=bestiary.outline(creature)))


def _share(table: Table, creature: Character) -> Outcome:
    library.keep(creature, table.file.picture(creature.portrait or ""))
    return Outcome(answers=[text("table.in_library", name=creature.name)])


SLOTS: dict[str, Reader] = {
    "CREATURE": arguments.named(
        "creature", lambda state: {c.name: c for c in (*library.read().creatures, *bestiary.every(state))}
    ),
}

PATTERNS: list[Pattern] = [
    Pattern("add [N] CREATURE [at X_Y] [hidden]", _add),
    Pattern("bestiary keep NAME", bestiary.keep),
    Pattern("bestiary share CREATURE", _share, on_table=True),
    Pattern("bestiary forget CREATURE", bestiary.forget),
    Pattern("bestiary [TITLE]", _list_bestiary),
]
