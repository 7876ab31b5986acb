"""Experience for the party, in one step."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from referee.base.text import local_name, read_number, tr
from referee.slayers.commands.characters import advancement
from referee.slayers.model.character import Character
from referee.slayers.queries.characters import levels
from ui.desk import Job
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Button, Label, column, literal, row
from ui.widgets.fields import Input
from ui.widgets.stable_groups import Keyed


class ExperiencePad(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title = tr("award.title")
        self._desk = view.desk
        self.amount = Input(tr("award.each"), tr("award.each"))
        self.amount.setMaxLength(9)
        self.amount.textEdited.connect(self.refresh)
        self.amount.returnPressed.connect(self._award)
        self.amount.escaped.connect(self.finished)
        self.button = Button(tr("award.give"), self._award, "strong")
        self.heroes = Keyed(self._box)
        self._nobody = Label(tr("hero.no_heroes"), "dim", wrap=True)
        column(row(self.amount, self.button), self.heroes, self._nobody, on=self)

    def begin(self) -> None:
        self.amount.setFocus()

    def refresh(self) -> None:
        party = levels.party(self._desk.state)
        self._nobody.setVisible(not party)
        for box, hero in zip(self.heroes.keep([hero.id for hero in party]), party, strict=True):
            box.setText(literal(self._outlook(hero, self._typed() or 0 if box.isChecked() else 0)))

    def _outlook(self, hero: Character, amount: int) -> str:
        level = levels.level_after(hero, amount)
        line = f"{local_name(hero.name)[:18]}  {hero.experience}" + (f" → {hero.experience + amount}" if amount else "")
        return f"{line} · {tr('hero.level', level=level)}" if level > hero.level else line

    def _box(self, _: int) -> QCheckBox:
        box = QCheckBox()
        box.setChecked(True)
        box.clicked.connect(self.refresh)
        return box

    def _typed(self) -> int | None:
        amount = read_number(self.amount.text())
        return amount if isinstance(amount, int) else None

    def _award(self) -> None:
        if (amount := self._typed()) is None:
            self._desk.say(tr("window.needs_whole_number"))
            return
        chosen = [key for key, box in self.heroes.widgets.items() if box.isChecked() and isinstance(key, int)]
        self._desk.run(Job(partial(advancement.award, unit_ids=chosen, amount=amount), then=self.finished.emit))
