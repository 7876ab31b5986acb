"""What a character does with doors, locks, treasure and shops."""

from typing import ClassVar, Literal

from referee.engine.intents import Timing
from referee.slayers.commands.maps import drawing
from referee.slayers.commands.things import dropping, opening, shopping, taking
from referee.slayers.intents.base import CharacterIntent, RehearsedIntent
from referee.slayers.model.map import Door
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters.belongings import Shelf


class OpenDoor(RehearsedIntent):
    """It may show the next room, so outside a fight it is the GM's unless he lets the players walk."""

    timing: ClassVar[Timing] = "walk"

    door: Door

    def run(self, play: SlayersPlay) -> None:
        opening.open_door(play, self.unit, self.door)


class CloseDoor(RehearsedIntent):
    timing: ClassVar[Timing] = "walk"

    door: Door

    def run(self, play: SlayersPlay) -> None:
        drawing.put_door(play, self.door.at, "closed", self.door.line)


class Unlock(CharacterIntent):
    lock: int
    how: Literal["key", "pick", "kick"]

    def run(self, play: SlayersPlay) -> None:
        match self.how:
            case "key":
                opening.use_key(play, self.unit, self.lock)
            case "pick":
                opening.pick(play, self.unit, self.lock)
            case "kick":
                opening.kick(play, self.unit, self.lock)


class Take(CharacterIntent):
    pile: int
    lot: int
    # A number of pieces or a sum of money. None is the whole lot.
    answer: str | None = None

    def run(self, play: SlayersPlay) -> None:
        if self.answer is None:
            taking.take(play, self.unit, self.pile, self.lot)
        else:
            taking.take_typed(play, self.unit, self.pile, self.lot, self.answer)


class ShareLot(CharacterIntent):
    pile: int
    lot: int

    def run(self, play: SlayersPlay) -> None:
        taking.share_lot(play, self.pile, self.lot)


class Drop(CharacterIntent):
    shelf: Shelf
    index: int
    count: int = 1

    def run(self, play: SlayersPlay) -> None:
        dropping.drop(play, self.unit, self.shelf, self.index, self.count)


class Buy(CharacterIntent):
    shop: int
    ware: str
    count: int = 1

    def run(self, play: SlayersPlay) -> None:
        shopping.buy(play, self.unit, self.shop, self.ware, self.count)


class Sell(CharacterIntent):
    shop: int
    shelf: Shelf
    index: int

    def run(self, play: SlayersPlay) -> None:
        shopping.sell(play, self.unit, self.shop, self.shelf, self.index)
