"""The effects that happen, at their moments or as they are used."""

from collections.abc import Iterable
from dataclasses import replace

from referee.base import limits
from referee.base.terms import Term
from referee.base.text import Text, text
from referee.dice.check import opposed
from referee.engine import rolls
from referee.engine.flash import Flash
from referee.engine.rolls import Trial
from referee.slayers.commands.effects import (
    conditions,
    healing,
    latching,
    making,
    pushing,
    reminding,
    revealing,
    spending,
    states,
    summoning,
    wearing,
    wounds,
)
from referee.slayers.model.character import Character
from referee.slayers.model.condition_effects import condition_name
from referee.slayers.model.holdings import Held, is_a
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import (
    HAPPENING,
    Alter,
    Damage,
    Heal,
    Latch,
    Make,
    Push,
    Remind,
    Reveal,
    Save,
    Shift,
    State,
    Summon,
    Time,
    Waive,
    Wear,
)
from referee.slayers.model.words import Moment
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.effects import cooldowns, defending, reminders, uses
from referee.slayers.queries.effects.defending import Defense
from referee.slayers.queries.effects.harm import Harm
from referee.slayers.queries.effects.situation import Situation

FALLING_DAMAGE = 3
_OF_AN_ATTACK = ("attack", "cast", "hit", "wound", "fumble", "struck", "wounded")


def fire(play: SlayersPlay, situation: Situation, moment: Moment, passing: Iterable[Held] = ()) -> None:
    """Lets happen what the situation's own party has for this moment. In its turn, one d20 is the `face` for all."""
    due = (*situation.own.holdings.at.get(moment, ()), *(held for held in passing if held.effect.on == moment))
    by_chance = [held for held in due if moment == "turn" and held.asks("face")]
    if by_chance:
        situation = situation._replace(face=states.die_for(play, situation, by_chance[0].title)(20))
    for held in due:
        happen(play, held, situation, for_other=moment in _OF_AN_ATTACK)


def happen(play: SlayersPlay, held: Held, situation: Situation, for_other: bool = True) -> int:
    """Returns the damage that it has done."""
    effect = held.effect
    if held.origin == "use" and is_a(held, Waive) and held.effect.what == "cooldown":
        _hasten(play, held, situation)
    if not isinstance(effect, HAPPENING) or not situation.fits(held):
        return 0
    if is_a(held, Remind):
        if play.keeps_log:
            reminding.tell(play, situation.own, reminders.worded(held))
        return 0
    other = situation.other if effect.to == "target" or (for_other and effect.to is None) else None
    receiver = play.state.units[(other or situation.own).id]
    tags = situation.tags.union(held.tags, effect.tags if isinstance(effect, Damage) else ())
    facing = Situation(
        receiver,
        situation.own if other else None,
        situation.attack,
        False,
        tags,
        situation.using,
        metres=situation.metres,
    )
    if not _concerns(held, receiver) or (other and not isinstance(effect, Damage) and _is_immune(facing)):
        return 0
    if effect.save and withstands(play, effect.save, held, situation, facing):
        return 0
    if effect.test is not None:
        tested = rolls.side_check(play, _own_test(held, situation, effect.test))
        if not tested.success:
            return 0
        held = replace(held, values={**held.values, "result": tested.result})
        if isinstance(effect, Heal) and effect.regrows and tested.ever_success:
            conditions.end_these(play, receiver.id, healing.lost_limbs(receiver)[:1])
    return _apply(play, held, situation, facing)


def withstands(play: SlayersPlay, save: Save, held: Held, situation: Situation, facing: Situation) -> bool:
    """`situation` is the source's, and `facing` that of whoever tests."""
    unit, source = facing.own, play.state.units.get(situation.own.id)
    trial = named_tests.trial(unit, save.tested, facing)
    trial = trial.plus(held.title, situation._replace(other=unit).whole(save.bonus, held.values))
    rolled = rolls.side_check(play, trial)
    if save.against and source and source.id != unit.id:
        passed = opposed(rolled, rolls.side_check(play, named_tests.trial(source, "+".join(save.against)))) > 0
    else:
        passed = rolled.success
    if passed:
        flash = Flash("", roll=rolled.faces[0].value, verdict=text("blow.withstands"))
        wounds.show(play, unit, held.title, situation.own, flash)
    elif rolled.fumble and save.on_fumble:
        state = State(kind="state", condition=save.on_fumble, time=Time(unit="fight"))
        happen(play, held.carrying(state), situation._replace(other=unit))
    return passed


def take_damage(play: SlayersPlay, what: Text | str, facing: Situation, amount: int, how: Defense) -> int:
    """Damage that is not the plain outcome of an attack's own roll."""
    if amount < 1:
        return 0
    facing = facing._replace(own=play.state.units[facing.own.id], tags=facing.tags | {"harm"})
    factors = defending.defense_factors(play.state.rules, facing, how)
    defense = None if factors is None else defending.defense_trial(facing, factors)
    times = defending.times_taken(facing, defending.resisting(facing))
    outcome = wounds.inflict(play, facing.own.id, Harm(what, amount, facing.other, facing.tags, defense, (), times))
    if "fall" in facing.tags:
        conditions.end_on(play, facing.own.id, "fall")
    return outcome.damage


def _hasten(play: SlayersPlay, held: Held[Waive], situation: Situation) -> None:
    """Shortens or ends the cooldown of one spell."""
    unit = play.state.units[situation.own.id]
    spells = cooldowns.open_to(play.state, unit, held)
    if held.effect.cast_within:
        spells = [spell for spell in spells if spell.key in held.choices]
    if not spells:
        return
    spell = play.choices.pick(text("uses.which_spell", what=held.title), spells, lambda spell: spell.title, unit.id)
    timer = spell.cooling
    assert timer
    left = timer.rounds - situation.whole(held.effect.rounds, held.values) if held.effect.rounds else 0
    sooner = timer.but(rounds=min(left, timer.rounds)) if left > 0 else None
    cast_at = None if held.effect.cast_within else spell.cast_at
    spending.change_spell(play, unit.id, spell, cooling=sooner, cast_at=cast_at)
    line = text("spell.ready_again", name=unit.name, spell=spell.title)
    if sooner:
        line = uses.cooling_text(spell.title, sooner)
    play.log(line, "quiet", about=(unit.id,), public=play.state.is_hero(unit))


def _concerns(held: Held, receiver: Character) -> bool:
    """Nothing is rolled for the dead, or to heal the unhurt again and again."""
    effect = held.effect
    if isinstance(effect, Heal) and effect.how == "revive":
        return receiver.state == "dead"
    if (
        isinstance(effect, Heal)
        and effect.on == "turn"
        and effect.how == "life"
        and not healing.can_mend(effect, receiver)
    ):
        return False
    return isinstance(effect, Summon) or receiver.state != "dead"


def _is_immune(facing: Situation) -> bool:
    return defending.is_immune(facing, [held for held in defending.resisting(facing) if held.origin != "declared"])


def _own_test(held: Held, situation: Situation, formula: str) -> Trial:
    value = max(-limits.TEST_VALUE, min(limits.TEST_VALUE, situation.whole(formula, held.values)))
    return Trial(text("word.plain", value=held.title), (Term(held.title, value),), situation.own)


def _apply(play: SlayersPlay, held: Held, situation: Situation, facing: Situation) -> int:
    receiver = facing.own

    def amount(formula: str) -> int:
        return max(0, situation.whole(formula, held.values, states.die_for(play, situation, held.title)))

    if is_a(held, Damage):
        return take_damage(play, held.title, facing, amount(held.effect.amount), held.effect.defense)
    if is_a(held, Push):
        return _push(play, held.effect, situation.own, facing, amount(held.effect.metres))
    if is_a(held, Heal):
        healing.heal(play, held, facing, amount(held.effect.amount))
    elif is_a(held, State):
        _put_state(play, held, situation, facing)
    elif is_a(held, Summon):
        for called in summoning.summon(play, held, situation):
            for effect in held.effect.effects:
                happen(play, held.carrying(effect), situation._replace(other=called))
    elif is_a(held, Shift) and held.effect.at_random:
        pushing.stray(play, receiver.id, amount(held.effect.metres))
    elif is_a(held, Shift):
        pushing.shift(play, receiver.id, situation.point, amount(held.effect.metres))
    elif is_a(held, Alter):
        states.alter(play, held, situation, receiver)
    elif is_a(held, Make):
        making.make(play, held, situation)
    elif is_a(held, Reveal):
        revealing.reveal(play, held, situation, receiver)
    elif is_a(held, Wear):
        wearing.wear_down(play, held, situation, receiver)
    elif is_a(held, Latch):
        latching.work(play, held, situation)
    return 0


def _put_state(play: SlayersPlay, held: Held[State], situation: Situation, facing: Situation) -> None:
    receiver = facing.own
    if states.is_one_too_many(play, held, situation, receiver):
        line = text("lasting.one_too_many", name=situation.own.name, what=held.title, target=receiver.name)
        play.log(line, "quiet", about=(receiver.id,), public=text("cast.unaffected", name=receiver.name))
    elif lasting := states.made(play, held, situation):
        states.put(play, receiver.id, lasting)
        if not lasting.secret and held.effect.on != "turn":
            verdict = condition_name(held.effect.condition) if held.effect.condition else held.title
            wounds.show(play, receiver, held.title, facing.other, Flash("", verdict=verdict))


def _push(play: SlayersPlay, effect: Push, source: Character, facing: Situation, metres: int) -> int:
    pushing.push(play, facing.own.id, source, metres)
    if effect.disarms:
        pushing.disarm(play, facing.own.id)
    if not effect.falls:
        return 0
    fall = Situation(facing.own, facing.other, tags=frozenset(("fall",)), metres=metres)
    return take_damage(play, text("blow.fall", metres=metres), fall, FALLING_DAMAGE * metres, "normal")
