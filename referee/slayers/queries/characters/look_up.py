"""Finding whatever ships or the GM has made, by words of its name in either language."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from referee.base.names import loose
from referee.base.shipped import shipped_table
from referee.base.text import Text, catalogue, local_name
from referee.engine.play import Result
from referee.slayers.book import classes, creatures, rulebook
from referee.slayers.book.classes import Class, HeroClass, People
from referee.slayers.book.dangers import Danger, TypicalTrap, dangers, typical_traps
from referee.slayers.model import formulas
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Entry, Named
from referee.slayers.model.gear import Good, Spell
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Use
from referee.slayers.queries.characters import bestiary, goods, named_tests


class NamedTrial(Named):
    """A named test, with its sum as the summary."""


class Ruling(Named):
    """A rule of the GM's chapters that has no button of its own."""


# What nobody owns.
Topic = People | Class | HeroClass | NamedTrial | Danger | TypicalTrap | Ruling
Subject = Entry | Good | Character | Topic
SubjectKind = Literal["talent", "spell", "ability", "item", "creature", "race", "class", "hero_class", "test", "rule"]
_KINDS: dict[type, SubjectKind] = {
    Character: "creature",
    Spell: "spell",
    People: "race",
    Class: "class",
    HeroClass: "hero_class",
    NamedTrial: "test",
    **dict.fromkeys((Danger, TypicalTrap, Ruling), "rule"),
}
MOST = 60
# How well words fit a subject, from best to worst.
_ITS_NAME, _ANOTHER_NAME, _BEGINNING, _IN_ITS_NAME, _IN_ITS_SUMMARY = range(5)


@dataclass(frozen=True)
class LookedUp(Result):
    subjects: tuple[Subject, ...]

    def as_json(self) -> dict[str, Any]:
        return {
            "entries": [_as_json(subject) for subject in self.subjects if not isinstance(subject, Topic)],
            "topics": [_as_json(subject) for subject in self.subjects if isinstance(subject, Topic)],
        }


def found(state: SlayersState, words: str, library: Iterable[Character] = ()) -> list[Subject]:
    """The best first, and among equals the GM's own."""
    wanted = [part for word in words.split() if (part := loose(word))]
    whole = "".join(wanted)
    among: list[Subject] = [*_things(state), *_topics(), *_creatures(state, words, list(library))]
    ranked = [(fit, subject) for subject in among if whole and (fit := _fit(subject, whole, wanted)) is not None]
    ranked += [(_ITS_NAME, subject) for subject in among if not whole and subject.name == words.strip()]
    ranked += [
        (_ITS_NAME if _fit(other, whole, wanted) == _ITS_NAME else _ANOTHER_NAME, other)
        for other in _by_another_name(state, words)
    ]
    if any(fit <= _ANOTHER_NAME for fit, _ in ranked):
        ranked = [pair for pair in ranked if pair[0] != _IN_ITS_SUMMARY]
    once: dict[tuple[str, str, str], Subject] = {}
    for _, subject in sorted(ranked, key=lambda pair: pair[0]):
        once.setdefault((kind_of(subject), subject.name, getattr(subject, "german", "")), subject)
    return list(once.values())[:MOST]


def named(state: SlayersState, name: str) -> Subject | None:
    """What has just this name. A creature comes first, as an adventure's “Schatten” is more likely one."""
    if creature := bestiary.find(state, name):
        return creature
    exact = (subject for subject in _things(state) if _fit(subject, loose(name), [loose(name)]) == _ITS_NAME)
    return next(exact, None) or next(_by_another_name(state, name), None)


def kind_of(subject: Subject) -> SubjectKind:
    return subject.kind if isinstance(subject, Entry) else _KINDS.get(type(subject), "item")


def title_of(subject: Subject) -> Text | str:
    return subject.name if isinstance(subject, Character) else subject.title


def german_of(subject: Subject) -> str:
    return ("" if isinstance(subject, Character) else subject.german) or local_name(subject.name, "de")


def fixed_bonus(spell: Entry) -> int | None:
    """None if it is a formula, or left to the GM."""
    bonus = formulas.constant((spell.use or Use()).bonus)
    return None if bonus is None or rulebook.has_open_bonus(spell) else formulas.rounded(bonus)


def _things(state: SlayersState) -> Iterator[Entry | Good]:
    for kind in rulebook.KINDS:
        yield from goods.entries(state, kind)
    yield from goods.every(state)
    traits = (trait for race in classes.races().values() for trait in race.traits)
    yield from (trait for trait in traits if not rulebook.find(trait.name, "ability"))


@cache
def _topics() -> tuple[Topic, ...]:
    callings: tuple[Topic, ...] = (*classes.callings().values(), *classes.hero_classes().values())
    rows = shipped_table("slayers/dangers.toml")["rules"].values()
    rules: tuple[Topic, ...] = (*dangers().values(), *typical_traps().values(), *map(Ruling.checked, rows))
    return (*classes.races().values(), *callings, *map(_named_trial, named_tests.NAMED), *rules)


def _named_trial(key: str) -> NamedTrial:
    def told(code: str) -> tuple[str, str]:
        attribute, *properties = (catalogue(code)[f"stat.{stat}"] for stat in named_tests.NAMED[key])
        return catalogue(code)[f"trial.{key}"], f"{attribute} + {' / '.join(properties)}"

    (name, summary), (german, german_summary) = told("en"), told("de")
    return NamedTrial(id=key, name=name, german=german, summary=summary, german_summary=german_summary)


def _creatures(state: SlayersState, words: str, library: list[Character]) -> list[Character]:
    """Only a few of a large bestiary are looked at closely."""
    own = [*bestiary.own(state).values(), *library]
    for word in words.casefold().split() if len(own) > MOST else ():
        own = [creature for creature in own if word in creature.name.casefold()]
    shortest = sorted(own, key=lambda creature: len(creature.name))[:MOST]
    return [*shortest, *(make() for make in bestiary.shipped_by_name(state, library).values())]


def _by_another_name(state: SlayersState, name: str) -> Iterator[Subject]:
    """Variants, other spellings, plurals and scrolls."""
    yield from (entry for kind in rulebook.KINDS if (entry := rulebook.find(name, kind)))
    if (good := goods.find(state, name)) and not isinstance(good, Spell):
        yield good
    if creature := creatures.find(name):
        yield next((unit for unit in bestiary.every(state) if unit.name == creature.name + creatures.MARK), creature)


def _fit(subject: Subject, whole: str, wanted: list[str]) -> int | None:
    names = (loose(subject.name), loose(german_of(subject)))
    if whole in names:
        return _ITS_NAME
    if any(name.startswith(whole) for name in names):
        return _BEGINNING
    if any(all(word in name for word in wanted) for name in names):
        return _IN_ITS_NAME
    summary = "" if isinstance(subject, Character) or len(whole) < 4 else loose(str(subject.about))
    return _IN_ITS_SUMMARY if all(word in summary for word in wanted) else None


def _as_json(subject: Subject) -> dict[str, Any]:
    keys: dict[str, Any] = {"kind": kind_of(subject), "name": subject.name, "german": german_of(subject)}
    if isinstance(subject, Entry):
        keys["applied"] = subject.applied
    if isinstance(subject, Entry) and subject.kind == "spell":
        pause = subject.use.cooldown if subject.use else None
        is_rolled = pause is not None and formulas.constant(pause.amount) is None
        keys |= {"bonus": fixed_bonus(subject), "cooldown": None if is_rolled else Spell.of(subject).cooldown}
    return keys
