"""A state as records: one for each field, and one for each entry of a field that is a `dict[int, …]`."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

from pydantic import TypeAdapter, ValidationError

from referee.base.model import explained
from referee.engine.state import GameState

S = TypeVar("S", bound=GameState)
# By key, such as `mana` or `units/7`: the record's JSON, or None where there is no such record.
Records = Mapping[str, str | None]


def split(state: GameState) -> dict[str, str]:
    records = {}
    for name, value in state:
        entries = (
            {f"{name}/{key}": v for key, v in value.items()} if _is_collection(type(state), name) else {name: value}
        )
        records.update({key: _dump(type(state), name, entry) for key, entry in entries.items()})
    return records


def join(state_type: type[S], records: Mapping[str, str]) -> S:
    empty: dict[str, Any] = {name: {} for name in state_type.model_fields if _is_collection(state_type, name)}
    fields = {**empty, **_fields(state_type, empty, records)}
    # Each record has been validated. Building a validator for the whole state too would slow every start.
    for name, field in state_type.model_fields.items():
        if field.is_required() and name not in fields:
            raise KeyError(name)
    return cast(S, state_type.model_construct(**fields))


def changes(old: S, new: S) -> dict[str, str | None]:
    """The records of the new state that differ from the old one's."""
    found: dict[str, str | None] = {}
    for name, after in new:
        before = getattr(old, name)
        if after is before:
            continue
        if not _is_collection(type(new), name):
            if after != before:
                found[name] = _dump(type(new), name, after)
            continue
        found.update({f"{name}/{key}": None for key in before if key not in after})
        for key, entry in after.items():
            if entry is not before.get(key) and entry != before.get(key):
                found[f"{name}/{key}"] = _dump(type(new), name, entry)
    return found


def applied(state: S, records: Records) -> S:
    """The state with these records read in. They are validated, so memory holds just what a reopened file would."""
    return state.model_copy(update=_fields(type(state), dict(state), records))


def _fields(state_type: type[GameState], old: Mapping[str, Any], records: Records) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, record in records.items():
        name, _, entry = key.partition("/")
        try:
            value = None if record is None else _adapter(state_type, name).validate_json(record)
        except ValidationError as error:
            raise explained(error, name) from error
        if not entry:
            fields[name] = value
            continue
        if name not in fields:
            fields[name] = dict(old[name])
        if record is None:
            # A jump may span both the adding and the removal of an entry.
            fields[name].pop(int(entry), None)
        else:
            fields[name][int(entry)] = value
    return {name: dict(sorted(v.items())) if _is_collection(state_type, name) else v for name, v in fields.items()}


def _dump(state_type: type[GameState], name: str, value: object) -> str:
    # Defaults are written too: a later release may change one, and an old campaign must not change with it.
    return _adapter(state_type, name).dump_json(value, warnings=False).decode()


@cache
def _is_collection(state_type: type[GameState], name: str) -> bool:
    annotation = state_type.model_fields[name].annotation
    return get_origin(annotation) is dict and get_args(annotation)[0] is int


@cache
def _adapter(state_type: type[GameState], name: str) -> TypeAdapter[Any]:
    field = state_type.model_fields[name]
    kind: Any = get_args(field.annotation)[1] if _is_collection(state_type, name) else field.annotation
    return TypeAdapter(Annotated[kind, *field.metadata] if field.metadata else kind)
