"""The creatures, things and entries that a text may name, as this campaign knows them."""

import re
from functools import cache, lru_cache

from referee.base.shipped import shipped_table
from referee.base.text import LANGUAGES, local_name, words
from referee.slayers.book import creatures, rulebook
from referee.slayers.model.adventure import Encounter
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Spell
from referee.slayers.model.state import SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure.wording import Names
from referee.slayers.queries.characters import bestiary, goods
from referee.slayers.queries.prose.creature_mentions import Reading

# What the name of a scroll is listed under among the things, before its spell. No text has this word.
SCROLL = "scrollof"
# Tools and provisions are mostly the furniture of a room.
_TREASURE: tuple[goods.Group, ...] = ("weapons", "armour", "potions", "magic")


def creature(state: SlayersState, name: str) -> Character | None:
    wanted = name.casefold()
    found = (each for among in (bestiary.own(state).values(), bestiary.samples()) for each in among)
    return next((each for each in found if each.name.casefold() == wanted), None) or creatures.find(name)


def creature_of(state: SlayersState, group: Encounter) -> Character | None:
    return group.own or creature(state, group.creature)


def creature_titles(state: SlayersState) -> list[str]:
    return [local_name(each.name) for each in bestiary.every(state) if each.side == "foe"]


def reading(state: SlayersState, german: bool) -> Reading:
    at_hand = ownership.at_hand(state, "bestiary", state.current_adventure).values()
    return _reading(tuple(own.name for own in at_hand if own.side == "foe"), german)


def shipped_reading(german: bool) -> Reading:
    return _reading((), german)


def _reading(own: tuple[str, ...], german: bool) -> Reading:
    names = _creature_names(own, german)

    def linked(target: str) -> str | None:
        """`golem-lehm-.md` is the page of `Golem, Lehm-`."""
        page = re.search(r"(?i)([^/\\]+)\.md(?:#.*)?$", target)
        if page is None or re.search(r"(?i)(zauber|talente|spells|talents)/", target):
            return None
        spellings = (page[1], re.sub(r"^(\w+)-(\w+-)$", r"\1, \2", page[1]))
        found = (_creature_names(own, code == "de").get(each) for each in spellings for code in LANGUAGES)
        return next(filter(None, found), None)

    return Reading(names, german, linked)


def is_entry(state: SlayersState, name: str) -> bool:
    return rulebook.find(name) is not None


def things(state: SlayersState, german: bool) -> Names[str]:
    own = tuple((ware.name, ware.german or ware.name) for ware in goods.own_wares(state))
    return _thing_names(own, german)


def thing_named(state: SlayersState, name: str) -> str | None:
    """The name under which Referee knows it. A spell that lies about is on a scroll."""
    found = goods.find(state, name)
    if isinstance(found, Spell):
        found = goods.find(state, f"Scroll of {name}")
    return found.name if found else None


def thing_title(name: str) -> str:
    found = goods.find(None, name)
    return words(found.title) if found and found.name == name else name


def thing_titles(state: SlayersState) -> list[str]:
    return [words(ware.title) for ware in goods.every(state) if not goods.is_service(ware)]


@lru_cache(maxsize=4)
def _creature_names(own: tuple[str, ...], german: bool) -> Names[str]:
    """In an adventure, a goblin is the rulebook's."""
    code = "de" if german else "en"
    spelled = [*zip(own, own, strict=True), *((local_name(name, code), name) for name in (*own, *_shipped()))]
    # Other books' giant spider is our monster spider.
    big = [(re.sub("^Monster", "Riesen" if german else "Giant", word), name) for word, name in spelled]
    same = shipped_table("slayers/prose_words.toml")["same"]
    others = [(word, name) for name, listed in same.items() for word in listed.split(", ")]
    return Names([*spelled, *big, *others], german)


@cache
def _shipped() -> tuple[str, ...]:
    return tuple(each.name for each in (*creatures.listed(), *bestiary.samples()) if each.side == "foe")


@lru_cache(maxsize=4)
def _thing_names(own: tuple[tuple[str, str], ...], german: bool) -> Names[str]:
    wares = [ware for group in _TREASURE for ware in goods.shipped(group)]
    ours = [(ware.name, ware.german or ware.name) for ware in wares]
    also = shipped_table("slayers/gear.toml")["spellings"]
    others = [(other, ware.name) for ware in wares for other in also.get(ware.id, ())]
    others += [(f"potion of {name.removesuffix(' potion')}", name) for name, _ in ours if name.endswith(" potion")]
    scrolls = (
        (f"{SCROLL} {spell.german if german else spell.name}", goods.scroll_of(spell).name)
        for spell in rulebook.spells().values()
    )
    spelled = ((translated if german else name, name) for name, translated in (*own, *ours))
    return Names([*spelled, *others, *scrolls], german)
