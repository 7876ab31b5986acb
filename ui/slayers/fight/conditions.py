"""Conditions: the menu of the usual ones, the cards of those that hold, and a pad for a timed one or any other."""

from functools import partial

from referee.base.text import tr, words
from referee.slayers.commands.combat import footing
from referee.slayers.commands.effects import conditions
from referee.slayers.model.character import Character
from referee.slayers.model.condition_effects import CONDITIONS
from referee.slayers.queries.effects import durations, status, uses
from referee.slayers.queries.effects.status import Shown
from ui import icons
from ui.slayers.fight.chips import colour_of
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice
from ui.widgets.cards import CardRow

_USUAL_TIMES = (1, 2, 3, 5, 10, durations.MINUTE, durations.HOUR)


def condition_choices(view: Navigator) -> list[Choice]:
    """They are set for all who are selected."""
    held = view.character.all_conditions if view.character else ()
    named = sorted((tr(f"condition.{condition}"), condition) for condition in CONDITIONS)
    usual = [Choice(name, partial(_set, view, key, key not in held), key in held) for name, key in named]
    timed = [Choice(name, partial(_open_pad, view, name)) for name, _ in named]
    return [
        *usual,
        Choice(),
        Choice(tr("conditions.timed"), choices=timed),
        Choice(tr("conditions.other"), partial(_open_pad, view, "")),
    ]


def condition_cards(view: Navigator, unit: Character) -> list[CardRow]:
    return [_card(view, unit, index, shown) for index, shown in enumerate(status.shown(unit))]


def _card(view: Navigator, unit: Character, index: int, shown: Shown) -> CardRow:
    left, links = str(uses.duration(shown.rounds)) if shown.rounds else "", []
    cause = unit.lasting[shown.place] if shown.place is not None else None
    if shown.condition and (cause is None or cause.by_hand):
        lasts = partial(view.desk.do_each, conditions.set_condition, shown.condition, True)
        times = [Choice(str(durations.exactly(rounds)), partial(lasts, rounds)) for rounds in _USUAL_TIMES]
        other = Choice(tr("conditions.other_time"), partial(_open_pad, view, words(shown.label)))
        lasting = Choice(tr("conditions.until_lifted"), lasts)
        links.append(Choice(left or tr("conditions.until_lifted"), choices=[*times, other, lasting]))
        left = ""
    lift = partial(_set, view, shown.condition, False) if shown.condition else None
    links.append(Choice("×", lift or partial(view.desk.do, conditions.end_at, unit.id, shown.place or 0)))
    origin = words(cause.title) if cause and not cause.by_hand else ""
    icon = icons.CONDITIONS.get(shown.condition, "alert-circle") if shown.condition else "creation"
    colour = colour_of(unit, shown)
    return CardRow(index, words(shown.label), note=left, links=links, icon=icon, icon_colour=colour, explanation=origin)


def _set(view: Navigator, condition: str, on: bool) -> None:
    view.desk.do_each(footing.set_condition, condition, on)


def _open_pad(view: Navigator, name: str) -> None:
    from ui.slayers.fight.condition_pad import ConditionPad

    view.side.show_pad(ConditionPad(view, name))
