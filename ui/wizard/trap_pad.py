"""The d100 at the trap that is selected."""

from referee.base.text import tr
from referee.wizard import editing, raids
from referee.wizard.places import Place, where
from referee.wizard.state import WizardState
from ui.panels.roll_pads import TrapPad, attempt_lines, trap_odds
from ui.widgets.stable_groups import Editable, LedgerRow
from ui.wizard.navigation import Navigator, WizardDesk
from ui.wizard.selection import selected_party


class DungeonTrapPad(TrapPad):
    """With no trap selected, nor a party that stands on one, it is the pad of both games."""

    def __init__(self, view: Navigator) -> None:
        super().__init__(view.desk)
        self._view = view

    def lines(self) -> list[LedgerRow]:
        state, place = self._view.desk.state, self._place()
        rollers = "pad.the_selected" if place is None else "dungeon.party_at_trap"
        self.who.put([(True, tr(rollers)), (False, tr("pad.a_number"))], self.who.value)
        if place is None:
            return super().lines()
        self.who.setVisible(raids.party_at(state, place) is not None)
        trap, modifier, st = state.tile(place), self.numbers["modifier"], self._typed_st(place)
        head = [
            LedgerRow("trap", tr("wizard.yield", what=trap.label, place=where(place)), bold=True),
            strength_line(self._view.desk, place),
            LedgerRow("modifier", tr("word.modifier"), (self.editable("modifier"),)),
        ]
        if st is None:
            return [*head, *party_odds(state, place, modifier)]
        typed = LedgerRow("st", tr("stat.st"), (self.editable("st", False),))
        return [*head, typed, *trap_odds(self.desk, trap.strength, [st], modifier)]

    def roll(self) -> None:
        place = self._place()
        if place is None:
            super().roll()
        else:
            self.desk.do(raids.try_trap, place, self._typed_st(place), self.numbers["modifier"])

    def _place(self) -> Place | None:
        party = selected_party(self._view.desk)
        place = party.at if party else self._view.selected_tile
        return place if place and self._view.desk.state.tile(place).kind == "trap" else None

    def _typed_st(self, place: Place) -> int | None:
        """None where the party on the trap rolls."""
        return None if self.who.value and raids.party_at(self._view.desk.state, place) else self.numbers["st"]


def strength_line(desk: WizardDesk, place: Place) -> LedgerRow:
    change = desk.doing(editing.set_tile_value, place, "strength")
    return LedgerRow(
        "strength", tr("trap.strength"), (Editable(desk.state.tile(place).strength, change, signed=False),)
    )


def party_odds(state: WizardState, place: Place, modifier: int) -> list[LedgerRow]:
    members = state.standing(place, "adventurers")
    attempts = raids.attempts(state, state.tile(place).strength, members, modifier)
    return attempt_lines(state.rules.trap_target, members, attempts)
