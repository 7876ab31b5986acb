"""The dice of a roll on a table."""

import re
from dataclasses import dataclass, field

from referee.base.terms import Term
from referee.base.text import Text, text
from referee.dice import notation
from referee.dice.check import blocks
from referee.dice.source import Face
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.things import loot_tables
from referee.slayers.queries.things.loot_tables import LootTable

_CALL = re.compile(r"\[(\w+)(?::(\d+))?\]")


@dataclass
class LootDice:
    """The dice of one roll on a table, with all that follows from it."""

    play: SlayersPlay
    faces: list[Face] = field(default_factory=list)
    steps: list[Term] = field(default_factory=list)

    def total(self, dice: str, title: Text | str) -> int:
        rolled = notation.roll(dice, self.play.dice, text("dice_table.purpose", table=title, dice=dice))
        self.faces += rolled.faces
        return rolled.total

    def loot_number(self, value: int, title: Text | str) -> int | None:
        """The result of a test is the row. A 1 is no ever-success here."""
        purpose = text("dice_table.purpose_test", table=title, value=value)
        faces = [(self.play.dice.roll(20, purpose), block) for block in blocks(value)]
        self.faces += [face for face, _ in faces]
        return sum(face.value for face, block in faces if face.value <= block) or None

    def number(self, dice: str, value: str, title: Text | str) -> int | None:
        """`value` is a number to be tested, dice that take the place of the table's, or nothing."""
        return self.loot_number(int(value), title) if value.isdigit() else self.total(value or dice, title)

    def row(self, table: LootTable, value: str = "") -> str:
        """With its choice made, and the tables that it calls rolled. A test that fails gives nothing."""
        number = self.number(table.dice, value, table.title)
        self.steps.append(Term(table.title, number or 0))
        if number is None:
            return ""
        choices = table.row_for(number).split(" | ")
        chosen = choices[self.total(f"d{len(choices)}", table.title) - 1] if choices[1:] else choices[0]
        every = loot_tables.tables("things") | loot_tables.tables("effects")
        return _CALL.sub(lambda call: self.row(every[call[1]], call[2] or ""), chosen)

    def effect(self, code: str) -> str:
        return self.row(loot_tables.tables("effects")[code])

    def effect_number(self, code: str) -> int:
        return sum(map(int, self.effect(code).split(" & ")))
