"""What a character does in its turn, or at any time outside a fight."""

from dataclasses import replace
from typing import ClassVar, Self

from referee.base.model import Name
from referee.engine import rolls
from referee.engine.intents import Timing
from referee.slayers.commands.characters import pack, roster
from referee.slayers.commands.combat import footing, rounds, slayer_points, using
from referee.slayers.commands.maps import following
from referee.slayers.intents.base import CharacterIntent, RehearsedIntent
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.combat import options
from referee.slayers.queries.combat.actions import Action
from referee.slayers.tactics import playing
from referee.slayers.tactics.approach import Walk


class Act(RehearsedIntent):
    """An attack, a spell, an area, or the use of a talent or a thing."""

    action: Action

    @classmethod
    def of(cls, action: Action) -> Self:
        return cls(unit=action.actor, action=action)

    def run(self, play: SlayersPlay) -> None:
        using.perform(play, using.with_option_asked(play, self.action))


class Go(RehearsedIntent):
    """Along the very way that was shown. With `then` something follows, unless the walk is cut short."""

    timing: ClassVar[Timing] = "walk"

    walk: Walk
    then: CharacterIntent | None = None

    def run(self, play: SlayersPlay) -> None:
        following.follow(play, self.unit, self.walk.way, self.walk.running)
        unit = play.state.units[self.unit]
        if self.then and unit.standing and unit.at == self.walk.way[-1]:
            self.then.run(play)


class ChooseAttack(RehearsedIntent):
    """For good. Its weapon is taken in hand."""

    action: Action

    def run(self, play: SlayersPlay) -> None:
        unit, kind = play.state.units[self.unit], self.action.kind
        weapon = unit.weapon(kind)
        if weapon in unit.weapons:
            pack.make_ready(play, unit.id, "weapons", unit.weapons.index(weapon))
        elif kind in ("melee", "shoot", "shoot_chant"):
            roster.choose_attack(play, unit.id, kind)


class GetUp(RehearsedIntent):
    def run(self, play: SlayersPlay) -> None:
        footing.get_up(play, self.unit)


class EndTurn(CharacterIntent):
    def run(self, play: SlayersPlay) -> None:
        playing.pass_on(play)

    def run_for_player(self, play: SlayersPlay) -> None:
        super().run_for_player(play)
        _note_self_timed(play, self.unit)


class Wait(RehearsedIntent):
    def run(self, play: SlayersPlay) -> None:
        rounds.wait(play)

    def run_for_player(self, play: SlayersPlay) -> None:
        super().run_for_player(play)
        _note_self_timed(play, self.unit)


class StepIn(CharacterIntent):
    """One who has waited takes the turn."""

    timing: ClassVar[Timing] = "any"

    def run(self, play: SlayersPlay) -> None:
        rounds.act_now(play, self.unit)


class BuyBonus(CharacterIntent):
    """With slayer points."""

    timing: ClassVar[Timing] = "any"

    bonus: slayer_points.Bonus

    def run(self, play: SlayersPlay) -> None:
        slayer_points.buy(play, self.unit, self.bonus)


class SpendSlayerPoints(CharacterIntent):
    """On what the GM then carries out."""

    timing: ClassVar[Timing] = "any"

    points: int
    answer: Name = "…"

    def run(self, play: SlayersPlay) -> None:
        slayer_points.spend_slayer_points(play, self.unit, self.points, self.answer, None, None)


class RollTest(CharacterIntent):
    timing: ClassVar[Timing] = "any"

    test: str

    def run(self, play: SlayersPlay) -> None:
        rolls.check(play, named_tests.trial_here(play.state, play.state.units[self.unit], self.test))


def take_if_offered(play: SlayersPlay, unit_id: int, like: Action) -> None:
    """For each of several whom the GM has selected: an attack is chosen, and anything else is done."""
    action = replace(like, actor=unit_id)
    unit = play.state.units[unit_id]
    option = next((option for option in options.options(play.state, unit) if option.action == action), None)
    if option and option.kind != "attack":
        Act.of(action).run(play)
    elif option and unit.attack != action.kind:
        ChooseAttack(unit=unit_id, action=action).run(play)


def _note_self_timed(play: SlayersPlay, unit_id: int) -> None:
    fight = play.state.fight
    if fight and unit_id not in fight.self_timed:
        play.update(fight=fight.but(self_timed=(*fight.self_timed, unit_id)))
