"""A state as records: one for each field, for each entry of a `dict[int, …]`, and for each part marked `Apart`."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

from referee.base.caching import replaced
from referee.base.model import Apart, Model, explained
from referee.engine.state import GameState

S = TypeVar("S", bound=GameState)
# By key, such as `mana`, `units/7` or `maps/1/doors`: the record's JSON, or None where there is no such record.
Records = Mapping[str, str | None]


def split(state: GameState) -> dict[str, str]:
    return {key: record for key, record in _differing(None, state) if record is not None}


def join(state_type: type[S], records: Mapping[str, str]) -> S:
    empty: dict[str, Any] = {name: {} for name in state_type.model_fields if _entry_type(state_type, name)}
    # In the order of the fields, so that a room's validator can reuse that of a character.
    order = list(state_type.model_fields)
    ordered = dict(sorted(records.items(), key=lambda pair: order.index(pair[0].partition("/")[0])))
    fields = {**empty, **_fields(state_type, empty, ordered)}
    # Each record has been validated. Building a validator for the whole state too would slow every start.
    for name, field in state_type.model_fields.items():
        if field.is_required() and name not in fields:
            raise KeyError(name)
    return cast(S, state_type.model_construct(**fields))


def changes(old: S, new: S) -> dict[str, str | None]:
    """The records of the new state that differ from the old one's."""
    return dict(_differing(old, new))


def applied(state: S, records: Records) -> S:
    """The state with these records read in. They are validated, so memory holds just what a reopened file would."""
    return state.but(**_fields(type(state), dict(state), records))


def _differing(old: GameState | None, new: GameState) -> Iterator[tuple[str, str | None]]:
    kind = type(new)
    for name, after in new:
        before = getattr(old, name) if old else None
        if old and after is before:
            continue
        if not _entry_type(kind, name):
            if old is None or after != before:
                yield name, _dump(_adapter(kind, name), after)
            continue
        entries, parts = before or {}, _parts(kind, name)
        for key in sorted(entries.keys() - after.keys()):
            yield from ((gone, None) for gone in (f"{name}/{key}", *(f"{name}/{key}/{part}" for part in parts)))
        for key in replaced(entries, after):
            if (entry := after[key]) != (was := entries.get(key)):
                yield from _of_entry(f"{name}/{key}", _adapter(kind, name), parts, was, entry)


def _of_entry(
    key: str, adapter: TypeAdapter[Any], parts: frozenset[str], old: Any, new: Any
) -> Iterator[tuple[str, str]]:
    changed = {name for name, value in new if old is None or value != getattr(old, name)} if parts else set()
    if not parts or changed - parts:
        yield key, _dump(adapter, new, parts)
    for part in sorted(changed & parts):
        yield f"{key}/{part}", _dump(_adapter(cast(Any, type(new)), part, whole=True), getattr(new, part))


def _fields(state_type: type[GameState], old: Mapping[str, Any], records: Records) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    # The records of each entry, by its part; "" is the entry's own.
    entries: dict[tuple[str, int], dict[str, str | None]] = {}
    name = ""
    try:
        for key, record in records.items():
            name, _, rest = key.partition("/")
            if rest:
                entry, _, part = rest.partition("/")
                entries.setdefault((name, int(entry)), {})[part] = record
            elif record is None:
                # The step was the first to set a field that the file's format once lacked.
                fields[name] = _default(state_type, name)
            else:
                fields[name] = _adapter(state_type, name).validate_json(record)
        for (name, number), own in entries.items():
            if name not in fields:
                fields[name] = dict(old[name])
            if own.get("", "") is None:
                # A jump may span both the adding and the removal of an entry.
                fields[name].pop(number, None)
            else:
                fields[name][number] = _entry(state_type, name, fields[name].get(number), own)
    except ValidationError as error:
        raise explained(error, name) from error
    grown = {name for name, number in entries if number not in old[name]}
    return {name: dict(sorted(value.items())) if name in grown else value for name, value in fields.items()}


def _entry(state_type: type[GameState], name: str, old: Any, records: Records) -> Any:
    own, parts = records.get(""), _parts(state_type, name)
    if own and not parts and len(records) == 1:
        return _with_remembered(old, _adapter(state_type, name).validate_json(own))
    model: type[Model] = _entry_type(state_type, name)
    read = {
        part: _default(model, part) if record is None else _adapter(model, part, whole=True).validate_json(record)
        for part, record in records.items()
        if part
    }
    if own is None:
        return model.but(old, **read) if old else model.model_validate(read)
    return model.model_validate({part: getattr(old, part) for part in parts if old} | json.loads(own) | read)


def _with_remembered(old: Any, new: Any) -> Any:
    """The new entry as a copy of the old one, which keeps whatever was worked out from the fields that stay."""
    if not isinstance(old, Model) or type(old) is not type(new):
        return new
    before = vars(old)
    return old.but(**{name: value for name, value in vars(new).items() if value != before[name]})


def _default(model: type[BaseModel], name: str) -> Any:
    field = model.model_fields[name]
    if field.is_required():
        raise KeyError(name)
    return field.get_default(call_default_factory=True)


def _dump(adapter: TypeAdapter[Any], value: object, without: frozenset[str] = frozenset()) -> str:
    # Defaults are written too: a later release may change one, and an old campaign must not change with it.
    return adapter.dump_json(value, exclude=set(without) or None, warnings=False).decode()


@cache
def _entry_type(model: type[BaseModel], name: str) -> Any:
    """The type of a collection's entries, or None for a field that is no collection."""
    annotation = model.model_fields[name].annotation
    return get_args(annotation)[1] if get_origin(annotation) is dict and get_args(annotation)[0] is int else None


@cache
def _parts(state_type: type[GameState], name: str) -> frozenset[str]:
    kind = _entry_type(state_type, name)
    fields = kind.model_fields if isinstance(kind, type) and issubclass(kind, Model) else {}
    return frozenset(part for part, field in fields.items() if Apart in field.metadata)


@cache
def _adapter(model: type[BaseModel], name: str, whole: bool = False) -> TypeAdapter[Any]:
    field = model.model_fields[name]
    if not whole and (entry := _entry_type(model, name)):
        if isinstance(entry, type) and issubclass(entry, Model):
            entry.model_rebuild()
        return TypeAdapter(entry)
    kind: Any = field.annotation
    return TypeAdapter(Annotated[kind, *field.metadata] if field.metadata else kind)
