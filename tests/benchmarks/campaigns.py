"""The usual campaign of each game, and any multiple of it."""

from contextlib import closing

from PIL import Image

from referee.console import examples
from referee.exchange import importing
from tests.exchange import drawn_maps
from tests.gm import Gm

HEROES, ADVENTURES, ROOMS, MAPS, MONSTERS, STEPS = 4, 2, 30, 3, 20, 300
_PARAGRAPH = "Water drips from the vault, and the air smells of wet stone. A torch has burnt down in its bracket."


def adventure(title, rooms, paragraphs=3):
    return f"# {title}\n" + "".join(
        f"\n## {key}. Chamber {key}\n\n> {_PARAGRAPH}\n\n"
        f"Three goblins and an orc guard a chest with 2d20 gold and a longsword. Notice +2 finds a way to room 1.\n"
        + f"\n{_PARAGRAPH}\n"
        * (paragraphs - 2)
        for key in range(1, rooms + 1)
    )


def map_picture(path, side):
    """A dungeon on a grid of 58 × 40, with floor that can be drafted."""
    ground, small = drawn_maps.gridded((1160, 800), (20, 20), (0, 0)), Image.new("RGB", (1160, 800), (20, 20, 20))
    for floor in [(60, 380, 1100, 420), *((x, 100, x + 160, 700) for x in range(60, 1000, 220))]:
        small.paste(ground.crop(floor), floor)
    small.resize((side, side * 40 // 58), Image.Resampling.BICUBIC).save(path, quality=85)
    return path


def slayers(folder, times):
    """The example with more heroes, adventures, maps and history. Its cellar stays the open map."""
    with closing(examples.create(folder / "slayers.referee", "slayers", "rulebook", 1)) as table:
        gm = Gm(table)

        def bring(path):
            table.perform(importing.command_for(path, "slayers"))

        for number in range(ADVENTURES * times):
            source = folder / f"adventure {number}.md"
            source.write_text(adventure(f"Adventure {number}", ROOMS // ADVENTURES))
            bring(source)
        for number in range(MAPS * times):
            bring(map_picture(folder / f"Level {number}.jpg", 4060 - number))
        gm("map use Cellar", *["add ready-made fighter"] * (HEROES * times - HEROES), "award heroes 300")
        while table.position.head < STEPS * times:
            gm("damage Borin 1", "heal Borin 1", "roll 2d6+3", "place Ylva 2 2", "place Ylva 2 3")
    return table.file.path


def wizard(folder, times):
    with closing(examples.create(folder / "wizard.referee", "wizard", seed=1)) as table:
        gm = Gm(table)
        for number in range(MONSTERS * times):
            gm(f"add {('orc', 'goblin')[number % 2]} at 2 6 {2 + number % 3}")
        while table.position.head < STEPS * times:
            gm("set mana 900", "roll 2d6+3", "set mana 1000")
    return table.file.path
