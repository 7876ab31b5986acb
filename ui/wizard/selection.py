"""Who is selected, in the terms of this game."""

from referee.wizard.state import Party
from ui.wizard.navigation import WizardDesk


def selected_monsters(desk: WizardDesk) -> list[int]:
    units = (desk.state.units[unit_id] for unit_id in desk.selection)
    return [unit.id for unit in units if unit.role == "monster" and unit.standing]


def selected_party(desk: WizardDesk) -> Party | None:
    unit = desk.state.units.get(desk.selected or 0)
    return desk.state.parties.get(unit.party or 0) if unit and unit.standing else None
