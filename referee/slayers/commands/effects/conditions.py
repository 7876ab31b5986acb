"""Conditions, and the other states that lie on a character: setting them, ending them, and what they forbid."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from referee.base.errors import Impossible, Malformed
from referee.base.text import Text, text
from referee.engine.by_hand import put_edited
from referee.engine.units import LONGEST
from referee.slayers.model.character import Character
from referee.slayers.model.condition_effects import CONDITIONS, condition_name
from referee.slayers.model.holdings import own_tags_fit
from referee.slayers.model.lasting import MOST_LASTING, Lasting
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.model.vocabulary import State
from referee.slayers.model.words import CreatureTag
from referee.slayers.queries.effects import uses

Doing = Literal["move", "act", "attack", "cast"]
_FORBIDDEN_BY: dict[Doing, tuple[CreatureTag, ...]] = {
    "move": ("cannot_move",),
    "act": ("cannot_act",),
    "attack": ("cannot_act", "cannot_attack"),
    "cast": ("cannot_act", "cannot_cast"),
}


class Shown(NamedTuple):
    """A condition, or a spell or the like that lies on someone."""

    label: Text | str
    rounds: int | None
    # The condition, if it is one, and the place in `lasting`, if it has one.
    condition: str | None
    place: int | None


def shown(unit: Character, secrets: bool = True) -> list[Shown]:
    known = unit if secrets else unit.without_secrets()
    timed = {one.name for one in known.lasting if one.by_hand}
    found = [Shown(condition_name(name), None, name, None) for name in known.conditions if name not in timed]
    own_zones: set[int | None] = {one.zone.id for one in unit.lasting if one.zone}
    for place, one in enumerate(unit.lasting):
        if (secrets or not one.secret) and one.inside not in own_zones:
            condition = one.name if one.by_hand else None if one.zone else one.state.condition
            label = condition_name(condition) if condition else one.title
            found.append(Shown(label, one.timer.rounds if one.timer else None, condition, place))
    return found


def shown_text(state: Shown) -> Text:
    if state.rounds is None:
        return text("word.plain", value=state.label)
    return text("lasting.for", what=state.label, time=uses.duration(state.rounds))


def hindrance(state: SlayersState, unit: Character, doing: Doing) -> Text | None:
    """Why a character cannot do this, if anything forbids it."""
    if unit.has("helpless"):
        return text("lasting.helpless", name=unit.name)
    for one in unit.holdings.traits:
        for tag in _FORBIDDEN_BY[doing]:
            if tag in one.effect.tags and own_tags_fit(one.effect.when, unit.all_tags):
                return text(f"lasting.{tag}", name=unit.name, why=one.title)
    return None


def refuse_hindered(play: SlayersPlay, unit: Character, doing: Doing) -> None:
    if reason := hindrance(play.state, unit, doing):
        play.refuse(reason.key, **reason.args)


def known_condition(label: str) -> str:
    """One of ours in any letter case. Any other word stays as it is."""
    return label.casefold() if label.casefold() in CONDITIONS else label


def set_condition(play: SlayersPlay, unit_id: int, label: str, on: bool, rounds: int | None = None) -> None:
    """Switching it off also ends a spell that brought it, or that has this name."""
    unit, condition = play.state.units[unit_id], known_condition(label)
    folded = condition.casefold()
    others = tuple(other for other in unit.conditions if other.casefold() != folded)
    lasting = tuple(one for one in unit.lasting if not (one.by_hand and one.name.casefold() == folded))
    if not on:
        ended = (one for one in lasting if folded not in (one.state.condition, one.name.casefold(), one.key))
        put_edited(play, unit.but(conditions=others, lasting=tuple(ended)))
        line = text("slayers.condition_off", name=unit.name, condition=condition_name(condition))
    elif rounds is None:
        if len(others) < len(unit.conditions) and len(lasting) == len(unit.lasting):
            return
        play.put(unit.edited({"conditions": (*others, condition), "lasting": lasting}))
        line = text("slayers.condition_on", name=unit.name, condition=condition_name(condition))
    else:
        if not 1 <= rounds <= LONGEST:
            raise Malformed("lasting.rounds_range", limit=LONGEST)
        if len(lasting) >= MOST_LASTING:
            raise Impossible("lasting.too_many", name=unit.name, limit=MOST_LASTING)
        values = {"name": condition, "state": State(kind="state"), "by_hand": True, "secret": play.secret}
        timed = Lasting.checked({**values, "timer": uses.timer(play, rounds)})
        play.put(unit.edited({"conditions": (*others, condition), "lasting": (*lasting, timed)}))
        line = text("lasting.begins_for", name=unit.name, what=condition_name(condition), time=uses.duration(rounds))
    if on and condition not in CONDITIONS:
        play.keep_as_typed(condition)
    play.log(line, about=(unit_id,), public=condition == "prone" or rounds is not None)


def end_at(play: SlayersPlay, unit_id: int, place: int) -> None:
    """The GM takes one state away."""
    chosen = play.state.units[unit_id].lasting[place]
    end(play, unit_id, lambda one: one is chosen)


def end(play: SlayersPlay, unit_id: int, ends: Callable[[Lasting], bool]) -> None:
    unit = play.state.units[unit_id]
    ended = [one for one in unit.lasting if ends(one)]
    if not ended:
        return
    timed = {one.name for one in ended if one.by_hand}
    changed = unit.but(
        lasting=tuple(one for one in unit.lasting if not ends(one)),
        conditions=tuple(condition for condition in unit.conditions if condition not in timed),
    )
    if summoning := next((one for one in ended if one.summoned), None):
        # It leaves the table once the command has settled, as it may hold the turn just now.
        play.put(slain(changed).but(lasting=(summoning.but(timer=None),)))
        return
    put_edited(play, changed)
    for one in ended if play.keeps_log else ():
        line = text("lasting.ends", name=unit.name, what=condition_name(one.name) if one.by_hand else one.title)
        play.log(line, "quiet", about=(unit_id,), public=not one.secret)


def end_on(play: SlayersPlay, unit_id: int, event: str) -> None:
    """Ends what this event ends. Damage wakes any sleeper."""
    unit = play.state.units[unit_id]
    if unit.lasting:
        end(play, unit_id, lambda one: ends_on(one, event))
    if event == "damage" and unit.conditions:
        wake_sleeper(play, unit_id)


def wake_sleeper(play: SlayersPlay, unit_id: int) -> None:
    unit = play.state.units[unit_id]
    if "asleep" in unit.conditions and "conditions" in unit.ruled_by:
        set_condition(play, unit_id, "asleep", False)


def ends_on(lasting: Lasting, event: str) -> bool:
    wakes = event == "damage" and lasting.state.condition == "asleep"
    return lasting.zone is None and (wakes or event in lasting.state.ends_on)


def end_concentration(play: SlayersPlay, source: int) -> None:
    for unit in play.state.under_effects:
        end(play, unit.id, lambda one: one.source == source and one.lasts_for == "concentration")


def slain(unit: Character) -> Character:
    return unit.but(buffer=0).with_life(min(unit.life, -int(max(0, unit.value("body"))) - 1))
