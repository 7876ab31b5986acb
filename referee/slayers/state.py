"""The saved state of a game of Dungeonslayers."""

from pydantic import Field

from referee.base.caching import remembered
from referee.base.errors import Impossible
from referee.base.model import Model
from referee.base.text import Text, text
from referee.engine.play import Play
from referee.engine.scene import Square
from referee.engine.state import GameState
from referee.engine.units import Timer, Unit
from referee.slayers.adventure.model import DiceTable, Exploration, Room
from referee.slayers.characters.character import Character
from referee.slayers.characters.homemade import Homemade
from referee.slayers.combat.order import Aftermath, Fight, Seat
from referee.slayers.maps.geometry import block
from referee.slayers.maps.model import Map
from referee.slayers.rules import SlayersRules


class Hit(Model):
    """The latest damage, which the GM can still correct."""

    target: int
    damage: int


class SlayersState(GameState):
    rules: SlayersRules = Field(default_factory=SlayersRules)
    units: dict[int, Character] = Field(default_factory=dict)
    bestiary: dict[int, Character] = Field(default_factory=dict)
    maps: dict[int, Map] = Field(default_factory=dict)
    current_map: int | None = None
    fight: Fight | None = None
    seats: tuple[Seat, ...] = ()
    aftermath: Aftermath | None = None
    last_hit: Hit | None = None
    rooms: dict[int, Room] = Field(default_factory=dict)
    tables: dict[int, DiceTable] = Field(default_factory=dict)
    exploration: Exploration = Field(default_factory=Exploration)
    # Rounds since the campaign began.
    clock: int = 0
    own_entries: dict[int, Homemade] = Field(default_factory=dict)
    marching: tuple[int, ...] = ()
    # The map that the players' view is on. With None, it follows from where the heroes are.
    players_map: int | None = None
    # By a foe's id, the name under which the players have met it.
    met: dict[int, str] = Field(default_factory=dict)

    @property
    def stamp(self) -> Text | None:
        return text("slayers.stamp", round=self.fight.round) if self.fight else None

    def is_hero(self, unit: Unit) -> bool:
        return unit.side == "hero"

    def start_timer(self, rounds: int) -> Timer:
        """Outside a fight, the rounds begin with the next fight's first."""
        turn_of, counted_in = (self.fight.active, self.fight.round) if self.fight else (None, 1)
        return Timer.checked({"rounds": rounds, "turn_of": turn_of, "counted_in": counted_in})

    @property
    def map(self) -> Map:
        if self.current_map is None:
            raise Impossible("map.none")
        return self.maps[self.current_map]

    @property
    def active(self) -> Character | None:
        return self.units.get(self.fight.active) if self.fight and self.fight.active is not None else None

    @property
    def order(self) -> list[Character]:
        return [self.units[seat.unit] for seat in self.seats if seat.unit in self.units]

    def seated(self, unit_id: int) -> bool:
        return any(seat.unit == unit_id for seat in self.seats)

    @remembered()
    def standing_on(self, map_id: int | None) -> dict[Square, Character]:
        """A large creature is listed under each of its squares."""
        here = (unit for unit in self.units.values() if unit.map == map_id and unit.standing)
        return {square: unit for unit in here if unit.at for square in block(unit.at, unit.span)}

    def square_of(self, unit: Character) -> Square | None:
        """Where a character is on the current map."""
        return unit.at if unit.map == self.current_map else None


SlayersPlay = Play[SlayersState]
