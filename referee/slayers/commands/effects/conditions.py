"""Setting and ending conditions, and the other states that lie on a character."""

from collections.abc import Callable, Sequence

from referee.base.errors import Impossible, Malformed
from referee.base.text import text
from referee.engine.by_hand import put_edited
from referee.engine.units import LONGEST
from referee.slayers.commands.effects import spending
from referee.slayers.model.character import Character
from referee.slayers.model.condition_effects import CONDITIONS, condition_name
from referee.slayers.model.lasting import MOST_LASTING, Lasting
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import State
from referee.slayers.queries.effects import uses
from referee.slayers.queries.effects.status import Doing, ends_on, hindrance, known_condition, slain


def refuse_hindered(play: SlayersPlay, unit: Character, doing: Doing) -> None:
    if reason := hindrance(play.state, unit, doing):
        play.refuse(reason.key, **reason.args)


def set_condition(play: SlayersPlay, unit_id: int, label: str, on: bool, rounds: int | None = None) -> None:
    """Switching it off also ends a spell that brought it, or that has this name."""
    unit, condition = play.state.units[unit_id], known_condition(label)
    folded = condition.casefold()
    others = tuple(other for other in unit.conditions if other.casefold() != folded)
    lasting = tuple(lasting for lasting in unit.lasting if not (lasting.by_hand and lasting.name.casefold() == folded))
    was_secret = not on and condition in unit.conditions and condition not in unit.without_secrets().conditions
    if not on:
        ended = (lying for lying in lasting if folded not in (lying.state.condition, lying.name.casefold(), lying.key))
        put_edited(play, unit.but(conditions=others, lasting=tuple(ended)))
        line = text("slayers.condition_off", name=unit.name, condition=condition_name(condition))
    elif rounds is None and not play.secret:
        if len(others) < len(unit.conditions) and len(lasting) == len(unit.lasting):
            return
        play.put(unit.edited({"conditions": (*others, condition), "lasting": lasting}))
        line = text("slayers.condition_on", name=unit.name, condition=condition_name(condition))
    else:
        if rounds is not None and not 1 <= rounds <= LONGEST:
            raise Malformed("lasting.rounds_range", limit=LONGEST)
        if len(lasting) >= MOST_LASTING:
            raise Impossible("lasting.too_many", name=unit.name, limit=MOST_LASTING)
        values = {"name": condition, "state": State(kind="state"), "by_hand": True, "secret": play.secret}
        timed = Lasting.checked({**values, "timer": spending.timer(play, rounds) if rounds else None})
        play.put(unit.edited({"conditions": (*others, condition), "lasting": (*lasting, timed)}))
        line = text("slayers.condition_on", name=unit.name, condition=condition_name(condition))
    if on and rounds:
        line = text("lasting.begins_for", name=unit.name, what=condition_name(condition), time=uses.duration(rounds))
    if on and condition not in CONDITIONS:
        play.keep_as_typed(condition)
    play.log(line, about=(unit_id,), public=not was_secret and (condition == "prone" or rounds is not None))


def end_at(play: SlayersPlay, unit_id: int, place: int) -> None:
    """The GM takes one state away."""
    end_these(play, unit_id, [play.state.units[unit_id].lasting[place]])


def end_these(play: SlayersPlay, unit_id: int, these: Sequence[Lasting]) -> None:
    """Of two that are equal, only the very one."""
    end(play, unit_id, lambda lasting: any(lasting is ended for ended in these))


def end(play: SlayersPlay, unit_id: int, ends: Callable[[Lasting], bool]) -> None:
    unit = play.state.units[unit_id]
    ended = [lasting for lasting in unit.lasting if ends(lasting)]
    if not ended:
        return
    timed = {lasting.name for lasting in ended if lasting.by_hand}
    changed = unit.but(
        lasting=tuple(lasting for lasting in unit.lasting if not ends(lasting)),
        conditions=tuple(condition for condition in unit.conditions if condition not in timed),
    )
    if summoning := next((lasting for lasting in ended if lasting.summoned), None):
        # It leaves the table once the command has settled, as it may hold the turn just now.
        play.put(slain(changed).but(lasting=(summoning.but(timer=None),)))
        return
    put_edited(play, changed)
    if not play.keeps_log:
        return
    for lasting in ended:
        what = condition_name(lasting.name) if lasting.by_hand else lasting.title
        line = text("lasting.ends", name=unit.name, what=what)
        play.log(line, "quiet", about=(unit_id,), public=not lasting.secret)


def end_on(play: SlayersPlay, unit_id: int, event: str) -> None:
    """Ends what this event ends. Damage wakes any sleeper."""
    unit = play.state.units[unit_id]
    if unit.lasting:
        end(play, unit_id, lambda lasting: ends_on(lasting, event))
    if event == "damage" and unit.conditions:
        wake_sleeper(play, unit_id)


def wake_sleeper(play: SlayersPlay, unit_id: int) -> None:
    unit = play.state.units[unit_id]
    if "asleep" in unit.conditions and "conditions" in unit.ruled_by:
        set_condition(play, unit_id, "asleep", False)


def end_concentration(play: SlayersPlay, source: int) -> None:
    for unit in play.state.under_effects:
        end(play, unit.id, lambda lasting: lasting.source == source and lasting.lasts_for == "concentration")
