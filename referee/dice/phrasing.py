"""The words around dice: which of them say how to roll, and which are a label."""

import re

from referee.base.errors import Malformed

_DIE = r"[0-9]* ?[dw] ?(?:[0-9]|%|f\b)"
_OPERAND = rf"(?= ?(?:[0-9(]|{_DIE}))"
_SPOKEN = {
    rf" plus\b{_OPERAND}": " +",
    rf" minus\b{_OPERAND}": " -",
    rf" (?:times|mal)\b{_OPERAND}": " ×",
    r",? ?\(?\b(?:keep|take)(?: the)? (?:highest|best)(?: ([0-9]+))?\)?": r"kh\1",
    r",? ?\(?\b(?:keep|take)(?: the)? (?:lowest|worst)(?: ([0-9]+))?\)?": r"kl\1",
    r",? ?\(?\bdrop(?: the)? lowest(?: ([0-9]+))?\)?": r"dl\1",
    r",? ?\(?\bdrop(?: the)? highest(?: ([0-9]+))?\)?": r"dh\1",
    r",? keep ([0-9]+)": r"kh\1",
    r",? drop ([0-9]+)": r"dl\1",
    r",? reroll(?:ing)? ([0-9]+)s? once": r"ro\1",
    r",? reroll(?:ing)? ([0-9]+)s?": r"r\1",
    r",? (?:exploding|explode|explodierend)$": "!",
    r" ?(k[hl]?|[dp][hl]) ([0-9]+)\b": r"\1\2",
}
_ADVANTAGE = re.compile(r"(?:^| )(?:with |mit )?(?:(adv|advantage|vorteil)|dis|disadv|disadvantage|nachteil)\b", re.I)
# The book prints these straight after the dice, as in `5W20SM`.
_UNIT = re.compile(r"(?<=[0-9])(?=(?:GM|SM|KM|LK|EP|Rd\.?|m)(?: |$))")
# Words that could be meant as notation begin no label.
_NOTATION = r"k[hl]?|[dp][hl]|[dw]f?|[efhlrstx]|s[ad]"
_LABEL = re.compile(
    rf"(?<=[^-+*/×(, ])(?:: ?| (?!(?:{_NOTATION})(?![^\W\d])))(?=\(?[^\W\d]+(?![\w<>=(])|\(?[^\W\d]{{4}}(?!\w*\())",
    re.I,
)
# After words, dice or a sign that stands alone go on with the sum. The +1 of `Sword +1` is part of its name.
_GOES_ON = re.compile(rf" ?(?=[-+−] ?{_DIE})| (?=[-+−] [0-9])", re.I)


def apart(written: str) -> tuple[str, str]:
    """The expression and its label: words after or between its terms, in square brackets, or after a #."""
    rest, _, comment = " ".join(written.split()).partition("#")
    rest = re.sub(r"^\[\[(.*)\]\]", r"\1", rest)
    bracketed = re.findall(r"\[([^][]*)\]", rest)
    rest = _with_advantage(" ".join(re.sub(r"\[[^][]*\]", "", rest).split()))
    for words, notation in _SPOKEN.items():
        rest = re.sub(rf"(?<=[0-9%!)hl]){words}", notation, rest, flags=re.I)
    expression, labels = "", []
    rest = _UNIT.sub(" ", rest, count=1)
    while start := _LABEL.search(rest):
        end = _GOES_ON.search(rest, start.end())
        expression += rest[: start.start()]
        labels.append(re.sub(r"^\((.*)\)$", r"\1", rest[start.end() : end.start() if end else None]))
        rest = rest[end.start() :] if end else ""
        if re.search(r"(?i)\b[0-9]*[dw][0-9]+\b", labels[-1]):
            raise Malformed("dice.in_label", label=labels[-1][:60])
    return (expression + rest).strip(), " ".join(" ".join((*labels, *bracketed, comment)).split())


def _with_advantage(written: str) -> str:
    said = _ADVANTAGE.search(written)
    rest = _ADVANTAGE.sub("", written, count=1).strip()
    if said and (d20 := re.match(r"(?i)1?([dw]20)\b", rest)):
        return f"2{d20[1]}{'kh1' if said[1] else 'kl1'}{rest[d20.end() :]}"
    return written
