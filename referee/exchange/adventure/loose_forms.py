"""Markdown that authors write loosely, rewritten as the headings, tables and quotes that it stands for."""

import re
from collections.abc import Iterable, Sequence

from referee.exchange.adventure import headings
from referee.slayers.commands.adventure.tables import RANGE
from referee.slayers.queries.adventure.wording import DICE

STAT = re.compile(
    r"(?i)\b(KÖR|AGI|GEI|ST|BE|VE|HÄ|GE|AU|LK|GH|GK|EP|Lebenskraft|Abwehr|Initiative|Laufen|Schlagen|Schie(?:ss|ß)en"
    r"|Zaubern|Zielzauber\w*|BOD|MOB|MND|CO|AG|DX|IN|HP|DEF|INI|MR|MAT|RAT|SPC|TSC|XP|Body|Mobility|Mind|Strength"
    r"|Constitution|Agility|Dexterity|Intellect|Aura|Hit Points|Life|Defense|Movement Rate|Melee Attack|Melee"
    r"|Ranged Attack|Targeted Spellcasting|Spellcasting|Experience|Körper|Agilität|Geist|Stärke|Härte|Bewegung"
    r"|Geschick|Verstand)\b:? ?(\d+(?:[.,]\d)?|wi|kl|no|gr|ri|ge|[-–])(?!\w)"
)
# A room that is a paragraph or an item of a list, with its heading in bold at the start.
RUN_IN = re.compile(r"(?m)^(?:[-*] )?(?:(?P<number>\d{1,3}[.)]) +)?(\*{2,3}|__)(?P<bold>[^\n*_]{1,80})\2[ .:–—-]*")
_PLAIN_ITEM = re.compile(r"(?m)^(?P<number>\d{1,3}[.)]) +(?P<bold>[^\n.:]{2,45}?)(?:[.:]| [–—-]|$)(?:[ \t]+|$)")
_TABLE = re.compile(r"(?m)^\|(?P<header>.*)\n\|[-:| ]+\n(?P<rows>(?:\|.*(?:\n|\Z))+)")
_KEY_COLUMN = re.compile(r"(?i)[*_ ]*(nr\.?|no\.?|#|key|raum|room|area|bereich|ort)[*_ ]*")
_DICE_LIST = re.compile(
    rf"(?m)^(?P<title>(?:#|\*\*).{{0,100}}?(?P<dice>{DICE}).{{0,100}})\n+(?:\[\[.{{1,120}}\]\]\n+)?"
    r"(?P<items>(?:(?:[-*] )?\d[-–\d]{0,8}[.):]? .*(?:\n|\Z)){2,})"
)
_READ_ALOUD = re.compile(
    r"(?im)^[*_]{0,2}(?:read[- ]aloud(?: text)?|boxed text|(?:zum )?vorlese(?:n|text))(?::[*_]{0,2}|[*_]{2}:)\s*"
)
_FEWEST_STATS, _FEWEST_ROOMS = 5, 3


def tidied(written: str) -> str:
    written = _DICE_LIST.sub(_as_dice_table, _READ_ALOUD.sub("> ", written))
    return "\n\n".join(map(_with_stat_table, written.split("\n\n")))


def with_rooms(written: str) -> Iterable[str]:
    """For a text none of whose headings is a room: the readings that may find some, the surest first."""
    sections = re.split(r"(?m)^(?=#)", written)
    yield "".join(_with_headings(section, RUN_IN) for section in sections)
    yield _TABLE.sub(_as_rooms, written)
    if len(_PLAIN_ITEM.findall(written)) >= _FEWEST_ROOMS:
        yield "".join(_with_headings(section, _PLAIN_ITEM) for section in sections)


def table(rows: Sequence[Sequence[str]]) -> str:
    written = ["| " + " | ".join(cell.replace("|", "/") for cell in row) + " |" for row in rows]
    return "\n".join([written[0], "|" + " --- |" * len(rows[0]), *written[1:]])


def is_room(run_in: str) -> bool:
    """`2 orcs` in bold at the start of a paragraph is a count, and no key."""
    return headings.keyed(run_in)[0] is not None and not re.match(r"\d+ [a-zäöü]", run_in)


def stats_in(line: str) -> list[list[str]]:
    """Labels with their values, if the line holds little else."""
    is_prose = len(STAT.sub("", line).strip(" ,;|/m")) > len(line) / 3
    return [] if is_prose else [list(pair) for pair in STAT.findall(line)]


def _with_headings(section: str, item: re.Pattern[str]) -> str:
    """A list is one of rooms if its numbers differ, and its items say more than a name."""
    numbers = [found["number"] for found in item.finditer(section) if found["number"]]
    is_repeated = len(numbers) > 1 and len(set(numbers)) == 1
    heading = section.partition("\n")[0] if section.startswith("#") else ""
    is_bare = not any(item.match(line) and item.sub("", line).strip() for line in section.split("\n"))
    if is_repeated or headings.lists_no_places(heading) or (is_bare and item is _PLAIN_ITEM):
        return section
    return item.sub(_as_heading, section)


def _as_heading(found: re.Match[str]) -> str:
    heading = f"{found['number'] or ''} {found['bold']}".strip(" .:")
    return f"\n###### {heading}\n\n" if is_room(heading) else found[0]


def _as_rooms(found: re.Match[str]) -> str:
    """A row for each room: its key, its title if that is short, and what there is to say."""
    if not _KEY_COLUMN.fullmatch(found["header"].partition("|")[0]):
        return found[0]
    rooms = []
    for key, *cells in ([cell.strip() for cell in row.strip(" |").split("|")] for row in found["rows"].splitlines()):
        title = cells.pop(0) if len(cells) > 1 and len(cells[0]) <= 50 else ""
        rooms.append("\n\n".join([f"###### {key.strip('*.')}{title and '. '}{title}", *cells]))
    return "\n" + "\n\n".join(rooms) + "\n"


def _as_dice_table(found: re.Match[str]) -> str:
    items = re.findall(rf"(?m)^(?:[-*] )?({RANGE})[.):]? (.*)", found["items"])
    rows = [[item[0], item[-1]] for item in items]
    if all(numbers == "1" for numbers, _ in rows):
        # Markdown counts such a list up by itself.
        rows = [[str(number), words] for number, (_, words) in enumerate(rows, 1)]
    return f"{found['title']}\n\n{table([[found['dice'], ''], *rows])}\n"


def _with_stat_table(paragraph: str) -> str:
    """A stat block in lines or as a list. Its name stands over it, or before a colon on its first line."""
    if paragraph.lstrip().startswith("|") or len(STAT.findall(paragraph.replace("*", ""))) < _FEWEST_STATS:
        return paragraph
    before: list[str] = []
    after: list[str] = []
    rows: list[list[str]] = []
    for line in paragraph.split("\n"):
        plain = re.sub(r"^[-*>] |[*_\\]", "", line).strip()
        name, _, rest = plain.partition(": ")
        if not rows and stats_in(rest) and not STAT.match(plain):
            before.append(f"**{name}**")
            plain = rest
        if pairs := stats_in(plain):
            rows += pairs
        else:
            (after if rows else before).append(line)
    if len(rows) < _FEWEST_STATS:
        return paragraph
    return "\n\n".join(filter(None, ("\n".join(before), table(rows), "\n".join(after))))
