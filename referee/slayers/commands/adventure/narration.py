"""The journal's lines that follow from any command: a room entered, who fell, experience and levels."""

from collections import defaultdict
from textwrap import shorten

from referee.base.text import Text, text
from referee.engine import journal
from referee.engine.evenings import JournalLine
from referee.engine.units import ids, names
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.prose import plain_titles

_PASSAGE_LENGTH = 140


def settle(play: SlayersPlay) -> None:
    if not play.keeps_log:
        return
    _tell_of_room(play)
    gains = defaultdict(list)
    changed = [
        (play.before.units[key], play.state.units[key]) for key in play.changed_units() if key in play.before.units
    ]
    for old, new in changed:
        if new.is_with_party and not new.is_summoned and not new.is_object:
            _tell_of_fall(play, old, new)
        if new.side == old.side == "hero" and new.experience > old.experience:
            gains[new.experience - old.experience, new.id in play.state.hidden].append(new)
    for (amount, _), heroes in gains.items():
        _tell_of_experience(play, heroes, amount)
    risen = defaultdict(list)
    for old, new in changed:
        if new.side == old.side == "hero" and new.level > old.level:
            risen[new.level, new.id in play.state.hidden].append(new)
    for (level, _), heroes in risen.items():
        line = text("journal.level", names=names(heroes), count=len(heroes), level=level)
        journal.write(play, line, "good", about=ids(heroes), public=True)


def passage_shown(play: SlayersPlay, passage: str) -> None:
    """Where a room's title may give its secret away, the players know it by what was read to them."""
    places = [line for line in journal.tonights_lines(play.state) if line.kind == "place"]
    beginning = shorten(passage[: 2 * _PASSAGE_LENGTH], _PASSAGE_LENGTH, placeholder=" …")
    if places and not places[-1].public and not play.secret:
        journal.amend(play, places[-1], places[-1].but(public=text("journal.passage", passage=beginning)))


def _tell_of_room(play: SlayersPlay) -> None:
    here = play.state.exploration.here
    if here is not None and here != play.before.exploration.here and here not in play.before.exploration.visited:
        title = room_key.room_of(play.state, here).title
        journal.write(play, text("journal.room", room=title), "place", public=plain_titles.is_plain(title))


def _tell_of_fall(play: SlayersPlay, old: Character, new: Character) -> None:
    """A fall and what came of it are one line."""
    if old.state == new.state:
        return
    fell = text("journal.fell", name=new.name)
    earlier = _latest(play.state, fell.key, (new.id,))
    if new.standing and earlier:
        rose = _how_he_rose(play.state, new)
        journal.amend(play, earlier, earlier.but(text=rose, public=bool(earlier.public)))
    elif new.state == "dead":
        if earlier:
            journal.amend(play, earlier, None)
        journal.write(play, text("journal.died", name=new.name), "harm", about=(new.id,), public=True)
    elif old.standing and not new.standing:
        journal.write(play, fell, about=(new.id,), public=True)
    elif old.state == "dead":
        journal.write(play, text("journal.revived", name=new.name), about=(new.id,), public=True)


def _how_he_rose(state: SlayersState, unit: Character) -> Text:
    healer = state.active
    has_acted = state.fight is not None and state.fight.turn.acted
    if healer and has_acted and healer.side == "hero" and healer.id not in (unit.id, *state.hidden):
        return text("journal.fell_and_healed", name=unit.name, healer=healer.name)
    return text("journal.fell_and_rose", name=unit.name)


def _tell_of_experience(play: SlayersPlay, heroes: list[Character], amount: int) -> None:
    """What the same heroes gain in one evening is summed up in one line."""
    party = [hero for hero in room_key.heroes(play.state) if hero.id not in play.state.hidden]
    key = "journal.experience_each" if len(heroes) > 1 and set(ids(heroes)) == set(ids(party)) else "journal.experience"
    earlier = _latest(play.state, key, ids(heroes))
    if earlier and bool(earlier.public) != play.secret and isinstance(so_far := earlier.text.args["amount"], int):
        amount += so_far
        journal.amend(play, earlier, None)
    journal.write(play, text(key, names=names(heroes), amount=amount), about=ids(heroes), public=True)


def _latest(state: SlayersState, key: str, about: tuple[int, ...]) -> JournalLine | None:
    lines = reversed(journal.tonights_lines(state))
    return next((line for line in lines if line.text.key == key and set(line.about) == set(about)), None)
