"""The base of everything that is saved, and the checking of values that come from outside."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, field, fields
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, dataclass_transform, get_args, get_origin

from referee.base import limits
from referee.base.checking import Limits, hints, serialiser, validator
from referee.base.compiled import ValidationError
from referee.base.errors import Malformed, unknown
from referee.base.text import text

Name = Annotated[str, Limits(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)]
Note = Annotated[str, Limits(max_length=limits.NOTE_LENGTH)]
Stat = Annotated[int, Limits(ge=-limits.STAT, le=limits.STAT)]
Amount = Annotated[float, Limits(ge=-limits.STAT, le=limits.STAT)]
Count = Annotated[int, Limits(ge=0, le=limits.STAT)]


class Shelf(NamedTuple):
    """What `caching.remembered` keeps for one set of ignored fields: the model without them, and the answers."""

    subject: "Model | None"
    answers: dict[Hashable, object]


class Apart:
    """Marks a field of an entry in a collection, such as a map's notes, that is saved as a record of its own."""


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Model:
    """Each subclass is a frozen dataclass that pydantic checks. All share these methods, so none is compiled."""

    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid", "allow_inf_nan": False}
    model_fields: ClassVar[dict[str, Field[Any]]]
    # Only for `caching.remembered`. It is not saved or compared.
    __slots__ = ("__dict__", "shelves")
    if TYPE_CHECKING:
        shelves: ClassVar[dict[frozenset[str], Shelf]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Without one, `dataclass` works out the class's signature, which is most of its cost.
        cls.__doc__ = cls.__doc__ or cls.__name__
        made: Any = dataclass(cls, init=False, repr=False, eq=False, match_args=False, kw_only=True)
        cls.model_fields = {one.name: one for one in fields(made)}
        # A default on the class would answer for a field that `caching.remembered` has taken away.
        for name in cls.model_fields.keys() & vars(cls).keys():
            delattr(cls, name)

    def __new__(cls, /, **_values: Any) -> Self:
        model = _new(cls)
        _set_shelves(model, {})
        return model

    def __init__(self, /, **values: Any) -> None:
        validator(type(self)).validate_python(values, self_instance=self)

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(name)

    def __eq__(self, other: object) -> bool:
        return self is other or (type(self) is type(other) and self.__dict__ == other.__dict__)

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return iter(self.__dict__.items())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self)})"

    def but(self, **changes: Any) -> Self:
        """A copy with changes that a rule made. Its names are checked at once, and its values when it is saved."""
        # A forecast makes half a million of these.
        values = (old := self.__dict__) | changes
        if len(values) != len(old):
            self.refuse_unknown(changes)
        copy, kept = _new(type(self)), {}
        for ignored, shelf in self.shelves.items():
            if ignored.issuperset(changes):
                kept[ignored] = shelf
        _set_values(copy, values)
        _set_shelves(copy, kept)
        return copy

    def edited(self, changes: Mapping[str, Any]) -> Self:
        """A copy with changes that a person made, checked at once."""
        return self.checked({**dict(self), **changes})

    def model_dump(self, **options: Any) -> dict[str, Any]:
        return dict(serialiser(type(self)).to_python(self, **options))

    @classmethod
    def checked(cls, values: Mapping[str, Any]) -> Self:
        for name in values:
            if name not in cls.model_fields:
                raise unknown(text("word.field"), name, cls.model_fields)
        try:
            return cls(**values)
        except ValidationError as error:
            raise explained(error) from error

    @classmethod
    def unchecked(cls, **values: Any) -> Self:
        """For values that are known to be sound, where building a validator would slow the start."""
        cls.refuse_unknown(values)
        model = cls.__new__(cls)
        _set_values(model, {name: values[name] if name in values else cls.default(name) for name in cls.model_fields})
        return model

    @classmethod
    def refuse_unknown(cls, names: Iterable[str]) -> None:
        if misspelt := set(names) - cls.model_fields.keys():
            raise TypeError(f"{cls.__name__} has no field {min(misspelt)!r}")

    @classmethod
    def default(cls, name: str) -> Any:
        """Raises KeyError for a field that has none."""
        known = cls.model_fields[name]
        if known.default_factory is not MISSING:
            return known.default_factory()
        if known.default is MISSING:
            raise KeyError(name)
        return known.default

    @classmethod
    def type_of(cls, name: str) -> Any:
        kind = hints(cls)[name]
        return get_args(kind)[0] if get_origin(kind) is Annotated else kind

    @classmethod
    def annotations_of(cls, name: str) -> tuple[object, ...]:
        return getattr(hints(cls)[name], "__metadata__", ())

    @classmethod
    def may_be_negative(cls, name: str) -> bool:
        """Whether its lower limit says so."""
        return any(note.bounds.get("ge", 0) < 0 for note in cls.annotations_of(name) if isinstance(note, Limits))


_new, _set_values, _set_shelves = object.__new__, vars(Model)["__dict__"].__set__, vars(Model)["shelves"].__set__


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
