"""Adding creatures from the bestiary, and keeping characters in it."""

from collections.abc import Container, Iterator, Sequence
from itertools import count

from referee.base import limits
from referee.base.errors import Impossible
from referee.base.text import text
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.characters.bestiary import as_template, every, some


def add(play: SlayersPlay, brought: Sequence[Character], replacing: bool = False) -> None:
    """Repeated names are numbered. A creature that the bestiary already holds, just so, is not added again.

    When `replacing`, as a list does that is imported again, one takes the place of the campaign's own of its name.
    """
    known = {creature.name.casefold(): creature for creature in every(play.state)}
    places = {creature.name.casefold(): number for number, creature in play.state.bestiary.items()}
    entries, numbers = dict(play.state.bestiary), count(max(play.state.bestiary, default=0) + 1)
    spellings: dict[str, Iterator[str]] = {}
    reserved = {creature.name.casefold() for creature in brought}
    replaced, numbered = [], []
    for creature in brought:
        for name in spellings.setdefault(creature.name.casefold(), _kept_apart(creature.name, reserved)):
            named, held, place = creature.but(name=name), known.get(name.casefold()), places.get(name.casefold())
            # A sheet carries no portrait, so one without is still the same creature.
            portrayed = named.but(portrait=named.portrait or held.portrait) if held else named
            if held == portrayed:
                break
            if place is None:
                entries[places.setdefault(name.casefold(), next(numbers))] = named
                numbered += [name] if name != creature.name else []
                break
            if replacing:
                entries[place] = portrayed
                replaced.append(name)
                break
    if len(entries) > limits.BESTIARY_ROWS:
        raise Impossible("bestiary.full", limit=limits.BESTIARY_ROWS)
    added = len(entries) - len(play.state.bestiary)
    same = len(brought) - added - len(replaced)
    play.update(bestiary=entries)
    if replacing:
        for number in entries.keys() - play.before.bestiary.keys():
            play.keep_as_typed(entries[number].name)
    if added or same:
        play.log(text("bestiary.added_some" if same else "bestiary.added", count=added, known=same), "gm")
    for key, names in (("bestiary.replaced", replaced), ("bestiary.numbered", numbered)):
        if names:
            play.log(text(key, count=len(names), names=some(names)), "gm")


def keep(play: SlayersPlay, unit_id: int) -> None:
    """Saves a character to the bestiary, in place of the campaign's own creature of that name."""
    creature = as_template(play.state.units[unit_id])
    number = _number_of(play.state, creature.name) or max(play.state.bestiary, default=0) + 1
    play.store("bestiary", number, creature)
    play.log(text("bestiary.kept", name=creature.name), "gm")


def forget(play: SlayersPlay, creature: Character) -> None:
    number = _number_of(play.state, creature.name)
    if number is None:
        raise Impossible("bestiary.not_own", name=creature.name)
    play.store("bestiary", number, None)
    play.log(text("gm.deleted", name=creature.name), "gm")


def _number_of(state: SlayersState, name: str) -> int | None:
    return next((number for number, c in state.bestiary.items() if c.name.casefold() == name.casefold()), None)


def _kept_apart(name: str, reserved: Container[str]) -> Iterator[str]:
    yield name
    numbered = (f"{name[: limits.NAME_LENGTH - 8]} ({number})" for number in count(2))
    yield from (spelling for spelling in numbered if spelling.casefold() not in reserved)
