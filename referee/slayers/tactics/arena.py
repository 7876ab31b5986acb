"""A fight that plays itself, by the real rules, on a copy without a map."""

import random
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from referee.base.caching import remembered, replaced
from referee.base.errors import Impossible
from referee.engine.play import Play
from referee.slayers.commands.combat import attacks, costs, footing, initiative, rounds, using
from referee.slayers.commands.effects import sleeping, timers, turn_actions, upkeep
from referee.slayers.model import formulas
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.combat import groups, options, readiness, targeting, turn_order
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.effects import status
from referee.slayers.tactics import choosing
from referee.slayers.tactics.choosing import Chooser, Habits, Move
from referee.slayers.tactics.plain_blows import ArenaDice, PlainBlow, plain_blow
from referee.slayers.tactics.worth import needs_healing

# A fight that lasts longer counts as not won.
MOST_ROUNDS = 100
MOST_CHARACTERS = 200
# More would only lengthen the garbage collector's pauses.
_CHOICES_KEPT = 6_000


class _Choice(NamedTuple):
    first: tuple[Move, ...]
    move: Move | None
    # Whether more attacks may follow in the turn.
    repeats: bool = False
    plain: PlainBlow | None = None

    @property
    def plans(self) -> list[Plan]:
        return [move.plan for move in (*self.first, self.move) if move and move.plan]


class Arena:
    """The chosen characters as they are now, off the map, so that everyone is in reach of everyone."""

    def __init__(self, state: SlayersState, unit_ids: Sequence[int]) -> None:
        chosen = (state.units[key] for key in sorted(unit_ids))
        able = (unit for unit in chosen if unit.standing and not unit.is_object and unit.side != "neutral")
        units = {unit.id: _unplaced(unit).but(ruled_by=upkeep.ruled_by(state.rules)) for unit in able}
        if len({unit.camp for unit in units.values()}) < 2:
            raise Impossible("forecast.needs_both_sides")
        if len(units) > MOST_CHARACTERS:
            raise Impossible("forecast.too_many", limit=MOST_CHARACTERS)
        self.start = SlayersState(title=state.title, rules=state.rules, units=units, last_id=max(state.last_id, *units))
        self._opponents = {
            camp: [key for key in units if units[key].is_with_party != (camp == "party")] for camp in ("party", "foe")
        }
        self._healers = {key for key, unit in units.items() if any(spell.heals for spell in unit.spells)}
        self._kinds = _kinds(list(units.values()))
        # By who meets whom, and by which kinds do.
        self._choices: dict[Hashable, _Choice] = {}
        self._models: dict[Hashable, _Choice] = {}
        self._usual_worth = cache(partial(choosing.usual_worth, self.start))
        self._plans: dict[Hashable, Plan] = {}
        self._seen: dict[Hashable, Character] = {}
        self._habits: dict[Hashable, Habits] = {}

    def fresh(self, run: int) -> SlayersPlay:
        play = Play(self.start, ArenaDice(f"forecast/{run}"))
        play.keeps_log = False
        return play

    def fight(self, play: SlayersPlay, chance: random.Random) -> Iterator[None]:
        rounds.start(play)
        while (unit := play.state.active) and turn_order.fight_of(play.state).round <= MOST_ROUNDS:
            before = play.state.units
            if self.act(play, unit, chance):
                if not self.enemies(play.state, unit):
                    return
                self._reuse(play, before)
                if _form(play.state.units[unit.id]) != _form(unit):
                    initiative.reseat(play, [unit.id], secrets_count=False)
            rounds.next_turn(play)
            yield

    def enemies(self, state: SlayersState, unit: Character) -> list[Character]:
        opponents = map(state.units.__getitem__, self._opponents["party" if unit.is_with_party else "foe"])
        return [other for other in opponents if other.standing]

    def act(self, play: SlayersPlay, unit: Character, chance: random.Random) -> bool:
        """Its best against a random standing enemy, or a healing. False after a mere wound or miss."""
        if (unit.conditions or unit.lasting) and not self._is_able(play, unit):
            return True
        for _ in range(choosing.MOST_ACTIONS):
            unit, enemies = play.state.units[unit.id], self.enemies(play.state, unit)
            if not enemies or not unit.standing:
                break
            choice = self._choose(play.state, unit, enemies[int(chance.random() * len(enemies))], enemies)
            blow = choice.plain
            if blow and isinstance(play.dice, ArenaDice) and (damage := blow.roll(play.dice)) is not None:
                if choice.move and choice.move.plan:
                    costs.take_in_hand(play, unit, choice.move.plan.means)
                    costs.note_in_round(play, choice.move.plan.means)
                sleeping.disturb(play, unit)
                return damage > 0 and _fells(play, unit, blow.target, damage)
            for move in choice.first:
                using.perform(play, move.action, count=1)
            if choice.move:
                self._do(play, unit, choice.move, is_fresh=bool(choice.first))
            if not (choice.move and choice.repeats and options.attacks_left(play.state, unit, choice.move.action)):
                break
        return True

    def _reuse(self, play: SlayersPlay, before: Mapping[int, Character]) -> None:
        """Who has been just so in an earlier fight gets that copy back, with all the values that were worked out."""
        for key in replaced(before, play.state.units):
            unit = play.state.units[key]
            if key in before and _form(unit) != _form(before[key]):
                earlier = self._seen.setdefault((key, _form(unit)), unit).but(life_left=unit.life_left)
                if earlier == unit:
                    play.put(earlier)
                    self._seen[key, _form(unit)] = earlier

    def _is_able(self, play: SlayersPlay, unit: Character) -> bool:
        if unit.has("charmed") or unit.has("confused") or any(lasting.state.shuns for lasting in unit.lasting):
            return False
        if unit.has("prone") and play.state.rules.combat_details and not status.hindrance(play.state, unit, "act"):
            footing.get_up(play, unit.id)
            return False
        return True

    def _do(self, play: SlayersPlay, unit: Character, move: Move, is_fresh: bool) -> None:
        before = play.state.units
        if move.plan is None:
            using.perform(play, move.action, count=1)
            return
        plan = self._planned_anew(play.state, move.plan) if is_fresh else move.plan
        if not plan.refusal:
            attacks.carry_out(play, plan)
        for key in (unit.id, *(part.target.id for part in plan.each)):
            if before[key].standing and not play.state.units[key].standing:
                upkeep.fell(play, key)

    def _planned_anew(self, state: SlayersState, old: Plan) -> Plan:
        """After what the character did first."""
        key = (old.action.bare, *((unit.id, _form(state.units[unit.id])) for unit in (old.attacker, old.target)))
        plan = self._plans.get(key)
        if plan is None or plan.action != old.action or not _holds(plan, state):
            plan = self._plans[key] = targeting.plan(state, old.action)
        return plan

    def _choose(self, state: SlayersState, unit: Character, target: Character, enemies: list[Character]) -> _Choice:
        """Choosing is the dearest part of a turn, and the same two meet in the same form again and again."""
        patient = self._patient(state, unit) if unit.id in self._healers else None
        has_acted = turn_order.fight_of(state).turn.acted
        forms = (_form(unit), _form(target), patient and (patient.id, _form(patient), needs_healing(unit)), has_acted)
        meeting = (unit.id, target.id, forms)
        known = self._choices.get(meeting)
        if known and (known.plain or all(_holds(plan, state) for plan in known.plans)):
            return known
        if len(self._choices) >= _CHOICES_KEPT:
            for kept in (self._choices, self._models, self._habits, self._plans, self._seen):
                kept.clear()
        kinds = (self._kinds.get(unit.id, unit.id), self._kinds.get(target.id, target.id), forms)
        if model := self._models.get(kinds):
            choice = _recast(model, state, unit, target)
        else:
            others = [enemy for enemy in enemies if enemy is not target]
            habits = self._habits.setdefault((unit.id, forms[0], patient is None), Habits())
            habits.usual_worth = partial(self._usual_worth, *kinds[:2]) if unit.id in self._kinds else None
            choice = _choice_of(
                Chooser(state, unit, [target, *others], [patient] if patient else [], habits), has_acted
            )
            if _is_between(choice, target):
                self._models[kinds] = choice
        self._choices[meeting] = choice
        return choice

    def _patient(self, state: SlayersState, unit: Character) -> Character | None:
        friends = (state.units[key] for key in self._opponents["foe" if unit.is_with_party else "party"])
        return min(filter(needs_healing, friends), key=lambda friend: friend.life, default=None)


def _fells(play: SlayersPlay, unit: Character, target_id: int, damage: int) -> bool:
    play.put(wounded := play.state.units[target_id].hurt(damage))
    if wounded.standing:
        return False
    turn_actions.use_attack(play, unit, melee=False)
    upkeep.fell(play, target_id)
    return True


def _choice_of(chooser: Chooser, has_acted: bool) -> _Choice:
    if has_acted:
        return _Choice((), chooser.further_attack(), repeats=True)
    if recovery := chooser.recovery():
        return _Choice((), recovery)
    best = chooser.best()
    first = (*chooser.free_moves(), *(chooser.declarations(best) if best else ()))
    if best is None or best.plan is None:
        return _Choice(first, best)
    repeats = readiness.attacks_a_round(best.plan.situation) > 1
    return _Choice(first, best, repeats, None if first or repeats else plain_blow(chooser.state, best.plan))


def _is_between(choice: _Choice, target: Character) -> bool:
    """Whether it concerns nobody else, so that it would do for any two of these kinds."""
    plan = choice.move.plan if choice.move else None
    is_single = plan is None or (plan.target.id == target.id and not plan.means.use.area and not _reads_life(plan))
    return is_single and not any(move.plan for move in choice.first)


def _recast(choice: _Choice, state: SlayersState, unit: Character, target: Character) -> _Choice:
    """For another two of the same kinds."""
    first = tuple(replace(move, action=replace(move.action, actor=unit.id)) for move in choice.first)
    move = choice.move and replace(choice.move, action=replace(choice.move.action, actor=unit.id))
    if move and move.plan:
        action = move.action.against(target.id)
        move = replace(move, action=action, plan=targeting.plan(state, action))
    return _Choice(first, move, choice.repeats, choice.plain and choice.plain._replace(target=target.id))


def _kinds(units: Sequence[Character]) -> dict[int, int]:
    """For each, the first who is the same in all but name and life."""
    firsts: dict[str, int] = {}
    bare = {unit.id: unit.but(id=0, name=groups.kind_name(unit), life_left=None) for unit in units}
    return {key: firsts.setdefault(unit.model_dump_json(), key) for key, unit in bare.items()}


def _reads_life(plan: Plan) -> bool:
    return "target.life" in formulas.compiled(plan.means.use.bonus).names


def _holds(plan: Plan, state: SlayersState) -> bool:
    """Whether a kept plan is still right: its further targets are as they were, and it reads nobody's life."""
    if plan.means.of is None:
        return True
    for part in plan.each:
        then, now = part.target, state.units[part.target.id]
        if _form(now) != _form(then) or now.standing != then.standing or (now.life != then.life and _reads_life(plan)):
            return False
    return True


@remembered("life_left", "slayer_points", "buffer", "scarred")
def _form(unit: Character) -> str:
    """The same whenever a character of one arena is the same in all but life, and in how long things still last."""
    return repr(
        (
            unit.attack,
            unit.body,
            unit.aimed,
            unit.conditions,
            [(gear.name, gear.ready) for gear in (*unit.weapons, *unit.armour)],
            [(spell.ready, spell.cooling is None) for spell in unit.spells],
            [(modifier.name, modifier.stat, modifier.amount) for modifier in unit.modifiers],
            [(lasting.key, lasting.name, lasting.source, lasting.values) for lasting in unit.lasting],
            [(key, spent.uses, spent.declared, spent.cooling is None) for key, spent in unit.spent.items()],
        )
    )


def _unplaced(unit: Character) -> Character:
    """Timers count from the new fight's first round."""
    return timers.with_timers(unit, timers.unseated).but(map=None, at=None)
