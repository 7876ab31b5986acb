"""One fight of the forecast, played again through saved commands with the same dice."""

import random
from collections import deque
from functools import partial

from referee.dice.source import Dice
from referee.slayers.commands.combat import rounds
from referee.slayers.tactics.arena import Arena
from referee.slayers.tactics.plain_blows import ArenaDice


class NotedDice(ArenaDice):
    def __init__(self, seed):
        super().__init__(seed)
        self.faces = []

    def fresh(self, sides):
        face = super().fresh(sides)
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

    def act(play, unit):
        """A new arena has kept no choices."""
        Arena(arena.start, list(arena.start.units)).act(play, unit, chance)

    perform(rounds.start)
    while True:
        unit = table.state.active
        perform(partial(act, unit=unit))
        if not arena.enemies(table.state, unit):
            return dice.refuse_left_over()
        perform(rounds.next_turn)
