"""Scripted players of the preset `siege`. They type commands, never force one or edit as the GM, and know no die.

All dig the same dungeon: the game's own opening, a gallery, the core, and behind it a winding vault for circles.
"""

from referee.wizard import combat, monsters, parties, raids, study, terrain
from referee.wizard.catalogue import MonsterKind, Spell

OPENING = ("install downward stairs", "excavate left twice", "install downward stairs")
LANDING = (2, 9, 7)
PASSAGE = [
    *((2, 9, x) for x in range(6, -1, -1)),
    (2, 8, 0),
    *((2, 7, x) for x in range(10)),
    (2, 6, 9),
    *((2, 5, x) for x in range(9, -1, -1)),
]
REFUGE = (0, 9, 0)
GUARDS = ("Demon Lord", "Dragon", "Wyvern", "Ogre", "Orc", "Goblin")


def at(place):
    return " ".join(map(str, place))


def way(start, end):
    return {(0, -1): "west", (0, 1): "east", (-1, 0): "north", (1, 0): "south"}[end[1] - start[1], end[2] - start[2]]


def spell(state, name):
    return study.as_cast(state, next(kind for kind in state.kinds_of(Spell) if kind.name == name))


def figures(units):
    return [(int(unit.value("st")), unit.life) for unit in units]


def largest_party(state):
    """ST and HP of each, in the largest party that can come next."""
    strength, rules = state.rules.strength(state.rank), state.rules
    sts = [strength * (rules.st_share + lean * rules.st_spread) // 100 for lean in (0, 1, -1)]
    return [(sts[n % 3], strength - sts[n % 3]) for n in range(parties.size_range(state)[1])]


def hit(units, damage):
    each = max(1, damage // len(units)) if units and damage else 0
    return [(st, hp - each) for st, hp in units if hp > each]


def fought(ours, theirs):
    """Our survivors and theirs, by the arithmetic of the pad."""
    while ours and theirs:
        dealt, taken = (sum(st + st // 10 for st, _ in side) for side in (ours, theirs))
        ours, theirs = hit(ours, taken or 1), hit(theirs, dealt or 1)
    return ours, theirs


class Player:
    gallery = 2

    def __init__(self, game):
        self.game = game
        self.post, self.core = PASSAGE[self.gallery - 1], PASSAGE[self.gallery]
        self.vault = PASSAGE[self.gallery + 1 :]

    @property
    def state(self):
        return self.game.state

    def build(self):
        self.game("dismiss defeated")
        if self.state.turn == 1:
            self.game(*OPENING)
            return
        while self.state.tile(self.vault[0]).kind == "earth" and self.dig_on():
            pass
        if terrain.core(self.state) is None and self.state.tile(self.vault[0]).kind != "earth":
            self.install("core", self.core)
        if terrain.core(self.state):
            self.spend()

    def spend(self):
        raise NotImplementedError

    def intervene(self):
        """Is called at every wait. He leaves a fight that would kill him."""
        if combat.wizard_in_danger(self.state):
            self.game.tries(f"teleport to {at(REFUGE)}")

    def go_to(self, place):
        there = self.state.wizard.at == place
        return there or self.game.tries(f"move to {at(place)}") or self.game.tries(f"teleport to {at(place)}")

    def beside(self, command, place):
        here = self.state.wizard.at
        if here[0] == place[0] and abs(here[1] - place[1]) + abs(here[2] - place[2]) == 1:
            return self.game.tries(f"{command} {way(here, place)}")
        return self.go_to(place) and self.game.tries(command)

    def install(self, what, place):
        return self.beside(f"install {what}", place)

    def dig_on(self):
        for before, place in zip([LANDING, *PASSAGE], PASSAGE, strict=False):
            if self.state.tile(place).kind == "earth":
                return self.go_to(before) and self.game.tries(f"excavate {way(before, place)}")
        return False

    def extend(self):
        """One step toward one more circle."""
        bare = next((place for place in self.vault if self.state.tile(place).kind in ("floor", "earth")), None)
        if bare is None:
            return False
        return self.install("circle", bare) if self.state.tile(bare).kind == "floor" else self.dig_on()

    def summon(self, budget):
        """The strongest guard within the budget, sent to the post."""
        kinds = {kind.name: kind for kind in self.state.kinds_of(MonsterKind) if monsters.can_summon(self.state, kind)}
        name = next((name for name in GUARDS if name in kinds and kinds[name].price <= budget), None)
        if name is None or not self.game.tries(f"summon {name}"):
            return False
        if self.state.wizard.at != self.post:
            self.game.tries(f"order {self.state.units[self.state.last_id].name} to {at(self.post)}")
        return True

    def guards(self):
        return [unit for unit in self.state.units.values() if unit.role == "monster" and unit.standing]

    def threats(self):
        """The parties that can reach the gallery in this turn."""
        inside = (party for party in self.state.parties.values() if not party.returning)
        paths = ((party, terrain.path_to(self.state, party.at, self.post)) for party in inside)
        return [party for party, path in paths if path and len(path) <= self.state.rules.rounds + 1]


class Trapper(Player):
    """Only traps, kept in repair, and enough of them for the largest party that can come. He waits in the vault."""

    gallery = 6

    def spend(self):
        while self.state.actions_left > 1 and (self.repair() or self.strengthen()):
            pass
        while self.missing() <= 0 and self.state.actions_left and self.extend():
            pass
        if self.state.wizard.at not in self.vault:
            self.go_to(self.vault[0])

    def traps(self):
        return {place: self.state.tile(place) for place in PASSAGE[: self.gallery]}

    def missing(self):
        sizes = [largest_party(self.state), *(figures(self.state.members(p)) for p in self.state.parties.values())]
        needed = max(len(party) * max(hp for _, hp in party) for party in sizes)
        return needed - sum(trap.strength for trap in self.traps().values())

    def repair(self):
        price = self.state.rules.repair_price
        worn = [(trap.worn, place) for place, trap in self.traps().items() if 0 < trap.worn * price <= self.state.mana]
        return bool(worn) and self.beside("repair", max(worn)[1])

    def strengthen(self):
        """A new trap is too strong to be broken, if he can pay for that. With no tile left it replaces the weakest."""
        place, old = min(reversed(self.traps().items()), key=lambda entry: entry[1].strength)
        unbreakable = max(st for st, _ in largest_party(self.state)) + 30
        affordable = (self.state.mana - 2 * self.state.rules.teleport_price) // self.state.rules.trap_price
        strength = min(affordable, max(unbreakable, 2 * self.missing() + old.strength))
        if self.missing() <= 0 or strength <= max(2 * old.strength, 9):
            return False
        if old.kind == "trap" and (self.state.actions_left < 3 or not self.beside("remove", place)):
            return False
        return self.install(f"trap {strength}", place)


class Stacker(Player):
    """Only one stack of monsters before the core, as strong as he can make it. He never helps it in a fight."""

    def spend(self):
        dearest = max(kind.price for kind in self.state.kinds_of(MonsterKind) if monsters.can_summon(self.state, kind))
        while self.state.actions_left:
            is_safe = not fought(figures(self.guards()), 2 * largest_party(self.state))[1]
            wants_guard = self.state.mana >= dearest or not is_safe
            if not ((wants_guard and self.summon(self.state.mana)) or (is_safe and self.extend())):
                break
        if self.state.wizard.at not in self.vault:
            self.go_to(self.vault[0])


class Farmer(Player):
    """Leaves the core open for the 200 mana that its loss brings, and spends them before the next theft."""

    def spend(self):
        if self.state.wizard.at not in self.vault:
            self.go_to(self.vault[0])
        while self.state.mana > 80 and (self.game.tries("study st") or self.summon_to_stay()):
            pass

    def summon_to_stay(self):
        return self.game.tries("summon Ogre")


class Attentive(Player):
    """Holds the post with guards behind a trap, casts what the pad calls for, and studies with what is left."""

    def spend(self):
        if self.threats() or self.state.fights():
            self.go_to(self.post)
            self.repair()
        while self.state.actions_left > self.actions_to_keep() and self.improve():
            pass

    def actions_to_keep(self):
        return 1 if self.state.wizard.at != self.post and self.state.parties else 0

    def reserve(self):
        return 4 * spell(self.state, "Bolt").price if self.state.rank not in ("E", "D") else 30

    def improve(self):
        spare = self.state.mana - self.reserve()
        if self.state.wizard.life < self.state.wizard.max_life - spell(self.state, "Heal").healing:
            return self.game.tries("cast heal on Wizard")
        if self.is_outmatched():
            return self.study(spare) or self.set_trap(spare) or self.summon(spare)
        if self.state.turn <= 15 and not self.threats() and spare > 0:
            return self.extend()
        return self.study(spare)

    def is_outmatched(self):
        """Whether the worst party would leave less than half of his side, after the trap and two bolts."""
        ours = figures([self.state.wizard, *self.guards()])
        inside = [figures(self.state.members(party)) for party in self.state.parties.values()]
        for theirs in [largest_party(self.state), *inside]:
            theirs = hit(hit(theirs, self.state.tile(PASSAGE[0]).strength), 2 * spell(self.state, "Bolt").damage)
            if 2 * sum(hp for _, hp in fought(ours, theirs)[0]) < sum(hp for _, hp in ours):
                return True
        return False

    def study(self, spare):
        """The cheapest lesson, unless a guard is much cheaper and he has fewer than three."""
        subject = min(("spells", "mhp", "st"), key=lambda subject: study.price(self.state, subject))
        if len(self.guards()) < min(3, self.state.turn // 8) and self.summon(spare):
            return True
        return study.price(self.state, subject) <= spare and self.game.tries(f"study {subject}")

    def set_trap(self, spare):
        strength = max(st for st, _ in largest_party(self.state)) + 30
        is_free = self.state.tile(PASSAGE[0]).kind == "floor" and self.state.actions_left >= 2
        if not is_free or strength * self.state.rules.trap_price > spare:
            return False
        return self.install(f"trap {strength}", PASSAGE[0]) and self.go_to(self.post)

    def repair(self):
        worn = self.state.tile(PASSAGE[0]).worn
        if 0 < worn * self.state.rules.repair_price <= self.state.mana - self.reserve():
            self.beside("repair", PASSAGE[0])

    def intervene(self):
        self.game("dismiss defeated")
        fights = [*self.state.fights(), *(party.at for party in raids.at_the_core(self.state))]
        if fights and self.state.wizard.at not in fights and self.state.actions_left > 2:
            self.game.tries(f"teleport to {at(fights[0])}")
        while self.state.wizard.at in self.state.fights() and self.state.actions_left and self.helps():
            pass
        super().intervene()

    def helps(self):
        """A bolt, if the fight would cost him a guard or a third of his side's HP. He keeps an action to flee with."""
        state, fight = self.state, combat.clash(self.state, self.state.wizard.at)
        ours, theirs = figures(fight.dungeon.units), figures(fight.adventurers.units)
        left = fought(ours, theirs)[0]
        if len(left) == len(ours) and 3 * sum(hp for _, hp in left) >= 2 * sum(hp for _, hp in ours):
            return False
        if state.actions_left == 1:
            after = hit(theirs, spell(state, "Bolt").damage)
            if sum(st + st // 10 for st, _ in after) // len(ours) >= state.wizard.life:
                return False
        return self.game.tries("cast bolt")


class Scholar(Attentive):
    """Attentive, but with no monster and no trap. He was added after the tuning, to see what those are worth."""

    def summon(self, budget):
        return False

    def set_trap(self, spare):
        return False
