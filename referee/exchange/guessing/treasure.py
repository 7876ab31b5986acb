"""The treasure that a room's text promises: coins, rolls on tables, and things that are known, valued or magic."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from referee.base import limits
from referee.exchange.guessing import amounts, words
from referee.exchange.guessing.amounts import Amount
from referee.slayers.model.adventure import DiceTable, Treasure
from referee.slayers.queries.adventure import table_references, wording
from referee.slayers.queries.adventure.wording import Names
from referee.slayers.queries.prose import coins
from referee.slayers.queries.prose.lookup import SCROLL

# What stands between a thing and its worth.
_WORTH = re.compile(
    r"(?i)[”\"]?(?: \((?:je |each |about |worth |wert:? |ca\. )?"
    r"|,? worth (?:about )?| im Wert von (?:je )?| zu je |[,.] "
    r"|(?<=s) for )$"
)
# Coins that are a price, a stake or a sum of what was listed.
_NO_FIND = re.compile(
    r"(?i)(?:\b(?:for|für|total(?:s|ling)?(?: of)?|insgesamt wert|costs?|kostet|kosten"
    r"|pays?|zahl(?:t|en)|verlang(?:t|en)"
    r"|demands?|bounty of|kopfgeld von)(?: \w+)? |\([^)]*)$"
)
_FOR_EACH = re.compile(
    r"(?i)\b(?:jede[rs]?|each)(?: \w+){0,3}? (?:hat|trägt|besitzt|has|carries)\b[^.]*$|\b(?:je|jeweils|jede[rs]?) $"
)
_PER_HERO = re.compile(r" ?(?:/|pro |per )(?:[SP]C|Charakter|Held|hero|character)\b")
_AFTER_NAME = re.compile(r",? (?:to|is|are|being|itself|attached|that|which|lying|lies?)\b")
_ARTICLE = re.compile(
    r"(?i)(?<!\bof )(?<!\bwith )(?<!\bto )(?<!\bon )(?<!\bin )\b(?:an?|the|her|his|its|and|or|holds?|contains?) "
)
_SCROLLS = re.compile(r"(?i)(?:schriftrollen?|scrolls?)(?: mit| of| with|:)? \(?(?=([^.;()\n]{3,200}))")
_IN_USE_AFTER = re.compile(r"[^.,;]{0,50}\b(?:Schlagen|melee|attack) \d")
_IN_USE_BEFORE = re.compile(r"(?i)\b(?:wielding|wields?|for|armed with|bewaffnet mit|needs?|solch|ohne|kein\w*) $")
_BONUS = re.compile(r"(?: mag\.| magisch)? \+(\d)\b(?! auf| to| on)")
_MAGIC = re.compile(
    r"(?i)\b(?:mag\.|magische[nmrs]?|verzauberte[nmrs]?|magic(?:al)?|enchanted) (?:[a-zäöü]+e[nmrs]? )?$"
)
_CONTAINS = re.compile(
    r"(?i)(?:truhe|kiste|schatulle|kassette|beutel|rucksack|chest|coffer|strongbox|casket|pouch|backpack)[ns]? "
    r"(?:enthält|enthalten|sind|liegen|liegt|contains?|holds?) ([^.;\n]{3,400})"
)
_GERMAN_ITEM = re.compile(r"\b([A-ZÄÖÜ][a-zäöüß]{2,})")
_ENGLISH_ITEM = re.compile(r"\b(?:an?|\d+|two|three|four|five|six) ([a-z]+(?: [a-z]+){0,2}) *$")
# In words.
_LONGEST_NAME = 5
_NAMED = re.compile(r" \(?[“„\"]([^“„”\"]{3,40})[”“\"]\)?")
_ELIDED = re.compile(
    r"\b([A-ZÄÖÜ]\w+)-(?=(?: \([^()]*\))?(?:,| und| oder| &| sowie) (?:[\w-]+,? ){0,6}?([A-ZÄÖÜ]\w{6,})\b(?!-))"
)
_COUNTED_ITEM = re.compile(
    r"(?:, | und | and | & | sowie |: )(\d{1,3})x? (?:\d+ ?m )?(?:[a-zäöü]+e[nr]? )?([^\W\d]{3,})\b(?!-)"
)
_LISTED_AS_MAGIC = re.compile(r"[,:] mag\. $")
_LYING = re.compile(r"\b(?:lieg|steck|häng)(?:t|en) $")


class Surroundings(NamedTuple):
    things: Names[str]
    tables: Sequence[DiceTable]
    german: bool
    # How many there are. The text may give a thing for each hero, or some coins to each creature.
    heroes: int
    creatures: int
    # The words by which the text names creatures. A flying sword is no treasure.
    foes: Sequence[str] = ()


class _Find(NamedTuple):
    start: int
    end: int
    treasure: Treasure


class _Text:
    def __init__(self, written: str, around: Surroundings) -> None:
        self.things, self.tables, self.german, self.heroes, self.creatures, self.foes = around
        self.written = _ELIDED.sub(self._completed, written) if self.german else written

    def _completed(self, elided: re.Match[str]) -> str:
        """In `5 Kurz- und 3 Langschwerter`, the first are swords too."""
        start, model = elided[1], elided[2]
        wholes = [start + model[cut:] for cut in range(3, len(model) - 2)]
        known = (whole for whole in wholes if self.things.get(whole))
        kinds = words.nouns("treasure", self.german), words.nouns("vessels", self.german)
        of_a_kind = (whole for whole in wholes if any(kind.get(whole.removeprefix(start)) for kind in kinds))
        return next(known, None) or next(of_a_kind, elided[0])

    def lead(self, at: int) -> str:
        return self.written[max(0, at - 90) : at]

    def amount(self, at: int) -> Amount | None:
        """Of `5 Flaschen Met` there are five."""
        vessel = re.search(r"(\w+) (?:of |mit |voll )?(?:\(?[a-zäöü]+e[nmrs]?\)? )?$", self.lead(at))
        if vessel and words.nouns("vessels", self.german).ending(vessel[1]):
            at -= len(vessel[0])
        return amounts.before(self.written, at, self.german) or amounts.by_party_size(self.lead(at))

    def rolls(self) -> Iterator[_Find]:
        """`Four potions (table T)` is four rolls, and no potions besides."""
        for reference in table_references.within(self.written, self.tables):
            noun = re.search(r"\w+ \((?:nach |see |from |roll on )?$", self.lead(reference.start))
            start = reference.start - len(noun[0]) if noun else reference.start
            amount = self.amount(start) if noun and reference.times == 1 else None
            times = min(amount.number if amount else reference.times, limits.TABLE_ROLLS)
            yield _Find(start, reference.end, Treasure(table=reference.spelled[: limits.NAME_LENGTH], count=times))

    def coins_and_valuables(self) -> Iterator[_Find]:
        for found in coins.COINS.finditer(self.written):
            lead, money = self.lead(found.start()), coins.as_treasure(found)
            if re.match(r"-\w", self.written[found.end() : found.end() + 2]):
                continue
            if valued := self._valued(found, money):
                yield valued
            elif _PER_HERO.match(self.written, found.end()):
                yield _Find(*found.span(), _times(money, self.heroes))
            elif not _NO_FIND.search(lead[-30:]) or (money.dice and "(" in lead[-30:]):
                yield _Find(*found.span(), _times(money, self.creatures) if _FOR_EACH.search(lead) else money)

    def _valued(self, found: re.Match[str], money: Treasure) -> _Find | None:
        """The thing whose worth these coins are. After a mere comma, only in English: `a jade comb, 20gp`."""
        link = _WORTH.search(self.lead(found.start()))
        if link is None:
            return None
        end = found.start() - len(link[0])
        is_listed = link[0].strip('”"') in (", ", ". ")
        following = self.written[found.end() : found.end() + 6]
        if is_listed and (self.german or money.dice or not re.match(r"[,.;]| each|$", following)):
            return None
        end -= len(re.findall(r"(?:/[SP]C)?$", self.lead(end))[0])
        noun = re.search(r"[^\W\d][\w-]*$", self.lead(end))
        if noun is None or coins.COINS.search(self.lead(end)[-len(noun[0]) - 9 :]):
            return None
        start = end - len(noun[0]) if self.german else self._phrase_start(end)
        amount = self.amount(start) or Amount()
        is_sum = words.nouns("no_foes", self.german).get(noun[0]) or (
            start == end - len(noun[0]) and self.lead(start).endswith("the ")
        )
        if is_listed and is_sum:
            return None
        worth = 0 if money.dice else money.copper
        return _Find(
            start, found.end(), self._thing(_AFTER_NAME.split(self.written[start:end])[0], amount).but(copper=worth)
        )

    def _phrase_start(self, end: int) -> int:
        """Of the English words before this place, back to an article, a number or a comma."""
        clause = re.split(r"(?<! vs)[.;:()]|, (?=\S+ \S+ )|\d\w*,? ", self.lead(end))[-1]
        numbers = (word for word in re.finditer(r"\w+ ", clause) if word[0].lower() not in ("a ", "an "))
        starts = [found.end() for found in _ARTICLE.finditer(clause)]
        starts += [word.end() for word in numbers if amounts.number_in(word[0].strip(), german=False)]
        return end - len(clause[max(starts, default=0) :].lstrip())

    def scrolls(self) -> Iterator[_Find]:
        """The list goes on to the last spell that Referee knows."""
        for listed in _SCROLLS.finditer(self.written):
            parts = [
                re.findall(r"^(?:([1-9]\d?) ?[x×] ?)?(.*)", part)[0]
                for part in re.split(", | und | and | & ", listed[1])
            ]
            names = [self.things.get(f"{SCROLL} {spell}") for _, spell in parts]
            while names and names[-1] is None:
                names.pop()
            for name, (count, spell) in zip(names, parts, strict=False):
                if name or len(spell.split()) == 1:
                    name = name or f"{listed[0].split()[0].rstrip('ns:').title()} ({spell[:40]})"
                    yield _Find(listed.start(), listed.end(), Treasure(name=name, count=int(count or 1)))

    def enchanted_things(self) -> Iterator[_Find]:
        """In English, all the words before a bonus are the name: `a mace of hate +1`. In brackets it is a test's."""
        for bonus in () if self.german else _BONUS.finditer(self.written):
            start = self._phrase_start(bonus.start())
            name = re.sub(r"(?i)^(?:magic(?:al)?|enchanted) ", "", self.written[start : bonus.start()])
            is_a_thing = _ARTICLE.search(self.lead(start)[-5:]) and not re.search(r"\([^)]*$", self.lead(start))
            if name and len(name.split()) <= _LONGEST_NAME and is_a_thing and not _AFTER_NAME.search(name):
                find = self._thing(name, self.amount(start) or Amount())
                yield _Find(start, bonus.end(), find.but(name=f"{find.name[:100]} +{bonus[1]}"))

    def known_things(self) -> Iterator[_Find]:
        for start, end, name in self.things.within(self.written):
            if find := self._if_lying_there(start, end, name):
                yield find

    def other_things(self) -> Iterator[_Find]:
        """Those of a kind that is treasure, and whatever is called magic."""
        for word in re.finditer(r"[^\W\d_]{3,}", self.written):
            is_noun = word[0].istitle() if self.german else wording.may_be_noun(word[0].removesuffix("s"))
            is_magic = (
                self.german
                and _MAGIC.search(self.lead(word.start()))
                and not words.nouns("fittings", self.german).ending(word[0])
            )
            if not is_noun or not (is_magic or self._kind(word[0])):
                continue
            start, end = word.span()
            if not self.german:
                start = max(self._phrase_start(end), start - 30) if self.amount(start) else start
                end += len(re.findall(r"^(?: of (?:the )?[a-z]+)?", self.written[end : end + 30])[0])
            if find := self._if_lying_there(start, end, self.written[start:end]):
                yield find

    def contents(self) -> Iterator[_Find]:
        """Whatever is counted in what a chest holds."""
        for listed in _CONTAINS.finditer(self.written):
            for item in re.finditer(
                r"(?:(?! und | and | sowie |, (?:\d|ein|an? )).)+", re.sub(r"\(.*?\)", _blank, listed[1])
            ):
                noun = (_GERMAN_ITEM if self.german else _ENGLISH_ITEM).search(item[0])
                start = listed.start(1) + item.start() + noun.start(1) if noun else 0
                amount = self.amount(start) if noun else None
                if (
                    noun
                    and amount
                    and noun[1] not in self.foes
                    and not words.nouns("vessels", self.german).ending(noun[1])
                ):
                    yield _Find(start, start + len(noun[1]), self._thing(noun[1], amount))

    def listed_with(self, finds: Sequence[_Find]) -> Iterator[_Find]:
        """Whatever is counted in one list with several finds: `2 Dolche, 3 Laternen und 1 Heiltrank`."""
        for start, sentence in wording.sentences(self.written):
            if sum(start <= find.start < start + len(sentence) for find in finds) < 2:
                continue
            for item in _COUNTED_ITEM.finditer(re.sub(r"\(.*?\)", _blank, sentence)):
                noun = item[2]
                is_whole = noun.istitle() if self.german else re.match(r"[,.]| and|$", sentence[item.end() :])
                is_no_thing = noun in self.foes or words.nouns("no_foes", self.german).get(noun)
                is_part = words.nouns("vessels", self.german).ending(noun) or self.things.get(f"{SCROLL} {noun}")
                if is_whole and int(item[1]) and not (is_no_thing or is_part):
                    yield _Find(start + item.start(1), start + item.end(), self._thing(noun, Amount(int(item[1]))))

    def _kind(self, word: str) -> str | None:
        kinds = words.nouns("treasure", self.german)
        return kinds.ending(word) if self.german else kinds.get(word)

    def _if_lying_there(self, start: int, end: int, name: str) -> _Find | None:
        """It must be counted, listed or have a bonus, and be no part of a trap or of a foe's gear."""
        if any(self.written[start:end] in foe for foe in self.foes):
            return None
        leading_bonus = re.search(r"\+(\d) $", self.lead(start))
        bonus = leading_bonus or _BONUS.match(self.written, end)
        amount = self.amount(start - len(leading_bonus[0]) if leading_bonus else start)
        named = _NAMED.match(self.written, end)
        is_listed = self.lead(start).endswith((", ", "(", ": ")) and re.match(
            r"[,.;)]| \(| und| and|$", self.written[end:][:5]
        )
        in_use = _IN_USE_AFTER.match(self.written, end) or _IN_USE_BEFORE.search(
            self.lead(amount.start if amount else start)
        )
        is_plain_kind = words.nouns("treasure", self.german).get(name) and not self.things.get(name)
        is_shown = is_listed or _LYING.search(self.lead(start)) or _LISTED_AS_MAGIC.search(self.lead(start))
        if in_use or not (amount or bonus or named or (is_shown and not is_plain_kind)):
            return None
        find = self._thing(name, amount or Amount())
        suffix = f" +{bonus[1]}" if bonus and not find.name.endswith(f"+{bonus[1]}") else ""
        suffix += f" ({named[1]})" if named else ""
        remark = re.match(r" \(([^()“„\"]{3,200})\)", self.written[end : end + 210])
        note = remark[1] if remark else ""
        return _Find(start, end, find.but(name=(find.name + suffix)[: limits.NAME_LENGTH], note=note))

    def _thing(self, written: str, amount: Amount) -> Treasure:
        """Under the name that Referee knows, or else in the singular if its kind is known."""
        name = self.things.get(written)
        if name is None:
            kind = self._kind(written.split()[-1]) or ""
            at = _folded(written).rfind(_folded(kind)) if kind else -1
            name = written if at < 0 or not self.german else written[:at] + (kind.lower() if at else kind)
        number = amount.number * self.heroes + amount.extra if amount.per else amount.number
        return Treasure(name=(name[0].upper() + name[1:])[: limits.NAME_LENGTH], count=number, dice=amount.dice)


def proposed(written: str, around: Surroundings) -> list[Treasure]:
    text = _Text(written, around)
    finds = [*text.rolls(), *text.scrolls()]
    taken = {at for find in finds for at in range(find.start, find.end)}
    for find in chain(
        text.coins_and_valuables(),
        text.enchanted_things(),
        text.known_things(),
        text.other_things(),
        text.contents(),
        # It comes last, as it goes by what the others have found.
        text.listed_with(finds),
    ):
        if taken.isdisjoint(range(find.start, find.end)):
            finds.append(find)
            taken.update(range(find.start, find.end))
    in_order = [find.treasure for find in sorted(finds, key=lambda find: find.start)]
    return coins.together(_each_once(in_order))[: limits.ROOM_LINES]


def _each_once(found: Sequence[Treasure]) -> list[Treasure]:
    """A thing that the text comes back to, as `the sword` or `a ring`, is not there twice."""
    kept: list[Treasure] = []
    for find in found:
        is_bare = find.name and find.count == 1 and not find.copper and not find.dice
        if not (is_bare and any(find.name.casefold() in earlier.name.casefold() for earlier in kept)):
            kept.append(find)
    return kept


def _times(money: Treasure, times: int) -> Treasure:
    if not money.dice:
        return money.but(copper=min(limits.MANA, money.copper * max(1, times)))
    plain = re.fullmatch(r"(\d*)([dDwW]\d+)", money.dice)
    if times <= 1:
        return money
    return money.but(dice=f"{int(plain[1] or 1) * times}{plain[2]}" if plain else f"{times}*({money.dice})")


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _folded(word: str) -> str:
    return word.lower().translate(str.maketrans("äöü", "aou"))
