"""The Story tab, which both games have: the log, the journal, what was shown, whispers, notes, and the phone itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, get_args

from referee.campaign import asides, journal
from referee.campaign.table import Table
from referee.engine import whispers
from referee.engine.state import GameState
from ui.panels.log_lines import worded
from ui.phones.handouts import Handouts
from ui.phones.page import Look, Page

Section = Literal["log", "journal", "shown", "whispers", "notes", "phone"]
_LINES_A_PAGE, _WHISPERS_A_PAGE = 30, 15


@dataclass(frozen=True, kw_only=True)
class ShellsLook(Look[GameState]):
    """The shell's own pages read more than the state."""

    table: Table
    handouts: Handouts


class Story(Page):
    template = "story.html"
    tab = "story"

    section: Section = "log"
    # How many pages, evenings or handouts back from the newest.
    back: int = 0

    def view(self, look: Look[Any]) -> Mapping[str, object]:
        assert isinstance(look, ShellsLook)
        sections = [name for name in get_args(Section) if name != "shown" or look.handouts.shown]
        return {"sections": [Story(section=name) for name in sections], **self._section(look)}

    def _section(self, look: ShellsLook) -> dict[str, object]:
        match self.section:
            case "log":
                first = self.back * _LINES_A_PAGE
                lines = list(islice(look.table.log(players=True, newest_first=True), first, first + _LINES_A_PAGE + 1))
                return {"lines": map(worded, lines[:_LINES_A_PAGE]), "has_more": len(lines) > _LINES_A_PAGE}
            case "journal":
                every = (journal.evening(look.table, number, players=True) for number in reversed(look.state.evenings))
                evenings = list(islice((evening for evening in every if evening.lines), self.back, self.back + 2))
                standing = [] if self.back else journal.standing(look.table, players=True)
                return {"standing": standing, "evenings": evenings[:1], "has_more": len(evenings) > 1}
            case "shown":
                shown = look.handouts.shown
                return {"handout": look.handouts.drawn(shown[-1 - self.back]), "has_more": self.back + 1 < len(shown)}
            case "whispers":
                said = whispers.with_heroes(look.state, look.viewer.heroes)[::-1][self.back * _WHISPERS_A_PAGE :]
                reply = whispers.WhisperToGm(hero=look.hero)
                return {"said": said[:_WHISPERS_A_PAGE], "reply": reply, "has_more": len(said) > _WHISPERS_A_PAGE}
            case "notes":
                return {"notes": asides.notes_of(look.table, look.hero), "has_more": False}
            case "phone":
                return {"has_more": False}
