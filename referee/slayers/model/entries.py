"""Talents, spells and abilities as they are defined, and as a character owns them."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from referee.base.model import Count, Model, Name, Note
from referee.base.text import Text, text
from referee.engine.units import Timer
from referee.slayers.model.vocabulary import Effects, Few, Use
from referee.slayers.model.words import AttackTag

Applied = Literal["fully", "partly", "reminder"]
Copper = Annotated[int, Field(ge=0, le=10**12)]


def bilingual(english: str, german: str) -> Text:
    """Words that read in the reader's language. The GM's own have no German, and stay as they are."""
    return text("entry.words", en=english, de=german or english)


class Named(Model):
    """Whatever ships has a stable id, and its name and summary in each language. The GM's own need only a name."""

    name: Name
    id: Annotated[str, Field(max_length=120)] = ""
    german: Annotated[str, Field(max_length=120)] = ""
    summary: Note = ""
    german_summary: Note = ""
    price: Copper = 0
    tags: Annotated[tuple[AttackTag, ...], Few] = ()
    # What holds while it is owned, or for gear while it is worn or in hand.
    effects: Effects = ()

    @property
    def key(self) -> str:
        return self.id or self.name.casefold()

    @property
    def aliases(self) -> frozenset[str]:
        """All that an effect or a choice may call it."""
        return frozenset(filter(None, (self.key, self.name.casefold(), self.german.casefold())))

    @property
    def title(self) -> Text | str:
        return bilingual(self.name, self.german) if self.german else self.name

    @property
    def about(self) -> Text:
        return bilingual(self.summary, self.german_summary)


class Access(Model):
    """From which level a class or a hero class can learn it, and up to which rank."""

    calling: Name
    level: Count = 1
    rank: Count = 1
    # The id of a talent whose rank this one's cannot pass.
    behind: Name | None = None


class Entry(Named):
    kind: Literal["talent", "spell", "ability"]
    applied: Applied = "fully"
    access: Annotated[tuple[Access, ...], Few] = ()
    # The ids of talents that it needs one of, and of those that it does not go with.
    needs: Annotated[tuple[Name, ...], Few] = ()
    excludes: Annotated[tuple[Name, ...], Few] = ()
    # What its owner chooses.
    choice: Literal["weapon", "spell", "attribute", "tag", "text"] | None = None
    # `once`: not the same twice. `melee`: no ranged weapon. `daily`: no spell that cools for more than a day.
    choice_rules: tuple[Literal["once", "melee", "daily"], ...] = ()
    use: Use | None = None


class Owned(Model):
    """It holds a copy of its entry, so that a campaign does not change when a shipped figure is corrected."""

    entry: Entry
    rank: Annotated[int, Field(ge=1, le=100)] = 1
    # The keys of weapons or spells, stats, tags or free words, as the entry asks.
    choices: Annotated[tuple[Name, ...], Field(max_length=100)] = ()

    @property
    def picks(self) -> tuple[str, ...]:
        """A choice for each rank. Ranks that were gained with no new choice go to the last one."""
        return self.choices + self.choices[-1:] * (self.rank - len(self.choices))

    @property
    def subject(self) -> str:
        """A craft, an instrument or the like, which is a talent of its own."""
        return self.choices[0] if self.entry.choice == "text" and self.choices else ""


class Spent(Model):
    """What a character has used up of one entry."""

    uses: Count = 0
    # How many of them wait for the next roll that they fit.
    declared: Count = 0
    per: Literal["round", "fight", "day"] = "fight"
    # The owner's choices that they were spent on.
    on: tuple[str, ...] = ()
    # The characters who were named as it was declared.
    whom: Annotated[tuple[int, ...], Field(max_length=100)] = ()
    # Until the uses of a day are back, and until it can be used again at all.
    renewal: Timer | None = None
    cooling: Timer | None = None


def merged(talents: Iterable[Owned]) -> tuple[Owned, ...]:
    """One for each entry and subject, with the ranks added up."""
    found: dict[tuple[str, str], Owned] = {}
    for owned in talents:
        if first := found.get((owned.entry.key, owned.subject)):
            owned = first.but(rank=first.rank + owned.rank, choices=first.choices + owned.choices)
        found[owned.entry.key, owned.subject] = owned
    return tuple(found.values())
