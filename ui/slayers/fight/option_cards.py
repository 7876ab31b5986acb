"""The cards of what a character can do and of what always applies to it, and what a click on them does."""

from functools import partial

from referee.base.text import number, tr, words
from referee.engine.intents import GM
from referee.slayers.commands.characters import roster
from referee.slayers.intents.fighting import take_if_offered
from referee.slayers.model.character import Character
from referee.slayers.queries.combat.options import Option
from referee.slayers.views import actions
from referee.slayers.views.cards import Card
from ui.slayers.drawn_cards import DrawnCards
from ui.slayers.fight.aiming import Aiming
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice
from ui.widgets.cards import CardRow

# With more cards than this, only the chosen one says what it does. The others say it when pointed at.
_MOST_TOLD = 3


class OptionCards:
    def __init__(self, view: Navigator, aiming: Aiming, unit: Character) -> None:
        self._view, self._desk, self._aiming = view, view.desk, aiming
        self._actions = actions.Actions(view.state, GM, unit.id)
        self._chosen = aiming.option
        self._arranged = self._actions.arranged(self._chosen)

    def cards(self) -> list[CardRow]:
        return [self._card(index, option) for index, option in enumerate(self._arranged.shown)]

    def links(self) -> list[Choice]:
        menus = ((tr("card.spells"), self._arranged.spells), (tr("card.more"), self._arranged.more))
        return [Choice(title, choices=[self._entry(option) for option in listed]) for title, listed in menus if listed]

    def _entry(self, option: Option) -> Choice:
        value = "" if option.value is None else f" {number(option.value)}"
        return Choice(f"{words(option.name)}{value}", partial(self._take, option))

    def _card(self, index: int, option: Option) -> CardRow:
        card = self._actions.card(option)
        is_chosen = option == self._chosen or option.declared > 0
        is_told = is_chosen or (len(self._arranged.shown) <= _MOST_TOLD and option.action.kind != "switch")
        reach = actions.range_of(option) if option.kind == "spell" and not option.why_not else ""
        row = DrawnCards(self._desk).row(card, partial(self._take, option))
        return row._replace(
            key=index,
            note=" · ".join(filter(None, (words(reach), row.note))),
            summary=words(card.summary) if is_told and option.kind != "attack" else "",
            chosen=is_chosen,
            note_colour="accent" if option.declared else "dim",
            faded=row.faded and not option.declared,
            explanation=_explanation(card),
        )

    def _take(self, option: Option) -> None:
        """A weapon or the active spell is chosen for good. What needs aiming is taken in hand, and the rest is done."""
        aiming = self._aiming
        if aiming.is_armed and option == self._chosen:
            self._view.use_tool("select")
        elif option.kind == "attack":
            self._desk.do_each(take_if_offered, option.action)
            self._view.use_tool("select")
            aiming.card = None
            aiming.put(None)
        elif not self._actions.needs_aiming(option):
            self._desk.do_each(take_if_offered, option.action)
        else:
            from ui.slayers.fight.aim_tool import Aim

            if self._actions.changes_the_attack(option):
                self._desk.do(roster.choose_attack, option.action.actor, "spell")
            aiming.choose(option)
            self._view.use_tool(Aim(self._view, aiming))
            aiming.changed.emit()


def standing_cards(unit: Character) -> tuple[list[CardRow], list[CardRow]]:
    """Those that say what they do, and the small ones. A hero's are small, as the player knows them."""
    cards = actions.standing_cards(unit)
    rows = [CardRow(card.key, words(card.title), explanation=_explanation(card)) for card in cards]
    paired = zip(rows, cards, strict=True)
    if unit.side != "hero" and len(cards) <= _MOST_TOLD:
        return [row._replace(note=words(card.note), summary=words(card.summary)) for row, card in paired], []
    return [], [row._replace(icon="bell-outline" if card.note else "") for row, card in paired]


def _explanation(card: Card) -> str:
    return "\n".join(filter(None, map(words, (card.title, card.summary, card.why_not or "", card.explanation))))
