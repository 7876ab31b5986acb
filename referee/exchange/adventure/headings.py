"""Which headings are rooms, and their keys."""

import re
from textwrap import shorten

_KEY = r"[A-Z]{0,2}-?\d{1,3}(?:\.\d{1,2})?[a-zA-Z]?(?:[-–/&+]\d{1,3})?"
_ROOM_WORD = r"(?i:raum|room|area|bereich|location|ort|gebiet|nr\.?|no\.)"
_APART = r"(?:\s*[.:)\]]+\s*|\s+[-–—·|•]\s+)"
_FORMS = tuple(
    re.compile(form)
    for form in (
        rf"{_ROOM_WORD}\s*#?(?P<key>{_KEY}|[A-Z])(?:{_APART}|\s+|$)[-–—:\s]*(?P<title>.*)",
        rf"[#(\[]?(?P<key>{_KEY})(?:{_APART}(?!\d)|\s+|$)[-–—:\s]*(?P<title>.*)",
        rf"[(\[]?(?P<key>[A-Za-z]|[IVX]{{2,5}}){_APART}(?P<title>\S.*)",
        rf"(?P<title>.+?)\s*[(\[](?:{_ROOM_WORD}\s*)?(?P<key>{_KEY}|[A-Z])[)\]]",
        r"(?P<title>[^\W\d]+ (?P<key>[A-H]|\d{1,2})(?:(?::|\s+[-–—]) .+)?)",
    )
)
# What is counted or lettered without being a place.
_NO_ROOM = re.compile(
    r"(?i)(\w*tabellen?|tables?|anhang|appendix|kapitel|chapter|teil|part|akt|act|handout|plan|stufe|level|ebene|etage"
    r"|floor|stock|abenteuer|adventure|karte|map|option|variante?|version|tag|day|runde|round|phase|seite|page|ds"
    r"|dungeonslayers|episode|schritt|step)\b"
)
_PAGE = re.compile(
    r"(?i)(the |die |der |das )?(einleitung|einführung|hintergrund|vorgeschichte|überblick|übersicht|epilog"
    r"|introduction|background|overview|synopsis|summary|conclusion|epilogue|credits|contents|inhalt)\W*$"
)
_APPENDIX = re.compile(r"(?i)(anhang|appendix)\b")
# What stands over a numbered list of something other than places.
_OTHER_LIST = re.compile(
    r"(?i)\b(\w*rules?|\w*regeln?|rumou?rs|gerüchte|hooks|aufhänger|steps|schritte|events|ereignisse|ablauf|timeline"
    r"|clues|hinweise|goals|ziele|tips|tipps|options|optionen|questions|fragen|tactics|taktik|contents|inhalt)\b"
)
_END_OF_TITLE = re.compile(
    r"[,.:;!?(]| (?:[-–—]|with|that|which|where|is|are|has|leads?|ends?|full|mit|ist|sind|voll) "
)
EXPERIENCE = re.compile(
    r"(?i)(erfahrung\w*|ep|ep-vergabe|belohnung\w*|experience( points)?|xp( awards?)?|rewards?)\W*$"
)


def keyed(heading: str) -> tuple[str | None, str]:
    """The key and the title of `3. Store`, `Room 3: Store`, `Store (3)` or `Tower A`. A page has no key."""
    heading = re.sub(r"^[^\w#(\[\"'„“»]+ ", "", " ".join(heading.split()))
    is_table = re.match(r"\d*[dDwW]\d+\b.*\b(?i:tabelle|table)", heading)
    forms = _FORMS[:-1] if _NO_ROOM.match(heading) else _FORMS
    for form in () if is_table else forms:
        found = form.fullmatch(heading)
        if found and len(found["key"]) <= 8 and not (_PAGE.match(found["title"]) or _APPENDIX.match(found["title"])):
            return found["key"], found["title"].rstrip(" :") or heading
    return None, heading.rstrip(" :") or heading


def is_page_title(heading: str) -> bool:
    return bool(_PAGE.match(heading) or EXPERIENCE.match(heading))


def lists_no_places(heading: str) -> bool:
    return bool(_OTHER_LIST.search(heading))


def title_from(start_of_text: str) -> str:
    """For a room that was printed with a number alone: `Pantry with a broken shelf` is the Pantry."""
    phrase = _END_OF_TITLE.split(start_of_text.lstrip('"“„'), maxsplit=1)[0]
    return shorten(phrase, 32, placeholder=" …")
