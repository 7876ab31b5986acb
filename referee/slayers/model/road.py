"""A journey under way, and the table of encounters that is rolled as time passes."""

from typing import Annotated, Literal

from pydantic import Field

from referee.base.model import Model
from referee.slayers.model.adventure import Phrase
from referee.slayers.model.words import ROUNDS

# `pace` is on foot too, by the book's finer table.
Transport = Literal[
    "foot", "pace", "cart", "oxcart", "horse", "trot", "gallop", "coach",
    "raft", "canoe", "boat", "rowboat", "sailboat", "warship",
]  # fmt: skip
Terrain = Literal["road", "plain", "rough", "difficult", "downstream", "upstream", "sea"]
LONGEST_JOURNEY = 2_000


class Journey(Model):
    # What is left of it.
    kilometres: Annotated[float, Field(ge=0.1, le=LONGEST_JOURNEY)]
    by: Transport = "foot"
    over: Terrain = "road"
    laden: bool = False
    to: Phrase = ""
    # Rounds since they last set out in the morning.
    day_so_far: int = 0
    # At sea, what today's weather leaves of the usual way, in per cent.
    weather: int | None = None


class Wandering(Model):
    table: int
    # In rounds.
    every: Annotated[int, Field(ge=ROUNDS["minutes"], le=30 * ROUNDS["days"])]
    # The table is rolled if a d20 shows this or less.
    chance: Annotated[int, Field(ge=1, le=20)] = 20
    # On the clock.
    due: int
