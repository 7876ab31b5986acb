"""Validators and serialisers for what is saved, from its type hints.

They are pydantic's own, and `pydantic.TypeAdapter` would make the same of these hints. Its import and its way to
them take a quarter of the start, so the few kinds of hint that Referee saves are handed to its core directly.
"""

from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from fractions import Fraction
from functools import cache, partial
from inspect import get_annotations
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from pydantic_core import CoreSchema, SchemaSerializer, SchemaValidator, core_schema

F = TypeVar("F", bound=Callable[..., Any])
_Inner = Callable[[Any], CoreSchema]
_PLAIN: dict[object, CoreSchema] = {
    bool: core_schema.bool_schema(),
    int: core_schema.int_schema(),
    float: core_schema.float_schema(allow_inf_nan=False),
    str: core_schema.str_schema(),
    Fraction: core_schema.fraction_schema(),
}


class Limits:
    """pydantic's constraints, such as `ge` or `max_length`, for `Annotated`."""

    def __init__(self, **bounds: Any) -> None:
        self.bounds = bounds

    def __get_pydantic_core_schema__(self, kind: Any, inner: _Inner) -> CoreSchema:
        return cast(CoreSchema, {**inner(kind), **self.bounds})


class Checked:
    """For `Annotated`: one function prepares what comes in, and another checks it once it has its type."""

    def __init__(self, before: Callable[[Any], Any], after: Callable[[Any], Any]) -> None:
        self._before, self._after = before, after

    def __get_pydantic_core_schema__(self, kind: Any, inner: _Inner) -> CoreSchema:
        prepared = core_schema.no_info_before_validator_function(self._before, inner(kind))
        return core_schema.no_info_after_validator_function(self._after, prepared)


class ByKind:
    """For `Annotated`: the models of this union are told apart by their literal `kind`."""

    @staticmethod
    def __get_pydantic_core_schema__(kind: Any, inner: _Inner) -> CoreSchema:
        choices = {tag: inner(model) for model in get_args(kind) for tag in get_args(hints(model)["kind"])}
        return core_schema.tagged_union_schema(choices, "kind")


def by_type(work: F) -> F:
    """`functools.cache`, which mypy does not let take a class."""
    return cast(F, cache(work))


@by_type
def validator(kind: Any) -> SchemaValidator:
    return SchemaValidator(_whole(kind))


@by_type
def serialiser(kind: Any) -> SchemaSerializer:
    return SchemaSerializer(_whole(kind))


@by_type
def hints(saved: type) -> dict[str, Any]:
    """The type of each field of a dataclass, with its annotations."""
    found = ChainMap(*(get_annotations(base, eval_str=True) for base in saved.__mro__))
    return {field.name: _limited(found[field.name], field) for field in fields(saved)}


def _limited(kind: Any, field: Field[Any]) -> Any:
    bounds = {name: field.metadata[name] for name in ("ge", "le") if name in field.metadata}
    return Annotated[kind, Limits(**bounds)] if bounds else kind


@by_type
def _whole(kind: Any) -> CoreSchema:
    needed: list[type] = []
    schema, definitions = _schema(kind, needed), {}
    while needed:
        if (saved := needed.pop()) not in definitions:
            definitions[saved], further = _definition(saved)
            needed += further
    return core_schema.definitions_schema(schema, list(definitions.values()))


@by_type
def _definition(saved: type) -> tuple[CoreSchema, list[type]]:
    """The schema of a dataclass, and the dataclasses that it refers to."""
    needed: list[type] = []
    arguments = [
        core_schema.dataclass_field(field.name, _defaulted(_schema(hints(saved)[field.name], needed), field))
        for field in fields(saved)
    ]
    schema = core_schema.dataclass_schema(
        saved,
        core_schema.dataclass_args_schema(saved.__name__, arguments),
        list(hints(saved)),
        ref=_reference(saved),
        post_init=hasattr(saved, "__post_init__"),
        slots=not saved.__dictoffset__,
        config={"extra_fields_behavior": getattr(saved, "__pydantic_config__", {}).get("extra", "ignore")},
    )
    return schema, needed


def _defaulted(schema: CoreSchema, field: Field[Any]) -> CoreSchema:
    if field.default_factory is not MISSING:
        return core_schema.with_default_schema(schema, default_factory=field.default_factory)
    return schema if field.default is MISSING else core_schema.with_default_schema(schema, default=field.default)


def _schema(kind: Any, needed: list[type]) -> CoreSchema:
    """It adds the dataclasses that it refers to to `needed`."""

    def inner(part: Any) -> CoreSchema:
        return _schema(part, needed)

    origin, parts = get_origin(kind), get_args(kind)
    if origin is None and is_dataclass(kind):
        needed.append(cast(type, kind))
        return core_schema.definition_reference_schema(_reference(kind))
    if origin is None:
        return _PLAIN[kind]
    if origin is Literal:
        return core_schema.literal_schema(list(parts))
    if origin is Annotated:
        return _annotated(parts[0], parts[1:], inner)
    if origin in (Union, UnionType):
        choices = [inner(part) for part in parts if part is not NoneType]
        either = choices[0] if len(choices) == 1 else core_schema.union_schema([*choices])
        return core_schema.nullable_schema(either) if NoneType in parts else either
    if origin is tuple:
        items = [inner(part) for part in parts if part is not ...]
        return core_schema.tuple_schema(items, variadic_item_index=0 if ... in parts else None)
    if origin in (dict, Mapping):
        return core_schema.dict_schema(*map(inner, parts))
    raise TypeError(f"{kind} cannot be saved")


def _annotated(kind: Any, notes: tuple[Any, ...], inner: _Inner) -> CoreSchema:
    for note in notes:
        if amend := getattr(note, "__get_pydantic_core_schema__", None):
            inner = partial(amend, inner=inner)
    return inner(kind)


def _reference(saved: Any) -> str:
    return f"{saved.__module__}.{saved.__qualname__}"
