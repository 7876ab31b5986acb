"""Whispering to some of the players, over what has been whispered with them so far."""

from functools import partial

from referee.base import limits
from referee.base.text import local_name, tr
from referee.engine import whispers
from referee.engine.state import Whisper
from ui.desk import AnyDesk, Job
from ui.panels.side_panel import Page
from ui.widgets import drafts
from ui.widgets.basics import Button, Choice, Label, column, row
from ui.widgets.fields import Input
from ui.widgets.stable_groups import Buttons, Ledger, LedgerRow

_NEWEST = 8


class WhisperPad(Page):
    def __init__(self, desk: AnyDesk) -> None:
        """It begins with the selected heroes, or else with whoever has just whispered."""
        super().__init__()
        self.title, self._desk = tr("whisper.title"), desk
        last = desk.state.whispers.get(len(desk.state.whispers))
        self._chosen = set(last.heroes if last and not last.from_gm else desk.selection)
        self.heroes, self.said = Buttons(3), Ledger()
        self.unheard = Label(colour="dim", size=11, wrap=True)
        self.words = Input(tr("whisper.words"), tr("whisper.words"))
        self.words.setMaxLength(limits.NOTE_LENGTH)
        self.words.returnPressed.connect(self._send)
        drafts.keep_typed(self.words, "whisper")
        send = Button(tr("phone_story.send"), self._send, "strong")
        column(self.heroes, row(self.words, send), self.unheard, self.said, on=self)

    def begin(self) -> None:
        self.words.setFocus()

    def refresh(self) -> None:
        state, listeners = self._desk.state, self._listeners()
        names = {hero: state.units[hero].name for hero in self._desk.table.game.ownership.heroes(state)}
        self.heroes.put(
            [Choice(local_name(name), partial(self._toggle, hero), hero in listeners) for hero, name in names.items()]
        )
        without = tuple(names[hero] for hero in listeners if hero not in self._desk.host.heroes_on_phones)
        self.unheard.put(tr("whisper.no_phone", names=without) if without else "")
        newest = whispers.with_heroes(state, listeners)[::-1][:_NEWEST]
        self.said.put([self._line(index, said, names) for index, said in enumerate(newest)])

    def _line(self, index: int, said: Whisper, names: dict[int, str]) -> LedgerRow:
        who = tuple(names[hero] for hero in said.heroes if hero in names)
        if said.from_gm:
            return LedgerRow(index, tr("whisper.to", names=who, words=said.words), colour="dim")
        return LedgerRow(index, tr("whisper.from", name=who, words=said.words))

    def _listeners(self) -> list[int]:
        return [hero for hero in self._desk.table.game.ownership.heroes(self._desk.state) if hero in self._chosen]

    def _toggle(self, hero: int) -> None:
        self._chosen ^= {hero}
        self.refresh()

    def _send(self) -> None:
        command = partial(whispers.whisper, heroes=self._listeners(), words=self.words.text())
        self._desk.run(Job(command, then=self.words.clear))
