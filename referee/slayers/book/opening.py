"""Reading the book before it is needed. Read all at once, it would hold up the first search or the first room."""

from collections.abc import Iterator

from referee.slayers.book import classes, creatures, dangers, rulebook


def read_through() -> Iterator[object]:
    """It pauses after each chapter and each creature."""
    for kind in rulebook.KINDS:
        yield rulebook.by_name(kind)
    for read in (classes.races, classes.callings, classes.hero_classes, dangers.dangers, dangers.typical_traps):
        yield read()
    for build in creatures.by_name().values():
        yield build()
