"""Gear, effects and their amounts in words."""

import re
from collections.abc import Iterable, Iterator

from referee.base.terms import Terms
from referee.base.text import LANGUAGES, Text, catalogue, language, local_name, number, text, tr, words
from referee.slayers.book import creatures
from referee.slayers.model import formulas, vocabulary
from referee.slayers.model.entries import Entry, Named
from referee.slayers.model.gear import Armour, Item, Spell, Weapon
from referee.slayers.model.vocabulary import Effect, Time, Use
from referee.slayers.model.when import MEASURES, WORDS, When, parse_fact
from referee.slayers.model.words import ROUNDS

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_SECTIONS = ("vocabulary", "stat", "trial", "condition")
_RANGES = ("self", "touch", "sight")
_FIGURES = ("bonus", "armour", "opponent_defense", "initiative", "walk", "aura", "shoot_chant")


def ranked(entry: Entry, rank: int) -> Text | str:
    """Such as `Parry II`. An ability shows no first rank."""
    if entry.kind != "talent" and rank == 1:
        return entry.title
    return text("hero.ranked", what=entry.title, rank=NUMERALS[rank - 1] if rank <= len(NUMERALS) else str(rank))


def word(value: str) -> Text | str:
    """A word of the effects' vocabulary."""
    keys = (f"{section}.{value}" for section in _SECTIONS)
    return next((Text(key) for key in keys if key in catalogue("en")), value)


def dotted(parts: Iterable[Text | str]) -> Text:
    return text("hero.dotted", parts=tuple(part for part in parts if str(part)))


def sum_of(terms: Terms) -> str:
    """Such as `Body 8 + Strength 5 − Curse 2`."""
    parts = []
    for term in terms:
        label, size = words(term.label), number(abs(term.amount or 0))
        shown = f"({size})" if label[-1:].isdigit() else size
        parts.append(f"{'−' if (term.amount or 0) < 0 else '+'} {label}\N{NO-BREAK SPACE}{shown}")
    return " ".join(parts).removeprefix("+ ")


def amount(formula: str) -> str:
    """A formula in the reader's words, as `2 × Rank`."""
    if formula in _RANGES:
        return words(word(formula))
    spoken = re.sub(r"(?<![\w.])(target\.)?([a-z_]+)(?![\w.(])", _spoken_name, formula)
    spoken = re.sub(r"\s*\*\s*", " × ", spoken).replace("-", "−")
    return re.sub(r"\b([0-9]*)d([0-9]+)\b", r"\1W\2", spoken) if language() == "de" else spoken


def formula_of(typed: str) -> str:
    """Reads what `amount` writes, in either language."""
    names = {_name_in(code, name): name for code in LANGUAGES for name in (*formulas.NAMES, *_RANGES)}
    for code in LANGUAGES:
        pattern = catalogue(code)["describe.of_target"]
        names |= {pattern.format(stat=_name_in(code, stat)).lower(): f"target.{stat}" for stat in formulas.STATS}
    spoken = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    formula = re.sub(rf"(?<![\w.])(?:{spoken})(?![\w.])", lambda found: names[found[0]], typed.strip().lower())
    formula = re.sub(r"(?<=[0-9)]) ?x ?(?=[\w(])| x |\s*×\s*", "*", formula).replace("−", "-")
    formula = re.sub(r"\b([0-9]*)w([0-9]+)\b", r"\1d\2", formula).removeprefix("+")
    # A comma separates only inside min() and max().
    return formula if re.search(r"m(in|ax)\(", formula) else formula.replace(",", ".")


def length(time: Time) -> Text:
    if time.amount.isdigit() and time.unit in ROUNDS:
        return Text(f"clock.{time.unit}", {"count": int(time.amount)})
    return text("describe.modify", what=amount(time.amount), amount=word(time.unit))


def lasts(time: Time) -> Text:
    if time.unit in ("fight", "concentration", "remaining"):
        return Text(f"describe.for_{time.unit}")
    return text("describe.for_time", time=length(time))


def effect(described: Effect) -> Text:
    """What it does, and its chief conditions."""
    parts: list[Text] = [_deed(described)]
    if described.on:
        parts.append(Text(f"moment.{described.on}"))
    if described.when and described.when.facts():
        parts.append(text("describe.only", conditions=tuple(_conditions(described.when))))
    if described.save:
        tested = (described.save.test,) if isinstance(described.save.test, str) else described.save.test
        parts.append(text("describe.save", test=_words(tested)))
    return text("describe.listed", parts=tuple(parts))


def use(how: Use) -> Text:
    parts: list[Text | str] = []
    if how.roll:
        parts.append(text("describe.modify", what=word(how.roll), amount=_signed(how.bonus)))
    elif how.value:
        parts.append(text("describe.test", value=amount(how.value)))
    if how.range != "self":
        parts.append(word(how.range) if how.range in _RANGES else f"{amount(how.range)} m")
    if how.area:
        shape, size = Text(f"choice.shape_{how.area.shape}"), amount(how.area.size)
        parts.append(shape if size == "0" else text("describe.modify", what=shape, amount=f"{size} m"))
    parts += map(effect, how.effects)
    if how.uses:
        parts.append(text("describe.uses", uses=amount(how.uses), per=word(how.per)))
    if how.cooldown:
        parts.append(text("describe.cooldown", time=length(how.cooldown)))
    return dotted(parts)


def workings(named: Named) -> Text:
    """What its effects say, whatever its summary does."""
    how = named.use if isinstance(named, Entry | Item) else None
    return dotted((*map(effect, named.effects), *([use(how)] if how else [])))


def unless_fully(entry: Entry | None) -> Text | str:
    """Says that an entry leaves something to the GM."""
    return Text(f"sheet_page.{entry.applied}") if entry and entry.applied != "fully" else ""


def summary(named: Named) -> Text:
    return named.about if named.summary else workings(named)


def figures(good: Weapon | Armour | Spell | Item) -> Text:
    """Its figures that are not 0, what it lends and holds, and its summary."""
    if isinstance(good, Spell):
        return summary(good.entry)
    good = good.as_known()
    amounts = {name: getattr(good, name, 0) for name in _FIGURES} | _enchanted(good)
    parts: list[Text | str] = [Text(f"gear.{name}", {"amount": number(n, True)}) for name, n in amounts.items() if n]
    parts += (ranked(owned.entry, owned.rank) for owned in good.talents)
    if good.spell and isinstance(good, Item) and good.verb == "read":
        parts.append(figures(good.spell))
    elif good.spell and isinstance(good, Item) and good.verb == "wand":
        parts.append(text("describe.keeps_active", spell=good.spell.title))
    elif good.spell:
        parts.append(text("describe.casts", spell=good.spell.title))
    return dotted((*parts, summary(good)))


def _enchanted(good: Named) -> dict[str, float]:
    if isinstance(good, Weapon):
        return {
            "bonus": good.bonus + good.plus,
            "initiative": good.initiative + good.plus,
            "opponent_defense": good.opponent_defense - good.plus,
        }
    if isinstance(good, Armour):
        return {
            "armour": good.armour + good.plus,
            "initiative": max(good.initiative, min(0, good.initiative + good.plus)),
            "walk": max(good.walk, min(0, good.walk + good.plus / 2)),
        }
    return {}


def _deed(described: Effect) -> Text:
    match described:
        case vocabulary.Modify():
            change = f"× {amount(described.times)}" if described.times else _signed(described.add)
            change = f"≤ {amount(described.at_most)}" if described.at_most else change
            return text("describe.modify", what=_words(described.what), amount=change)
        case vocabulary.Trait():
            return text("describe.listed", parts=_words((*described.tags, *described.attack_tags)))
        case vocabulary.Resist():
            return text("describe.resist", times=amount(described.times))
        case vocabulary.Waive():
            return Text(f"waived.{described.what}")
        case vocabulary.Damage():
            how = (
                *_words(described.tags),
                *([] if described.defense == "normal" else [Text(f"defended.{described.defense}")]),
            )
            return text("describe.listed", parts=(text("describe.damage", amount=amount(described.amount)), *how))
        case vocabulary.Heal():
            return text("describe.heal", amount=amount(described.amount))
        case vocabulary.State():
            condition = _words([described.condition] if described.condition else [])
            time = [lasts(described.time)] if described.time else []
            return text("describe.listed", parts=(*condition, *map(effect, described.effects), *time))
        case vocabulary.Attack():
            return text("describe.attack", count=amount(described.count))
        case vocabulary.Push():
            return text("describe.push", metres=amount(described.metres))
        case vocabulary.Summon():
            shipped = creatures.find(described.creature)
            creature = local_name(shipped.name) if shipped else described.creature
            return text("describe.summon", count=amount(described.count), creature=creature)
        case vocabulary.Alter() | vocabulary.Latch():
            return Text(f"choice.how_{described.how}")
        case vocabulary.Make():
            return text("describe.make", count=amount(described.count), thing=local_name(described.thing))
        case vocabulary.Shift():
            return text("describe.shift", metres=amount(described.metres))
        case vocabulary.Reveal():
            return text("describe.reveal", what=Text(f"choice.what_{described.what}"))
        case vocabulary.Wear():
            return text("describe.wear", what=Text(f"choice.what_{described.what}"))
        case vocabulary.Remind():
            return text(
                "describe.remind", note=described.german if described.german and language() == "de" else described.text
            )


def _conditions(when: When) -> Iterator[Text | str]:
    yield from map(_clause, when.all)
    if when.any:
        yield text("fact.either", parts=tuple(map(_clause, when.any)))
    yield from (text("describe.not", what=_clause(clause)) for clause in when.none)


def _clause(clause: str | When) -> Text | str:
    if isinstance(clause, When):
        return text("fact.together", parts=tuple(_conditions(clause)))
    subject, argument = parse_fact(clause)
    if subject == "other":
        return text("describe.against", what=word(argument))
    if subject in WORDS:
        return word(argument) if argument else Text(f"fact.{subject}")
    told = amount(argument) if subject in MEASURES else argument.replace("_", " ")
    return text("describe.modify", what=Text(f"fact.{subject}"), amount=told)


def _words(values: Iterable[str]) -> tuple[Text | str, ...]:
    return tuple(map(word, values))


def _signed(formula: str) -> str:
    return amount(formula if formula.startswith(("-", "+")) else f"+{formula}")


def _spoken_name(found: re.Match[str]) -> str:
    name = str(word(found[2])) if found[2] in formulas.NAMES else found[2]
    return tr("describe.of_target", stat=name) if found[1] else name


def _name_in(code: str, name: str) -> str:
    found = word(name)
    return (catalogue(code)[found.key] if isinstance(found, Text) else found).lower()


def truth(ware: Weapon | Armour | Item) -> Text | str:
    """For the GM: what an unidentified thing is."""
    known = ware.identified()
    return text("unknown.in_truth", thing=dotted((known.title, figures(known)))) if ware.truth else ""
