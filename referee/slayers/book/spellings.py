"""Tests and stats as the German and the English books print them."""

import re
from functools import cache
from typing import get_args

from referee.base.names import folded
from referee.base.text import LANGUAGES, catalogue
from referee.slayers.book import rulebook
from referee.slayers.model.character import Character
from referee.slayers.model.words import Condition, NamedTest

_STATS = {
    "body": "kör koer kor bod",
    "agility": "agi mob mobility",
    "spirit": "gei mnd",
    "strength": "st str",
    "hardness": "hä hae ha co con constitution",
    "movement": "be ag",
    "skill": "ge dx dex dexterity",
    "mind": "ve in int intellect",
    "aura": "au",
    "max_life": "lk hp hit_points",
    "defense": "abw def defence",
    "initiative": "ini",
    "walk": "mr movement_rate",
    "melee": "mat melee_attack",
    "shoot": "rat ranged_attack",
    "chant": "spc spellcasting",
    "shoot_chant": "tsc targeted_spellcasting zielzaubern",
    "level": "level stufe",
}
_TESTS: dict[NamedTest, str] = {
    "notice": "perception wahrnehmung",
    "appraise": "appraise_treasure",
    "wake_up": "awake awaken",
    "disarm_trap": "disarm_traps disable_trap disable_traps defuse_traps falle_entschärfen",
    "resist_poison": "defy_poison",
    "resist_disease": "defy_disease",
    "decipher": "decipher_script decipher_inscription entziffern",
    "make_fire": "start_fire",
    "work_mechanism": "open_mechanism",
    "open_lock": "open_locks pick_lock pick_locks schloss_öffnen schloss_knacken schlösser_knacken",
    "pick_pocket": "pickpocket pick_pockets",
    "read_tracks": "track tracking",
    "sneak": "stealth sneaking",
    "climb": "climbing",
    "swim": "swimming",
    "ride": "riding",
    "hide": "verstecken",
}
# The English edition uses two of our words for other stats. These words of its own show when it is meant.
_EDITION_ONLY = {"mobility", "constitution", "dexterity", "intellect"}
_EDITION = {"agility": "movement", "mind": "spirit"}


def read_test(phrase: str) -> str | None:
    """The `what` of `named_tests.trial` for `Bemerken`, `GEI+VE+2` or `perception -4`, or None if it is no test."""
    spelt = phrase.casefold().replace("−", "-").replace("–", "-")
    spelt = re.sub(r"^probe (auf )?|[\s-]+(proben?|check|test)\b|(?<=[a-z]{4})s?probe\b", "", spelt).strip()
    # The book prints a named test with its stats, or with what is known, in brackets behind it.
    if (named := re.fullmatch(r"([^()]+?) ?\([^()0-9]+\)", spelt)) and folded(named[1]) in _tests():
        return _tests()[folded(named[1])]
    found = re.fullmatch(
        r"(.*?)\s*(?:([+-])\s*([0-9]{1,4}))?", re.sub(r"^([^()]*)\(([^()]*)\)", r"\1\2", spelt), re.DOTALL
    )
    if found is None:
        return None
    parts = [folded(part) for part in re.sub(r" ?/ ?\+? ?| (oder|or) ", "/", found[1]).split("+")]
    ending = f"{found[2]}{int(found[3])}" if found[2] else ""
    if len(parts) == 1 and parts[0] in _tests():
        return _tests()[parts[0]] + ending
    meanings = _stats() | _EDITION if _EDITION_ONLY.intersection(parts) else _stats()
    meant = [_summand(part, meanings, is_first=not index) for index, part in enumerate(parts)]
    return "+".join(meant) + ending if all(meant) and meant[0] != "level" else None


def _summand(word: str, meanings: dict[str, str], is_first: bool) -> str:
    """After the attribute there may also be the better of two properties, `VE/AU`, or a talent's rank."""
    if word in meanings or is_first:
        return meanings.get(word, "")
    if all(stat in meanings for stat in word.split("/")):
        return "/".join(meanings[stat] for stat in word.split("/"))
    return f"talent:{talent.id}" if (talent := rulebook.find(word, "talent")) else ""


def read_stat(word: str) -> str | None:
    """A stat by any of its names or abbreviations."""
    stat = _stats().get(folded(word))
    return stat if stat in Character.STATS else None


def read_condition(label: str) -> str:
    """A condition of the rules by its name in either language. Any other label is the GM's own."""
    return _conditions().get(folded(label), label)


@cache
def _stats() -> dict[str, str]:
    return _spellings("stat", Character.STATS, _STATS)


@cache
def _tests() -> dict[str, str]:
    return _spellings("trial", get_args(NamedTest), {str(test): words for test, words in _TESTS.items()})


@cache
def _conditions() -> dict[str, str]:
    further = {"paralysed": "paralyzed", "helpless": "hilflos", "blinded": "blind"}
    return _spellings("condition", get_args(Condition), further)


def _spellings(section: str, names: tuple[str, ...], further: dict[str, str]) -> dict[str, str]:
    shown = {folded(catalogue(code)[f"{section}.{name}"]): name for code in LANGUAGES for name in names}
    printed = {folded(word): name for name, words in further.items() for word in words.split()}
    return shown | printed | {folded(name): name for name in names}
