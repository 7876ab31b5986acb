"""A table of encounters that is rolled every so often."""

from referee.base.errors import Impossible
from referee.base.text import text
from referee.slayers.commands.adventure import tables
from referee.slayers.model.road import Wandering
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.effects.durations import exactly

# A month that passes in one step brings no more rolls than this.
_MOST_AT_ONCE = 12


def begin(play: SlayersPlay, table_id: int, every: int, chance: int | None = None) -> None:
    table = play.state.tables[table_id]
    if not table.rows:
        raise Impossible("dice_table.empty", table=table.title)
    values = {"table": table_id, "every": every, "due": play.state.clock + every}
    wandering = Wandering.checked(values if chance is None else {**values, "chance": chance})
    play.update(wandering=wandering)
    key = "wandering.begun" if wandering.chance == 20 else "wandering.begun_by_chance"
    play.log(text(key, table=table.title, time=exactly(every), chance=wandering.chance), "gm")


def end(play: SlayersPlay) -> None:
    play.update(wandering=None)
    play.log(text("wandering.ended"), "gm")


def roll_if_due(play: SlayersPlay) -> list[str]:
    """Gives what the party meets. A roll that falls due in a fight waits for its end."""
    wandering, clock = play.state.wandering, play.state.clock
    if wandering is None or clock < wandering.due or play.state.fight:
        return []
    times = (clock - wandering.due) // wandering.every + 1
    play.update(wandering=wandering.but(due=wandering.due + times * wandering.every))
    met = [result for _ in range(min(times, _MOST_AT_ONCE)) for result in _roll(play, wandering)]
    if met:
        play.answers.append(text("wandering.met", result="; ".join(met)))
    return met


def settle(play: SlayersPlay) -> None:
    if play.state.wandering and play.state.wandering.table not in play.state.tables:
        play.update(wandering=None)
    roll_if_due(play)


def _roll(play: SlayersPlay, wandering: Wandering) -> list[str]:
    table = play.state.tables[wandering.table]
    if not table.rows:
        return []
    if wandering.chance < 20:
        face = play.dice.roll(20, text("wandering.purpose", chance=wandering.chance), False)
        if face.value > wandering.chance:
            play.log(text("wandering.nothing", face=face.text, chance=wandering.chance), "quiet")
            return []
    return tables.roll_this(play, wandering.table)
