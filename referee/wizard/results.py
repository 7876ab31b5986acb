"""What the commands of this game find, for `play --json` and for the window."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.base.text import text, words
from referee.engine.flash import Flash
from referee.engine.log import Entry
from referee.engine.play import Result
from referee.wizard.places import Place, key
from referee.wizard.state import Fighter, WizardPlay, WizardState


@dataclass(frozen=True)
class Paid(Result):
    """A command of several actions ends with one more of these, for their sum."""

    price: int


def roll_cards(state: WizardState, entries: Sequence[Entry]) -> list[Flash]:
    """A unit's test or trap roll on its tile. One for a bare number has no place, and shows at the map's edge."""
    cards = []
    for entry in entries:
        facts = entry.text.args
        if entry.text.key == "check.logged":
            card = Flash(words(facts["trial"]), verdict=words(facts["roll"]))
        elif entry.text.key == "trap.logged":
            card = Flash(words(facts["who"]), verdict=words(facts["sum"]))
        else:
            continue
        if unit := state.units.get(entry.about[0] if entry.about else 0):
            card = replace(card, at=(unit.at[2], unit.at[1]), level=unit.at[0])
        cards.append(card)
    return cards


def show(
    play: WizardPlay, place: Place, flash: Flash, about: Sequence[Fighter], fallen: Sequence[Fighter] = ()
) -> None:
    """Shows a result on its tile. The wizard's player gets it too, unless a secret has had a part in it."""
    if not play.keeps_log:
        return
    state, pad = play.state, play.state.pads.get(key(place))
    if fallen:
        ours = sum(unit.side == "dungeon" for unit in fallen)
        counts = {"defeated": len(fallen) - ours, "lost": ours}
        losses = tuple(text(f"happened.{what}", count=count) for what, count in counts.items() if count)
        flash = replace(flash, verdict=text("word.plain", value=losses))
    flash = replace(flash, at=(place[2], place[1]), level=place[0])
    is_open = all(unit.known_as != "" and unit.without_secrets() is unit for unit in about)
    is_told = not pad or (pad.dungeon, pad.adventurers) == (pad.told.get("dungeon", 0), pad.told.get("adventurers", 0))
    is_public = is_open and is_told and not play.secret and state.rules.players_side == "dungeon"
    play.results.append(replace(flash, public=flash) if is_public else flash)
