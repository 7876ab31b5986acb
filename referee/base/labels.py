"""The words for a model's fields and for their values, in forms and in the log."""

from referee.base.model import plain
from referee.base.text import Text, catalogue, text

# The catalogue's section that names the choices of a field, where it is not the field's own name.
_CHOICES = {"players_side": "side", "grade_attack": "stat", "kind": "stat", "attack": "stat"}


def field_name(field: str) -> Text:
    return Text(f"field.{field}" if f"field.{field}" in catalogue("en") else f"stat.{field}")


def value_text(value: object, field: str) -> Text | str | float:
    if isinstance(value, bool):
        return text("word.on" if value else "word.off")
    if isinstance(value, int | float):
        return plain(value)
    key = f"{_CHOICES.get(field, field)}.{value}"
    return Text(key) if key in catalogue("en") else str(value)[:80] or "–"
