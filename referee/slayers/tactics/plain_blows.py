"""A forecast's short cut for the commonest turn: an attack of which nothing comes but its damage."""

from functools import cache, partial
from typing import NamedTuple

from referee.base.text import Text
from referee.dice.check import Style, roll_check
from referee.dice.source import Dice, Face
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Heal, Remind
from referee.slayers.model.words import Moment
from referee.slayers.queries.combat import readiness
from referee.slayers.queries.combat.plans import Plan

_ANY_PURPOSE = Text("check.plain")


class ArenaDice(Dice):
    """Faces can be put back, so that the full rules play the very roll that the short cut could not."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._put_back: list[Face] = []

    def roll(self, sides: int, purpose: Text, hero: bool = True, who: int | None = None) -> Face:
        return self._put_back.pop() if self._put_back else self.fresh(sides)

    def fresh(self, sides: int) -> Face:
        return super().roll(sides, _ANY_PURPOSE)

    def d20(self) -> Face:
        return self.fresh(20)

    def put_back(self, faces: tuple[Face, ...]) -> None:
        self._put_back += reversed(faces)


class PlainBlow(NamedTuple):
    target: int
    attack: int
    defense: int
    style: Style
    fumbles_count: bool

    def roll(self, dice: ArenaDice) -> int | None:
        """The damage. After a fumble that counts there is none, and the faces have been put back."""
        result, faces = _rolled(self.attack, self.style, dice)
        parried, more = _rolled(self.defense, self.style, dice) if result else (0, ())
        if self.fumbles_count and (faces[0].value == 20 or (more and more[0].value == 20)):
            dice.put_back(faces + more)
            return None
        return max(0, result - parried)


def _rolled(value: int, style: Style, dice: ArenaDice) -> tuple[int, tuple[Face, ...]]:
    if value > 20 or style.slaying:
        rolled = roll_check(value, style, dice.d20)
        return rolled.result, rolled.faces
    face = dice.fresh(20)
    return _results(value, style)[face.value - 1], (face,)


@cache
def _results(value: int, style: Style) -> tuple[int, ...]:
    """Of a test with one die, by its face."""
    return tuple(roll_check(value, style, partial(Face, face)).result for face in range(1, 21))


def plain_blow(state: SlayersState, plan: Plan) -> PlainBlow | None:
    """None if anything but the two rolls could come of it."""
    means, attacker, target = plan.means, plan.attacker, plan.target
    has_cost = means.use.uses or means.use.cooldown or means.use.life != "0" or (means.spell and means.spell.cooldown)
    has_more = plan.further or plan.on_defense or plan.on_damage or plan.times or plan.spends or plan.target_spends
    if has_cost or has_more or means.use.area or means.use.save or len(plan.passing) > 1 or plan.defense is None:
        return None
    if (
        not (means.rolls and means.wound and means.wound.effect.amount == "result")
        or attacker.aimed
        or readiness.ammunition(state, means)
    ):
        return None
    if _reacts(attacker, "turn_end", "attack", "cast", "hit", "wound") or _reacts(target, "struck", "wounded"):
        return None
    regenerates = any(isinstance(held.effect, Heal) for held in target.holdings.at.get("turn", ()))
    if regenerates or (state.rules.slayer_points and attacker.side == "hero"):
        return None
    fumbles_count = state.rules.combat_details or "fumble" in attacker.holdings.at
    return PlainBlow(target.id, plan.attack.value, plan.defense.value, plan.style, fumbles_count)


def _reacts(unit: Character, *moments: Moment) -> bool:
    fired = (held for moment in moments for held in unit.holdings.at.get(moment, ()))
    ends = any(lasting.state.ends_on or lasting.state.condition for lasting in unit.lasting) or unit.has("asleep")
    waits = any(spent.declared for spent in unit.spent.values())
    return ends or waits or bool(unit.holdings.waives) or any(not isinstance(held.effect, Remind) for held in fired)
