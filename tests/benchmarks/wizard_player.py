"""A player of `siege` whose plan is a set of numbers. He forces nothing, edits nothing and knows no die.

He digs a shaft beside the entrance, and at its foot a gallery for traps, a post for his monsters, the core, and a
winding vault for circles.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from referee.base.errors import RefereeError
from referee.wizard import building, casting, combat, monsters, parties, riches, study, terrain, travel
from referee.wizard.catalogue import MonsterKind, Spell, TrapKind
from referee.wizard.places import within
from referee.wizard.state import WIZARD_ID

GALLERY = 2
REFUGE = (0, 9, 9)


def between(least, most, usual):
    return field(default=usual, metadata={"range": (least, most)})


@dataclass(frozen=True)
class Plan:
    depth: int = between(1, 7, 3)
    circles: int = between(0, 14, 4)
    # The circles that he lays before he installs the core, and the last turn in which he lays any.
    early_circles: int = between(0, 8, 2)
    circles_until: int = between(4, 25, 12)
    # How many turns of its yield an action for a circle is worth to him.
    circle_worth: int = between(2, 30, 10)
    # Of all that he owns, these shares go to monsters, harmful traps and study, and this one stays as mana.
    monsters: float = between(0, 1, 0.5)
    traps: float = between(0, 1, 0.2)
    study: float = between(0, 1, 0.2)
    reserve: float = between(0, 0.5, 0.1)
    harmful_traps: int = between(1, 3, 1)
    # In strengths that the next party just cannot break. Below 1, he sets none.
    holding_trap: float = between(0, 8, 2)
    blinding_trap: float = between(0, 3, 0)
    # What keeping such a trap set is worth to him, in adventurers.
    trait_worth: float = between(1, 12, 5)
    # Shares of his monsters. The rest regenerate.
    ambushers: float = between(0, 1, 0.3)
    guardians: float = between(0, 1, 0.3)
    # Shares of his lessons. The rest are in ST.
    spell_lessons: float = between(0, 1, 0.5)
    mhp_lessons: float = between(0, 1, 0.4)
    # He dismisses a monster that has less than this share of its HP.
    dismisses_below: float = between(0, 0.9, 0.4)
    # 1 is on the post, and 0 behind it on the core.
    stands_in_front: int = between(0, 1, 1)
    intervenes: int = between(0, 1, 1)
    # The actions that he borrows for a fight that he would win without them.
    borrows: int = between(0, 4, 1)


class Job(NamedTuple):
    # The mana that it puts to use, for each action that it takes.
    worth: float
    do: Callable[[], bool]


def passage(z):
    """From the foot of the shaft, which runs down between (0, 0) and (0, 1)."""
    first = [(0, x) for x in range(z % 2, 10)]
    return [(z, *at) for at in (*first, (1, 9), *((2, x) for x in range(9, -1, -1)))]


class Player:
    def __init__(self, game, plan):
        self.game, self.plan = game, plan
        self.way = passage(plan.depth)
        self.gallery = self.way[1 : GALLERY + 1]
        self.post, self.core, *self.vault = self.way[GALLERY + 1 :]
        self.stand = self.post if plan.stands_in_front else self.core
        self.bolt = next(spell for spell in self.state.kinds_of(Spell) if spell.damage)

    @property
    def state(self):
        return self.game.state

    def tries(self, rule, *values):
        try:
            self.game.perform(lambda play: rule(play, *values))
        except RefereeError:
            return False
        return True

    def build(self):
        if self.state.gems:
            self.tries(building.cash_gems)
        if not self.dig_in():
            return
        self.dismiss_the_weak()
        while self.state.actions_left:
            jobs = sorted(self.jobs(), key=lambda job: -job.worth)
            if not any(job.do() for job in jobs if job.worth > 0):
                break
        self.go(self.stand)
        astray = [unit.id for unit in self.guards() if unit.at != self.post]
        if astray:
            self.tries(monsters.give_order, "go", self.post, *astray)

    def dig_in(self):
        """Says whether the core stands."""
        while terrain.core(self.state) is None:
            if not self.state.actions_left or not self.dig_on():
                return False
        return True

    def dig_on(self):
        state, (z, _, x) = self.state, self.state.wizard.at
        if state.tile(self.way[0]).kind == "earth":
            if z == 0 and x != 1:
                return self.tries(travel.teleport, (0, 0, 1))
            if state.tile(state.wizard.at).kind == "up":
                return self.tries(building.excavate, (z, 0, 1 - x))
            return self.tries(building.dig_stairs, "down")
        if state.tile(self.core).kind == "earth":
            return self.tries(building.excavate, next(at for at in self.way if state.tile(at).kind == "earth"))
        if self.count("circle") < min(self.plan.early_circles, self.plan.circles) and state.mana > 60 + 5 * z:
            return self.lay_circle()
        return self.reach(self.core) and self.tries(building.install_core, self.core)

    def count(self, kind):
        return sum(tile.kind == kind for tile in self.state.tiles.values())

    def go(self, place):
        if self.state.wizard.at == place:
            return True
        return self.tries(travel.stride, place) or self.tries(travel.teleport, place)

    def reach(self, place):
        return within(self.state.wizard.at, place, 1) or self.go(place)

    def guards(self):
        return [unit for unit in self.state.units.values() if unit.role == "monster" and unit.standing]

    def dismiss_the_weak(self):
        here = [unit for unit in self.guards() if unit.at == self.state.wizard.at]
        weak = [unit for unit in here if unit.life < unit.max_life * self.plan.dismisses_below]
        outgrown = [unit for unit in here if unit.paid * 2 < self.state.rules.strength(self.state.rank)]
        if gone := {unit.id for unit in (*sorted(weak, key=lambda unit: unit.life)[:3], *outgrown)}:
            self.tries(monsters.dismiss, *sorted(gone))

    def jobs(self):
        state, plan = self.state, self.plan
        in_monsters = sum(unit.paid for unit in self.guards())
        in_traps = state.rules.trap_price * sum(tile.strength for tile in state.tiles.values())
        in_study = riches.studied(state)
        owned = state.mana + in_monsters + in_traps + in_study
        unit = owned / max(0.01, plan.monsters + plan.traps + plan.study + plan.reserve)
        free = state.mana - min(plan.reserve * unit, state.mana / 2)
        if plan.monsters and (kind := self.next_monster(free)):
            yield Job(min(kind.price, plan.monsters * unit - in_monsters), partial(self.tries, monsters.summon, kind))
        subject = self.next_subject()
        if plan.study and (price := study.price(state, subject)) <= free:
            yield Job(min(price, plan.study * unit - in_study), partial(self.tries, study.study, subject))
        yield from self.trap_jobs(plan.traps * unit, free)
        wants_circle = self.count("circle") < min(plan.circles, len(self.vault)) and state.turn <= plan.circles_until
        has_time = self.has_actions(1 + (state.wizard.at not in self.vault), ends_at_stand=False)
        if wants_circle and has_time and free > 10 + 5 * plan.depth:
            yield Job(plan.circle_worth * terrain.concentration(state, self.core), self.lay_circle)

    def has_actions(self, needed, ends_at_stand):
        """He keeps one for the way back."""
        return self.state.actions_left >= needed + (not ends_at_stand)

    def lay_circle(self):
        index, place = next((n, at) for n, at in enumerate(self.vault) if self.state.tile(at).kind != "circle")
        if self.state.tile(place).kind != "earth":
            return self.reach(place) and self.tries(building.install_circle, place)
        return self.go([self.core, *self.vault][index]) and self.tries(building.excavate, place)

    def next_monster(self, mana):
        guards, plan = self.guards(), self.plan
        shares = {"ambusher": plan.ambushers, "guardian": plan.guardians}
        shares["regenerates"] = max(0, 1 - sum(shares.values()))
        paid = {trait: sum(unit.paid for unit in guards if unit.trait == trait) for trait in shares}
        trait = max(shares, key=lambda trait: shares[trait] * (1 + sum(paid.values())) - paid[trait])
        kinds = [kind for kind in self.state.kinds_of(MonsterKind) if kind.trait == trait and kind.price <= mana]
        return max(
            (kind for kind in kinds if monsters.can_summon(self.state, kind)), key=attrgetter("price"), default=None
        )

    def next_subject(self):
        shares, taken = {"spells": self.plan.spell_lessons, "mhp": self.plan.mhp_lessons}, self.state.lessons
        shares["st"] = max(0, 1 - sum(shares.values()))
        return max(shares, key=lambda subject: shares[subject] * (1 + sum(taken.values())) - taken.get(subject, 0))

    def trap_jobs(self, budget, free):
        state, plan = self.state, self.plan
        rank = state.announced.rank if state.announced else state.rank
        safe = max(st for st, _ in parties.builds(state.rules, rank)) + 100 - state.rules.trap_target
        wanted = {}
        if plan.traps:
            each = budget / state.rules.trap_price / plan.harmful_traps
            places = self.gallery[::-1] if plan.holding_trap >= 1 else [self.post, *self.gallery[::-1]]
            wanted = dict.fromkeys(places[: plan.harmful_traps], ("none", each))
        if plan.holding_trap >= 1:
            wanted[self.post] = "holds", safe * plan.holding_trap
        if plan.blinding_trap >= 1 and (spare := [at for at in self.gallery if at not in wanted]):
            wanted[spare[-1]] = "blinds", safe * plan.blinding_trap
        for place, (trait, strength) in wanted.items():
            if job := self.trap_job(place, trait, int(strength), safe, free):
                yield job

    def trap_job(self, place, trait, strength, safe, free):
        state, tile = self.state, self.state.tile(place)
        at, full = state.wizard.at, tile.strength + tile.worn
        is_near = within(at, place, 1)
        affordable = min(strength, int(free) // state.rules.trap_price)
        if affordable >= safe and (full < safe or affordable > 2 * full):
            actions = (not is_near) + (tile.kind == "trap") + 1
            ends_at, worth = place, state.rules.trap_price * (affordable - tile.strength)
            job = partial(self.set_trap, place, TrapKind(name="Trap", strength=affordable, trait=trait))
        elif tile.worn and full >= safe and tile.worn * state.rules.repair_price <= state.mana:
            actions, ends_at, worth = (not is_near) + 1, at if is_near else place, state.rules.trap_price * tile.worn
            job = partial(self.repair, place)
        else:
            return None
        if trait != "none" and tile.strength < safe:
            worth += self.plan.trait_worth * state.rules.strength(state.rank)
        is_home = ends_at == self.stand
        return Job(worth / (actions + (not is_home)), job) if self.has_actions(actions, is_home) else None

    def set_trap(self, place, trap):
        if not self.reach(place) or (self.state.tile(place).kind == "trap" and not self.tries(building.remove, place)):
            return False
        return self.tries(building.install_trap, trap, place)

    def repair(self, place):
        return self.reach(place) and self.tries(building.repair, place)

    def intervene(self):
        if not self.plan.intervenes:
            return
        threatened = [party.at for party in self.state.parties.values() if party.at in (self.post, self.core)]
        for place in dict.fromkeys([*threatened, *self.state.fights()]):
            self.fight_at(place)
        if combat.wizard_in_danger(self.state):
            self.tries(travel.teleport, REFUGE)

    def fight_at(self, place):
        while self.state.standing(place, "adventurers"):
            state = self.state
            if state.wizard.at == place and casting.casts_freely(state) and self.tries(casting.cast, self.bolt):
                continue
            is_lost = not self.holds(state, place)
            if not is_lost and (state.actions_used >= self.plan.borrows or combat.is_sure(state, place)):
                return
            if state.wizard.at != place:
                with_him = state.but(units={**state.units, WIZARD_ID: state.wizard.but(at=place)})
                is_worth_it = is_lost or state.actions_used + 1 < self.plan.borrows
                dares = is_worth_it and not combat.clash(with_him, place).kills_wizard
                if not (dares and self.tries(travel.teleport, place)):
                    return
            elif not self.strike(place):
                return

    def strike(self, place):
        """With a bolt or a monster, whichever is more. In a fight that is lost, he keeps an action to flee."""
        state = self.state
        enemies, cast = state.standing(place, "adventurers"), study.as_cast(state, self.bolt)
        finishes = cast.damage // len(enemies) >= max(enemy.life for enemy in enemies) and cast.price <= state.mana
        if state.actions_left == 1 and not finishes and not self.holds(state, place):
            return False
        kind = self.next_monster(state.mana) if self.plan.monsters else None
        if kind and kind.price > cast.damage and not finishes:
            return self.tries(monsters.summon, kind)
        return self.tries(casting.cast, self.bolt)

    @staticmethod
    def holds(state, place):
        """Whether the dungeon wins there by the arithmetic of the pad, with the wizard alive."""
        while state.standing(place, "dungeon") and state.standing(place, "adventurers"):
            fight = combat.clash(state, place)
            if fight.kills_wizard:
                return False
            state = combat.after_round(state, fight)
        return not state.standing(place, "adventurers")
