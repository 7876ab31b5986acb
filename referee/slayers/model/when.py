"""When an effect holds: `all`, `any` and `none` of some facts, such as `tag:fire` or `other:undead`."""

from collections.abc import Callable, Collection
from typing import Annotated, get_args

from pydantic import AfterValidator, Field, StringConstraints

from referee.base.caching import remembered
from referee.base.errors import unknown
from referee.base.model import Model
from referee.base.text import text
from referee.slayers.model import formulas
from referee.slayers.model.words import AttackTag, Condition, CreatureTag, NamedTest, Roll

# A fact is `subject:word` or `subject:formula`. These are the words that each subject takes.
WORDS: dict[str, tuple[str, ...]] = {
    # The attack, spell or test in question, be it the owner's or one against the owner.
    "attack": get_args(Roll),
    "tag": get_args(AttackTag),
    "test": get_args(NamedTest),
    # What the owner and the other party are.
    "own": (*get_args(CreatureTag), *get_args(Condition)),
    "other": (*get_args(CreatureTag), *get_args(Condition)),
    # A tag, the spell or the weapon is among the owner's choices.
    "chosen": ("",),
    # The other party is the owner.
    "itself": ("",),
    # The other party is the owner's enemy.
    "enemy": ("",),
    # What the owner has done in its turn of this round.
    "done": ("attacked", "moved"),
}
# The id of a spell that is cast, a weapon that is used, or an entry that is declared for it.
USING = "using"
# The id of the owner's class or hero class.
CLASS = "class"
# The id of a spell or the like that lies on the other party, or with no other party on the owner.
UNDER = "under"
MEASURES = (
    "face",  # the first die shows this or less
    "ran",  # the owner has come at least so many metres in this turn
    "within",  # the other party is no farther away
    "larger_by",  # the owner's size less the other party's is at least this
    "positive",  # this is above 0
)
SUBJECTS = (*WORDS, USING, CLASS, UNDER, *MEASURES)

# Says whether a subject's fact is true, or gives None if that is not known yet.
Truth = Callable[[str, str], bool | None]


def parse_fact(fact: str) -> tuple[str, str]:
    subject, _, argument = fact.partition(":")
    return subject, argument


def _checked(fact: str) -> str:
    subject, argument = parse_fact(fact)
    if subject not in SUBJECTS:
        raise unknown(text("fact.word"), subject, SUBJECTS)
    if subject in WORDS and argument not in WORDS[subject]:
        raise unknown(text("fact.word"), argument, WORDS[subject])
    if subject in MEASURES:
        formulas.compiled(argument)
    return fact


Fact = Annotated[str, StringConstraints(max_length=300), AfterValidator(_checked)]
Clauses = Annotated["tuple[Fact | When, ...]", Field(max_length=200)]


class When(Model):
    all: Clauses = ()
    any: Clauses = ()
    none: Clauses = ()

    def verdict(self, truth: Truth) -> bool | None:
        """None if it turns on a fact that is not known yet."""

        def of(clause: "str | When") -> bool | None:
            return truth(*parse_fact(clause)) if isinstance(clause, str) else clause.verdict(truth)

        needed = set(map(of, self.all))
        if False in needed:
            return False
        enough = set(map(of, self.any)) or {True}
        barring = set(map(of, self.none))
        if enough == {False} or True in barring:
            return False
        return None if None in needed or None in barring or True not in enough else True

    def suits(self, **known: Collection[str]) -> bool:
        """Whether it can hold, if the words of these subjects are all that is known."""
        return self.verdict(lambda subject, word: word in known[subject] if subject in known else None) is not False

    @remembered()
    def facts(self) -> tuple[tuple[str, str], ...]:
        found: list[tuple[str, str]] = []
        for clause in (*self.all, *self.any, *self.none):
            found += [parse_fact(clause)] if isinstance(clause, str) else clause.facts()
        return tuple(found)

    @remembered()
    def subjects(self) -> frozenset[str]:
        return frozenset(subject for subject, _ in self.facts())
