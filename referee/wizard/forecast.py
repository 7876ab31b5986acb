"""Forecasts, made by playing the real rules on a copy. Each yields after every round, so it can be paused."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from referee.base.errors import Impossible
from referee.base.text import Text, percent, text
from referee.dice.estimate import Estimate
from referee.dice.source import Dice
from referee.engine.play import Play
from referee.engine.units import names
from referee.wizard import combat, parties, terrain, turn
from referee.wizard.places import Place
from referee.wizard.state import Fighter, WizardPlay, WizardState

MOST_ROUNDS = 2_000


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
            text(
                "forecast.round", round=number, units=tuple(text("forecast.hp", name=u.name, hp=u.life) for u in units)
            )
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
        return text(f"forecast.{outcome}", rounds=len(self.rounds), names=names(self.survivors))


@dataclass
class RaidForecast:
    core_taken: Estimate = field(default_factory=Estimate)
    wiped_out: int = 0
    # In how many of the runs a party entered each tile, and lost a member there.
    visits: Counter[Place] = field(default_factory=Counter)
    falls: Counter[Place] = field(default_factory=Counter)

    def share(self, raids: int) -> float:
        return raids / max(1, self.core_taken.runs)

    @property
    def verdict(self) -> Text:
        wiped_out = percent(self.share(self.wiped_out))
        return text("forecast.raid", chance=self.core_taken.text, wiped_out=wiped_out, runs=self.core_taken.runs)


def forecast_fight(state: WizardState, place: Place) -> Iterator[FightForecast]:
    """Monsters keep following their orders and other parties go their way, but no new party arrives."""
    if place not in state.fights() or state.phase == "over":
        raise Impossible("combat.no_fight")
    play, forecast = _copy(state, "fight"), FightForecast()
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


def forecast_raid(state: WizardState) -> Iterator[RaidForecast]:
    """The next party, against the dungeon as it stands: the wizard neither builds nor intervenes."""
    if terrain.core(state) is None:
        raise Impossible("wizard.no_core")
    if state.phase == "over":
        raise Impossible("wizard.game_is_over")
    forecast = RaidForecast()
    defenders = {number: unit for number, unit in state.units.items() if unit.party is None}
    unvisited = state.but(parties={}, pads={}, units=defenders, stage="moves", round=0)
    while forecast.core_taken.progress < 1:
        play = _copy(unvisited, f"raid/{forecast.core_taken.runs}")
        party = parties.arrive(play)
        visited, size = {party.at}, len(play.state.members(party))
        for _ in range(MOST_ROUNDS):
            if not play.state.parties or play.state.phase == "over":
                break
            _play_round(play)
            visited.update(other.at for other in play.state.parties.values())
            yield forecast
        dead = [unit for unit in play.state.units.values() if unit.party and not unit.standing]
        fallen = {unit.at for unit in dead}
        forecast.visits.update(visited | fallen)
        forecast.falls.update(fallen)
        forecast.core_taken.add(terrain.core(play.state) is None or play.state.phase == "over")
        forecast.wiped_out += len(dead) == size
    yield forecast


def _play_round(play: WizardPlay) -> None:
    while play.state.stage != "fights":
        turn.advance(play)
    turn.advance(play)


def _copy(state: WizardState, seed: str) -> WizardPlay:
    quiet = state.rules.but(arrival_chance=0, stop_at_traps=False, stop_at_thefts=False)
    return Play(state.but(rules=quiet, fog="off"), Dice(f"forecast/{seed}"))
