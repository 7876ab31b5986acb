"""The typed commands for the campaign's people."""

from referee.base.text import text
from referee.console.patterns import Pattern, Slot
from referee.slayers.commands.characters import meeting
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import people


def _tell(play: SlayersPlay, search: str | None) -> None:
    for unit in people.matching(play.state, search or ""):
        play.answers.append(text("people.line", name=unit.name, about=people.about(unit)))
        if unit.notes:
            play.answers.append(text("pile.named", name=unit.notes))
    if not play.answers:
        play.answers.append(text("people.none"))


SLOTS: dict[str, Slot] = {}

PATTERNS: list[Pattern] = [
    Pattern("people [TITLE]", _tell),
    Pattern("make up LABEL [at X_Y]", meeting.make_up),
    Pattern("person NAME leaves", meeting.leave_scene),
    Pattern("person NAME trade TITLE", meeting.set_trade),
    Pattern("person NAME met in TITLE", meeting.set_place_met),
]
