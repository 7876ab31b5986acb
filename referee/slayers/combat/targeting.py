"""Everything about an attack or a spell that is known before the roll. The pad, the odds and the roll all use it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import floor
from typing import NamedTuple

from referee.base.errors import Impossible, unknown
from referee.base.terms import Term, Terms
from referee.base.text import Text, text
from referee.dice.check import Style
from referee.dice.odds import check_odds, damage_odds
from referee.engine.rolls import Trial, stat_trial
from referee.engine.scene import Square
from referee.engine.units import stat_name
from referee.slayers.characters.character import SIZES, AttackKind, Character
from referee.slayers.characters.gear import Spell, Weapon
from referee.slayers.maps.ground import distance, ground, line_of, steps_apart
from referee.slayers.state import SlayersState


@dataclass(frozen=True)
class Strike:
    """What the GM has chosen. `edits` replaces the counts of factors, by name."""

    attacker: int
    target: int
    kind: AttackKind
    undefendable: bool = False
    edits: Mapping[str, int] = field(default_factory=dict)


class Factor(NamedTuple):
    """A line on the pad: so many of something, each worth so much."""

    name: str
    label: Text | str
    number: int
    each: int = 1

    @property
    def is_own(self) -> bool:
        """Part of the character's own value, and not of the situation."""
        return self.name[-1].isdigit()


class Odds(NamedTuple):
    hit: float
    wound: float
    fell: float
    mean: float


@dataclass(frozen=True)
class Plan:
    attacker: Character
    target: Character
    stat: str
    spell: Spell | None
    style: Style
    attack_factors: tuple[Factor, ...]
    # None when no defense is rolled.
    defense_factors: tuple[Factor, ...] | None
    doubled: bool
    metres: float | None
    obstacles: tuple[Square, ...]
    refusal: Text | None

    @property
    def harms(self) -> bool:
        return self.spell is None or self.spell.effect == "damage"

    @cached_property
    def attack(self) -> Trial:
        what = text("word.plain", value=self.spell.name) if self.spell else stat_name(self.stat)
        return Trial(what, _terms(self.attack_factors), self.attacker)

    @cached_property
    def defense(self) -> Trial | None:
        if self.defense_factors is None:
            return None
        return Trial(stat_name("defense"), _terms(self.defense_factors), self.target)

    @property
    def odds(self) -> Odds:
        """For a spell that does no harm, the mean is that of its result."""
        result = check_odds(self.attack.value, self.style)
        if not self.harms:
            return Odds(result.at_least(1), 0.0, 0.0, result.mean)
        damage = damage_odds(self.attack.value, self.defense.value if self.defense else None, self.style)
        times = 2 if self.doubled else 1
        fells = damage.at_least(max(1, self.target.life) / times)
        return Odds(result.at_least(1), damage.at_least(1), fells, damage.mean * times)


def plan(state: SlayersState, strike: Strike) -> Plan:
    attacker, target, rules = state.units[strike.attacker], state.units[strike.target], state.rules
    spell = spell_for(attacker, strike.kind)
    if strike.kind == "spell" and spell is None:
        raise Impossible("spell.none_active", name=attacker.name)
    stat = spell.kind if spell else strike.kind
    harms = spell is None or spell.effect == "damage"
    squares = (attacker.at, target.at) if attacker.at and target.at and attacker.map == target.map else None
    obstacles = _obstacles(state, attacker, *squares) if squares and stat in ("shoot", "shoot_chant") else ()

    attack = [*_base("attack", attacker, stat), *_situation(state, attacker, target, stat, squares, len(obstacles))]
    attack.append(Factor("situation", text("factor.situation"), 0))
    defense = list(_defense(state, target, attacker.weapon(stat)))
    known = [factor.name for factor in (*attack, *defense)]
    for name in strike.edits:
        if name not in known:
            raise unknown(text("slayers.term_word"), name, known)

    def edited(factors: list[Factor]) -> tuple[Factor, ...]:
        return tuple(factor._replace(number=strike.edits.get(factor.name, factor.number)) for factor in factors)

    defended = harms and not strike.undefendable and (spell is None or spell.defendable)
    return Plan(
        attacker,
        target,
        stat,
        spell,
        rules.combat_style if harms else rules.style,
        edited(attack),
        edited(defense) if defended else None,
        doubled=stat == "melee" and _helpless(state, target),
        metres=distance(*squares) if squares else None,
        obstacles=obstacles,
        refusal=_refusal(state, attacker, target, stat, spell),
    )


def trap_defense(state: SlayersState, victim: Character) -> Trial:
    return Trial(stat_name("defense"), _terms(tuple(_defense(state, victim, None))), victim)


def does_harm(attacker: Character) -> bool:
    """Whether the attack that a character has chosen deals damage."""
    spell = spell_for(attacker, attacker.attack)
    return spell is None or spell.effect == "damage"


def likely_targets(state: SlayersState, attacker: Character) -> list[Character]:
    """Nearest first: the standing enemies, or for a spell that helps, the living friends."""
    spell = spell_for(attacker, attacker.attack)
    helps = spell is not None and spell.effect != "damage" and not (spell.effect == "modifier" and spell.amount < 0)
    present = state.order or [unit for unit in state.units.values() if unit.map in (None, attacker.map)]
    if helps:
        found = [unit for unit in present if unit.side == attacker.side and unit.state != "dead"]
    else:
        found = [unit for unit in present if unit.side != attacker.side and unit.standing]
    return sorted(found, key=lambda unit: distance(attacker.at, unit.at) if attacker.at and unit.at else 0)


def spell_for(attacker: Character, kind: AttackKind) -> Spell | None:
    """A shoot_chant attack is made with the active spell, if that is an aimed one that does damage."""
    spell = attacker.spell
    is_aimed = spell is not None and spell.kind == kind and spell.effect == "damage"
    return spell if kind == "spell" or is_aimed else None


def _terms(factors: tuple[Factor, ...]) -> Terms:
    return tuple(Term(factor.label, factor.number * factor.each) for factor in factors if factor.number)


def _base(prefix: str, unit: Character, stat: str) -> Iterator[Factor]:
    for index, term in enumerate(stat_trial(unit, stat).terms, 1):
        yield Factor(f"{prefix}_{index}", term.label, floor(term.amount or 0))


def _obstacles(state: SlayersState, attacker: Character, start: Square, end: Square) -> tuple[Square, ...]:
    standing, land = state.standing_on(attacker.map), ground(state.maps[attacker.map or 0])
    return tuple(square for square in line_of(start, end)[1:-1] if square in standing or land.obstacle(square))


def _situation(
    state: SlayersState,
    attacker: Character,
    target: Character,
    stat: str,
    squares: tuple[Square, Square] | None,
    obstacles: int,
) -> Iterator[Factor]:
    rules, weapon = state.rules, attacker.weapon(stat)
    if stat in ("shoot", "shoot_chant"):
        yield Factor("obstacles", text("factor.obstacles"), obstacles, -rules.obstacle_penalty)
        step = (weapon.range_step if weapon else 0) or (rules.range_step if rules.combat_details else 0)
        if step:
            exact = (
                ((squares[0][0] - squares[1][0]) ** 2 + (squares[0][1] - squares[1][1]) ** 2) ** 0.5 if squares else 0
            )
            yield Factor("range", text("factor.range", step=step), int(exact // step), -1)
        if rules.combat_details:
            yield from _shooting_details(state, attacker, target, squares)
    if rules.combat_details and stat != "chant":
        yield Factor("prone", text("condition.prone"), int("prone" in attacker.conditions), -rules.prone_penalty)
        yield Factor("position", text("factor.position"), 0)
        yield Factor(
            "size", text("factor.size"), SIZES.index(target.size) - SIZES.index(attacker.size), rules.size_step
        )


def _shooting_details(
    state: SlayersState, attacker: Character, target: Character, squares: tuple[Square, Square] | None
) -> Iterator[Factor]:
    rules, allies = state.rules, 0
    if squares:
        land = ground(state.maps[attacker.map or 0])
        for square, unit in state.standing_on(attacker.map).items():
            if unit.side == attacker.side != target.side and unit is not attacker:
                allies += steps_apart(square, squares[1]) == 1 and land.clear(square, squares[1])
    adjacent = squares is not None and steps_apart(*squares) == 1
    yield Factor("adjacent", text("factor.adjacent"), int(adjacent), -rules.adjacent_penalty)
    yield Factor("allies", text("factor.allies"), allies, -rules.ally_penalty)
    yield Factor("aiming", text("factor.aiming"), min(attacker.aimed * rules.aim_bonus, rules.aim_limit))


def _helpless(state: SlayersState, unit: Character) -> bool:
    return state.rules.combat_details and ("helpless" in unit.conditions or not unit.standing)


def _defense(state: SlayersState, target: Character, weapon: Weapon | None) -> Iterator[Factor]:
    yield from _base("defense", target, "defense")
    if weapon and weapon.opponent_defense:
        yield Factor("weapon", text("factor.against", weapon=weapon.name), weapon.opponent_defense)
    if _helpless(state, target):
        yield Factor("helpless", text("factor.no_armour"), -sum(piece.armour for piece in target.armour if piece.ready))
    if state.rules.combat_details:
        yield Factor(
            "target_prone", text("condition.prone"), int("prone" in target.conditions), -state.rules.prone_penalty
        )
    yield Factor("cover", text("factor.situation"), 0)


def _refusal(
    state: SlayersState, attacker: Character, target: Character, stat: str, spell: Spell | None
) -> Text | None:
    if spell and spell.cooling:
        return text("spell.cooling", spell=spell.name, rounds=spell.cooling.rounds)
    if attacker is target and (spell is None or spell.effect == "damage"):
        return text("attack.self", name=attacker.name)
    if target.state == "dead":
        return text("attack.dead", name=target.name)
    if attacker.at is None or target.at is None:
        return None
    if attacker.map != target.map:
        return text("attack.other_map", name=target.name)
    weapon = attacker.weapon("melee")
    reach, apart = 2 if weapon and weapon.long else 1, steps_apart(attacker.at, target.at)
    if stat == "melee" and apart > reach:
        return text("attack.out_of_reach", name=target.name, metres=apart, reach=reach)
    if stat != "chant" and not ground(state.maps[attacker.map or 0]).clear(attacker.at, target.at):
        return text("attack.blocked", name=target.name)
    return None
