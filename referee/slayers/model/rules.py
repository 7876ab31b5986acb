"""The house rules of Dungeonslayers. The defaults are the `rulebook` preset."""

from referee.dice.check import Style
from referee.engine.house_rules import HouseRules, ruling, source


class SlayersRules(HouseRules):
    succeed_on_equal: bool = source(True, "tests")
    assign_dice: bool = source(True, "tests")

    obstacle_penalty: int = source(1, "attacks", le=100)
    combat_details: bool = source(True, "attacks")

    range_step: int = source(10, "details", ge=1)
    adjacent_penalty: int = source(2, "details", le=100)
    ally_penalty: int = source(1, "details", le=100)
    aim_bonus: int = source(2, "details", le=100)
    aim_limit: int = source(10, "details", le=100)
    prone_penalty: int = source(2, "details", le=100)
    size_step: int = source(2, "details", le=100)
    surprise_bonus: int = source(10, "details", le=100)

    conditions_count: bool = ruling(True, "options")
    slaying_dice: bool = source(False, "options")
    slayer_points: bool = source(False, "options")
    group_like_foes: bool = ruling(True, "options")
    wading: bool = ruling(True, "options")
    count_arrows: bool = source(False, "options")
    first_hour: int = ruling(8, "options", le=23)
    room_minutes: int = ruling(10, "options", le=240)
    sight: int = ruling(15, "options", ge=1, le=40)

    @property
    def combat_style(self) -> Style:
        """Slaying dice are for attacks and defense only."""
        return Style(self.succeed_on_equal, self.assign_dice, self.slaying_dice)
