"""Forecasts, made by playing the real rules on a copy. Each yields after every round, so it can be paused."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from referee.dice.source import Dice
from referee.errors import Impossible
from referee.estimate import Estimate
from referee.play import Play
from referee.text import Text, percent, text
from referee.units import names
from referee.wizard import parties, terrain, turn
from referee.wizard.places import Place
from referee.wizard.state import Fighter, WizardPlay, WizardState

MOST_ROUNDS = 2_000


@dataclass
class FightForecast:
    """Everyone who fights on the tile, as they are after each round."""

    rounds: list[list[Fighter]] = field(default_factory=list)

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
        sides = {unit.side for unit in self.survivors}
        if any(unit.role == "wizard" and not unit.standing for unit in self.rounds[-1]):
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

    @property
    def verdict(self) -> Text:
        wiped_out = percent(self.wiped_out / max(1, self.core_taken.runs))
        return text("forecast.raid", chance=self.core_taken.text, wiped_out=wiped_out, runs=self.core_taken.runs)


def forecast_fight(state: WizardState, place: Place) -> Iterator[FightForecast]:
    """Monsters keep following their orders. Other parties are left out, as their traps would need dice."""
    if place not in state.fights() or state.phase == "over":
        raise Impossible("combat.no_fight")
    play = _copy(state, "fight", keep=place)
    forecast = FightForecast()
    while place in play.state.fights() and play.state.phase != "over" and len(forecast.rounds) < MOST_ROUNDS:
        if play.state.stage != "fights":
            turn.step(play)
            continue
        fighting = [unit for unit in play.state.units.values() if unit.at == place and unit.standing]
        turn.step(play)
        forecast.rounds.append([play.state.units[unit.id] for unit in fighting])
        yield forecast


def forecast_raid(state: WizardState) -> Iterator[RaidForecast]:
    """The next party, against the dungeon as it stands: the wizard neither builds nor intervenes."""
    if terrain.core(state) is None:
        raise Impossible("wizard.no_core")
    if state.phase == "over":
        raise Impossible("wizard.game_is_over")
    forecast = RaidForecast()
    while forecast.core_taken.progress < 1:
        play = _copy(state, f"raid/{forecast.core_taken.runs}")
        play.update(stage="moves", round=0)
        party = parties.arrive(play)
        visited, size = {party.at}, len(play.state.members(party))
        for _ in range(MOST_ROUNDS):
            if not play.state.parties or play.state.phase == "over":
                break
            turn.step(play)
            visited.update(other.at for other in play.state.parties.values())
            yield forecast
        dead = [unit for unit in play.state.units.values() if unit.party and not unit.standing]
        fallen = {unit.at for unit in dead}
        forecast.visits.update(visited | fallen)
        forecast.falls.update(fallen)
        forecast.core_taken.add(terrain.core(play.state) is None or play.state.phase == "over")
        forecast.wiped_out += len(dead) == size
    yield forecast


def _copy(state: WizardState, seed: str, keep: Place | None = None) -> WizardPlay:
    quiet = state.rules.but(arrival_chance=0, stop_at_traps=False, stop_at_thefts=False)
    kept = {number: party for number, party in state.parties.items() if party.at == keep}
    units = {number: unit for number, unit in state.units.items() if unit.party is None or unit.party in kept}
    return Play(state.but(rules=quiet, parties=kept, units=units), Dice(f"forecast/{seed}"))
