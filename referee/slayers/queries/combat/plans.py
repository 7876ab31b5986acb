"""An action as it is known before the roll, and its odds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from referee.base.terms import Term
from referee.base.text import Text, percent, text
from referee.dice.check import Style
from referee.dice.distribution import Distribution
from referee.dice.odds import check_odds, damage_odds, given_first
from referee.engine.rolls import Trial
from referee.engine.scene import Square
from referee.slayers.model import formulas
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Spell
from referee.slayers.model.holdings import Held
from referee.slayers.model.vocabulary import Damage, Modify, Push, State
from referee.slayers.queries.combat.actions import Action
from referee.slayers.queries.combat.means import Means
from referee.slayers.queries.effects import defending, uses
from referee.slayers.queries.effects.character_trial import CharacterTrial
from referee.slayers.queries.effects.defending import Factor
from referee.slayers.queries.effects.durations import Die
from referee.slayers.queries.effects.harm import Harm
from referee.slayers.queries.effects.situation import Situation

_NOTHING = Distribution.of([0])


class Odds(NamedTuple):
    hit: float
    wound: float
    fell: float
    mean: float


@dataclass(frozen=True)
class Plan:
    """For one target. That of a whole action is its first target's, with those of the others as `further`."""

    action: Action
    means: Means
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
    # Nothing of it works on this target.
    is_futile: bool = False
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
        return self.means.use.roll or ""

    @property
    def spell(self) -> Spell | None:
        return self.means.spell

    @property
    def harms(self) -> bool:
        return self.means.wound is not None

    @cached_property
    def attack(self) -> Trial:
        title = self.means.title
        what = title if isinstance(title, Text) else text("word.plain", value=title)
        return CharacterTrial(what, defending.terms_of(self.attack_factors), self.attacker, self.situation)

    @cached_property
    def defense(self) -> Trial | None:
        if self.defense_factors is None:
            return None
        return defending.defense_trial(self.situation.turned(), self.defense_factors)

    @property
    def is_dodged(self) -> bool:
        """What its one target has declared makes the roll needless."""
        return self.is_futile and bool(self.target_spends) and not self.further

    def counted(self, name: str) -> int:
        """The count of one of the attack's factors."""
        return sum(factor.number for factor in self.attack_factors if factor.name == name)

    def harm(self, result: int, face: int | None, die: Die | None = None) -> Harm:
        """What a successful roll sets against the target."""
        wound = self.means.wound
        assert wound
        plain = Harm(self.means.title, result, self.attacker, self.situation.tags, self.defense, (), self.times)
        if not self._reads_the_roll:
            return plain
        now = self.situation._replace(face=face).knowing(result=result)
        defense = self.defense
        for held in filter(now.fits, self.on_defense):
            defense = defense and defense.plus(held.title, now.term(held).amount)
        fitting = list(filter(now.fits, self.on_damage))
        amount = max(0, now.whole(wound.effect.amount, wound.values, die))
        forces = [held for held in fitting if "force" in held.effect.what]
        amount += sum(now.whole(held.effect.add, held.values, die) for held in forces)
        fitting = [held for held in fitting if held not in forces]
        added = (Term(held.title, now.whole(held.effect.add, held.values, die)) for held in fitting)
        times = (
            (held.title, max(0, now.exact(held.effect.times, held.values))) for held in fitting if held.effect.times
        )
        return plain._replace(
            amount=amount,
            defense=defense,
            added=tuple(term for term in added if term.amount),
            times=(*self.times, *times),
        )

    @cached_property
    def damage(self) -> Distribution:
        """Exact, but for what `left_out` names."""
        if not self.harms or self.is_futile:
            return _NOTHING
        if not self.means.rolls:
            return self._damage_of(0, None)
        value, style = self.attack.value, self.style
        if not self._reads_the_roll:
            undefended = damage_odds(value, self.defense.value if self.defense else None, style)
            return undefended.map(lambda left: self.harm(left, None).damage(0)) if self.times else undefended
        if style.slaying or not (self.on_defense or self.on_damage):
            return self._over(check_odds(value, style), None)
        by_face = (self._over(given_first(value, style, range(face, face + 1)), face) for face in range(1, 20))
        return Distribution.mix([(1, _NOTHING), *((1, case) for case in by_face)])

    @property
    def odds(self) -> Odds:
        """For a spell that does no harm, the mean is that of its result."""
        result = check_odds(self.attack.value, self.style) if self.means.rolls else None
        hit = result.at_least(1) if result else 1.0
        if not self.harms:
            return Odds(hit, 0.0, 0.0, result.mean if result else 0.0)
        target, damage = self.target, self.damage
        stamina = min(target.figure("stamina"), target.value("body") + 1)
        to_fell = max(1, target.life + stamina) + target.buffer
        return Odds(hit, damage.at_least(1), damage.at_least(to_fell), damage.mean)

    @cached_property
    def left_out(self) -> tuple[Text | str, ...]:
        """Whatever may change the outcome and is not in the odds."""
        return tuple({str(title): title for title in self._left_out()}.values())

    @property
    def odds_text(self) -> Text:
        odds = self.odds
        line = text("odds.chance_mean", chance=percent(odds.hit), mean=odds.mean)
        if self.harms:
            chances = {"hit": percent(odds.hit), "wound": percent(odds.wound), "fell": percent(odds.fell)}
            line = text("attack.odds", mean=odds.mean, **chances)
        elif self.is_futile:
            line = text("odds.futile", odds=line, name=self.target.name)
        return text("odds.without", odds=line, what=self.left_out) if self.left_out else line

    def _left_out(self) -> Iterator[Text | str]:
        wound, at = self.means.wound, self.attacker.holdings.at
        for held in (*at.get("hit", ()), *at.get("wound", ()), *self.passing):
            effect = held.effect
            follows = isinstance(effect, Damage | Push) or (isinstance(effect, State) and effect.on)
            if follows and held is not wound and effect.to != "self" and self.situation.fits(held, before_roll=True):
                yield held.title
        yield from (held.title for held in self.on_damage if formulas.compiled(held.effect.add).has_dice)
        if self.style.slaying:
            yield from (held.title for held in (*self.on_defense, *self.on_damage) if held.asks("face"))
        if wound and formulas.compiled(wound.effect.amount).has_dice:
            yield text("odds.spread")
        if self.means.use.save or any(held.effect.save for held in self.means.held):
            yield text("odds.save")
        for unit in (self.attacker, self.target):
            yield from (held.title for held in (*unit.holdings.waives, *uses.declared(unit)) if _repeats(held))

    @property
    def _reads_the_roll(self) -> bool:
        wound = self.means.wound
        return bool(self.on_defense or self.on_damage) or wound is None or wound.effect.amount != "result"

    def _over(self, results: Distribution, face: int | None) -> Distribution:
        cases = results.weights.items()
        return Distribution.mix((n, self._damage_of(result, face) if result else _NOTHING) for result, n in cases)

    def _damage_of(self, result: int, face: int | None) -> Distribution:
        harm = self.harm(result, face)
        parried = check_odds(harm.defense.value, self.style) if harm.defense else _NOTHING
        return parried.map(harm.damage)


def _repeats(held: Held) -> bool:
    return held.effect.kind == "waive" and held.effect.what in ("fumble", "defense_fumble", "failure")
