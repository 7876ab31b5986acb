"""The cards of what a character can do and of what always applies to it, and what a click on them does."""

from dataclasses import replace
from functools import partial

from referee.base.text import number, tr, words
from referee.slayers.commands.characters import roster
from referee.slayers.commands.combat import using
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.model.vocabulary import Modify
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.combat import options
from referee.slayers.queries.combat.actions import Action
from referee.slayers.queries.combat.means import known_spell, means_of
from referee.slayers.queries.combat.options import Option, Standing
from referee.slayers.queries.effects import uses
from referee.slayers.queries.maps import space
from ui.slayers.fight.aiming import Aiming, options_of
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice
from ui.widgets.cards import CardRow

# With more cards than this, only the chosen one says what it does. The others say it when pointed at.
_MOST_TOLD = 3
_MOST_OTHER_SPELLS = 3
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


class OptionCards:
    def __init__(self, view: Navigator, aiming: Aiming, unit: Character) -> None:
        self._view, self._desk, self._aiming, self._unit = view, view.desk, aiming, unit
        found, self._chosen = options_of(view.state, unit.id), aiming.option
        spells = [option for option in found if option.action.kind == "switch"]
        self._spells = spells if len(spells) > _MOST_OTHER_SPELLS else []
        holds_a_weapon = any(weapon.ready for weapon in unit.weapons)
        spare = {weapon.name for weapon in unit.weapons if holds_a_weapon}
        self._more = [o for o in found if o.kind == "manoeuvre" or (o.action.kind == "ready" and o.action.key in spare)]
        self._more += [o for o in found if o.action.kind == "wake" and not _would_wake(view.state, unit)]
        self._more += [o for o in found if view.state.fight and _is_for_a_test(unit, o)]
        tucked = (*self._spells, *self._more)
        self._shown = [option for option in found if option not in tucked or option == self._chosen]

    def cards(self) -> list[CardRow]:
        return [self._card(index, option) for index, option in enumerate(self._shown)]

    def links(self) -> list[Choice]:
        menus = ((tr("card.spells"), self._spells), (tr("card.more"), self._more))
        return [Choice(title, choices=[self._entry(option) for option in listed]) for title, listed in menus if listed]

    def _entry(self, option: Option) -> Choice:
        value = "" if option.value is None else f" {number(option.value)}"
        return Choice(f"{words(option.name)}{value}", partial(self._take, option))

    def _card(self, index: int, option: Option) -> CardRow:
        is_chosen = option == self._chosen or option.declared > 0
        summary = words(option.summary) if option.kind != "attack" else ""
        is_told = is_chosen or (len(self._shown) <= _MOST_TOLD and option.action.kind != "switch")
        about = [words(option.summary), str(option.why_not or ""), _applied(option.applied)]
        return CardRow(
            index,
            words(option.name),
            "" if option.value is None else number(option.value),
            self._note(option),
            links=self._pouring(option),
            summary=summary if is_told else "",
            chosen=is_chosen,
            act=partial(self._take, option),
            note_colour="accent" if option.declared else "dim",
            faded=option.why_not is not None and not option.declared,
            explanation="\n".join(line for line in (words(option.name), *about) if line),
            terms=self._unit.terms(option.action.kind) if option.action.kind in ("melee", "shoot") else (),
        )

    def _pouring(self, option: Option) -> list[Choice]:
        """A potion can be given to a friend who lies unconscious beside its owner."""
        unit = self._unit
        if option.action.kind != "thing" or option.aim != "none" or not option.helps:
            return []
        fallen = [other for other in _friends_beside(self._view.state, unit) if other.state == "unconscious"]
        choices = [
            Choice(
                tr("card.for_friend", name=unit.name), self._desk.doing(using.perform, option.action.against(unit.id))
            )
            for unit in fallen
        ]
        return [Choice(tr("card.for_friend", name="…"), choices=choices)] if choices[1:] else choices

    def _note(self, option: Option) -> str:
        unit, action = self._unit, option.action
        if option.declared:
            return tr("card.declared", count=option.declared)
        if action.kind in ("spell", "switch", "entry"):
            spell = known_spell(unit, action.key) if action.kind != "entry" else None
            if cooling := spell.cooling if spell else uses.spent_of(unit, action.key).cooling:
                return tr("card.cooling", time=uses.duration(cooling.rounds))
        if option.left is not None:
            return tr("card.pieces" if option.kind == "item" else "card.left", count=option.left)
        if action.kind == "switch":
            return tr("card.change")
        if option.kind == "attack":
            attacks, weapon = options.attacks_left(self._view.state, unit, action), unit.weapon(action.kind)
            against = weapon.opponent_defense - weapon.plus if weapon else 0
            notes = [tr("card.attacks", count=attacks)] if attacks > 1 else []
            return " · ".join(notes + ([tr("card.against", amount=against)] if against else []))
        if option.applied == "reminder":
            return tr("card.reminder")
        return tr("table.ready") if option.is_planned and not option.why_not else ""

    def _take(self, option: Option) -> None:
        """A weapon or the active spell is chosen for good. What needs aiming is taken in hand, and the rest is done."""
        unit, aiming, action = self._unit, self._aiming, option.action
        has_area = option.is_planned and means_of(unit, action).use.area is not None
        if aiming.is_armed and option == self._chosen:
            self._view.use_tool("select")
        elif option.kind == "attack":
            self._desk.do_each(_choose_attack, action)
            self._view.use_tool("select")
            aiming.card = None
            aiming.put(None)
        elif option.aim == "none" and not has_area:
            self._desk.do_each(_perform_if_able, action)
        else:
            if action.kind == "spell" and unit.spell and unit.spell.key == action.key and unit.attack != "spell":
                self._desk.do(roster.choose_attack, unit.id, "spell")
            aiming.choose(option)
            from ui.slayers.fight.aim_tool import Aim

            self._view.use_tool(Aim(self._view, aiming))
            aiming.changed.emit()


def _is_for_a_test(unit: Character, option: Option) -> bool:
    """Whether it only adds to a named test, such as one of knowledge."""
    effects = means_of(unit, option.action).use.effects if option.action.kind == "entry" else ()
    named = (isinstance(effect, Modify) and named_tests.NAMED.keys() >= set(effect.what) for effect in effects)
    return bool(effects) and all(named)


def _friends_beside(state: SlayersState, unit: Character) -> list[Character]:
    friends = (
        other
        for other in state.units.values()
        if (other.side, other.map) == (unit.side, unit.map) and other is not unit
    )
    return [friend for friend in friends if not (unit.at and friend.at) or space.steps_between(unit, friend) <= 1]


def _would_wake(state: SlayersState, unit: Character) -> bool:
    is_near = any(other.state == "unconscious" or other.has("asleep") for other in _friends_beside(state, unit))
    return is_near and unit.side == "hero" and unit.standing and not unit.has("cannot_act")


def standing_cards(unit: Character) -> tuple[list[CardRow], list[CardRow]]:
    """Those that say what they do, and the small ones. A hero's are small, as the player knows them."""
    found = options.always(unit)
    if unit.side == "foe" and len(found) <= _MOST_TOLD:
        return [_standing_card(index, standing) for index, standing in enumerate(found)], []
    cards = (_standing_card(index, standing) for index, standing in enumerate(found))
    return [], [card._replace(summary="", note="", icon="bell-outline" if card.note else "") for card in cards]


def _standing_card(index: int, standing: Standing) -> CardRow:
    rank = (
        ""
        if standing.rank == 1
        else _NUMERALS[standing.rank - 1]
        if standing.rank <= len(_NUMERALS)
        else number(standing.rank)
    )
    title = f"{words(standing.title)} {rank}".strip()
    note = "" if standing.applied == "fully" else tr(f"card.{standing.applied}")
    about = "\n".join(line for line in (title, str(standing.about), _applied(standing.applied)) if line)
    return CardRow(index, title, note=note, summary=str(standing.about), explanation=about)


def _applied(applied: str) -> str:
    return "" if applied == "fully" else tr(f"card.about_{applied}")


def _has(play: SlayersPlay, unit_id: int, action: Action) -> bool:
    return any(option.action == replace(action, actor=unit_id) for option in options_of(play.state, unit_id))


def _perform_if_able(play: SlayersPlay, unit_id: int, action: Action) -> None:
    if _has(play, unit_id, action):
        using.perform(play, replace(action, actor=unit_id))


def _choose_attack(play: SlayersPlay, unit_id: int, action: Action) -> None:
    from referee.slayers.commands.characters import pack

    unit = play.state.units[unit_id]
    if unit.attack == action.kind or not _has(play, unit_id, action):
        return
    if (weapon := unit.weapon(action.kind)) in unit.weapons:
        pack.make_ready(play, unit_id, "weapons", unit.weapons.index(weapon))
    elif action.kind in ("melee", "shoot", "shoot_chant"):
        roster.choose_attack(play, unit_id, action.kind)
