"""Forecasts, made by playing the real rules on a copy. Each yields after every round, so it can be paused."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from referee.base.errors import Impossible
from referee.base.text import Arg, Text, percent, text
from referee.dice.estimate import Estimate
from referee.dice.source import Dice, Face
from referee.engine.play import Play
from referee.wizard import alike, arrivals, combat, parties, terrain, turn
from referee.wizard.places import ENTRANCE, Place
from referee.wizard.state import Company, Fighter, WizardPlay, WizardState

MOST_ROUNDS = 2_000
# A forecast of raids stops after so much work, and not after so much time, so that its answer is the same on every
# computer. A round is as much work as `_ROUND` units, and each unit and every few tiles add to it.
WORK = 1_500_000
_WORK_FOR_A_CHOICE = WORK // 10
_ROUND, _TILES_LIKE_A_UNIT = 15, 5


@dataclass
class FightForecast:
    """Everyone who fights on the tile, as they are after each round."""

    rounds: list[list[Fighter]] = field(default_factory=list)
    # Not so once a party has rolled at a trap meanwhile, as that can change who takes part.
    exact: bool = True
    # He may fall in another fight, which ends this one too.
    wizard_dies: bool = False

    @property
    def survivors(self) -> list[Fighter]:
        return [unit for unit in self.rounds[-1] if unit.standing]

    @property
    def lines(self) -> list[Text]:
        return [
            text("forecast.round", round=number, units=tuple(map(_hp, alike.twins(units))))
            for number, units in enumerate(self.rounds, 1)
        ]

    @property
    def verdict(self) -> Text:
        return self._outcome if self.exact else text("forecast.inexact", outcome=self._outcome)

    @property
    def _outcome(self) -> Text:
        sides = {unit.side for unit in self.survivors}
        if self.wizard_dies:
            return text("forecast.wizard_dies", rounds=len(self.rounds))
        outcome = "undecided" if len(sides) > 1 else f"{sides.pop()}_win" if sides else "both_fall"
        return text(f"forecast.{outcome}", rounds=len(self.rounds), names=alike.phrase(self.survivors))


def _hp(twins: list[Fighter]) -> Text:
    return text("forecast.hp", name=alike.counted(twins), hp=twins[0].life)


@dataclass
class RaidForecast:
    # How many parties were inside when it began. They are counted together with the next one.
    inside: int = 0
    core_taken: Estimate = field(default_factory=Estimate)
    wiped_out: int = 0
    unfinished: int = 0
    monsters_lost: int = 0
    traps_broken: int = 0
    work: int = 0
    most_work: int = WORK
    # In how many of the runs a party entered each tile, and lost a member there.
    visits: Counter[Place] = field(default_factory=Counter)
    falls: Counter[Place] = field(default_factory=Counter)

    def share(self, raids: int) -> float:
        return raids / max(1, self.core_taken.runs)

    @property
    def progress(self) -> float:
        return max(self.core_taken.progress, min(1.0, self.work / self.most_work)) if self.core_taken.runs else 0.0

    @property
    def verdict(self) -> Text:
        figures: dict[str, Arg] = {"chance": self.core_taken.text, "wiped_out": percent(self.share(self.wiped_out))}
        return text("forecast.raid_inside" if self.inside else "forecast.raid", runs=self.core_taken.runs, **figures)

    @property
    def in_brief(self) -> Text:
        lost, broken = (round(self.share(losses), 1) for losses in (self.monsters_lost, self.traps_broken))
        return text("forecast.in_brief", chance=self.core_taken.text, lost=lost, broken=broken)

    @property
    def remarks(self) -> list[Text]:
        remarks = [text("forecast.out_of_work")] if self.core_taken.progress < 1 <= self.progress else []
        if self.unfinished:
            remarks.append(text("forecast.unfinished", count=self.unfinished, rounds=MOST_ROUNDS))
        return [*remarks, text("forecast.inside_assumes" if self.inside else "forecast.raid_assumes")]


class _Raid(NamedTuple):
    core_taken: bool
    wiped_out: bool
    unfinished: bool
    monsters_lost: int
    traps_broken: int
    visited: set[Place]
    fallen: set[Place]


class _WatchedDice(Dice):
    rolls = 0

    def roll(self, sides: int, purpose: Text, hero: bool = True, who: int | None = None) -> Face:
        self.rolls += 1
        return super().roll(sides, purpose, hero)


def forecast_fight(state: WizardState, place: Place) -> Iterator[FightForecast]:
    """Monsters keep following their orders and other parties go their way, but no new party arrives."""
    if place not in state.fights() or state.phase == "over":
        raise Impossible("combat.no_fight")
    play, forecast = _copy(state, Dice("forecast/fight")), FightForecast()
    while place in play.state.fights() and not forecast.wizard_dies and len(forecast.rounds) < MOST_ROUNDS:
        fight, resolves = combat.clash(play.state, place), play.state.stage == "fights"
        turn.advance(play)
        forecast.exact, forecast.wizard_dies = not play.dice.used_seed, play.state.phase == "over"
        if resolves:
            # Taken from the pad, because after a turn's last round the state already holds the upkeep's healing.
            forecast.rounds.append([unit.with_life(fight.hp_after(unit)) for unit in fight.units])
            yield forecast
        elif place not in play.state.fights():
            forecast.rounds.append([play.state.units[unit.id] for unit in fight.units])
            yield forecast


def forecast_choice(state: WizardState) -> Iterator[list[RaidForecast]]:
    """Each of the GM's two parties, alone against the dungeon as it stands."""
    offered = arrivals.on_offer(state)
    if not offered:
        raise Impossible("muster.none")
    alone = state.but(parties={}, pads={}, units={n: unit for n, unit in state.units.items() if not unit.party})
    runs = [forecast_raid(alone, coming, _WORK_FOR_A_CHOICE) for coming in offered]
    found = [next(run) for run in runs]
    for _ in zip_longest(*runs):
        yield found
    yield found


def forecast_raid(state: WizardState, coming: Company | None = None, work: int | None = None) -> Iterator[RaidForecast]:
    """The parties inside and the next one, against the dungeon as it stands. The wizard does nothing."""
    if terrain.core(state) is None:
        raise Impossible("wizard.no_core")
    if state.phase == "over":
        raise Impossible("wizard.game_is_over" if not state.wizard.standing else "chronicle.ended")
    forecast = RaidForecast(inside=len(state.parties), most_work=work or WORK)
    # A raid in which no die is rolled goes the same way for every party like it.
    known: dict[Company, _Raid] = {}
    while forecast.progress < 1:
        dice = _WatchedDice(f"forecast/raid/{forecast.core_taken.runs}")
        play = _copy(state, dice)
        party = coming or state.announced or arrivals.company(state, arrivals.roll_muster(play)[0])
        rolls = dice.rolls
        raid = known.get(party) or (yield from _play_raid(play, party, forecast))
        if dice.rolls == rolls:
            known[party] = raid
        forecast.visits.update(raid.visited | raid.fallen)
        forecast.falls.update(raid.fallen)
        forecast.core_taken.add(raid.core_taken)
        forecast.wiped_out += raid.wiped_out
        forecast.unfinished += raid.unfinished
        forecast.monsters_lost += raid.monsters_lost
        forecast.traps_broken += raid.traps_broken
        yield forecast


def _play_raid(play: WizardPlay, coming: Company, forecast: RaidForecast) -> Generator[RaidForecast, None, _Raid]:
    """The next party comes as the next turn's rounds begin, or at once to an empty dungeon."""
    state = play.state
    play.update(units={number: unit for number, unit in state.units.items() if unit.standing or not unit.party})
    if not state.parties:
        play.update(stage="building", round=0)
    visited, has_come = {party.at for party in state.parties.values()}, False
    raiders = coming.size + sum(len(state.members(party)) for party in state.parties.values())
    for _ in range(MOST_ROUNDS):
        if play.state.stage == "building" and not has_come:
            has_come = True
            visited.add(parties.form(play, coming.rank, coming.size, ENTRANCE, coming.callings).at)
        if (has_come and not play.state.parties) or not play.state.wizard.standing:
            break
        _play_round(play)
        visited.update(party.at for party in play.state.parties.values())
        forecast.work += _ROUND + len(play.state.units) + len(state.tiles) // _TILES_LIKE_A_UNIT
        yield forecast
    dead = [unit for unit in play.state.units.values() if unit.party and not unit.standing]
    taken = terrain.core(play.state) is None or not play.state.wizard.standing
    unfinished = not taken and bool(play.state.parties)
    monsters = (unit for unit in state.units.values() if unit.role == "monster" and unit.standing)
    lost = sum(not play.state.units[unit.id].standing for unit in monsters)
    broken = _traps(state) - _traps(play.state)
    return _Raid(taken, len(dead) == raiders, unfinished, lost, broken, visited, {unit.at for unit in dead})


def _traps(state: WizardState) -> int:
    return sum(tile.kind == "trap" for tile in state.tiles.values())


def _play_round(play: WizardPlay) -> None:
    turn.advance(play)
    while play.state.stage in ("traps", "fights") or (play.state.stage == "moves" and not play.state.round):
        turn.advance(play)


def _copy(state: WizardState, dice: Dice) -> WizardPlay:
    """Nothing stops play on the copy but the wizard's death, and the defeated stay to be counted."""
    rules = state.rules.but(arrival_chance=0, stop_at_traps=False, stop_at_thefts=False, stop_at_core=False)
    rules = rules.but(claim_defeated=False, top_rank_wins=False, cores_to_lose=0, last_turn=0, stop_at_sure_fights=True)
    play = Play(state.but(rules=rules, fog="off"), dice)
    play.keeps_log = False
    return play
