"""Cutting a long text into parts that are each quick to show."""

import re

_PARAGRAPHS, _LINES, _LENGTH = 30, 120, 6_000
# A line, or as much of one as fits into a part, up to the end of a word if it has one.
_PIECE = re.compile(rf".{{0,{_LENGTH}}}(?:\n|\Z)|.{{1,{_LENGTH}}} |.{{1,{_LENGTH}}}")


def parts(text: str) -> list[str]:
    """Together they are the text. A part ends with a paragraph, unless that is half as long again as a part."""
    found, paragraphs, lines = [""], 0, 0
    for piece in _PIECE.findall(text):
        begins_paragraph = found[-1].endswith("\n\n")
        fullness = max(paragraphs / _PARAGRAPHS, lines / _LINES, len(found[-1]) / _LENGTH)
        if piece.strip() and fullness >= (1 if begins_paragraph else 1.5):
            found.append("")
            paragraphs = lines = 0
        found[-1] += piece
        paragraphs += piece == "\n"
        lines += 1
    return found
