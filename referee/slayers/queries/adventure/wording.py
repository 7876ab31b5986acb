"""How adventures spell numbers, dice and names, in German and English."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

# A coin's or a unit's abbreviation may follow without a space, as in `W20KM`.
DICE = r"(?<![^\W_])(?:\d{1,3}\+)?\d{0,3}[dDwW](?:\d{1,4}|%)(?!\d)(?:[-+−/x×*]\d{1,4}(?![\dWwDd]))*"
WORD = re.compile(r"[^\W_]+")

_GERMAN_NUMBERS = "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn"
_ENGLISH_NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_BOTH = {"je": 1, "beide": 2, "beiden": 2, "both": 2, "dutzend": 12, "dozen": 12, "zwanzig": 20, "twenty": 20}
_NUMBERS = {
    True: dict.fromkeys(("ein", "eine", "einer", "einem", "einen"), 1)
    | {word: number for number, word in enumerate(_GERMAN_NUMBERS.split(), 1)},
    False: {"a": 1, "an": 1} | {word: number for number, word in enumerate(_ENGLISH_NUMBERS.split(), 1)},
}
# The words that end a noun's phrase, looking back from the noun.
_SMALL_WORDS = re.compile(
    r"der|die|das|den|dem|des|oder|aber|hier|unter|hinter|über|neben|zwischen|gegen|ohne|werden|haben|einige|mehrere"
    r"|(kein|viel|all|dies|jed|sein|ihr)e[nmrs]?|the|no|of|in|on|at|to|by|for|from|with|into|and|or|but|is|are|was|were"
    r"|has|have|some|many|several|all|any|this|that|these|those|his|her|its|their|each|every|as|like|if|when|than|not"
)
# A `Schriftrolle` is no troll, and a `Nachbar` no bear.
_FALSE_HEADS = re.compile(r"(?:rollen?|bar\w{0,2}|friesen?|korken)$")
_PLAIN_LETTERS = str.maketrans({"ä": "a", "ö": "o", "ü": "u", "é": "e", "β": "ss"})
_MOST_ADJECTIVES = 4
_LONGEST_SENTENCE = 800
_SHORTEST_HEAD = 4


class Amount(NamedTuple):
    number: int = 1
    dice: str = ""
    # Where its first word begins.
    start: int = 0


def is_german(written: str) -> bool:
    german = len(re.findall(r"(?i)\b(?:der|die|das|und|ein|eine|ist|hier|mit|von|im|zwei|pro)\b", written))
    return german > len(re.findall(r"(?i)\b(?:the|and|is|are|here|with|of|a|two|per)\b", written))


def number_in(word: str, german: bool) -> int | None:
    if digits := re.fullmatch(r"(\d{1,4})[x×]?", word):
        return int(digits[1]) or None
    return _NUMBERS[german].get(word.casefold()) or _BOTH.get(word.casefold())


def amount_before(sentence: str, at: int, german: bool) -> Amount | None:
    """The number of the noun at this place, from beyond its adjectives: `two large, hungry wolves`."""
    offset = max(0, at - 120)
    words = list(re.finditer(rf"{DICE}|[^\W_]+(?:-[^\W_]+)*|[;:(]", sentence[offset:at]))
    for found in reversed(words[-_MOST_ADJECTIVES - 1 :]):
        word, start = found[0], offset + found.start()
        if re.fullmatch(DICE, word):
            return Amount(dice=word, start=start)
        if number := 2 if word == "of" and sentence.endswith("pair ", 0, start) else number_in(word, german):
            return None if sentence[start - 1 : start] in ("+", "-", "−") else Amount(number, start=start)
        adjective = (
            re.fullmatch(r"[a-zäöü][\w-]*(e[nmrs]?)|mag|besonders|sehr|äußerst|frisch|halb", word)
            if german
            else word[0].isalpha()
        )
        if not adjective or _SMALL_WORDS.fullmatch(word.casefold()):
            return None
    return None


def may_be_noun(word: str) -> bool:
    """An English word that is neither a small one nor ends as verbs do."""
    return not (_SMALL_WORDS.fullmatch(word) or word.endswith(("s", "ed", "ing")) or word in ("who", "will", "here"))


def sentences(written: str) -> Iterator[tuple[int, str]]:
    """Each with its place. The stop after an abbreviation or an ordinal ends none."""
    start = 0
    for stop in re.finditer(r"(?<!\b\d)(?<!\bmag)(?<!\bbzw)(?<!\bca)[.!?][”“\"]?\s+(?=[^a-zäöü])|\n|\Z", written):
        # A cut keeps the work on a text without any stop in bounds.
        for at in range(start, stop.end(), _LONGEST_SENTENCE):
            yield at, written[at : min(stop.end(), at + _LONGEST_SENTENCE)]
        start = stop.end()


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The same for a noun or an adjective in any case and number: `Wölfen` and `Wolf`, `harpies` and `harpy`."""
    plain = re.sub(r"(?<=[aou])e", "", word[:60].casefold().translate(_PLAIN_LETTERS))
    plain = re.sub(r"ves$", "f", re.sub(r"(ies|ie|y)$", "i", re.sub(r"(?<=..)men$", "man", plain)))
    return re.sub(r"(?<=...)(?:e[mr]|[ens])+$", "", plain)


class Mention(NamedTuple, Generic[T]):
    start: int
    end: int
    meant: T


class Names(Generic[T]):
    """Finds names in running text, however they are inflected. Of two that are spelled alike, the first counts."""

    def __init__(self, names: Iterable[tuple[str, T]]) -> None:
        self._known: dict[tuple[str, ...], T] = {}
        for name, meant in names:
            for spelling in _spellings(name):
                self._known.setdefault(tuple(map(stem, WORD.findall(spelling))), meant)
        self._known.pop((), None)
        self._longest = min(6, max(map(len, self._known), default=0))

    def get(self, phrase: str) -> T | None:
        found = (self._known.get(tuple(map(stem, WORD.findall(spelling)))) for spelling in _spellings(phrase))
        return next((meant for meant in found if meant is not None), None)

    def within(self, written: str, compounds: bool = False) -> Iterator[Mention[T]]:
        """The longest fit first. With `compounds`, a `Sumpfgoblin` is a goblin."""
        words = list(WORD.finditer(written))
        stems, index = [stem(word[0]) for word in words], 0
        while index < len(words):
            lengths = range(min(self._longest, len(words) - index), 0, -1)
            length = next((n for n in lengths if tuple(stems[index : index + n]) in self._known), 0)
            key = tuple(stems[index : index + length]) or (self._head(words[index][0]) if compounds else ())
            if key:
                yield Mention(words[index].start(), words[index + max(length, 1) - 1].end(), self._known[key])
            index += max(length, 1)

    def _head(self, word: str) -> tuple[str, ...]:
        tails = ((stem(word[start:]),) for start in range(3, min(len(word), 40) - _SHORTEST_HEAD + 1))
        if not word[0].isupper() or _FALSE_HEADS.search(word):
            return ()
        return next((tail for tail in tails if tail in self._known), ())


def _spellings(name: str) -> Iterator[str]:
    """A list's `Golem, Lehm-` is a text's `Lehmgolem`, and neither spells out a remark in brackets."""
    name = re.sub(r"\s*\(.*\)$", "", name) or name
    yield name
    if turned := re.fullmatch(r"([^,]+), ([^,]+)", name):
        yield turned[2][:-1] + turned[1] if turned[2].endswith("-") else f"{turned[2]} {turned[1]}"
