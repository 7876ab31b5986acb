"""Seeded, so a failure repeats. `REFEREE_FUZZ=100` runs a hundred times as many cases."""

import os
from random import Random

import pytest

from referee.console import examples
from referee.engine.game import GAMES
from tests.console.lines import any_line, spoiled, survive
from tests.gm import Gm

SEEDS = range(int(os.environ.get("REFEREE_FUZZ", "1")))
NOISE = (*"dw%!()+-*/−×0179 .", "kh", "kl", "k", "d0", "1000", "9" * 16, "²", "٣", "İ", "dice ")


def expression(random, depth=0):
    if depth > 3 or random.random() < 0.4:
        count, sides = random.choice(("", "1", "4", "30")), random.choice(("1", "2", "6", "20", "%", "1000000"))
        pool = count + random.choice("dW") + sides + random.choice(("", "", "", "!", "kh1", "kl2", "!k3"))
        return random.choice((pool, pool, "0", "7", "999999"))
    left, right = expression(random, depth + 1), expression(random, depth + 1)
    return random.choice(("{}{}{}", "({}{}{})", "-({} {} {})")).format(left, random.choice("+-*/"), right)


@pytest.mark.parametrize("seed", SEEDS)
def test_dice_notation(slayers, seed):
    random = Random(seed)
    for _ in range(200):
        characters = list(expression(random))
        for _ in range(random.choice((0, 0, 1, 3))):
            at = random.randrange(len(characters))
            characters[at : at + random.randrange(2)] = random.choice(NOISE)
        survive(slayers, random.choice(("roll ", "roll ", "odds ")) + "".join(characters))
    assert 30 < slayers.table.position.head < 150


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_typed_commands(tmp_path, game, seed):
    gm, random = Gm(examples.create(tmp_path / "game.referee", game, seed=seed)), Random(seed)
    for _ in range(400):
        line = any_line(game, gm.state, random)
        survive(gm, spoiled(line, random) if random.random() < 0.5 else line)
    assert gm.table.position.revision > 30
    gm.table.close()
