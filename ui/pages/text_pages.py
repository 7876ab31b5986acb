"""Sheets that are only read: a command's answer, the help, and the credits."""

from collections.abc import Iterable, Sequence
from importlib.metadata import version

from referee.base.text import Text, tr
from ui.actions import Action
from ui.panels.side_panel import Page
from ui.widgets.basics import Label, column, heading, scrolling
from ui.widgets.stable_groups import Ledger, LedgerRow

_MOST_LINES = 400


class Answer(Page):
    def __init__(self, lines: Sequence[Text]) -> None:
        super().__init__()
        self.title = tr("sheet.answer")
        shown = [*map(str, lines[:_MOST_LINES]), *(["…"] if len(lines) > _MOST_LINES else [])]
        column(scrolling(*(Label(line, wrap=True) for line in shown)), on=self)


class Help(Page):
    def __init__(self, games: Iterable[str], actions: Iterable[Action]) -> None:
        super().__init__()
        self.title = tr("sheet.help")
        keys = Ledger()
        keys.put([LedgerRow(action.text, action.text, (action.shown_keys,)) for action in actions if action.keys])
        parts = []
        for topic in (*games, "window"):
            parts.append(heading(tr(f"help.{topic}_title")))
            parts += [Label(paragraph, wrap=True) for paragraph in tr(f"help.{topic}").split("\n")]
        column(scrolling(*parts, heading(tr("help.keys")), keys), on=self)


class About(Page):
    def __init__(self) -> None:
        super().__init__()
        self.title = f"Referee {version('dungeon-referee')}"
        column(scrolling(*(Label(paragraph, wrap=True) for paragraph in tr("help.about").split("\n"))), on=self)
