"""Adding creatures from the bestiary, and keeping characters in it."""

from collections.abc import Container, Iterator, Sequence
from itertools import count

from referee.base import limits
from referee.base.errors import Impossible
from referee.base.text import text
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.characters import bestiary
from referee.slayers.queries.characters.bestiary import as_template, some


def add(play: SlayersPlay, brought: Sequence[Character], adventure_id: int | None = None) -> list[int | None]:
    """Gives the number of each, or None where the bestiary already holds it just so. Names that are taken are numbered.

    What other adventures call their creatures does not count.
    """
    near: dict[int, Character] = ownership.at_hand(play.state, "bestiary", adventure_id)
    holders = ownership.owners(play.state, "bestiary")
    known = {creature.name.casefold(): creature for creature in (*bestiary.shipped(), *reversed(near.values()))}
    taken = {creature.name.casefold() for key, creature in near.items() if holders.get(key) == adventure_id}
    entries, unused = dict(play.state.bestiary), count(max(play.state.bestiary, default=0) + 1)
    spellings: dict[str, Iterator[str]] = {}
    reserved = {creature.name.casefold() for creature in brought}
    numbers: list[int | None] = []
    numbered = []
    for creature in brought:
        for name in spellings.setdefault(creature.name.casefold(), _kept_apart(creature.name, reserved)):
            named = creature if name == creature.name else creature.but(name=name)
            if _is_same(named, known.get(name.casefold())):
                numbers.append(None)
                break
            if name.casefold() not in taken:
                number = next(unused)
                entries[number] = named
                numbers.append(number)
                numbered += [name] if name != creature.name else []
                break
    if len(entries) > limits.BESTIARY_ROWS:
        raise Impossible("bestiary.full", limit=limits.BESTIARY_ROWS)
    play.update(bestiary=entries)
    same = numbers.count(None)
    play.log(text("bestiary.added_some" if same else "bestiary.added", count=len(numbers) - same, known=same), "gm")
    if numbered:
        play.log(text("bestiary.numbered", count=len(numbered), names=some(numbered)), "gm")
    return numbers


def keep(play: SlayersPlay, unit_id: int) -> None:
    """Saves a character to the bestiary, in place of the campaign's own creature of that name."""
    creature = as_template(play.state.units[unit_id])
    number = _number_of(play.state, creature.name) or max(play.state.bestiary, default=0) + 1
    name = play.state.bestiary.get(number, creature).name
    play.store("bestiary", number, creature.but(name=name))
    play.log(text("bestiary.kept", name=creature.name), "gm")


def forget(play: SlayersPlay, creature: Character) -> None:
    number = _number_of(play.state, creature.name)
    if number is None:
        raise Impossible("bestiary.not_own", name=creature.name)
    play.store("bestiary", number, None)
    play.log(text("gm.deleted", name=creature.name), "gm")


def _is_same(brought: Character, held: Character | None) -> bool:
    """A sheet carries no portrait and no house rules, so one without is still the same creature."""
    return held is not None and held == brought.but(portrait=brought.portrait or held.portrait, ruled_by=held.ruled_by)


def _number_of(state: SlayersState, name: str) -> int | None:
    own = bestiary.own(state).items()
    return next((number for number, creature in own if creature.name.casefold() == name.casefold()), None)


def _kept_apart(name: str, reserved: Container[str]) -> Iterator[str]:
    yield name
    numbered = (f"{name[: limits.NAME_LENGTH - 8]} ({number})" for number in count(2))
    yield from (spelling for spelling in numbered if spelling.casefold() not in reserved)
