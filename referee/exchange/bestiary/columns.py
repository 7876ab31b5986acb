"""The columns of a bestiary sheet, and the words by which they and their choices are known."""

import re
import unicodedata
from functools import cache
from typing import get_args

from referee.base.text import LANGUAGES, catalogue, language, tr
from referee.slayers.characters.character import BASICS, DERIVED, SIZES, Character

# The English and the German heading, then other spellings. They are a file format, so they are not in the catalogues.
_WRITTEN = {
    "name": ("Name", "Name", "Creature", "Monster", "Kreatur", "Gegner", "Bezeichnung", "Creature name"),
    "body": ("Body", "KÖR", "BOD", "Körper"),
    "agility": ("Agility", "AGI", "MOB", "Mobility", "Agilität"),
    "spirit": ("Spirit", "GEI", "MND", "Geist"),
    "strength": ("Strength", "ST", "STR", "Stärke"),
    "movement": ("Movement", "BE", "Bewegung"),
    "mind": ("Mind", "VE", "IN", "Intellect", "Verstand"),
    "hardness": ("Hardness", "HÄ", "CO", "Constitution", "Härte"),
    "skill": ("Skill", "GE", "DX", "Dexterity", "Geschick"),
    "aura": ("Aura", "AU"),
    "max_life": ("Life", "Lebenskraft", "LK", "Max life", "HP", "Hit points", "Lebenspunkte"),
    "defense": ("Defense", "Abwehr", "Defence", "DEF", "ABW"),
    "initiative": ("Initiative", "Initiative", "INI", "INIT"),
    "walk": ("Walk", "Laufen", "LA", "Speed", "MR", "Movement rate"),
    "melee": ("Melee", "Schlagen", "MAT", "Melee attack", "Nahkampf"),
    "shoot": ("Shoot", "Schießen", "RAT", "Ranged", "Ranged attack", "Fernkampf"),
    "chant": ("Chant", "Zaubern", "Zauber", "SPC", "Spellcasting"),
    "shoot_chant": ("Shoot chant", "Zielzauber", "Zielzaubern", "TSC", "Targeted spellcasting"),
    "size": ("Size", "Größe", "GK", "Größenkategorie", "Size category"),
    "challenge": ("Challenge", "GH", "Gegnerhärte", "Challenge rating", "CR", "Foe factor"),
    "experience": ("Experience", "EP", "XP", "Erfahrung", "Erfahrungspunkte"),
    "level": ("Level", "Stufe"),
    "weapons": ("Weapons", "Waffen", "Weapon", "Waffe", "Bewaffnung"),
    "armour": ("Armour", "Panzerung", "Armor", "Rüstung"),
    "spells": ("Spells", "Zaubersprüche"),
    "attack": ("Usual attack", "Üblicher Angriff"),
    "side": ("Side", "Seite"),
    "role": ("Icon", "Symbol"),
    "important": ("Important", "Wichtig"),
    "grade": ("Grade", "Rang"),
    "grade_attack": ("Grade bonus", "Rangbonus"),
    "modifiers": ("Modifiers", "Modifikatoren"),
    "overrides": ("Overrides", "Gesetzte Werte"),
    "notes": ("Notes", "Notizen", "Note", "Notiz"),
}
# These go to the notes, under their own heading.
_REMARKS = {
    "group": ("Group", "Gruppe"),
    "people": ("Race", "Volk"),
    "class": ("Class", "Klasse"),
    "talents": ("Talents", "Talente"),
    "abilities": ("Abilities", "Fähigkeiten"),
    "equipment": ("Equipment", "Ausrüstung"),
    "loot": ("Loot", "Beute"),
    "description": ("Description", "Beschreibung"),
}
WRITTEN, REMARKS = tuple(_WRITTEN), tuple(_REMARKS)
STATS = BASICS + DERIVED
NUMBERS = (*STATS, "challenge", "experience", "level")
# For each column of choices, the catalogue's section that names them.
CHOICES = {"size": "size", "side": "side", "role": "role", "grade": "grade", "attack": "stat", "grade_attack": "stat"}
_SHORT_SIZES = dict(zip(("wi", "kl", "no", "gr", "ri", "ge"), SIZES, strict=True)) | {"medium": "normal"}
_SWITCH = dict.fromkeys(("yes", "ja", "true", "wahr", "x", "1"), "true")
_SWITCH |= dict.fromkeys(("no", "nein", "false", "falsch", "0"), "false")


def heading(column: str) -> str:
    return (_WRITTEN | _REMARKS)[column][LANGUAGES.index(language())]


def column_of(written: str) -> str | None:
    """`KÖR`, `koer` and `Körper (KÖR)` are all the body."""
    written = written[:100]
    return _spellings().get(folded(written)) or _spellings().get(folded(re.split(r"[(\[]", written)[0]))


def choice_name(column: str, value: str) -> str:
    return tr(f"{CHOICES[column]}.{value}")


def choice_of(column: str, written: str) -> str:
    """A word that is no choice is returned as it is, for the model to complain about."""
    return _choices(column).get(folded(written[:100]), written)


def folded(word: str) -> str:
    """Without case, punctuation and umlauts, however those are spelled."""
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", word).casefold())
    return re.sub(r"(?<=[aou])e", "", letters)


@cache
def _spellings() -> dict[str, str]:
    known = {folded(word): column for column, words in (_WRITTEN | _REMARKS).items() for word in words}
    return known | {folded(column): column for column in _WRITTEN}


@cache
def _choices(column: str) -> dict[str, str]:
    if column == "important":
        return _SWITCH
    values = get_args(Character.model_fields[column].annotation)
    named = {folded(catalogue(code)[f"{CHOICES[column]}.{value}"]): value for code in LANGUAGES for value in values}
    return named | {folded(value): value for value in values} | (_SHORT_SIZES if column == "size" else {})
