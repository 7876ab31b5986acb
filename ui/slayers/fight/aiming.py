"""What the selected character is about to do, and to whom. The map, the lists and the pad all share it."""

from collections.abc import Sequence

from referee.slayers.combat import targeting
from ui.slayers.navigation import Navigator


class Aiming:
    def __init__(self, view: Navigator) -> None:
        self._view = view

    def target_among(self, unit_ids: Sequence[int]) -> int | None:
        """Whom a right click on these means to attack, if anyone."""
        attacker, state = self._view.character, self._view.state
        if attacker is None or (attacker.side == state.units[unit_ids[0]].side and attacker.attack != "spell"):
            return None
        likely = (unit.id for unit in targeting.likely_targets(state, attacker) if unit.id in unit_ids)
        target = next(likely, unit_ids[0])
        return target if self._view.can_aim_at(target) else None

    def strike(self, target: int) -> None:
        self._view.strike(target)
