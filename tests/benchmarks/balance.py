"""How Wizard of the Dungeon plays out under the default rules: `python -m tests.benchmarks.balance`."""

from collections import Counter
from statistics import median
from typing import NamedTuple

from referee.wizard import turn
from referee.wizard.rules import RANKS
from tests.benchmarks.wizard_players import Careless, Sensible
from tests.wizard.unsaved import UnsavedGame

SEEDS, TURNS = range(1, 41), 60
PLAYERS = {
    "careless": Careless(),
    "sensible": Sensible(),
    "sensible, accepts mutual kills": Sensible(minds_mutual_kills=False),
    "sensible, never intervenes": Sensible(intervenes=False),
}


class Result(NamedTuple):
    first_loss: int | None
    died: bool
    rank: str
    parties: int
    party_steps: int
    fights: int


def play(player, seed, turns=TURNS):
    game, fights = UnsavedGame(seed), set()
    while game.state.turn <= turns and game.state.phase != "over":
        if game.state.phase == "building":
            player.build(game)
        else:
            # A fight is one party on one tile, however many rounds it takes.
            fights |= {(n, party.at) for n, party in game.state.parties.items() if party.at in game.state.fights()}
            player.intervene(game)
        game.perform(turn.progress)
    state, losses = game.state, [entry.stamp.args["turn"] for entry in game.logged("raid.core_lost")]
    steps = len(game.logged("party.goes"))
    return Result(min(losses, default=None), state.phase == "over", state.rank, state.last_party, steps, len(fights))


def row(name, results):
    losses = [result.first_loss for result in results if result.first_loss]
    ranks = Counter(result.rank for result in results)
    return (
        name,
        len(losses),
        f"{median(losses):g}" if losses else "–",
        sum(result.died for result in results),
        ", ".join(f"{rank} {ranks[rank]}" for rank in RANKS if ranks[rank]),
        *(f"{median(getattr(r, count) for r in results):g}" for count in ("parties", "party_steps", "fights")),
    )


def main():
    print(f"{len(SEEDS)} games of {TURNS} turns each. Turns, parties, steps and fights are medians.\n")
    print("| Player | Lost a core | First in turn | Died | Final rank | Parties | Party steps | Fights |")
    print("|---" * 8 + "|")
    for name, player in PLAYERS.items():
        print("|", " | ".join(map(str, row(name, [play(player, seed) for seed in SEEDS]))), "|", flush=True)


if __name__ == "__main__":
    main()
