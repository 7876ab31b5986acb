"""A room's text as the window shows it: passages to read aloud, and links that roll or open."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING, Literal, NamedTuple

from referee.base.text import local_name
from referee.slayers.model.adventure import Room
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.adventure import room_key, room_names, table_references, wording
from referee.slayers.queries.adventure.wording import DICE
from referee.slayers.queries.prose import creature_mentions, lookup, prose, trial_mentions

if TYPE_CHECKING:
    from markdown_it.token import Token

Kind = Literal["test", "blow", "lock", "chance", "dice", "creature", "table", "room", "entry"]

# A trap's attack, and a bare test value.
_VALUE = re.compile(
    r"\b(?:(?P<blow>Schlagen|Schie(?:ss|ß)en|(?i:melee attack|melee|attack))|PW|CTN):? ?(?P<value>\d{1,2})\b"
)
# Obsidian's callouts, as the GM may paste them into a room.
_FOR_THE_GM = re.compile(r"(?im)^\[!(?!read[- ]?aloud|quote)")
_LOCK = re.compile(r"\b(?:SW|(?i:schloss-?wert|lock value)):? ?\+?(?P<value>\d{1,2})\b")
_ROOM_MENTION = re.compile(
    r"\b(?:(?i:siehe|see|raum|room|area|bereich)|(?:zu|bei|to|at)(?= \d{1,2}(?:[.,)]| (?:und|and|oder|or|führ|lead))))"
    r" (?P<key>[A-Z]?\d{1,3}[a-z]?|[A-Z])\b(?![.,]\d)"
)


class Link(NamedTuple):
    kind: Kind
    target: str
    # The modifier of a test, the value of a blow, a lock or a chance, or how often a table is rolled.
    number: int = 0


class Block(NamedTuple):
    """In `html`, a link leads to its place among the page's links. Nothing else leads anywhere or loads anything."""

    html: str
    plain: str
    read_aloud: bool


class PageText(NamedTuple):
    blocks: list[Block]
    links: list[Link]


class _Span(NamedTuple):
    start: int
    end: int
    link: Link


def of(state: SlayersState, room: Room) -> PageText:
    page, finder = PageText([], []), _Finder(state, room)
    follows_italics = False
    for tokens in _top_level(_numbered_as_written(prose.parser().parse(room.text))):
        plain = "\n\n".join(_paragraphs(tokens)).strip()
        # Some authors set their list of experience as a quote.
        aloud = _is_read_aloud(tokens, plain) and not (room.key is None and room.rewards)
        inner = tokens[1:-1] if tokens[0].type == "blockquote_open" else tokens
        html = "".join(_inline(token, finder, page.links) if token.type == "inline" else _tag(token) for token in inner)
        # Italics behind a quote are often the author's word to the GM, so they are not shown along with it.
        is_italics = aloud and tokens[0].type != "blockquote_open"
        if is_italics and follows_italics:
            before = page.blocks.pop()
            page.blocks.append(Block(before.html + html, f"{before.plain}\n\n{plain}", True))
        elif plain or tokens[0].content:
            page.blocks.append(Block(html, plain or tokens[0].content, aloud))
        follows_italics = is_italics
    return page


def passages(state: SlayersState, room: Room) -> list[str]:
    return [block.plain for block in of(state, room).blocks if block.read_aloud]


class _Finder:
    def __init__(self, state: SlayersState, room: Room) -> None:
        self._state = state
        self._keys = {other.key for other in room_key.at_hand(state).values()} - {room.key}
        self._reading = lookup.reading(state, wording.is_german(room.text))
        # Of two creatures with one name, the text means the one that is in the room.
        self._in_room = {
            self._reading.names.get(local_name(g.creature, "de" if self._reading.german else "en")): g.creature
            for g in room.creatures
        }

    def spans(self, paragraph: prose.Paragraph) -> list[_Span]:
        """Of two that overlap, the one that is found first stays."""
        found: list[_Span] = []
        taken: set[int] = set()
        for span in self._candidates(paragraph):
            if taken.isdisjoint(range(span.start, span.end)):
                found.append(span)
                taken.update(range(span.start, span.end))
        return sorted(found)

    def _candidates(self, paragraph: prose.Paragraph) -> Iterator[_Span]:
        written, state = paragraph.text, self._state
        for table in table_references.within(written, state.tables.values()):
            yield _Span(table.start, table.end, Link("table", table.spelled, table.times))
        for test in trial_mentions.within(written):
            yield _Span(test.start, test.end, Link("test", test.test, test.modifier))
        for found in _LOCK.finditer(written):
            yield _Span(*found.span(), Link("lock", found[0], int(found["value"])))
        for found in _VALUE.finditer(written):
            yield _Span(*found.span(), Link("blow" if found["blow"] else "chance", found[0], int(found["value"])))
        for dice in re.finditer(DICE, written):
            yield _Span(*dice.span(), Link("dice", dice[0]))
        for creature in creature_mentions.within(paragraph, self._reading):
            yield _Span(
                creature.start, creature.end, Link("creature", self._in_room.get(creature.meant, creature.meant))
            )
        named = (prose.Mark(*found.span("key")) for found in _ROOM_MENTION.finditer(written))
        for mark in (*paragraph.marks, *named):
            words = written[mark.start : mark.end]
            if words in self._keys or (mark.target.startswith("#") and room_names.called(state, words)):
                yield _Span(mark.start, mark.end, Link("room", words))
            elif mark.target and table_references.table_called(state.tables.values(), words):
                yield _Span(mark.start, mark.end, Link("table", words, 1))
            elif mark.target and lookup.is_entry(state, words):
                yield _Span(mark.start, mark.end, Link("entry", words))


def _numbered_as_written(tokens: Sequence["Token"]) -> Iterator["Token"]:
    """Markdown counts on from a list's first number, which would spoil the dates `13. Mai` and `17. Mai`.

    So a list begins anew where its numbers jump. One with the same number throughout is meant to be counted.
    """
    opened: list[Token] = []
    latest: dict[int, int] = {}
    for token in tokens:
        if token.type == "ordered_list_open":
            opened.append(token)
            latest.pop(token.level + 1, None)
        elif token.type == "ordered_list_close":
            opened.pop()
        elif token.type == "list_item_open" and token.info:
            number = int(token.info)
            if number - latest.get(token.level, number) not in (0, 1):
                yield opened[-1].copy(type="ordered_list_close", nesting=-1)
                yield opened[-1].copy(attrs={"start": number})
            latest[token.level] = number
        yield token


def _top_level(tokens: Iterable["Token"]) -> Iterator[list["Token"]]:
    block: list[Token] = []
    for token in tokens:
        block.append(token)
        if token.level == 0 and token.nesting <= 0:
            yield block
            block = []


def _paragraphs(tokens: Sequence["Token"]) -> Iterator[str]:
    """An item of a list has the number or the bullet that the page shows."""
    # For each list that is open, the number of its next item, or None where it has bullets.
    numbers: list[int | None] = []
    lead = ""
    for token in tokens:
        if token.type == "inline":
            yield lead + prose.plain(token).text
            lead = ""
        elif token.type.endswith("list_open"):
            numbers.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        elif token.type.endswith("list_close"):
            numbers.pop()
        elif token.type == "list_item_open" and numbers[-1] is not None:
            lead = f"{numbers[-1]}. "
            numbers[-1] += 1
        elif token.type == "list_item_open":
            lead = "• "


def _is_read_aloud(tokens: Sequence["Token"], plain: str) -> bool:
    """A block quote, or a sentence of its own that is all in italics."""
    if tokens[0].type != "paragraph_open":
        return tokens[0].type == "blockquote_open" and not _FOR_THE_GM.search(plain)
    children = [child for child in tokens[1].children or () if child.type != "text" or child.content.strip()]
    whole = prose.Mark(0, len(plain)) in prose.plain(tokens[1]).marks
    return whole and children[0].type == "em_open" and len(plain.split()) > 3


def _tag(token: "Token") -> str:
    if token.type in ("fence", "code_block"):
        return "<p>" + escape(token.content.strip()).replace("\n", "<br>") + "</p>"
    if token.hidden or not token.nesting:
        return ""
    tag = "h4" if token.type.startswith("heading") else token.tag
    if token.nesting < 0:
        return f"</{tag}>"
    start = f' start="{int(token.attrs["start"])}"' if "start" in token.attrs else ""
    return {"table": '<table cellspacing="0" cellpadding="2">', "th": '<th align="left">'}.get(tag, f"<{tag}{start}>")


def _inline(token: "Token", finder: _Finder, links: list[Link]) -> str:
    paragraph = prose.plain(token)
    spans, first = finder.spans(paragraph), len(links)
    links += [span.link for span in spans]
    html, at = [], 0
    for child in token.children or ():
        if child.nesting and child.tag != "a":
            html.append(f"<{child.tag}>" if child.nesting > 0 else f"</{child.tag}>")
        elif not child.nesting and child.type != "image":
            end = at + (1 if child.type.endswith("break") else len(child.content))
            for index, span in enumerate(spans, first):
                start, stop = max(span.start, at), min(span.end, end)
                if start < stop:
                    label = paragraph.text[start:stop].replace("[[", "").replace("]]", "")
                    html += [escape(paragraph.text[at:start]), f'<a href="{index}">{escape(label)}</a>']
                    at = stop
            html.append(escape(paragraph.text[at:end]).replace("\n", "<br>"))
            at = end
    return "".join(html)
