"""Cells that list talents and abilities, such as `Parade II, Angst (2), Vulnerable (fire)`."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from referee.base.errors import Malformed
from referee.base.text import Text, language, text
from referee.exchange.bestiary import guessing, pieces
from referee.exchange.bestiary.pieces import Listed
from referee.slayers.book import rulebook
from referee.slayers.book.spellings import read_stat
from referee.slayers.model.entries import Entry, Owned

_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_RANKED = re.compile(
    rf"(.*?)[ (]*(?:[ (]\+?({'|'.join(_ROMAN)})|[ (][-+−]?([0-9]{{1,2}}))\)?(?: *\((.*)\))?", re.DOTALL
)
# For the abilities that come in variants: the words by which a stat block tells which one it means.
_VARIANTS = {
    "vulnerable": {
        "Vulnerable (fire)": "feuer|fire",
        "Vulnerable (water)": r"wasser|water|frost|\beis|\bice|cold|kälte",
        "Vulnerable (air)": r"luft|blitz|sturm|wind|lightning|storm|(\b|ness)air",
        "Vulnerable (earth)": r"\berd|earth|fels|stein|stone|rock",
        "Vulnerable (light)": "licht|light",
    },
    "drain": {"Drain (body)": "kör|kor|bod", "Drain (spirit)": "gei|spirit|mind|mnd"},
    "multiattack": {"Multiattack (spells)": "zauber|spell|eyeball"},
    "breath": {"Breath (fire)": "feuer|fire"},
}
_STRENGTH = re.compile(r"(?:fear|[-−–] ?)([1-9])\b")


@lru_cache(maxsize=4096)
def read(cell: str, details: str = "") -> Listed[Owned]:
    """`details` is a list of `name: words`, which say more about those that are named."""
    told = dict(piece.partition(":")[::2] for piece in pieces.split(details))
    found: list[Owned] = []
    prose, unknown, problems = [], [], list[Text]()
    for piece in _pieces(cell):
        try:
            owned = named(piece, told.get(piece, ""))
        except Malformed as error:
            prose.append(piece)
            problems.append(error.text)
            continue
        if owned is None:
            prose.append(piece)
            unknown.append(re.split(r"[(:]", piece)[0].strip())
        elif owned.entry.choice or owned not in found:
            found.append(owned)
            if _lacks_its_choice(owned) and not pieces.parsed(piece).settings:
                problems.append(text("sheet.which_one", name=piece[:40]))
    return Listed(tuple(found), tuple(prose), tuple(unknown), tuple(problems))


@lru_cache(maxsize=4096)
def named(piece: str, details: str = "") -> Owned | None:
    """The talent or ability that a piece names. A Roman rank makes it a talent where both have the name."""
    _, settings, rest = pieces.parsed(piece)
    if "entry" in settings:
        return Owned.checked(settings)
    name, _, after = re.sub(rf" *\([{pieces.GAP}, ]*\)", "", rest).partition(":")
    roman, rank, aside = None, None, None
    if not (entry := rulebook.find(name, "ability", "talent")):
        if ranked := _RANKED.fullmatch(name.strip()[:300]):
            name, roman, rank, aside = ranked.groups()
        if not (entry := rulebook.find(name, *(("talent", "ability") if roman else ("ability", "talent")))):
            name, _, aside = name.partition("(")
            if not (entry := rulebook.find(name, "ability", "talent")):
                return None
    aside = (aside or "").rstrip(") ")
    words = f"{aside} {after} {details}".casefold()
    if entry == rulebook.abilities().get(entry.id):
        fitting = (variant for variant, signs in _VARIANTS.get(entry.id, {}).items() if re.search(signs, words))
        entry = rulebook.find(next(fitting, entry.id), "ability") or entry
    if not rank and entry.id == "fear" and (strength := _STRENGTH.search(words)):
        rank = strength[1]
    number = _ROMAN.index(roman) + 1 if roman else int(rank or 1)
    return Owned.checked({"entry": entry, "rank": number, "choices": _choices(entry, aside), **settings})


def written(owned: Sequence[Owned]) -> str:
    return ", ".join(_piece(talent, language()) for talent in owned)


@lru_cache(maxsize=4096)
def _piece(owned: Owned, code: str) -> str:
    entry = owned.entry
    name = entry.german if code == "de" and entry.german else entry.name
    if entry.kind == "talent" and owned.rank <= len(_ROMAN):
        piece = f"{name} {_ROMAN[owned.rank - 1]}"
    else:
        piece = f"{name} {owned.rank}" if owned.rank > 1 else name
    is_plain = entry.id and rulebook.find(name, entry.kind) == entry and named(piece) == owned.but(choices=())
    said = [] if is_plain else [pieces.setting("rank", owned.rank), pieces.setting("entry", entry)]
    said += [pieces.setting("choices", owned.choices)] if owned.choices or _lacks_its_choice(owned) else []
    label = piece if is_plain else re.sub(r"\W+", " ", piece)
    return f"{label} ({', '.join(said)})" if said else label


def _pieces(cell: str) -> Iterator[str]:
    """A slash parts two of them, unless it belongs to one's name."""
    for piece in pieces.split(pieces.separated(cell)):
        is_one = "=" in piece or ":" in piece or rulebook.find(piece.partition("(")[0], "ability", "talent")
        yield from [piece] if is_one else re.split(r" / (?![^(]*\))", piece)


def _lacks_its_choice(owned: Owned) -> bool:
    return owned.entry.id == "vulnerable" and bool(owned.entry.choice) and not owned.choices


def _choices(entry: Entry, aside: str) -> list[str]:
    words = [word.strip() for word in aside.split(",") if word.strip()]
    match entry.choice:
        case "weapon":
            return [known.key if (known := guessing.known_gear("weapons", word)) else word.casefold() for word in words]
        case "spell":
            return [spell.id if (spell := rulebook.find(word, "spell")) else word.casefold() for word in words]
        case "attribute":
            return [stat for word in words if (stat := read_stat(word))]
    return words if entry.choice == "text" else []
