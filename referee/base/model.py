"""The base of everything that is saved, and the checking of values that come from outside."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from referee.base import limits
from referee.base.errors import Malformed, unknown
from referee.base.text import text

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)]
Note = Annotated[str, StringConstraints(max_length=limits.NOTE_LENGTH)]
Stat = Annotated[int, Field(ge=-limits.STAT, le=limits.STAT)]
Amount = Annotated[float, Field(ge=-limits.STAT, le=limits.STAT)]
Count = Annotated[int, Field(ge=0, le=limits.STAT)]


class Shelf(NamedTuple):
    """What `caching.remembered` keeps for one set of ignored fields: the model without them, and the answers."""

    subject: "Model | None"
    answers: dict[Hashable, object]


class Apart:
    """Marks a field of an entry in a collection, such as a map's notes, that is saved as a record of its own."""


class Model(BaseModel):
    # Building validators on first use keeps the start quick.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    # What `caching.remembered` keeps with this model. As a slot, it is not saved, compared or copied.
    __slots__ = ("shelves",)
    if TYPE_CHECKING:
        shelves: ClassVar[dict[frozenset[str], Shelf]]
    else:

        def __getattr__(self, name: str) -> Any:
            if name != "shelves":
                return super().__getattr__(name)
            object.__setattr__(self, "shelves", {})
            return self.shelves

    def but(self, **changes: Any) -> Self:
        """A copy with changes that a rule made. Its names are checked at once, and its values when it is saved."""
        copy = self.model_copy(update=changes)
        if len(vars(copy)) != len(vars(self)):
            self.refuse_unknown(changes)
        still_true = {ignored: shelf for ignored, shelf in self.shelves.items() if ignored.issuperset(changes)}
        object.__setattr__(copy, "shelves", still_true)
        return copy

    @classmethod
    def refuse_unknown(cls, names: Iterable[str]) -> None:
        if misspelt := set(names) - cls.model_fields.keys():
            raise TypeError(f"{cls.__name__} has no field {min(misspelt)!r}")

    def edited(self, changes: Mapping[str, Any]) -> Self:
        """A copy with changes that a person made, checked at once."""
        return self.checked({**dict(self), **changes})

    @classmethod
    def checked(cls, values: Mapping[str, Any]) -> Self:
        for name in values:
            if name not in cls.model_fields:
                raise unknown(text("word.field"), name, cls.model_fields)
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise explained(error) from error


def explained(error: ValidationError, name: str = "") -> Malformed:
    """The first complaint of a validator, as a message that names the value and what it should be."""
    first = error.errors()[0]
    name = next((part for part in reversed(first["loc"]) if isinstance(part, str)), name)
    kind, context, value = first["type"], first.get("ctx", {}), str(first["input"])[:40]
    if kind in ("greater_than_equal", "less_than_equal"):
        key = "invalid.too_small" if "ge" in context else "invalid.too_large"
        return Malformed(key, name=name, value=value, limit=context.get("ge", context.get("le", 0)))
    if "max_length" in context:
        return Malformed("invalid.too_long", name=name, limit=context["max_length"])
    if kind in ("missing", "string_too_short"):
        return Malformed("invalid.missing", name=name)
    if kind == "literal_error":
        return Malformed("invalid.choice", name=name, value=value, choices=context["expected"].replace(" or ", ", "))
    by_type = {"int": "invalid.whole", "float": "invalid.number", "bool": "invalid.switch"}
    return Malformed(by_type.get(kind.partition("_")[0], "invalid.other"), name=name, value=value)


def plain(value: float) -> float:
    """A whole number as an int, so that JSON and the log show 7 and not 7.0."""
    return int(value) if value == int(value) else value
