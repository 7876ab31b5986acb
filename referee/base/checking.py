"""Validators and serialisers for what is saved, from its type hints.

They are pydantic's own, and `pydantic.TypeAdapter` would make the same of these hints. Its import and its way to
them take a quarter of the start, so the few kinds of hint that Referee saves are handed to its core directly.
"""

from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache, partial
from inspect import get_annotations
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from referee.base.compiled import SchemaSerializer, SchemaValidator

F = TypeVar("F", bound=Callable[..., Any])
# A `pydantic_core.CoreSchema`.
Schema = dict[str, Any]
_Inner = Callable[[Any], Schema]
_PLAIN: dict[str, Schema] = {
    "bool": {"type": "bool"},
    "int": {"type": "int"},
    "float": {"type": "float", "allow_inf_nan": False},
    "str": {"type": "str"},
    "Fraction": {"type": "fraction"},
}


class Limits:
    """pydantic's constraints, such as `ge` or `max_length`, for `Annotated`."""

    def __init__(self, **bounds: Any) -> None:
        self.bounds = bounds

    def __get_pydantic_core_schema__(self, kind: Any, inner: _Inner) -> Schema:
        return {**inner(kind), **self.bounds}


class Checked:
    """For `Annotated`: one function prepares what comes in, and another checks it once it has its type."""

    def __init__(self, before: Callable[[Any], Any], after: Callable[[Any], Any]) -> None:
        self._before, self._after = before, after

    def __get_pydantic_core_schema__(self, kind: Any, inner: _Inner) -> Schema:
        schema = inner(kind)
        for when, function in (("before", self._before), ("after", self._after)):
            schema = {
                "type": f"function-{when}",
                "function": {"type": "no-info", "function": function},
                "schema": schema,
            }
        return schema


class ByKind:
    """For `Annotated`: the models of this union are told apart by their literal `kind`."""

    @staticmethod
    def __get_pydantic_core_schema__(kind: Any, inner: _Inner) -> Schema:
        choices = {tag: inner(model) for model in get_args(kind) for tag in get_args(hints(model)["kind"])}
        return {"type": "tagged-union", "choices": choices, "discriminator": "kind"}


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
def _whole(kind: Any) -> Schema:
    needed: list[type] = []
    schema, definitions = _schema(kind, needed), {}
    while needed:
        if (saved := needed.pop()) not in definitions:
            definitions[saved], further = _definition(saved)
            needed += further
    return {"type": "definitions", "schema": schema, "definitions": list(definitions.values())}


@by_type
def _definition(saved: type) -> tuple[Schema, list[type]]:
    """The schema of a dataclass, and the dataclasses that it refers to."""
    needed: list[type] = []
    arguments = [
        {"type": "dataclass-field", "name": field.name, "schema": _defaulted(_schema(kind, needed), field)}
        for field, kind in zip(fields(saved), hints(saved).values(), strict=True)
    ]
    schema = {
        "type": "dataclass",
        "cls": saved,
        "schema": {"type": "dataclass-args", "dataclass_name": saved.__name__, "fields": arguments},
        "fields": list(hints(saved)),
        "ref": _reference(saved),
        "post_init": hasattr(saved, "__post_init__"),
        "slots": not saved.__dictoffset__,
        "config": {"extra_fields_behavior": getattr(saved, "__pydantic_config__", {}).get("extra", "ignore")},
    }
    return schema, needed


def _defaulted(schema: Schema, field: Field[Any]) -> Schema:
    if field.default_factory is not MISSING:
        return {"type": "default", "schema": schema, "default_factory": field.default_factory}
    return schema if field.default is MISSING else {"type": "default", "schema": schema, "default": field.default}


def _schema(kind: Any, needed: list[type]) -> Schema:
    """It adds the dataclasses that it refers to to `needed`."""

    def inner(part: Any) -> Schema:
        return _schema(part, needed)

    origin, parts = get_origin(kind), get_args(kind)
    if origin is None and is_dataclass(kind):
        needed.append(cast(type, kind))
        return {"type": "definition-ref", "schema_ref": _reference(kind)}
    if origin is None:
        return _PLAIN[kind.__name__]
    if origin is Literal:
        return {"type": "literal", "expected": list(parts)}
    if origin is Annotated:
        return _annotated(parts[0], parts[1:], inner)
    if origin in (Union, UnionType):
        choices = [inner(part) for part in parts if part is not NoneType]
        either = choices[0] if len(choices) == 1 else {"type": "union", "choices": choices}
        return {"type": "nullable", "schema": either} if NoneType in parts else either
    if origin is tuple:
        items = [inner(part) for part in parts if part is not ...]
        return {"type": "tuple", "items_schema": items, **({"variadic_item_index": 0} if ... in parts else {})}
    if origin in (dict, Mapping):
        return {"type": "dict", "keys_schema": inner(parts[0]), "values_schema": inner(parts[1])}
    raise TypeError(f"{kind} cannot be saved")


def _annotated(kind: Any, notes: tuple[Any, ...], inner: _Inner) -> Schema:
    for note in notes:
        if amend := getattr(note, "__get_pydantic_core_schema__", None):
            inner = partial(amend, inner=inner)
    return inner(kind)


def _reference(saved: Any) -> str:
    return f"{saved.__module__}.{saved.__qualname__}"
