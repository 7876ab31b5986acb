"""The journal of the wizard's game: the few lines of the log that make its story, and where he stands."""

from referee.base.text import Text, text
from referee.engine import journal
from referee.engine.evenings import Kind
from referee.engine.log import Entry
from referee.wizard import arrivals, chronicle
from referee.wizard.state import WizardPlay, WizardState

_AS_LOGGED: dict[str, Kind] = {
    "wizard.new_rank": "good",
    "ending.won": "good",
    "ending.cores": "harm",
    "ending.time": "harm",
    "muster.champion": "story",
    "party.champion_falls": "good",
    "bait.taken": "story",
    "raid.core_lost": "harm",
    "raid.core_lost_again": "harm",
    "wizard.game_over": "harm",
}
_GOING_HOME = ("party.returns", "party.escapes", "party.sent_home")
_WIPED_OUT = ("party.drops", "party.wiped_out")
_FALLING = ("party.defeated", "party.defeated_fame")


def retell(play: WizardPlay) -> None:
    """The players get of each line just what the log gave them."""
    last_fall: Entry | None = None
    for entry in list(play.entries):
        key, facts = entry.text.key, entry.text.args
        if key in _FALLING:
            last_fall = entry
        elif key in _AS_LOGGED:
            _write(play, entry.text, _AS_LOGGED[key], entry)
        elif key in _GOING_HOME:
            how = "journal.party_robbed" if facts["loot"] else "journal.party_left"
            _write(play, text(how, party=facts["party"], loot=facts["loot"]), "story", entry)
        elif key in _WIPED_OUT and last_fall:
            _write(play, text("journal.party_beaten", party=facts["party"]), "story", last_fall)
        elif key == "wizard.found_gem":
            line = text("journal.gem", value=facts["value"])
            journal.write(play, line, about=entry.about, public=bool(entry.public), time=entry.stamp)


def standing(state: WizardState, players: bool) -> list[Text]:
    if players and state.rules.players_side != "dungeon":
        return []
    if state.phase == "over":
        return [chronicle.verdict(state)]
    rank = {"rank": state.rank, "title": chronicle.title(state.rank), "reputation": float(state.reputation)}
    lines = [text("standing.wizard", turn=state.turn, mana=state.mana, **rank)]
    if state.announced:
        lines.append(text("muster.announced", party=arrivals.described(state.announced)))
    if state.parties and not players:
        lines.append(text("standing.parties", count=len(state.parties)))
    return lines


def _write(play: WizardPlay, line: Text, kind: Kind, logged: Entry) -> None:
    public = logged.text if logged.public is True and line is not logged.text else logged.public
    journal.write(play, line, kind, about=logged.about, public=public, time=logged.stamp)
