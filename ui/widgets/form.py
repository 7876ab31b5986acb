"""A form for some fields of a model. Every change is handed on at once, so there is nothing to confirm."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, get_args, get_origin

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from referee.base.labels import field_name, value_text
from referee.base.model import Model
from referee.base.text import local_name, words
from ui.widgets.basics import Label
from ui.widgets.fields import Field, NoteField, NumberField, Picker


class Editor:
    """The widget that suits a field's type."""

    def __init__(self, model: type[Model], field: str, name: str, changed: Callable[[Any], object]) -> None:
        kind = model.model_fields[field].annotation
        self._is_bonus = any(getattr(bound, "ge", 0) < 0 for bound in model.model_fields[field].metadata)
        self._options = [(choice, words(value_text(choice, field))) for choice in get_args(kind)]
        self.widget: QCheckBox | Picker | NoteField | Field
        if kind is bool:
            self.widget = QCheckBox()
            self.widget.setAccessibleName(name)
            # PySide gives the signal's argument only to what asks for it by name.
            self.widget.clicked.connect(lambda ticked: changed(ticked))
        elif get_origin(kind) is Literal:
            self.widget = Picker(name, changed)
        elif kind in (int, float):
            self.widget = NumberField(name, changed, "boxed", 64)
            self.widget.fractions = kind is float
        else:
            self.widget = NoteField(name, changed) if field in ("note", "notes", "text") else Field(name, changed)

    def put(self, value: Any, subject: str = "") -> None:
        if isinstance(self.widget, QCheckBox):
            self.widget.setChecked(value)
        elif isinstance(self.widget, Picker):
            self.widget.put(self._options, value)
        elif isinstance(self.widget, NumberField):
            self.widget.put_number(value, self._is_bonus)
        elif isinstance(self.widget, NoteField):
            self.widget.put(value, subject)
        else:
            self.widget.put(local_name(value), subject=subject)


class Form(QWidget):
    def __init__(
        self, model: type[Model], fields: Sequence[str], changed: Callable[[Mapping[str, Any]], object]
    ) -> None:
        super().__init__()
        self.editors: dict[str, Editor] = {}
        self._labels: dict[str, Label] = {}
        self._changed = changed
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        for index, field in enumerate(fields):
            name = str(field_name(field))
            editor = self.editors[field] = Editor(model, field, name, partial(self._change, field))
            if isinstance(editor.widget, NoteField):
                grid.addWidget(editor.widget, index, 0, 1, 2)
            else:
                self._labels[field] = Label(name, "dim")
                grid.addWidget(self._labels[field], index, 0)
                grid.addWidget(editor.widget, index, 1)

    def put(self, shown: Model, without: Sequence[str] = (), subject: str = "") -> None:
        """`subject` tells the thing from others of its name, for the drafts of its notes."""
        subject = subject or f"{type(shown).__name__} {getattr(shown, 'id', '')} {getattr(shown, 'name', '')}"
        for field, editor in self.editors.items():
            editor.put(getattr(shown, field), f"{subject} {field}")
            for widget in (editor.widget, self._labels.get(field, editor.widget)):
                widget.setVisible(field not in without)

    def _change(self, field: str, value: Any) -> None:
        self._changed({field: value})
