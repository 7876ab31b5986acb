"""How the preset `siege` plays out: `python -m tests.benchmarks.balance [--tuning] [RULE=VALUE …]`.

The preset is tuned on the seeds from 1 to 24, and reported on those from 101 to 140.
"""

import sys
from collections import Counter
from statistics import median
from typing import NamedTuple

from referee.wizard import turn
from tests.benchmarks.wizard_players import Attentive, Farmer, Scholar, Stacker, Trapper
from tests.wizard.unsaved import UnsavedGame

TUNING_SEEDS, REPORTED_SEEDS, TURNS = range(1, 25), range(101, 141), 150
PLAYERS = {
    "Only traps, kept in repair": Trapper,
    "Only one stack of monsters, never intervening": Stacker,
    "Losing the core on purpose": Farmer,
    "Attentive": Attentive,
    "Attentive, with no monster and no trap": Scholar,
}


class Result(NamedTuple):
    ending: str | None
    turns: int
    # The median of the mana left at a turn's end, in turns' gains.
    unspent: float


def play(player_type, seed, turns=TURNS, **rules):
    game = UnsavedGame(seed, "siege", keeps_log=False, stop_at_core=True, **rules)
    player = player_type(game)
    while game.state.turn <= turns and not game.state.is_over:
        if game.state.phase == "building":
            player.build()
        else:
            player.intervene()
        if not game.state.is_over:
            game.perform(turn.progress)
    state = game.state
    keys = {"wizard.collects": "collected", "wizard.claimed": "value"}
    gains = sum(entry.text.args[keys[entry.text.key]] for entry in game.entries if entry.text.key in keys)
    unspent = median(record.mana for record in state.turns.values())
    return Result(state.ending, state.turn, unspent / (gains / state.turn))


def row(name, results):
    endings = Counter(result.ending for result in results)
    wins = [result for result in results if result.ending == "won"]
    return (
        name,
        f"{len(wins)} ({len(wins) / len(results):.0%})".replace("%", " %"),
        endings["died"],
        endings["cores"],
        endings[None],
        f"{median(result.turns for result in wins):g}" if wins else "–",
        f"{median(result.turns for result in results):g}",
        f"{median(result.unspent for result in results):.1f}",
    )


def main(arguments):
    seeds = TUNING_SEEDS if "--tuning" in arguments else REPORTED_SEEDS
    rules = dict(argument.split("=") for argument in arguments if "=" in argument)
    print(f"Seeds {seeds[0]} to {seeds[-1]}, at most {TURNS} turns. The last three columns are medians.\n")
    print("| Player | Wins | Died | Lost three cores | Undecided | Turns to win | Turns played | Unspent mana |")
    print("|---" * 8 + "|")
    for name, player in PLAYERS.items():
        print("|", " | ".join(map(str, row(name, [play(player, seed, **rules) for seed in seeds]))), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
