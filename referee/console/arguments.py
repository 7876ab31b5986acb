"""The kinds of value that typed commands of both games take."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from referee.base import limits
from referee.base.errors import unknown
from referee.base.names import folded
from referee.base.text import LANGUAGES, catalogue, local_name, read_number, text
from referee.console.patterns import Cursor, Slot, comment
from referee.dice.check import DIFFICULTIES
from referee.engine.units import ALL_TESTS, Unit

T = TypeVar("T")
_LONGEST_NAME = 12
_SIDES = {"heroes": "hero", "foes": "foe", "allies": "ally", "neutrals": "neutral", "adventurers": "adventurers"}
_PLURALS = {"s": "", "es": "", "ies": "y", "ves": "f", "men": "man", "n": "", "en": "", "e": "", "er": ""}
_WITHOUT_UMLAUTS = str.maketrans("äöü", "aou")


def named(what: str, known: Callable[[Any], Mapping[str, T]]) -> Slot:
    """One of the names that the state offers, in any language. It may go without quotes, the longest fit first."""

    def read(cursor: Cursor, at: int) -> Iterator[tuple[T, int]]:
        if known not in cursor.memo:
            offered = known(cursor.state)
            translated = {folded(local_name(name, code)): v for code in LANGUAGES for name, v in offered.items()}
            cursor.memo[known] = offered, translated | {folded(name): v for name, v in offered.items()}
        offered, spellings = cursor.memo[known]
        cursor.expect(at, what, offered)
        for phrase, end in phrases(cursor, at):
            phrase = phrase if folded(phrase) in spellings else phrase.removesuffix(",")
            if folded(phrase) in spellings:
                yield offered.get(phrase, spellings[folded(phrase)]), end

    return read


def phrases(cursor: Cursor, at: int) -> Iterator[tuple[str, int]]:
    """The runs of words that begin here, longest first. A quoted word stands alone."""
    for end in range(min(len(cursor.words), at + _LONGEST_NAME), at, -1):
        words = cursor.words[at:end]
        if len(words) == 1 or not any(word.quoted for word in words):
            yield " ".join(word.text for word in words), end


def one_of(what: str, options: Mapping[str, T] | Iterable[str]) -> Slot:
    return named(what, lambda _: options if isinstance(options, Mapping) else {option: option for option in options})


def numbers(count: int, what: str, whole: bool = True) -> Slot:
    """So many numbers. Brackets and commas around coordinates do not matter."""

    def read(cursor: Cursor, at: int) -> Iterator[tuple[Any, int]]:
        values: list[float] = []
        while len(values) < count:
            cursor.expect(at, what)
            word = cursor.words[at].text if at < len(cursor.words) else ""
            parts = re.sub(r"[()]", "", word).rstrip(",").split(",") if count > 1 and whole else [word]
            read_here = [value for part in parts if (value := read_number(part)) is not None]
            if re.search(r"[0-9]{19}", word):
                cursor.causes[at] = text("typed.huge", word=word if len(word) < 30 else f"{word[:30]}…")
            if len(read_here) < len(parts) or (whole and any(value % 1 for value in read_here)):
                return
            values += [int(value) for value in read_here] if whole else read_here
            at += 1
        if len(values) == count:
            yield (tuple(values) if count > 1 else values[0]), at

    return read


_whole = numbers(1, "whole")


def _difficulties(_: object) -> dict[str, int]:
    """Also as the German and the English book print them."""
    amounts = DIFFICULTIES | {"normal": 0}
    printed = {catalogue("de")[f"difficulty.{name}"]: amount for name, amount in amounts.items()}
    return printed | {name.replace("hard", "difficult"): amount for name, amount in amounts.items()} | amounts


_difficulty = named("modifier", _difficulties)
_unit_in_full = named("unit", lambda state: {unit.name: unit.id for unit in state.units.values()})


def unit(cursor: Cursor, at: int) -> Iterator[tuple[int, int]]:
    """A unit by its name, or by its name without the number while it is the only one so called."""
    found = list(_unit_in_full(cursor, at))
    yield from found
    if "stems" not in cursor.memo:
        cursor.memo["stems"] = _by_stem(cursor.state.units.values())
    for phrase, end in phrases(cursor, at):
        alike = cursor.memo["stems"].get(folded(phrase), [])
        if len(alike) == 1:
            if re.search(r" \d+$", alike[0].name):
                cursor.memo["short name", end] = phrase
            yield alike[0].id, end
        elif alike and not found:
            names = [other.name for other in alike[:6]] + (["…"] if len(alike) > 6 else [])
            cursor.causes[at] = text("typed.ambiguous", word=phrase, names=tuple(names))


def _by_stem(everyone: Iterable[Unit]) -> dict[str, list[Unit]]:
    """By their names without the number, in any language. A name as it was given comes before a translation."""
    given: dict[str, list[Unit]] = {}
    for other in everyone:
        given.setdefault(re.sub(r" \d+$", "", other.name), []).append(other)
    as_given: dict[str, list[Unit]] = {}
    for stem, alike in given.items():
        as_given.setdefault(folded(stem), []).extend(alike)
    translated = {folded(local_name(stem, code)): alike for code in LANGUAGES for stem, alike in given.items()}
    return translated | as_given


def units(cursor: Cursor, at: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Names and groups, one after the other."""
    found: list[int] = []
    while first := next(_named_units(cursor, at), None):
        before, last, at = found, at, first[1]
        found = [*found, *first[0]]
        if at < len(cursor.words) and cursor.words[at].says("and") and next(_named_units(cursor, at + 1), None):
            at += 1
    if found:
        yield tuple(dict.fromkeys(found)), at
        # The last name may have taken a word that belongs to the command, as in `damage Ada Orc 1`.
        for others, end in list(_named_units(cursor, last))[1:]:
            yield tuple(dict.fromkeys((*before, *others))), end


def _named_units(cursor: Cursor, at: int) -> Iterator[tuple[Sequence[int], int]]:
    """`Rat 2-5`, one unit, `all Rat`, a side such as `heroes`, or `selected`."""
    single = [((found,), end) for found, end in unit(cursor, at)]
    groups = [(ids, end) for words, end in phrases(cursor, at) if (ids := _group(cursor, folded(words).rstrip(",")))]
    if groups:
        cursor.causes.pop(at, None)
    yield from sorted((*single, *groups), key=lambda found: -found[1])


def _group(cursor: Cursor, words: str) -> list[int]:
    everyone, stems = cursor.state.units.values(), cursor.memo["stems"]
    if words == "selected":
        return list(cursor.memo.get("selected", ()))
    if numbered := re.fullmatch(r"(.+) ([0-9]{1,4})[-–]([0-9]{1,4})", words):
        numbers = {str(number) for number in range(int(numbered[2]), int(numbered[3]) + 1)}
        return [unit.id for unit in stems.get(numbered[1], ()) if unit.name.rpartition(" ")[2] in numbers]
    if side := _SIDES.get(words.removeprefix("all ")):
        return [unit.id for unit in everyone if unit.side == side]
    if not words.startswith("all "):
        return []
    singular = next((stem for stem in _singulars(words.removeprefix("all ")) if stem in stems), "")
    return [unit.id for unit in stems.get(singular, ())]


def _singulars(noun: str) -> Iterator[str]:
    """What it may be the plural of, in either language. The noun itself comes first."""
    yield noun
    for ending, singular in _PLURALS.items():
        if noun.endswith(ending):
            stem = noun.removesuffix(ending) + singular
            yield from (stem, stem.translate(_WITHOUT_UMLAUTS))


def _stats(state: Any) -> dict[str, str]:
    """By their keys, and by their names in either language."""
    stats = sorted({stat for unit in list(state.units.values())[:1] for stat in (unit.LIFE, *unit.STATS)})
    worded = {catalogue(code).get(f"stat.{stat}", stat): stat for code in LANGUAGES for stat in stats}
    return worded | {stat: stat for stat in stats} | dict.fromkeys((ALL_TESTS, "all", "tests"), ALL_TESTS)


def modifier(cursor: Cursor, at: int) -> Iterator[tuple[int, int]]:
    """Signed numbers and difficulties, added up."""
    found = [*_difficulty(cursor, at), *numbers(1, "modifier")(cursor, at)]
    words = cursor.words[at : at + 2]
    if words and words[0].text.isdigit() and (stem := cursor.memo.get(("short name", at))):
        # `Orc 2` names an orc who is not there. It is not the only orc, with a bonus of 2.
        names = (other.name for other in cursor.state.units.values())
        cursor.causes[at] = unknown(text("expected.unit"), f"{stem} {words[0].text}", names).text
        return
    if len(words) == 2 and isinstance(spaced := read_number(f"{words[0].text} {words[1].text}"), int):
        found.append((spaced, at + 2))
    for amount, end in found:
        if end + 8 >= len(cursor.words):
            yield from ((amount + more, after) for more, after in modifier(cursor, end))
        yield amount, end


def label(cursor: Cursor, at: int) -> Iterator[tuple[str, int]]:
    """A new name: one word, or several in quotes."""
    cursor.expect(at, "name")
    if at < len(cursor.words):
        word = cursor.words[at]
        if word.quoted or word.text.casefold() not in ("for", "secret", "until"):
            if not word.quoted:
                cursor.hints[at + 1] = text("typed.quote_names")
            yield word.text, at + 1


def rest(cursor: Cursor, at: int) -> Iterator[tuple[str, int]]:
    cursor.expect(at, "text")
    if at < len(cursor.words):
        yield " ".join(word.text for word in cursor.words[at:]), len(cursor.words)


def expression(cursor: Cursor, at: int) -> Iterator[tuple[str, int]]:
    """The words to the end of the sentence."""
    cursor.expect(at, "expression")
    words = cursor.words[at:]
    length = next((index for index, word in enumerate(words, 1) if word.ends_sentence), len(words))
    if words:
        yield " ".join(word.text for word in words[:length]), at + length


def labelled_expression(cursor: Cursor, at: int) -> Iterator[tuple[str, int]]:
    """The line's comment is the roll's label."""
    label = comment(cursor.line)[: limits.NAME_LENGTH - 3]
    return ((f"{written} # {label}" if label else written, end) for written, end in expression(cursor, at))


def amount(cursor: Cursor, at: int) -> Iterator[tuple[int | str, int]]:
    """A whole number, or dice."""
    yield from _whole(cursor, at)
    if at < len(cursor.words) and re.match(r"(?i)\(?[0-9]* ?[dw] ?[0-9%]", " ".join(w.text for w in cursor.words[at:])):
        yield from expression(cursor, at)


def prose(cursor: Cursor, at: int) -> Iterator[tuple[str, int]]:
    """The rest of the line as it was typed. Here only a # between spaces begins a comment."""
    cursor.expect(at, "text")
    before = cursor.words[at - 1]
    start = before.start + len(before.text) + (2 if before.quoted else 0)
    written = re.sub(r"\s#(\s.*|$)", "", cursor.line[start:]).strip()
    if written.strip("."):
        alone = at == len(cursor.words) - 1 and cursor.words[at].quoted
        yield cursor.words[at].text if alone else written, len(cursor.words)


def value(cursor: Cursor, at: int) -> Iterator[tuple[Any, int]]:
    """A number if it reads as one, and else a word for a model to judge."""
    cursor.expect(at, "value")
    if at < len(cursor.words):
        word = cursor.words[at]
        number = None if word.quoted else read_number(word.text.removesuffix("%"))
        choice = word.text.upper() if re.fullmatch(r"(?i)[a-es]|s2", word.text) else word.text.casefold()
        yield number if number is not None else word.text if word.quoted else choice, at + 1


def fields(cursor: Cursor, at: int) -> Iterator[tuple[dict[str, Any], int]]:
    """Pairs of a field and its value, to the end of the line."""
    pairs = {}
    cursor.expect(at, "field")
    for index in range(at, len(cursor.words), 2):
        field = cursor.words[index].text.casefold()
        found = next(value(cursor, index + 1), None)
        if found is None:
            return
        pairs[field] = cursor.words[index + 1].text if field in ("name", "note", "notes") else found[0]
    if pairs:
        yield pairs, len(cursor.words)


SLOTS: dict[str, Slot] = {
    "NAME": unit,
    "NAMES": units,
    "STAT": named("stat", _stats),
    "N": _whole,
    "NUMBER": numbers(1, "number", whole=False),
    "MODIFIER": modifier,
    "LABEL": label,
    "EXPRESSION": labelled_expression,
    "AMOUNT": amount,
    "TITLE": rest,
    "TEXT": prose,
    "VALUE": value,
    "FIELD_VALUE…": fields,
    "RULE": named("rule", lambda state: {rule: rule for rule in type(state.rules).model_fields}),
}
