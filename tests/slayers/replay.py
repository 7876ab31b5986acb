"""One fight of the forecast, played again through saved commands with the same dice."""

import random
from collections import deque
from functools import partial

from referee.dice.source import Dice
from referee.slayers.combat import attacks, rounds
from referee.slayers.combat.forecast import best_attack
from referee.slayers.combat.targeting import Strike


class NotedDice(Dice):
    def __init__(self, seed):
        super().__init__(seed)
        self.faces = []

    def roll(self, sides, purpose, hero=True):
        face = super().roll(sides, purpose, hero)
        self.faces.append(str(face.value))
        return face


def forecast_fight(arena, run):
    """The state at the end, and every face that was rolled."""
    play = arena.fresh(run)
    play.dice = NotedDice(f"forecast/{run}")
    deque(arena.fight(play, random.Random(run)), 0)
    return play.state, play.dice.faces


def saved_fight(table, arena, run, faces):
    chance, dice = random.Random(run), Dice("", faces, real="all")

    def perform(command):
        def with_those_dice(play):
            play.dice.roll = dice.roll
            command(play)

        table.perform(with_those_dice)

    def act(play, unit, enemies):
        if not arena.recover(play, unit):
            target = enemies[int(chance.random() * len(enemies))]
            attacks.attack(play, Strike(unit.id, target.id, best_attack(unit)))

    perform(rounds.start)
    while True:
        unit = table.state.active
        perform(partial(act, unit=unit, enemies=arena.enemies(table.state, unit)))
        if not arena.enemies(table.state, unit):
            return dice.refuse_left_over()
        perform(rounds.next_turn)
