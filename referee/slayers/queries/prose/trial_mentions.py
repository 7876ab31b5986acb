"""Where a text asks for a test: `GEI+VE+2`, `Bemerken-Probe`, `Probe Schleichen`, `(notice −2)`."""

import re
from collections.abc import Iterator
from typing import NamedTuple, get_args

from referee.slayers.book import spellings
from referee.slayers.model.words import NamedTest
from referee.slayers.queries.adventure import wording

# Before a coin or a unit, a signed number is something else.
_SIGNED = r"(?P<sign>[-+−–]) ?(?P<amount>\d{1,2})(?![\dWwDd]|[.,]\d| ?(?:m|[GSK]M|[EX]P|LK)\b)"
_PAIR = re.compile(rf"\b(?=(?P<pair>[^\W\d]{{3,12}} ?\+ ?[^\W\d]{{2,12}})\b(?: ?{_SIGNED})?(?P<end>))")
_TEST_WORD = r"(?:proben?|tests?|checks?|rolls?|wurf)"
_ENDING = rf"(?:[- ]?(?P<word>{_TEST_WORD}))?\b(?: ?(?P<bracket>\()?{_SIGNED})?"
_NAMED = tuple(re.compile(rf"(?i)(?P<name>(?:[^\W\d]+ ){{{more}}}[^\W\d]+?){_ENDING}") for more in (2, 1, 0))
_ANNOUNCED = re.compile(rf"(?i)(?:\b{_TEST_WORD}(?: auf| of| for| on)?:? \(?|\berfolgreiche\w? |\bsuccessful )$")
# A modifier on its own, in a sentence about perceiving something.
_BARE = re.compile(rf"(?:(?<=\()|(?<=\bmit )|(?<=\bat )){_SIGNED}")
_PERCEIVING = re.compile(r"(?i)(?P<search>\bsuch|search)|entdeck|bemerk|hör|riech|notic|spot|hear|smell")


class TrialMention(NamedTuple):
    start: int
    end: int
    test: str
    modifier: int = 0


def within(written: str) -> Iterator[TrialMention]:
    """The surest first. A named test is an everyday word too, so it needs a sign that it is meant as one."""
    for found in _PAIR.finditer(written):
        if (test := spellings.read_test(found["pair"])) and "+" in test:
            yield TrialMention(found.start(), found.end("end"), test, _modifier(found))
    for word in wording.WORD.finditer(written):
        if mention := next(_named(written, word.start()), None):
            yield mention
    for start, sentence in wording.sentences(written):
        if verb := _PERCEIVING.search(sentence):
            for found in _BARE.finditer(sentence):
                test = "search" if verb["search"] else "notice"
                yield TrialMention(start + found.start(), start + found.end(), test, _modifier(found))


def _named(written: str, start: int) -> Iterator[TrialMention]:
    before = written[max(0, start - 24) : start]
    is_announced = _ANNOUNCED.search(before)
    for found in filter(None, (form.match(written, start) for form in _NAMED)):
        after = written[found.end() : found.end() + 1]
        set_apart = before.endswith(("(", ": ")) and after in (")", ".", ":", ",", "")
        if not (found["word"] or found["sign"] or set_apart or is_announced):
            continue
        test = spellings.read_test(found["name"]) or spellings.read_test(found["name"].removesuffix("s"))
        if test in get_args(NamedTest):
            end = found.end() + (1 if found["bracket"] and after == ")" else 0)
            yield TrialMention(start, end, str(test), _modifier(found))


def _modifier(found: re.Match[str]) -> int:
    amount = int(found["amount"] or 0)
    return amount if found["sign"] == "+" else -amount
