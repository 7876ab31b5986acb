"""Which headings are rooms, and their keys."""

import re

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
    r"|introduction|background|overview|synopsis|summary|conclusion|epilogue|credits)\W*$"
)
_APPENDIX = re.compile(r"(?i)(anhang|appendix)\b")
EXPERIENCE = re.compile(
    r"(?i)(erfahrung\w*|ep|ep-vergabe|belohnung\w*|experience( points)?|xp( awards?)?|rewards?)\W*$"
)


def keyed(heading: str) -> tuple[str | None, str]:
    """The key and the title of `3. Store`, `Room 3: Store`, `Store (3)` or `Tower A`. A page has no key."""
    heading = re.sub(r"^[^\w#(\[\"'„“»]+ ", "", " ".join(heading.split()))
    if not re.match(r"\d*[dDwW]\d+\b.*\b(?i:tabelle|table)", heading):
        for form in _FORMS:
            found = form.fullmatch(heading)
            counts_other = form is _FORMS[-1] and _NO_ROOM.match(heading)
            is_page = found and (_PAGE.match(found["title"]) or _APPENDIX.match(found["title"]))
            if found and len(found["key"]) <= 8 and not is_page and not counts_other:
                return found["key"], found["title"].rstrip(" :") or heading
    return None, heading.rstrip(" :") or heading


def is_page_title(heading: str) -> bool:
    return bool(_PAGE.match(heading) or EXPERIENCE.match(heading))
