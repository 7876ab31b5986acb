"""What a foreign sheet leaves unsaid, judged from German and English names. The GM can change all of it."""

import re
from collections.abc import Container
from functools import cache
from typing import Any, Literal

from referee.base.text import LANGUAGES, local_name
from referee.slayers.characters.character import SIZES, AttackKind, Character, Role
from referee.slayers.characters.gear import Gear, Slot, shipped_gear

_RANGED = re.compile(
    r"(?<!ell)(?<!ellen)b[oö]gen|armbrust|schleuder|wurf|geworf|blasrohr|netz|strahl|odem|spucke|pfeil|pistole|muskete"
    r"|(?<!el)bows?\b|sling|throw|hurl|javelin|blow(gun|pipe)|breath|pistol|musket|boulder"
    r"|\b(dart|web|net|ray|spit|arrow)s?\b"
)
_NATURAL = re.compile(
    r"biss|klaue|kralle|pranke|tatze|huf|horn|hörner|hauer|zahn|zähne|schnabel|stachel|schwanz|tentakel|fangarm|faust"
    r"|fäuste|zange|hieb|stoss|rammen|odem|strahl|flüssigkeit|spucke|bite|claw|talon|hoof|hooves|tusk|fang|teeth|beak"
    r"|tail|tentacle|fist|pincer|breath|\b(paw|sting|slam|web|ray|spit)s?\b"
)
_WORN = re.compile(
    r"leder|kette|platte|helm|schild\b|schiene|rüstung|harnisch|leather|chain|plate|mail|shield|bracer|greave|armou?r"
)
_ROLES: dict[Role, re.Pattern[str]] = {
    "undead": re.compile(r"untot|skelett|zombie|mumie|ghul|undead|skeleton|mummy|ghoul|ghost"),
    "construct": re.compile(r"konstrukt|golem|elementa[rl]|construct"),
    "dragon": re.compile(r"drache|lindwurm|dragon|drake|wyvern"),
    "vermin": re.compile(r"ratte|spinne|käfer|assel|fledermaus|spider|beetle|vermin|\b(rat|bat)s?\b"),
    "beast": re.compile(r"\btiere?\b|wolf|bär\b|animal|beast|\bbear\b"),
}


def gear_like(slot: Slot, name: str, has_figures: bool) -> dict[str, Any]:
    """The fields of gear with this name. Known gear lends its figures only where the sheet gives none."""
    name = name.casefold()
    if slot != "spells" and (known := _shipped(slot).get(name.partition("(")[0].strip())):
        return known.model_dump(include={"kind", "long", "natural", "range_step", "cloth"} if has_figures else None)
    if slot == "weapons":
        # Of “Bite, claw or breath”, the first decides.
        first = re.split(r",|/| oder | or ", name)[0]
        return {"kind": "shoot" if _RANGED.search(first) else "melee", "natural": bool(_NATURAL.search(first))}
    # As in the shipped bestiary, fur and scales count as cloth, and so hinder no spell.
    return {"cloth": not _WORN.search(name)} if slot == "armour" else {}


def attack(creature: Character, printed: Container[str]) -> AttackKind:
    """Stat blocks print a shoot value for every creature, so that counts only with something to shoot."""
    kinds: list[Literal["melee", "shoot", "shoot_chant"]] = ["melee"]
    if creature.weapon("shoot"):
        kinds.append("shoot")
    if "shoot_chant" in printed and creature.value("spirit") + creature.value("shoot_chant") > 0:
        kinds.append("shoot_chant")
    return max(kinds, key=creature.value)


def role(creature: Character, group: str) -> Role:
    described = f"{creature.name} {group}".casefold()
    for found, words in _ROLES.items():
        if words.search(described):
            return found
    if creature.attack in ("shoot_chant", "spell"):
        return "mage"
    if SIZES.index(creature.size) > SIZES.index("normal") or any(weapon.natural for weapon in creature.weapons):
        return "brute"
    return "archer" if creature.attack == "shoot" else "fighter"


@cache
def _shipped(slot: Slot) -> dict[str, Gear]:
    return {local_name(name, code).casefold(): gear for name, gear in shipped_gear(slot).items() for code in LANGUAGES}
