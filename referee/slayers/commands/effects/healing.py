"""Healing, curing, regrowing and reviving."""

from referee.base import limits
from referee.base.text import text
from referee.engine import by_hand
from referee.slayers.commands.effects import (
    conditions,
    states,
    wounds,
)
from referee.slayers.model.character import Character
from referee.slayers.model.holdings import Held
from referee.slayers.model.lasting import Lasting
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import (
    Heal,
)
from referee.slayers.queries.effects.durations import rounds_of
from referee.slayers.queries.effects.situation import Situation


def heal(play: SlayersPlay, held: Held[Heal], facing: Situation, amount: int) -> None:
    effect, unit = held.effect, facing.own
    if effect.how == "revive":
        _revive(play, held, unit)
    elif effect.how == "buffer":
        play.put(unit.but(buffer=min(amount, limits.STAT)))
        line = text("blow.buffer", name=unit.name, amount=amount, what=held.title)
        play.log(line, "good", about=(unit.id,), public=play.state.life_is_known(unit))
    for condition in effect.cures:
        if play.state.units[unit.id].has(condition):
            conditions.set_condition(play, unit.id, condition, False)
    drains = [lasting for lasting in play.state.units[unit.id].lasting if lasting.is_drain]
    conditions.end_these(play, unit.id, drains[: effect.restores])
    if effect.how == "life" and amount and not unit.has("unhealable"):
        wounds.heal(play, unit.id, held.title, amount, facing.other, unit.scarred if effect.but_not else 0)


def can_mend(healing: Heal, unit: Character) -> bool:
    is_hurt = unit.life < unit.max_life - (unit.scarred if healing.but_not else 0)
    return is_hurt or (healing.regrows and bool(lost_limbs(unit)))


def lost_limbs(unit: Character) -> list[Lasting]:
    losses = (held.of for held in unit.holdings.modifies.get("extra_attacks", ()))
    return [lasting for lasting in losses if isinstance(lasting, Lasting) and lasting.is_drain]


def _revive(play: SlayersPlay, held: Held[Heal], unit: Character) -> None:
    if _is_too_late(play, held, unit):
        play.log(text("blow.too_late", name=unit.name), "alert", about=(unit.id,), public=True)
        return
    if unit.value("body") <= 1:
        play.log(text("blow.too_frail", name=unit.name), "alert", about=(unit.id,))
        return
    overridden = {**unit.overrides, "body": unit.overrides["body"] - 1} if "body" in unit.overrides else None
    frailer = unit.but(overrides=overridden) if overridden else unit.but(body=unit.body - 1)
    by_hand.put_edited(play, frailer.but(lost_body=unit.lost_body + 1).with_life(1))
    play.log(text("blow.revived", name=unit.name), "good", about=(unit.id,), public=True)


def _is_too_late(play: SlayersPlay, held: Held[Heal], unit: Character) -> bool:
    """No die is rolled while even its lowest face would do."""
    situation, time = Situation(unit), held.effect.within
    dead_for = 0 if unit.died_at is None else play.state.clock - unit.died_at
    if time is None or dead_for <= (rounds_of(time, situation, held, lambda _: 1) or 0):
        return False
    return dead_for > (rounds_of(time, situation, held, states.die_for(play, situation, held.title)) or 0)
