"""An attack or a spell as it is known before the roll, and its odds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from referee.base.terms import Term, Terms
from referee.base.text import Text, text
from referee.dice.check import Style
from referee.dice.distribution import Distribution
from referee.dice.odds import check_odds, damage_odds, given_first
from referee.engine.rolls import Trial
from referee.engine.scene import Square
from referee.slayers.model import formulas
from referee.slayers.model.character import AttackKind, Character
from referee.slayers.model.gear import Spell
from referee.slayers.model.holdings import Held
from referee.slayers.model.vocabulary import Damage, Modify, Push, State
from referee.slayers.queries.combat.deeds import Deed, Means
from referee.slayers.queries.effects import defending, uses
from referee.slayers.queries.effects.character_trial import CharacterTrial
from referee.slayers.queries.effects.defending import Factor
from referee.slayers.queries.effects.durations import Die
from referee.slayers.queries.effects.harm import Harm
from referee.slayers.queries.effects.situation import Situation

_NOTHING = Distribution.of([0])


@dataclass(frozen=True)
class Strike:
    """What the GM has chosen. `edits` replaces the counts of factors, by name.

    `means` goes before `kind`. With a square `at`, or for an area about the attacker, the target is the attacker.
    """

    attacker: int
    target: int
    kind: AttackKind = "melee"
    undefendable: bool = False
    edits: Mapping[str, int] = field(default_factory=dict, hash=False)
    means: Means | None = None
    others: tuple[int, ...] = ()
    at: Square | None = None


class Odds(NamedTuple):
    hit: float
    wound: float
    fell: float
    mean: float


@dataclass(frozen=True)
class Plan:
    """For one target. That of a whole strike is its first target's, with those of the others as `further`."""

    strike: Strike
    deed: Deed
    situation: Situation
    style: Style
    attack_factors: tuple[Factor, ...]
    # None when no defense is rolled.
    defense_factors: tuple[Factor, ...] | None
    metres: float | None
    obstacles: tuple[Square, ...]
    # What holds for this roll only, and the keys of the declared entries that it uses up on either side.
    passing: tuple[Held, ...] = ()
    spends: tuple[str, ...] = ()
    target_spends: tuple[str, ...] = ()
    # What changes the defense with the right die, what changes the damage, and what multiplies it in any case.
    on_defense: tuple[Held[Modify], ...] = ()
    on_damage: tuple[Held[Modify], ...] = ()
    times: tuple[tuple[Text | str, float], ...] = ()
    refusal: Text | None = None
    # False when an area holds nobody.
    reaches: bool = True
    further: "tuple[Plan, ...]" = ()
    point: Square | None = None
    squares: frozenset[Square] = frozenset()
    # The attacks of a manoeuvre that follow with rolls of their own.
    sequel: "tuple[Plan, ...]" = ()

    @property
    def attacker(self) -> Character:
        return self.situation.own

    @property
    def target(self) -> Character:
        return self.situation.other or self.situation.own

    @property
    def each(self) -> "tuple[Plan, ...]":
        return (self, *self.further) if self.reaches else ()

    @property
    def stat(self) -> str:
        return self.deed.use.roll or ""

    @property
    def spell(self) -> Spell | None:
        return self.deed.spell

    @property
    def harms(self) -> bool:
        return self.deed.wound is not None

    @cached_property
    def rolls_damage(self) -> bool:
        """Whether dice of its own go into the damage."""
        spelt = [held.effect.add for held in self.on_damage] + (
            [self.deed.wound.effect.amount] if self.deed.wound else []
        )
        return any(formulas.compiled(formula).has_dice for formula in spelt)

    @cached_property
    def is_futile(self) -> bool:
        return any(not times for _, times in self.times)

    @cached_property
    def attack(self) -> Trial:
        title = self.deed.title
        what = title if isinstance(title, Text) else text("word.plain", value=title)
        return CharacterTrial(what, defending.terms_of(self.attack_factors), self.attacker, self.situation)

    @cached_property
    def defense(self) -> Trial | None:
        if self.defense_factors is None:
            return None
        return defending.defense_trial(self.situation.turned(), self.defense_factors)

    def harm(self, result: int, face: int | None, die: Die | None = None) -> Harm:
        """What a successful roll sets against the target."""
        wound = self.deed.wound
        assert wound
        if wound.effect.amount == "result" and not (self.on_defense or self.on_damage):
            return Harm(result, self.defense, (), self.times)
        now, defense = self.situation._replace(face=face).knowing(result=result), self.defense
        for held in self.on_defense if defense else ():
            if defense and now.fits(held):
                defense = defense.plus(held.title, now.term(held).amount)
        fitting = [holding for holding in self.on_damage if now.fits(holding)]
        amount = max(0, now.whole(wound.effect.amount, wound.values, die))
        added: Terms = tuple(
            Term(holding.title, now.whole(holding.effect.add, holding.values, die)) for holding in fitting
        )
        times = (
            (holding.title, max(0, now.exact(holding.effect.times, holding.values)))
            for holding in fitting
            if holding.effect.times
        )
        return Harm(amount, defense, tuple(term for term in added if term.amount), (*self.times, *times))

    @cached_property
    def damage(self) -> Distribution:
        """Exact, but for what `left_out` names."""
        if not self.harms or self.is_futile:
            return _NOTHING
        if self.deed.rolls and not self._reads_the_roll:
            left = damage_odds(self.attack.value, self.defense.value if self.defense else None, self.style)
            return left.map(self.harm(0, None).damage) if self.times else left
        if not self.deed.rolls:
            return self._damage_of(0, None)
        if self.style.slaying or not (self.on_defense or self.on_damage):
            return self._over(check_odds(self.attack.value, self.style), None)
        by_face = (self._over(given_first(self.attack.value, self.style, range(f, f + 1)), f) for f in range(1, 20))
        return Distribution.mix([(1, _NOTHING), *((1, case) for case in by_face)])

    @property
    def odds(self) -> Odds:
        """For a spell that does no harm, the mean is that of its result."""
        result = check_odds(self.attack.value, self.style) if self.deed.rolls else None
        hit = result.at_least(1) if result else 1.0
        if not self.harms:
            return Odds(hit, 0.0, 0.0, result.mean if result else 0.0)
        target, damage = self.target, self.damage
        stamina = min(target.figure("stamina"), target.value("body") + 1)
        return Odds(
            hit, damage.at_least(1), damage.at_least(max(1, target.life + stamina) + target.buffer), damage.mean
        )

    @cached_property
    def left_out(self) -> tuple[Text | str, ...]:
        """Whatever may change the outcome and is not in the odds."""
        attacker, wound = self.attacker, self.deed.wound
        fired = (held for moment in ("hit", "wound") for held in attacker.holdings.at.get(moment, ()))
        after = [held for held in (*fired, *self.passing) if held is not wound and held.effect.to != "self"]
        after = [held for held in after if self.situation.fits(held, before_roll=True)]
        found = [held.title for held in after if isinstance(held.effect, Damage | Push)]
        found += [held.title for held in after if isinstance(held.effect, State) and held.effect.on]
        found += [held.title for held in self.on_damage if formulas.compiled(held.effect.add).has_dice]
        if self.style.slaying:
            found += [
                held.title for held in (*self.on_defense, *self.on_damage) if held.effect.when and held.effect.when.face
            ]
        if wound and formulas.compiled(wound.effect.amount).has_dice:
            found.append(text("odds.spread"))
        if self.deed.use.save or any(held.effect.save for held in self.deed.held):
            found.append(text("odds.save"))
        for unit in (attacker, self.target):
            found += (held.title for held in (*unit.holdings.waives, *uses.declared(unit)) if _repeats(held))
        return tuple({str(title): title for title in found}.values())

    @property
    def _reads_the_roll(self) -> bool:
        wound = self.deed.wound
        return bool(self.on_defense or self.on_damage) or wound is None or wound.effect.amount != "result"

    def _over(self, results: Distribution, face: int | None) -> Distribution:
        cases = results.weights.items()
        return Distribution.mix((n, self._damage_of(result, face) if result else _NOTHING) for result, n in cases)

    def _damage_of(self, result: int, face: int | None) -> Distribution:
        harm = self.harm(result, face)
        parried = check_odds(harm.defense.value, self.style) if harm.defense else _NOTHING
        return parried.map(lambda defended: harm.damage(max(0, harm.amount - defended)))


def _repeats(held: Held) -> bool:
    return held.effect.kind == "waive" and held.effect.what in ("fumble", "defense_fumble", "failure")
