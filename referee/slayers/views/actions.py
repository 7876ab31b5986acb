"""What a character can do now, as cards, and what always applies to it."""

from collections.abc import Iterable
from typing import NamedTuple

from referee.base.caching import remembered
from referee.base.text import Text, text
from referee.slayers.intents.fighting import Act
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Modify
from referee.slayers.queries.characters import describing, named_tests
from referee.slayers.queries.combat import options
from referee.slayers.queries.combat.actions import Action
from referee.slayers.queries.combat.means import known_spell, means_of, usual_action
from referee.slayers.queries.combat.options import Option, Standing
from referee.slayers.queries.effects import uses
from referee.slayers.queries.maps import space
from referee.slayers.views.cards import Card, CharacterView, Link, Words

_MOST_OTHER_SPELLS = 3


class Arranged(NamedTuple):
    """The options that are always in view, and the two menus of the others."""

    shown: list[Option]
    spells: list[Option]
    more: list[Option]


class Actions(CharacterView):
    @property
    def options(self) -> list[Option]:
        return _options(self.state, self.unit.id)

    def option(self, card: Action | None) -> Option | None:
        """That of a card in hand, or with None the attack that the character has chosen for good."""
        unit = self.unit
        if card is None and unit.attack == "spell" and not unit.spell:
            return None
        action = card or usual_action(unit, unit.attack)
        return next((option for option in self.options if option.action == action), None)

    def fits(self, option: Option, target_id: int) -> bool:
        """What helps is for friends, and what harms for the others, as long as the character can tell them apart."""
        return option.helps == self._is_friend(target_id) or self.unit.has("charmed") or self.unit.has("confused")

    def meant_among(self, option: Option, unit_ids: Iterable[int]) -> list[int]:
        """Of a whole crowd, those who stand and are on the side that it is for."""
        return [key for key in unit_ids if self.state.units[key].standing and option.helps == self._is_friend(key)]

    def usual_for(self, target_id: int) -> Option | None:
        """The first attack or spell that suits someone's side."""
        single = (option for option in self.options if option.kind in ("attack", "spell") and option.aim == "unit")
        return next((option for option in single if option.helps == self._is_friend(target_id)), None)

    def needs_aiming(self, option: Option) -> bool:
        """An area around the character has no aim, but who is inside shows first."""
        has_area = option.is_planned and means_of(self.unit, option.action).use.area is not None
        return option.aim != "none" or has_area

    def changes_the_attack(self, option: Option) -> bool:
        """The active spell, once taken in hand, is the character's attack from then on."""
        unit = self.unit
        is_active_spell = unit.spell is not None and option.action == Action(unit.id, "spell", unit.spell.key)
        return is_active_spell and unit.attack != "spell"

    def arranged(self, chosen: Option | None) -> Arranged:
        spells = [option for option in self.options if option.action.kind == "switch"]
        spells = spells if len(spells) > _MOST_OTHER_SPELLS else []
        more = [option for option in self.options if self._is_rare(option)]
        more.sort(key=lambda option: option.kind not in ("manoeuvre", "item"))
        tucked = (*spells, *more)
        return Arranged([option for option in self.options if option not in tucked or option == chosen], spells, more)

    def card(self, option: Option) -> Card:
        kind = option.action.kind
        return Card(
            option.action,
            option.name,
            option.value,
            self._note(option),
            links=self._pouring(option),
            summary=option.summary,
            why_not=option.why_not,
            explanation=_left_to_the_gm(option.applied),
            terms=self.unit.terms(kind) if kind in ("melee", "shoot") else (),
        )

    def _is_friend(self, unit_id: int) -> bool:
        other = self.state.units[unit_id]
        return other.sides_with(self.unit) and not other.is_object

    def _is_rare(self, option: Option) -> bool:
        unit, action = self.unit, option.action
        match action.kind:
            case "ready":
                holds_a_weapon = any(weapon.ready for weapon in unit.weapons)
                return holds_a_weapon and any(weapon.name == action.key for weapon in unit.weapons)
            case "wake":
                return not self._would_wake()
            case "entry":
                return self.state.fight is not None and _is_for_a_test(unit, action)
        return option.kind == "manoeuvre"

    def _note(self, option: Option) -> Words:
        unit, action = self.unit, option.action
        spell = known_spell(unit, action.key) if action.kind in ("spell", "switch") else None
        cooling = spell.cooling if spell else uses.spent_of(unit, action.key).cooling
        if option.declared:
            return text("card.declared", count=option.declared)
        if cooling and (spell or action.kind == "entry"):
            return text("card.cooling", time=uses.duration(cooling.rounds))
        if option.left is not None:
            return text("card.pieces" if option.kind == "item" else "card.left", count=option.left)
        if action.kind == "switch":
            return text("card.change")
        if option.kind == "attack":
            return self._note_on_attack(action)
        if option.applied == "reminder":
            return text("card.reminder")
        return text("table.ready") if option.is_planned and not option.why_not and self.viewer.is_gm else ""

    def _note_on_attack(self, action: Action) -> Text:
        attacks = options.attacks_left(self.state, self.unit, action)
        weapon = self.unit.weapon(action.kind)
        against = weapon.opponent_defense - weapon.plus if weapon else 0
        several = text("card.attacks", count=attacks) if attacks > 1 else ""
        return describing.dotted((several, text("card.against", amount=against) if against else ""))

    def _pouring(self, option: Option) -> list[Link]:
        """A potion can be given to a friend who lies unconscious beside its owner."""
        if option.action.kind != "thing" or option.aim != "none" or not option.helps:
            return []
        links = [
            Link(text("card.for_friend", name=friend.name), Act.of(option.action.against(friend.id)))
            for friend in self._friends_beside()
            if friend.state == "unconscious"
        ]
        return [Link(text("card.for_friend", name="…"), choices=links)] if len(links) > 1 else links

    def _friends_beside(self) -> list[Character]:
        unit = self.unit
        others = (other for other in self.state.units.values() if other.id != unit.id and other.map == unit.map)
        return [other for other in others if other.sides_with(unit) and space.are_beside(unit, other)]

    def _would_wake(self) -> bool:
        unit = self.unit
        can_help = unit.side == "hero" and unit.standing and not unit.has("cannot_act")
        return can_help and any(other.state == "unconscious" or other.has("asleep") for other in self._friends_beside())


def range_of(option: Option) -> Words:
    """Nothing for what is not aimed."""
    if option.aim == "none":
        return ""
    if option.metres is None:
        return text("turn.in_sight")
    return text("turn.beside") if option.metres <= 1 else text("table.metres", metres=option.metres)


def standing_cards(unit: Character) -> list[Card]:
    return [_standing_card(index, standing) for index, standing in enumerate(options.always(unit))]


def _standing_card(index: int, standing: Standing) -> Card:
    numeral = dict(enumerate(describing.NUMERALS, 1)).get(standing.rank, standing.rank)
    ranked = text("hero.ranked", what=standing.title, rank=numeral)
    return Card(
        index,
        standing.title if standing.rank == 1 else ranked,
        note="" if standing.applied == "fully" else Text(f"card.{standing.applied}"),
        summary=standing.about,
        explanation=_left_to_the_gm(standing.applied),
    )


def _left_to_the_gm(applied: str) -> Words:
    return "" if applied == "fully" else Text(f"card.about_{applied}")


def _is_for_a_test(unit: Character, action: Action) -> bool:
    """Whether it only adds to a named test, such as one of knowledge."""
    effects = means_of(unit, action).use.effects
    named = (isinstance(effect, Modify) and named_tests.NAMED.keys() >= set(effect.what) for effect in effects)
    return bool(effects) and all(named)


@remembered()
def _options(state: SlayersState, unit_id: int) -> list[Option]:
    return options.options(state, state.units[unit_id])
