"""The GM's answers to what an import has asked."""

from referee.base.errors import Impossible, unknown
from referee.base.text import text
from referee.slayers.commands.adventure import encounters, pinning, rooms
from referee.slayers.commands.maps import drawing
from referee.slayers.model.adventure import Stranger
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import open_questions, room_key, wording
from referee.slayers.queries.prose import lookup

_YES, _NOBODY = ("yes", "ja"), ("no", "nobody", "nein", "niemand")


def name_strangers(play: SlayersPlay, room_id: int, index: int, creature: str | None) -> None:
    """They are this creature, or with None nobody who fights, wherever the adventure calls them so."""
    state = ownership.seen_from(play.state, room_id)
    asked = room_key.room_of(state, room_id).strangers[index]
    found = lookup.creature(state, creature) if creature else None
    if creature and found is None:
        raise unknown(text("expected.creature"), creature, lookup.creature_titles(state))
    for key in dict.fromkeys((room_id, *ownership.rooms_of(state))):
        room = play.state.rooms[key]
        same = [stranger for stranger in room.strangers if _is_same(stranger, asked)]
        if same:
            rooms.put(play, key, room.but(strangers=tuple(other for other in room.strangers if other not in same)))
        if found:
            for stranger in same:
                encounters.expect(play, key, stranger.stand_in.but(creature=found.name))
    if found is None:
        play.log(text("question.nobody_answered", word=asked.word), "gm")


def confirm_pin(play: SlayersPlay, room_id: int) -> None:
    room = room_key.room_of(play.state, room_id)
    if room.map is None or room.doubtful_pin is None or room.doubtful_pin.at is None:
        raise Impossible("question.no_square", room=room.heading)
    if room.map != play.state.current_map:
        drawing.use_map(play, room.map)
    pinning.pin(play, room_id, room.doubtful_pin.at)


def leave_unpinned(play: SlayersPlay, room_id: int) -> None:
    rooms.edit(play, room_id, {"doubtful_pin": None})


def answer_typed(play: SlayersPlay, room_id: int, number: int | None, typed: str) -> None:
    """`yes` takes what was proposed, `no` drops the question, and anything else names a creature."""
    room, number = room_key.room_of(play.state, room_id), number or 1
    if not 1 <= number <= open_questions.count(room):
        raise Impossible("question.no_such", room=room.heading, count=open_questions.count(room))
    word = typed.strip().casefold()
    if number <= len(room.strangers):
        creature = room.strangers[number - 1].stand_in.creature if word in _YES else typed.strip()
        name_strangers(play, room_id, number - 1, None if word in _NOBODY else creature)
    elif word in _YES:
        confirm_pin(play, room_id)
    elif word in _NOBODY:
        leave_unpinned(play, room_id)
    else:
        raise unknown(text("question.answer"), typed, ("yes", "no"))


def tell(play: SlayersPlay) -> None:
    """The questions of the current adventure."""
    rooms_in_order = ownership.rooms_of(play.state)
    play.answers += open_questions.listed(play.state, rooms_in_order) or [text("question.none")]


def _is_same(stranger: Stranger, other: Stranger) -> bool:
    return wording.stem(stranger.word) == wording.stem(other.word)
