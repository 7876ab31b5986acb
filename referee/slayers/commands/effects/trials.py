"""A character's test, which spends what was declared for it, and which luck may repeat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from referee.base.text import text
from referee.dice.check import Check
from referee.engine.by_hand import AnyPlay
from referee.engine.rolls import Trial
from referee.slayers.commands.effects import reminding, spending
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.effects.situation import Situation

# An effect of the GM's own that repeats every failure must not roll for ever.
_MOST_REPEATS = 10


@dataclass(frozen=True)
class CharacterTrial(Trial):
    situation: Situation | None = None
    # The keys of the declared entries that it counts.
    spends: tuple[str, ...] = ()
    is_defense: bool = False

    def after(self, any_play: AnyPlay, rolled: Check, again: Callable[[], Check]) -> Check:
        play, situation = cast(SlayersPlay, any_play), self.situation
        if situation is None:
            return rolled
        if self.spends:
            spending.use_up(play, situation.own.id, self.spends)
        if situation.test:
            reminding.remind(play, situation, "test")
        for _ in range(_MOST_REPEATS):
            if rolled.success or not self._repeats(play, situation, rolled):
                break
            rolled = again()
        return rolled

    def _repeats(self, play: SlayersPlay, situation: Situation, rolled: Check) -> bool:
        unit = play.state.units[situation.own.id]
        if not (play.choices.asks or unit.spent or unit.holdings.waives):
            return False
        waivers = ["failure"]
        if rolled.fumble:
            waivers += ("fumble", "defense_fumble") if self.is_defense else ("fumble",)
        occasion = text("uses.rolled", trial=self.what, roll=rolled.text)
        return spending.waive(play, situation, *waivers, occasion=occasion)
