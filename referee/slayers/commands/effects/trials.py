"""What follows a character's test: it spends what was declared for it, and luck may repeat it."""

from collections.abc import Callable

from referee.base.text import text
from referee.dice.check import Check
from referee.slayers.commands.effects import reminding, spending
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.effects.character_trial import CharacterTrial
from referee.slayers.queries.effects.situation import Situation

# An effect of the GM's own that repeats every failure must not roll for ever.
_MOST_REPEATS = 10


def roll_that_counts(trial: CharacterTrial, play: SlayersPlay, rolled: Check, again: Callable[[], Check]) -> Check:
    situation = trial.situation
    if situation is None:
        return rolled
    if trial.spends:
        spending.use_up(play, situation.own.id, trial.spends)
    if situation.test:
        reminding.remind(play, situation, "test")
    for _ in range(_MOST_REPEATS):
        if rolled.success or not _is_repeated(play, trial, situation, rolled):
            break
        rolled = again()
    return rolled


def _is_repeated(play: SlayersPlay, trial: CharacterTrial, situation: Situation, rolled: Check) -> bool:
    unit = play.state.units[situation.own.id]
    if not (play.choices.asks or unit.spent or unit.holdings.waives):
        return False
    waivers = ["failure"]
    if rolled.fumble:
        waivers += ("fumble", "defense_fumble") if trial.is_defense else ("fumble",)
    occasion = text("uses.rolled", trial=trial.what, roll=rolled.text)
    return spending.waive(play, situation, *waivers, occasion=occasion)
