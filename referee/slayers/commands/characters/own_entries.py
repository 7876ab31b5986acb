"""Making, changing and deleting the GM's own talents, spells, abilities and gear."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any, Literal, get_args

from referee.base import limits
from referee.base.errors import Impossible
from referee.base.names import loose
from referee.base.text import Text, language, text, tr, words
from referee.engine import by_hand
from referee.engine.units import names
from referee.slayers.book import rulebook
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Access, Entry, Owned
from referee.slayers.model.gear import Armour, Good, Item, Spell, Weapon
from referee.slayers.model.homemade import Definition, Homemade
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.model.vocabulary import Damage, Heal, Modify, Use
from referee.slayers.model.words import Calling
from referee.slayers.queries.characters import belongings, describing, goods

Sort = Literal["talent", "spell", "ability", "item", "weapon", "armour"]
SORTS: tuple[Sort, ...] = get_args(Sort)
Path = Sequence[str | int]
MOST = 2_000
# What belongs to one character's piece, and not to its definition.
_OWNERS = ("ready", "count", "burnt", "off_hand", "mark", "cooling", "cast_at", "note")
_WORKINGS = ("effects", "use")


def sort_of(made: Definition) -> Sort:
    if isinstance(made, Entry):
        return made.kind
    if isinstance(made, Item):
        return "item"
    return "weapon" if isinstance(made, Weapon) else "armour"


def starter(sort: Sort) -> Definition:
    """One that already works, so that the GM only has to change it."""
    name, callings = tr(f"own.new_{sort}"), get_args(Calling)
    if sort == "talent":
        access = tuple(Access(calling=calling, rank=3) for calling in callings)
        return Entry(name=name, kind=sort, access=access, effects=(Modify(kind="modify", what=("melee",), add="rank"),))
    if sort == "spell":
        access = tuple(Access(calling=calling) for calling in ("healer", "wizard", "black mage"))
        bolt = Use(roll="shoot_chant", range="5*mind", effects=(Damage(kind="damage"),))
        return Entry(name=name, kind=sort, access=access, price=1000, use=bolt)
    if sort == "ability":
        return Entry(name=name, kind=sort, effects=(Damage(kind="damage", on="wound", amount="2", defense="none"),))
    if sort == "item":
        return Item(name=name, verb="drink", use=Use(range="touch", effects=(Heal(kind="heal", amount="d20"),)))
    if sort == "weapon":
        return Weapon(name=name, bonus=1)
    return Armour(name=name, armour=1, place="body", material="leather")


def add(play: SlayersPlay, model: Definition, is_copy: bool = False) -> None:
    """A copy of one of ours becomes the GM's own words, in the GM's language."""
    if len(play.state.own_entries) >= MOST:
        raise Impossible("own.too_many", limit=MOST)
    stem = words(model.title)[: limits.NAME_LENGTH - 20]
    stem = tr("own.copy_of", name=stem) if is_copy else stem
    numbered = (stem if copy == 1 else f"{stem} {copy}" for copy in count(1))
    number, key = max(play.state.own_entries, default=0) + 1, f"own_{play.new_id()}"
    values = _as_own(model.model_dump(), model.id, key)
    name = next(name for name in numbered if not _is_taken(play.state, name))
    made = type(model).checked({**values, "name": name, "id": key})
    play.store("own_entries", number, Homemade.of(made))
    play.log(text("own.added", name=made.name), "gm")


def change(play: SlayersPlay, number: int, path: Path, value: Any) -> None:
    """Sets one value, found by its field names and list positions. Whoever owns the entry has the change at once.

    A copy that works otherwise loses our summary, which would no longer be true.
    """
    old = play.state.own_entries[number].made
    made = type(old).checked(_with_value(old.model_dump(), path, value))
    if path[0] in _WORKINGS and made.summary in _our_summaries():
        made = made.but(summary="")
    if loose(made.name) != loose(old.name) and _is_taken(play.state, made.name):
        raise Impossible("unit.name_taken", name=made.name)
    play.keep_as_typed(made.name)
    play.store("own_entries", number, Homemade.of(made))
    for unit in play.state.units.values():
        if (renewed := _renewed(unit, made)) != unit:
            by_hand.put_edited(play, renewed)
    play.log(text("own.changed", name=made.name), "gm")


def renew_from_the_book(play: SlayersPlay) -> None:
    """Every character's copies of our talents, spells and abilities become those that ship now."""
    renewed = [(unit, _with_todays_entries(unit)) for unit in play.state.units.values()]
    changed = [new for old, new in renewed if new != old]
    if not changed:
        raise Impossible("own.all_current")
    for unit in changed:
        by_hand.put_edited(play, unit)
    play.log(text("own.renewed", names=names(changed[:12]), count=len(changed)), "gm")


def number_of(state: SlayersState, made: Definition) -> int | None:
    """None for one of ours."""
    return next((number for number, own in state.own_entries.items() if own.made.id == made.id), None)


def in_words(made: Definition) -> Text:
    """What Referee will do with it, whatever its summary says."""
    figures = "" if isinstance(made, Entry) else describing.figures(made.but(summary=""))
    described = describing.dotted([figures or describing.workings(made)])
    return described if str(described) else text("own.does_nothing")


def delete(play: SlayersPlay, number: int) -> None:
    """Characters keep their copies."""
    play.log(text("gm.deleted", name=play.state.own_entries[number].made.name), "gm")
    play.store("own_entries", number, None)


@cache
def _our_summaries() -> frozenset[str]:
    ours = (*(entry for kind in rulebook.KINDS for entry in goods.entries(None, kind)), *goods.every(None))
    return frozenset(summary for entry in ours for summary in (entry.summary, entry.german_summary))


def _is_taken(state: SlayersState, name: str) -> bool:
    return any(loose(own.made.name) == loose(name) for own in state.own_entries.values())


def _as_own(values: Any, old_id: str, new_id: str) -> Any:
    """In one language. An effect that names its own entry names the copy."""
    if isinstance(values, list | tuple):
        return [_as_own(value, old_id, new_id) for value in values]
    if not isinstance(values, dict):
        return f"using:{new_id}" if values == f"using:{old_id}" else values
    # What it lends or holds is still ours.
    own = {
        key: value if key in ("talents", "spell") else _as_own(value, old_id, new_id) for key, value in values.items()
    }
    for german, english in (("german_summary", "summary"), ("german", "text" if "text" in own else "name")):
        if own.get(german):
            own |= {english: own[german] if language() == "de" else own[english], german: ""}
    return own


def _with_value(values: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, str):
        return {**values, step: _with_value(values.get(step), rest, value)}
    return [*values[:step], _with_value(values[step], rest, value), *values[step + 1 :]]


def _renewed(unit: Character, made: Definition) -> Character:
    def owned(ranks: tuple[Owned, ...]) -> tuple[Owned, ...]:
        return tuple(o.but(entry=made) if isinstance(made, Entry) and o.entry.id == made.id else o for o in ranks)

    def good(piece: Good) -> Good:
        if piece.id == made.id:
            new = Spell.of(made) if isinstance(made, Entry) else made
            return new.but(**{name: value for name, value in piece if name in _OWNERS})
        if isinstance(piece, Spell):
            return piece
        is_held = isinstance(made, Entry) and piece.spell and piece.spell.id == made.id
        spell = Spell.of(made) if is_held and isinstance(made, Entry) else piece.spell
        return piece.but(talents=owned(piece.talents), spell=spell)

    shelves = {shelf: tuple(map(good, belongings.on_shelf(unit, shelf))) for shelf in belongings.SHELVES}
    return unit.but(talents=owned(unit.talents), abilities=owned(unit.abilities), **shelves)


def _with_todays_entries(unit: Character) -> Character:
    """A spell keeps its bonus and its cooldown, which a stat block or the GM may have changed."""

    def today(entry: Entry) -> Entry:
        shipped = rulebook.find(entry.name, entry.kind)
        return shipped if shipped and shipped.id == entry.id else entry

    return unit.but(
        talents=tuple(owned.but(entry=today(owned.entry)) for owned in unit.talents),
        abilities=tuple(owned.but(entry=today(owned.entry)) for owned in unit.abilities),
        spells=tuple(spell.but(entry=today(spell.entry)) for spell in unit.spells),
    )
