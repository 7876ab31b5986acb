"""A room's treasure and experience, handed to a hero or shared in one step."""

import re
from collections.abc import Sequence

from referee.base.errors import Impossible, Malformed
from referee.base.text import text
from referee.engine.units import ids
from referee.slayers.commands.adventure import adventures, finds, rooms, tables
from referee.slayers.commands.characters import advancement
from referee.slayers.commands.things import stashing, taking
from referee.slayers.model.adventure import Reward, Treasure
from referee.slayers.model.piles import Lot, Spot
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.prose.treasure import described, in_result, lacks_table, read
from referee.slayers.queries.things import piles


def add_written(play: SlayersPlay, room_id: int, typed: str) -> None:
    _add(play, room_id, read(play.state, typed))


def roll_into(play: SlayersPlay, room_id: int, table: str, times: int = 1) -> None:
    with adventures.as_in_room(play, room_id):
        _add(play, room_id, finds.rolled(play, table, times))


def roll_mentioned(play: SlayersPlay, room_id: int, table: str, times: int) -> None:
    """A table that the text names. If it is among the room's treasure, it is rolled there."""
    lines = room_key.room_of(play.state, room_id).treasure
    index = next((at for at, find in enumerate(lines) if find.table == table and not find.taken), None)
    if index is None:
        with adventures.as_in_room(play, room_id):
            tables.roll(play, table, times)
    else:
        roll_find(play, room_id, index)


def roll_find(play: SlayersPlay, room_id: int, index: int) -> None:
    """What the table gives takes the place of the roll."""
    room = room_key.room_of(play.state, room_id)
    with adventures.as_in_room(play, room_id):
        found = finds.rolled(play, room.treasure[index].table, room.treasure[index].count)
    rooms.put(play, room_id, room.edited({"treasure": (*room.treasure[:index], *found, *room.treasure[index + 1 :])}))


def set_count(play: SlayersPlay, room_id: int, index: int, count: int) -> None:
    """Nothing left takes the line away."""
    old = room_key.room_of(play.state, room_id).treasure
    kept = [old[index].edited({"count": count})] if count > 0 else []
    rooms.edit(play, room_id, {"treasure": (*old[:index], *kept, *old[index + 1 :])})


def rewrite(play: SlayersPlay, room_id: int, index: int, typed: str) -> None:
    old = room_key.room_of(play.state, room_id).treasure
    rooms.edit(play, room_id, {"treasure": (*old[:index], *read(play.state, typed), *old[index + 1 :])})


def remove(play: SlayersPlay, room_id: int, index: int) -> None:
    set_count(play, room_id, index, 0)


def hand(play: SlayersPlay, room_id: int, index: int | None, hero: int) -> None:
    """One find, or with None all that is left."""
    _hand_out(play, _taken(play, room_id, index), [hero])


def share(play: SlayersPlay, room_id: int, index: int | None = None) -> None:
    """Coins in equal parts and things one by one. What does not divide goes to the first in the party."""
    _hand_out(play, _taken(play, room_id, index), piles.sharers(play.state))


def deal_result(play: SlayersPlay, result: str, heroes: Sequence[int]) -> None:
    """What a table gave, outside any room."""
    _hand_out(play, finds.lots_of(play, in_result(play.state, result)), heroes)


def lay_out(play: SlayersPlay, room_id: int, index: int | None = None) -> None:
    """Where the party stands, for the players to take from."""
    is_there = play.state.exploration.here == room_id
    lots = _taken(play, room_id, index)
    stashing.lay_out(play, piles.party_spot(play.state) if is_there else Spot(room=room_id), stashing.merged(lots))


def add_reward(play: SlayersPlay, room_id: int, experience: int, reason: str | None = None) -> None:
    reward = Reward.checked({"experience": experience, "reason": reason or ""})
    rooms.edit(play, room_id, {"rewards": (*room_key.room_of(play.state, room_id).rewards, reward)})


def add_reward_written(play: SlayersPlay, room_id: int, typed: str) -> None:
    if not (number := re.search(r"(?i)\b(\d{1,9}) ?(?:EP|XP)?\b", typed)):
        raise Malformed("room.reward_needs_number")
    add_reward(play, room_id, int(number[1]), (typed[: number.start()] + typed[number.end() :]).strip(" ,:"))


def set_experience(play: SlayersPlay, room_id: int, index: int, experience: int) -> None:
    old = room_key.room_of(play.state, room_id).rewards
    rooms.edit(
        play, room_id, {"rewards": (*old[:index], old[index].edited({"experience": experience}), *old[index + 1 :])}
    )


def remove_reward(play: SlayersPlay, room_id: int, index: int) -> None:
    old = room_key.room_of(play.state, room_id).rewards
    rooms.edit(play, room_id, {"rewards": old[:index] + old[index + 1 :]})


def award(play: SlayersPlay, room_id: int, index: int | None = None, again: bool = False) -> None:
    room = room_key.room_of(play.state, room_id)
    due = [at for at, reward in enumerate(room.rewards) if index in (None, at) and (again or not reward.awarded)]
    if not due:
        raise Impossible("room.no_experience", room=room.heading)
    advancement.award(play, ids(room_key.heroes(play.state)), sum(room.rewards[at].experience for at in due))
    rewards = tuple(reward.but(awarded=True) if at in due else reward for at, reward in enumerate(room.rewards))
    rooms.put(play, room_id, room.but(rewards=rewards))


def owed_for_exploring(state: SlayersState) -> dict[int, int]:
    """By room, the experience for exploring it that the party has earned and not yet had."""
    visited = ((key, state.rooms[key]) for key in state.exploration.visited if key in state.rooms)
    owed = {key: sum(r.experience for r in room.rewards if not r.reason and not r.awarded) for key, room in visited}
    return {key: experience for key, experience in owed.items() if experience}


def award_explored(play: SlayersPlay) -> None:
    if not (owed := owed_for_exploring(play.state)):
        raise Impossible("room.nothing_owed")
    advancement.award(play, ids(room_key.heroes(play.state)), sum(owed.values()))
    for room_id in owed:
        room = play.state.rooms[room_id]
        rewards = tuple(reward if reward.reason else reward.but(awarded=True) for reward in room.rewards)
        play.store("rooms", room_id, room.but(rewards=rewards))


def _add(play: SlayersPlay, room_id: int, found: Sequence[Treasure]) -> None:
    room = room_key.room_of(play.state, room_id)
    if found:
        rooms.put(play, room_id, room.edited({"treasure": (*room.treasure, *found)}))
        play.log(text("room.has_treasure", room=room.heading, treasure=tuple(map(described, found))), "gm")


def _taken(play: SlayersPlay, room_id: int, index: int | None) -> list[Lot]:
    """One line of the room's treasure, or all that is left."""
    room = room_key.room_of(play.state, room_id)
    chosen = [at for at, find in enumerate(room.treasure) if index in (None, at) and not find.taken]
    if not chosen:
        raise Impossible("room.no_treasure", room=room.heading)
    if index is None:
        # A table that the campaign lacks holds up nothing else.
        chosen = [at for at in chosen if not lacks_table(play.state, room.treasure[at])] or chosen
    with adventures.as_in_room(play, room_id):
        lots = finds.lots_of(play, [room.treasure[at] for at in chosen])
    left = tuple(find.but(taken=True) if at in chosen else find for at, find in enumerate(room.treasure))
    rooms.put(play, room_id, room.but(treasure=left))
    play.log(text("room.looted", room=room.heading), "quiet")
    return lots


def _hand_out(play: SlayersPlay, lots: Sequence[Lot], heroes: Sequence[int]) -> None:
    stashing.write_find(play, stashing.merged(lots))
    taking.deal(play, lots, heroes)
