"""Places (z, y, x) and directions."""

from typing import Annotated

from pydantic import Field

from referee.base.text import Text, text

SIDE = 10
Place = tuple[int, int, int]
_Coordinate = Annotated[int, Field(ge=0, lt=SIDE)]
SavedPlace = tuple[Annotated[int, Field(ge=0)], _Coordinate, _Coordinate]

ENTRANCE: Place = (0, 0, 0)
# In the order in which paths try them.
COMPASS: dict[str, Place] = {"north": (0, -1, 0), "east": (0, 0, 1), "south": (0, 1, 0), "west": (0, 0, -1)}
DIRECTIONS = COMPASS | {
    "front": COMPASS["north"],
    "right": COMPASS["east"],
    "behind": COMPASS["south"],
    "left": COMPASS["west"],
}
DOWN: Place = (1, 0, 0)
UP: Place = (-1, 0, 0)
HERE: Place = (0, 0, 0)


def key(place: Place) -> int:
    """The place as one number, for the keys of saved collections: (2, 9, 7) is 297."""
    return (place[0] * SIDE + place[1]) * SIDE + place[2]


def from_key(number: int) -> Place:
    return number // SIDE**2, number // SIDE % SIDE, number % SIDE


def shifted(place: Place, by: Place, times: int = 1) -> Place:
    return place[0] + by[0] * times, place[1] + by[1] * times, place[2] + by[2] * times


def on_grid(place: Place) -> bool:
    return 0 <= place[1] < SIDE and 0 <= place[2] < SIDE


def beside(place: Place) -> list[Place]:
    return [other for step in COMPASS.values() if on_grid(other := shifted(place, step))]


def level(z: int) -> list[Place]:
    return [(z, y, x) for y in range(SIDE) for x in range(SIDE)]


def within(place: Place, other: Place, tiles: int) -> bool:
    """On the same level and at most so many sideways steps apart, whatever lies between."""
    return place[0] == other[0] and abs(place[1] - other[1]) + abs(place[2] - other[2]) <= tiles


def where(place: Place) -> Text:
    return text("wizard.place", z=place[0], y=place[1], x=place[2])


def heading(start: Place, end: Place) -> Text:
    steps = {**COMPASS, "down": DOWN, "up": UP}
    way = next(name for name, step in steps.items() if shifted(start, step) == end)
    return Text(f"heading.{way}")
