"""How `siege` plays out: `python -m tests.benchmarks.balance [--search GAMES] [--only KIND…] [RULE=VALUE…]`.

It reports on the plans in plans.json, on the seeds from 101 to 140. `--search` first looks for better ones, with so
many games for each kind of plan, on the seeds from 1 to 20.
"""

import argparse
import json
import random
from collections import Counter
from dataclasses import asdict, fields, replace
from math import log1p
from pathlib import Path
from statistics import mean, median

from referee.wizard import turn
from tests.benchmarks.wizard_player import Plan, Player
from tests.wizard.unsaved import UnsavedGame

SEARCHED_SEEDS, REPORTED_SEEDS = range(1, 21), range(101, 141)
PLANS = Path(__file__).with_name("plans.json")
NO_TRAPS = {"traps": 0, "holding_trap": 0, "blinding_trap": 0}
# The numbers that each kind of plan may not change.
KINDS = {
    "everything": {},
    "only_traps_with_traits": {"traps": 0},
    "no_traps": NO_TRAPS,
    "no_monsters": {"monsters": 0},
    "one_floor": {"depth": 1},
    "never_intervening": {"intervenes": 0},
    "neither": NO_TRAPS | {"monsters": 0},
}
# A plan is dropped once it is this far behind the best, summed over the seeds that both have played.
_BEHIND = 0.8


def play(plan, seed, **rules):
    """The state at the game's end."""
    game = UnsavedGame(seed, "siege", keeps_log=False, **rules)
    player = Player(game, plan)
    while not game.state.is_over:
        if game.state.phase == "building":
            player.build()
        else:
            player.intervene()
        if not game.state.is_over:
            game.perform(turn.progress)
    return game.state


def score(state):
    """A win counts most. Among losses, how far he came shows the search its way."""
    return log1p(min(1, state.reputation / state.rules.reputation_s2) * 20) / log1p(20) + 0.5 * state.is_won


def varied(plan, fixed, chance):
    free = [number for number in fields(Plan) if number.name not in fixed]
    changes = {}
    for number in chance.sample(free, chance.choice((1, 2, 3, 5))):
        least, most = number.metadata["range"]
        step = chance.gauss(0, max((most - least) / 3, number.type is int))
        value = min(most, max(least, getattr(plan, number.name) + step))
        changes[number.name] = round(value) if number.type is int else round(value, 2)
    return replace(plan, **changes)


def search(known, fixed, games, rules):
    """Climbs from the best of the known plans. Most changes are dropped after a seed or two."""
    chance = random.Random(repr(known))
    waiting = list(dict.fromkeys(replace(plan, **fixed) for plan in known))
    best, best_scores, tried = None, dict.fromkeys(SEARCHED_SEEDS, -1), set()
    while games > 0:
        plan = waiting.pop(0) if waiting else varied(best, fixed, chance)
        if plan in tried:
            continue
        tried.add(plan)
        scores = {}
        for seed in chance.sample(SEARCHED_SEEDS, len(SEARCHED_SEEDS)):
            scores[seed] = score(play(plan, seed, **rules))
            games -= 1
            lead = sum(scores[played] - best_scores[played] for played in scores)
            if lead < -_BEHIND or (lead <= 0 and len(scores) >= 5):
                break
        else:
            best, best_scores = plan, scores
    print(f"{len(tried)} plans tried; the best scores {mean(best_scores.values()):.2f}.", flush=True)
    return best


def row(kind, ends):
    endings, turns = Counter(state.ending for state in ends), [state.turn for state in ends if state.is_won]
    won = f"{len(turns)} ({100 * len(turns) / len(ends):.0f} %)"
    lengths = f"{min(turns)}–{max(turns)}, median {median(turns):g}" if turns else "–"
    return kind, won, lengths, endings["died"], endings["cores"], endings["time"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*")
    parser.add_argument("--search", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=KINDS, default=KINDS)
    options = parser.parse_args()
    rules = dict(rule.split("=") for rule in options.rules)
    plans = {kind: Plan(**numbers) for kind, numbers in json.loads(PLANS.read_text()).items()}
    for kind in options.only if options.search else ():
        plans[kind] = search([plans[kind], *plans.values()], KINDS[kind], options.search, rules)
        PLANS.write_text(json.dumps({kind: asdict(plan) for kind, plan in plans.items()}, indent=2) + "\n")
    print("| Plan | Wins | In turns | Died | Lost three cores | Out of time |\n" + "|---" * 6 + "|")
    for kind in options.only:
        ends = [play(plans[kind], seed, **rules) for seed in REPORTED_SEEDS]
        print("|", " | ".join(map(str, row(kind, ends))), "|", flush=True)


if __name__ == "__main__":
    main()
