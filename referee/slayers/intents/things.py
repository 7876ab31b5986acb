"""What a character does with its things and its money."""

from referee.slayers.commands.characters import pack, trade
from referee.slayers.commands.things import identifying
from referee.slayers.intents.base import CharacterIntent, RehearsedIntent
from referee.slayers.model import money
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters.belongings import Shelf
from referee.slayers.queries.maps import space


class Ready(RehearsedIntent):
    shelf: Shelf
    index: int

    def run(self, play: SlayersPlay) -> None:
        pack.make_ready(play, self.unit, self.shelf, self.index)


class PutAway(CharacterIntent):
    shelf: Shelf
    index: int

    def run(self, play: SlayersPlay) -> None:
        pack.put_away(play, self.unit, self.shelf, self.index)


class Analyse(CharacterIntent):
    shelf: Shelf
    index: int

    def run(self, play: SlayersPlay) -> None:
        identifying.analyse(play, self.unit, self.shelf, self.index)


class ToggleLight(CharacterIntent):
    index: int

    def run(self, play: SlayersPlay) -> None:
        pack.toggle_light(play, self.unit, self.index)


class _Handing(CharacterIntent):
    to: int

    def run_for_player(self, play: SlayersPlay) -> None:
        """A ruling: outside a fight there is time to walk over."""
        giver, taker = play.state.units[self.unit], play.state.units[self.to]
        if play.state.fight and not space.are_beside(giver, taker):
            play.refuse("deed.not_beside", name=giver.name, target=taker.name)
        self.run(play)


class HandOver(_Handing):
    shelf: Shelf
    index: int
    count: int = 1

    def run(self, play: SlayersPlay) -> None:
        trade.hand_over(play, self.unit, self.shelf, self.index, self.to, self.count)


class Pay(_Handing):
    answer: str = ""

    def run(self, play: SlayersPlay) -> None:
        trade.hand_money(play, self.unit, self.to, money.typed(self.answer))
