"""The short way to describe a spell of the GM's own: a few fields, of which its entry is made."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from referee.base.model import Count, Note, Stat
from referee.engine.units import Timer
from referee.slayers.model.entries import Entry, Named
from referee.slayers.model.gear import Spell
from referee.slayers.model.vocabulary import Damage, Effect, Heal, Modify, Remind, State, Time, Use

ModifiedStat = Literal[
    "defense", "melee", "shoot", "chant", "shoot_chant", "initiative", "walk", "max_life", "all_tests",
    "body", "agility", "spirit", "strength", "movement", "mind", "hardness", "skill", "aura",
]  # fmt: skip
# The fields that a spell has only in its entry.
WORKINGS = ("effect", "defendable", "stat", "amount", "rounds")
# A ruling: healing reaches so many metres, and anything else as far as the caster sees.
_HEALING_RANGE = "10"


class SimpleSpell(Named):
    kind: Literal["chant", "shoot_chant"] = "chant"
    bonus: Stat = 0
    cooldown: Annotated[int, Field(ge=0, le=10**9)] = 0
    effect: Literal["damage", "healing", "modifier", "note"] = "note"
    defendable: bool = True
    # For a modifier. With no amount it is the test's result, and with no rounds it lasts that many.
    stat: ModifiedStat = "defense"
    amount: Stat = 0
    rounds: Count = 0
    note: Note = ""
    on_sheet: bool = True
    ready: bool = False
    cooling: Timer | None = None

    @classmethod
    def of(cls, spell: Spell) -> "SimpleSpell | None":
        """None for a spell that these fields cannot describe."""
        fields = {name: getattr(spell.entry, name) for name in Named.model_fields} | _figures(spell)
        for effect in spell.entry.use.effects if spell.entry.use else ():
            fields |= _fields_of(effect)
        simple = cls.model_construct(**fields)
        return simple if not spell.id and simple.spell() == spell else None

    @classmethod
    def figures_of(cls, spell: Spell) -> "SimpleSpell":
        """What any spell has of these fields."""
        return cls.model_construct(name=spell.name, note=spell.note, **_figures(spell))

    def spell(self) -> Spell:
        reminder = (Remind(kind="note", text=self.note),) if self.note else ()
        use = Use(
            roll=self.kind,
            bonus=str(self.bonus),
            range=_HEALING_RANGE if self.effect == "healing" else "sight",
            cooldown=Time(amount=str(self.cooldown)) if self.cooldown else None,
            effects=(*self._effects(), *reminder),
        )
        named = {name: getattr(self, name) for name in Named.model_fields}
        only_reminds = self.effect == "note" and self.note
        entry = Entry(kind="spell", applied="reminder" if only_reminds else "fully", use=use, **named)
        return Spell.of(entry).but(on_sheet=self.on_sheet, ready=self.ready, cooling=self.cooling)

    def _effects(self) -> tuple[Effect, ...]:
        match self.effect:
            case "damage":
                return (Damage(kind="damage", defense="normal" if self.defendable else "none"),)
            case "healing":
                return (Heal(kind="heal"),)
            case "modifier":
                change = Modify(kind="modify", what=(self.stat,), add=str(self.amount or "result"))
                return (State(kind="state", effects=(change,), time=Time(amount=str(self.rounds or "result"))),)
            case "note":
                return ()


def spell_from(fields: Mapping[str, Any]) -> Spell:
    """From what a person has typed or a list spells out. Where that has an entry, the entry says what it does."""
    if fields.get("entry"):
        return Spell.checked({name: value for name, value in fields.items() if name not in WORKINGS})
    return SimpleSpell.checked(fields).spell()


def _figures(spell: Spell) -> dict[str, Any]:
    return {name: getattr(spell, name) for name in ("kind", "bonus", "cooldown", "on_sheet", "ready", "cooling")}


def _fields_of(effect: Effect) -> dict[str, Any]:
    match effect:
        case Damage():
            return {"effect": "damage", "defendable": effect.defense != "none"}
        case Heal():
            return {"effect": "healing"}
        case State(effects=[Modify(what=[stat], add=amount)], time=Time(amount=rounds)):
            numbers = {"amount": _whole(amount), "rounds": _whole(rounds)}
            return {"effect": "modifier", "stat": stat, **numbers} if stat in get_args(ModifiedStat) else {}
        case Remind():
            return {"note": effect.text}
    return {}


def _whole(formula: str) -> int:
    return int(formula) if formula.removeprefix("-").isdecimal() else 0
