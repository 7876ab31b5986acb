"""Dungeons drawn as text, and short ways of reading a game."""

from referee.wizard import building, editing
from referee.wizard.catalogue import Facility, TrapKind
from referee.wizard.state import Tile

TILES = {
    ".": Tile(kind="floor"),
    "<": Tile(kind="up"),
    ">": Tile(kind="down"),
    "C": Tile(kind="core"),
    "o": Tile(kind="circle"),
    "$": building.facility_tile(Facility(name="Chest", loot=20)),
    "^": building.trap_tile(TrapKind(name="Spike trap", strength=20)),
}


def draw(gm, *rows, z=1):
    """Paints a level from its north-west corner, so `<` there lies under the entrance.

    A digit is floor of that concentration. Every other tile has concentration 1, and a space is left as it is.
    """

    def paint(play):
        for y, row in enumerate(rows):
            for x, letter in enumerate(row):
                if letter != " ":
                    editing.paint(play, TILES["." if letter.isdigit() else letter], (z, y, x))
                    editing.set_concentration(play, int(letter) if letter.isdigit() else 1, (z, y, x))

    gm.table.perform(paint)


def kind(gm, *place):
    return gm.state.tile(place).kind


def hp(gm, *names):
    return [gm.unit(name).life for name in names]


def cost(gm, line):
    """The mana and the actions that a command uses."""
    before = gm.state
    gm(line)
    return before.mana - gm.state.mana, before.actions_left - gm.state.actions_left


def party(gm, number=1):
    return gm.state.parties[number]


def walk(gm, rounds):
    """Where the first party is after each of so many rounds."""
    places = []
    for _ in range(rounds):
        gm("step")
        places.append(party(gm).at if gm.state.parties else None)
    return places
