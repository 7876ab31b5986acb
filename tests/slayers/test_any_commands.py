"""Random typed commands, for what must hold after any of them."""

import random
import re

import pytest

from referee.base.errors import RefereeError, Refusal
from referee.base.text import catalogue
from referee.console import typed
from referee.dice.source import Dice
from referee.engine.play import Play
from referee.slayers.game import SLAYERS
from referee.slayers.queries.combat import movement
from referee.storage import records

LINES = """
add 2 Goblin at XY; add Goblin hexer at XY hidden; add Maren at XY; add Borin; duplicate WHO; delete WHO; hide WHO
reveal WHO; place WHO XY; place WHO off; walk NOW XY; walk NOW XY; run NOW XY; attack NOW WHO; force attack WHO WHO
force attack NOW WHO shoot; force cast NOW on WHO; odds attack WHO WHO; correct damage 3; aim NOW
spend NOW 1 Rage melee 2; clear WHO initiative; erase line XY to XY
fight; fight in view; next; next; next; next; next; wait; act WHO; force act WHO; join WHO; leave WHO; reorder WHO to 1
end fight; catch breath; share experience; damage WHO 9; heal WHO 9; set WHO life 5; set WHO initiative 7
modify WHO max_life -9 Curse for 1 round; modify WHO agility +2 Haste for 2 rounds secret; sheet WHO side hero
modify WHO body +3 Bull until end of WHO; modify WHO all -1 Daze until start of WHO; sheet WHO important on
give WHO spell Lead effect modifier amount -2; use WHO Lead; give WHO Great axe; use WHO Great axe; take WHO Great axe
condition WHO surprising; condition WHO prone; trap XY; notice WHO at XY; disarm NOW at XY; smash NOW at XY
draw wall XY; draw floor XY to XY; draw line XY to XY; door XY closed; door XY to XY secret; erase XY
map new Cave 4 4; map resize 5 3; map delete; fog sight; fog off; fog reveal room XY; rules jsdsh; rules rulebook
rule slaying_dice on; rule slayer_points on; test WHO sneak against WHO notice
"""


def filled(line, state, chance):
    names = [unit.name for unit in state.units.values()] or ["Nobody"]

    def word(found):
        if found[0] == "XY":
            return f"{chance.randrange(4)} {chance.randrange(4)}"
        return f'"{state.active.name if found[0] == "NOW" and state.active else chance.choice(names)}"'

    return re.sub("XY|WHO|NOW", word, line)


def play_at_random(seed, steps):
    chance, state, lines = random.Random(seed), SLAYERS.begin("Random", 1), re.split(r"; |\n", LINES.strip())
    for step in range(steps):
        line = filled(chance.choice(lines) if step else "map resize 4 4", state, chance)
        dice = Dice(f"{seed}/{step}")
        try:
            command = typed.parse(line, "slayers", state)
            SLAYERS.run(play := Play(state, dice, command.force), command)
        except RefereeError as error:
            assert not dice.used_seed, line
            assert error.text.key in catalogue("de"), line
            assert not (isinstance(error, Refusal) and line.startswith("force")), line
            continue
        # What is read back remembers nothing, so a stale value would show as a difference.
        saved = records.applied(state, records.changes(state, play.state))
        assert saved == play.state, line
        assert all(unit.stats == saved.units[key].stats for key, unit in play.state.units.items()), line
        assert SLAYERS.player_view(saved, None) == SLAYERS.player_view(play.state, None), line
        assert all(entry.text.key in catalogue("de") and str(entry.text) for entry in play.entries), line
        if saved.fight:
            assert len({seat.unit for seat in saved.seats}) == len(saved.seats) == len(saved.order), line
        if saved.active:
            movement.reach(saved, saved.active)
        if line == "next" and saved.active and saved.fight.round == state.fight.round:
            assert saved.active.id not in state.fight.passed or saved.active.id in state.fight.waiting
        state = saved


@pytest.mark.parametrize("seed", range(3))
def test_random_commands_keep_the_campaign_sound(seed):
    play_at_random(seed, 300)
