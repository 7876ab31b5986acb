"""Scripted players of Wizard of the Dungeon. They type commands, and never force one or edit as the GM."""

from collections import deque

from referee.wizard import combat, forecast, monsters, terrain
from referee.wizard.catalogue import MonsterKind

OPENING = ("install downward stairs", "excavate left twice", "install downward stairs")
POST, CORE = (2, 9, 6), (2, 9, 5)
# The passage behind the core, in the order in which it is dug.
VAULT = [(2, 9, x) for x in range(4, -1, -1)] + [(2, 8, 0)] + [(2, 7, x) for x in range(6)]
GUARDS = ("Demon Lord", "Dragon", "Wyvern", "Ogre", "Orc", "Goblin")
SPARE_MANA = 30


def at(place):
    return " ".join(map(str, place))


class Careless:
    """Plays the game's own opening, puts the core behind it, and goes away. He replaces a lost core."""

    def build(self, game):
        if game.state.turn == 1:
            game(*OPENING)
        elif game.state.turn == 2:
            game("excavate left twice", "install core")
            self.after_first_core(game)
        else:
            self.go_on(game)

    def after_first_core(self, game):
        game("teleport to 0 9 0")

    def go_on(self, game):
        if terrain.core(game.state) is None and game.state.actions_left >= 3:
            game(f"teleport to {at(CORE)}", "install core", "teleport to 0 9 0")

    def intervene(self, game):
        """Is called at every wait."""


class Sensible(Careless):
    """Guards the tile before the core, claims the fallen, and spends what is left on circles behind the core.

    His guard matches the Strength of the largest party of the dungeon's rank.
    """

    def __init__(self, intervenes=True, minds_mutual_kills=True):
        self.intervenes = intervenes
        self.minds_mutual_kills = minds_mutual_kills

    def after_first_core(self, game):
        self.summon(game, 2 * game.state.rules.strength("C"))

    def go_on(self, game):
        game("dismiss defeated")
        if terrain.core(game.state) is None and self.go_to(game, CORE):
            game.tries("install core")
        while (missing := self.missing_strength(game.state)) > 0 and self.summon(game, missing):
            pass
        while self.missing_strength(game.state) <= 0 and game.state.mana >= SPARE_MANA and self.extend(game):
            pass
        if game.state.wizard.at in (POST, CORE) and game.state.tile(VAULT[0]).kind != "earth":
            self.go_to(game, VAULT[0])

    def intervene(self, game):
        """Summons help at a fight that would be lost, and leaves before a round that would kill him."""
        while self.intervenes and self.losing(game.state) and game.state.actions_left > 1:
            if game.state.wizard.at == POST:
                if not self.summon(game, game.state.mana - game.state.rules.teleport_price):
                    break
            elif not game.tries(f"teleport to {at(POST)}"):
                break
        if combat.wizard_in_danger(game.state):
            game.tries("teleport to 0 9 0")

    def losing(self, state):
        if POST not in state.fights():
            return False
        told = deque(forecast.forecast_fight(state, POST), 1)[0]
        sides = {unit.side for unit in told.survivors}
        return told.wizard_dies or "adventurers" in sides or (self.minds_mutual_kills and not sides)

    def missing_strength(self, state):
        largest = 9 if state.rank == "E" else 6
        guards = (unit for unit in state.units.values() if unit.role == "monster" and unit.standing)
        return largest * state.rules.strength(state.rank) - sum(unit.value("st") + unit.life for unit in guards)

    def summon(self, game, wanted):
        """The strongest guard that he can pay for and that is no more than he wants."""
        state = game.state
        kinds = {kind.name: kind for kind in state.kinds_of(MonsterKind) if monsters.can_summon(state, kind)}
        budget = min(state.mana, max(wanted, kinds["Goblin"].price))
        name = next((name for name in GUARDS if name in kinds and kinds[name].price <= budget), None)
        if name is None or not game.tries(f"summon {name}"):
            return False
        game(f"order {game.state.units[game.state.last_id].name} to {at(POST)}")
        return True

    def extend(self, game):
        for before, place in zip([CORE, *VAULT], VAULT, strict=False):
            kind = game.state.tile(place).kind
            if kind == "floor":
                return self.go_to(game, place) and game.tries("install circle")
            if kind == "earth":
                way = "north" if place[1] < before[1] else "west" if place[2] < before[2] else "east"
                return self.go_to(game, before) and game.tries(f"excavate {way}")
        return False

    def go_to(self, game, place):
        there = game.state.wizard.at == place
        return there or game.tries(f"move to {at(place)}") or game.tries(f"teleport to {at(place)}")
