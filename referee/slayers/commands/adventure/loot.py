"""A room's treasure and experience, handed to a hero or shared in one step."""

import re
from collections.abc import Iterator, Sequence

from referee.base import limits
from referee.base.errors import Impossible, Malformed
from referee.base.text import Text, text
from referee.dice import notation
from referee.engine.units import ids
from referee.slayers.commands.adventure import rooms, tables
from referee.slayers.commands.characters import advancement, pack
from referee.slayers.model import money
from referee.slayers.model.adventure import Reward, Treasure
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.adventure import room_key, table_references
from referee.slayers.queries.adventure.wording import DICE
from referee.slayers.queries.characters import goods
from referee.slayers.queries.prose import coins, lookup


def described(find: Treasure, with_count: bool = True) -> Text:
    if find.is_coins:
        coin = next(name for name, worth in money.COINS.items() if find.copper % worth == 0)
        return text(f"money.{coin}", count=find.dice) if find.dice else money.in_coins(find.copper)
    what = (
        text("room.roll_on", table=find.table) if find.table else text("room.thing", name=lookup.thing_title(find.name))
    )
    if find.copper:
        what = text("room.worth", thing=what, worth=money.in_coins(find.copper))
    several = find.dice or (with_count and find.count > 1)
    return text("room.so_many", count=find.dice or find.count, thing=what) if several else what


def read(state: SlayersState, typed: str) -> list[Treasure]:
    """`2 healing potions`, `3d20 silver`, `2x table Z1`, or any words of the GM's own."""
    if not typed.strip():
        return []
    if (copper := money.read(typed.strip())) is not None:
        return [Treasure.checked({"copper": copper})]
    if references := table_references.within(typed, state.tables.values()):
        rolls = [Treasure.checked({"table": named.spelled, "count": named.times}) for named in references]
        return [*rolls, *coins.together([coins.as_treasure(found) for found in coins.COINS.finditer(typed)])]
    sums, rest = coins.listed(typed)
    return [*sums, *([_thing(state, rest.strip())] if rest.strip() else [])]


def add_written(play: SlayersPlay, room_id: int, typed: str) -> None:
    _add(play, room_id, read(play.state, typed))


def roll_into(play: SlayersPlay, room_id: int, table: str, times: int = 1) -> None:
    _add(play, room_id, _rolled(play, table, times))


def roll_mentioned(play: SlayersPlay, room_id: int, table: str, times: int) -> None:
    """A table that the text names. If it is among the room's treasure, it is rolled there."""
    finds = room_key.room_of(play.state, room_id).treasure
    index = next((at for at, find in enumerate(finds) if find.table == table and not find.taken), None)
    if index is None:
        tables.roll(play, table, times)
    else:
        roll_find(play, room_id, index)


def roll_find(play: SlayersPlay, room_id: int, index: int) -> None:
    """What the table gives takes the place of the roll."""
    room = room_key.room_of(play.state, room_id)
    found = _rolled(play, room.treasure[index].table, room.treasure[index].count)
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
    _deal(play, room_id, index, [hero])


def share(play: SlayersPlay, room_id: int, index: int | None = None) -> None:
    """Coins in equal parts and things one by one. What does not divide goes to the first in the party."""
    _deal(play, room_id, index, ids(room_key.heroes(play.state)))


def deal_result(play: SlayersPlay, result: str, heroes: Sequence[int]) -> None:
    """What a table gave, outside any room."""
    _give(play, _finds_in(play.state, result), heroes)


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


def _thing(state: SlayersState, words: str) -> Treasure:
    counted = re.fullmatch(rf"(?:({DICE})|([1-9]\d{{0,4}}))(?: ?[x×])? (?!(?:m|cm|kg|l|[Mm]eters?)\b)(\D.*)", words)
    name = counted[3] if counted else words
    worth = re.fullmatch(r"(.+?)(?:, | \((?:je |each )?)([^(),]+)\)?", name)
    copper = money.read(worth[2]) if worth else None
    name = worth[1] if worth and copper else name
    amount = {"dice": counted[1] or "", "count": int(counted[2] or 1)} if counted else {}
    if len(name) > limits.NAME_LENGTH:
        amount["note"], name = name, f"{name[: limits.NAME_LENGTH - 1]}…"
    return Treasure.checked({"name": lookup.thing_named(state, name) or name, "copper": copper or 0, **amount})


def _finds_in(state: SlayersState, result: str) -> list[Treasure]:
    found = []
    for part in _listed(result):
        sums, rest = coins.listed(part)
        found += [*sums, *([_known_within(state, rest) or _thing(state, rest)] if rest else [])]
    return found


def _listed(result: str) -> Iterator[str]:
    """What several rolls gave. A semicolon in brackets parts the effects of one thing."""
    depth, start = 0, 0
    for mark in re.finditer(r"[()]|; |$", result):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if not mark[0] or (mark[0] == "; " and depth <= 0):
            yield result[start : mark.start()]
            start = mark.end()


def _known_within(state: SlayersState, result: str) -> Treasure | None:
    """Of `Weapon (blade (Dagger)) with bonus +1`, which three tables made, the dagger is what Referee knows."""
    chain = re.split(r"\)| (?:mit|with) (?=[bB]onus)", result, maxsplit=1)[0]
    head, *inner = chain.split(" (")
    if not inner or money.read(inner[0]) is not None:
        return None
    # A wand is named after its spell, and a remark in brackets makes a spear no other thing.
    names = (f"{head} {inner[-1]}", *reversed(inner), head)
    if (known := next(filter(None, (lookup.thing_named(state, name) for name in names)), None)) is None:
        return None
    plus = re.search(r"(?i) (?:mit|with) bonus (\+\d)", result)
    enchanted = lookup.thing_named(state, f"{known} {plus[1]}") if plus else None
    says_more = result[len(chain) :].strip(") ") or known == lookup.thing_named(state, head)
    return Treasure(name=enchanted or known, note=result[: limits.NOTE_LENGTH] if says_more else "")


def _rolled(play: SlayersPlay, table: str, times: int) -> list[Treasure]:
    return [find for result in tables.roll(play, table, times) for find in _finds_in(play.state, result)]


def _deal(play: SlayersPlay, room_id: int, index: int | None, heroes: Sequence[int]) -> None:
    room = room_key.room_of(play.state, room_id)
    chosen = [at for at, find in enumerate(room.treasure) if index in (None, at) and not find.taken]
    if not chosen:
        raise Impossible("room.no_treasure", room=room.heading)
    if index is None:
        # A table that the campaign lacks holds up nothing else.
        missing = {at for at in chosen if lacks_table(play.state, room.treasure[at])}
        chosen = [at for at in chosen if at not in missing] or chosen
    _give(play, [room.treasure[at] for at in chosen], heroes)
    treasure = tuple(find.but(taken=True) if at in chosen else find for at, find in enumerate(room.treasure))
    rooms.put(play, room_id, room.but(treasure=treasure))
    play.log(text("room.looted", room=room.heading), "quiet")


def lacks_table(state: SlayersState, find: Treasure) -> bool:
    names = (find.table, table_references.read(find.table).name)
    return bool(find.table) and not any(table_references.table_called(state.tables.values(), name) for name in names)


def _give(play: SlayersPlay, finds: Sequence[Treasure], heroes: Sequence[int]) -> None:
    if not heroes:
        raise Impossible("room.no_heroes")
    copper, turn = 0, 0
    for find in [
        each
        for treasure in finds
        for each in (_rolled(play, treasure.table, treasure.count) if treasure.table else [treasure])
    ]:
        count = max(1, notation.roll(find.dice, play.dice, described(find)).total) if find.dice else find.count
        if find.is_coins:
            copper += count * find.copper
            continue
        thing = goods.find(play.state, find.name) or goods.plain_item(find.name).but(price=find.copper)
        thing = thing.but(note=find.note) if find.note else thing
        for hero, part in _parts(count, [*heroes[turn:], *heroes[:turn]]):
            pack.give(play, hero, thing, part, ready=False)
        turn = (turn + count) % len(heroes)
    for hero, part in _parts(copper, heroes):
        pack.give_money(play, hero, part)


def _parts(whole: int, heroes: Sequence[int]) -> list[tuple[int, int]]:
    each, over = divmod(whole, len(heroes))
    parts = [(hero, each + 1 if place < over else each) for place, hero in enumerate(heroes)]
    return [(hero, part) for hero, part in parts if part]
