"""What the GM's window and the players' say alike."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from referee.base.text import Text, number, text, tr, words
from referee.engine.scene import Scene
from referee.wizard import terrain
from referee.wizard.combat import Battleline, Clash, PadRow
from referee.wizard.state import Fighter, WizardState

_MOST_DOTS = 6
_SHORT = len("(20, 30)")


def phase(state: WizardState) -> str:
    if state.phase == "over":
        return tr("dungeon.won" if state.is_won else "dungeon.over")
    if state.round:
        return tr("dungeon.round", round=state.round, rounds=state.rules.rounds)
    return tr("dungeon.building" if state.stage == "building" else "dungeon.arrival")


def turn(state: WizardState) -> str:
    last = state.rules.last_turn
    return (
        tr("wizard.turn_of", turn=state.turn, last=last) if state.turn <= last else tr("wizard.turn", turn=state.turn)
    )


class BriefRow(NamedTuple):
    units: list[Fighter]
    st: str
    dp: str
    hp: str
    # Empty for those who fall.
    after: str


def brief_rows(fight: Clash, side: Battleline) -> list[BriefRow]:
    """Like units share a row even where their HP differ, unless only some of them fall."""
    merged: defaultdict[tuple[str, int, bool], list[PadRow]] = defaultdict(list)
    for row in fight.rows(side):
        merged[row.units[0].stem, row.st, not row.after].append(row)
    return [
        BriefRow(
            [unit for row in rows for unit in row.units],
            number(st),
            number(rows[0].dp),
            words(span(*(row.hp for row in rows))),
            "" if falls else words(span(*(row.after for row in rows))),
        )
        for (_, st, falls), rows in merged.items()
    ]


def span(*values: int) -> Text | int:
    return text("party.span", least=min(values), most=max(values)) if min(values) < max(values) else values[0]


def moment(turn: int, round_number: int) -> str:
    return tr("playback.moment", turn=turn, round=round_number) if round_number else tr("playback.arrival", turn=turn)


def actions_caption(state: WizardState) -> str:
    return tr("wizard.actions" if state.stage == "building" else "dungeon.next_actions")


def action_dots(state: WizardState) -> str:
    dots = "●" * state.actions_left + "○" * max(0, state.actions_used)
    return dots if len(dots) <= _MOST_DOTS else ""


def floor_news(state: WizardState, z: int) -> list[str]:
    core, news = terrain.core(state), []
    if core and core[0] == z:
        news.append(tr("dungeon.has_core"))
    if any(party.at[0] == z for party in state.parties.values()):
        news.append(tr("dungeon.has_fight" if any(at[0] == z for at in state.fights()) else "dungeon.has_party"))
    return news


def thumbnail(scene: Scene) -> Scene:
    """Without the figures that would be too small to read."""
    marks = tuple(mark._replace(label="") for mark in scene.marks)
    return replace(scene, numbers=None, marks=marks, tokens=tuple(token._replace(number=1) for token in scene.tokens))


def counted(values: list[str]) -> str:
    """A line may break before a long value, which would else be cut off."""

    def several(value: str, count: int) -> str:
        return f"{count}\u00a0×" + (" " if len(value) > _SHORT else "\u00a0") + value

    return ", ".join(value if count == 1 else several(value, count) for value, count in Counter(values).items())
