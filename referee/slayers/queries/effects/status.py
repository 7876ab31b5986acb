"""What lies on a character, in words, and what it forbids."""

from typing import Literal, NamedTuple

from referee.base.text import Text, text
from referee.slayers.model.character import Character
from referee.slayers.model.condition_effects import CONDITIONS, condition_name
from referee.slayers.model.gear import Weapon
from referee.slayers.model.lasting import Lasting
from referee.slayers.model.state import SlayersState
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
    timed = {lasting.name for lasting in known.lasting if lasting.by_hand}
    found = [Shown(condition_name(name), None, name, None) for name in known.conditions if name not in timed]
    own_zones: set[int | None] = {lasting.zone.id for lasting in unit.lasting if lasting.zone}
    for place, lasting in enumerate(unit.lasting):
        if (secrets or not lasting.secret) and lasting.inside not in own_zones:
            condition = lasting.name if lasting.by_hand else lasting.condition
            label = condition_name(condition) if condition else lasting.title
            found.append(Shown(label, lasting.timer.rounds if lasting.timer else None, condition, place))
    return found


def grip_on(unit: Character) -> Lasting | None:
    """What it can try to break free of."""
    return next((lasting for lasting in unit.lasting if lasting.state.escape and not lasting.zone), None)


def shown_text(state: Shown) -> Text:
    if state.rounds is None:
        return text("word.plain", value=state.label)
    return text("lasting.for", what=state.label, time=uses.duration(state.rounds))


def hindrance(state: SlayersState, unit: Character, doing: Doing, by_spell: bool = False) -> Text | None:
    """Why a character cannot do this, if anything forbids it."""
    if unit.has("helpless"):
        return text("lasting.helpless", name=unit.name)
    for held in unit.holdings.traits:
        if held.suits(unit.all_tags) and not (by_spell and "casts_by_will" in held.effect.tags):
            for tag in _FORBIDDEN_BY[doing]:
                if tag in held.effect.tags:
                    return text(f"lasting.{tag}", name=unit.name, why=held.title)
    return None


def enchantable(unit: Character, state: State) -> list[Weapon]:
    """The weapons in hand that a state can lie on, the one in use first. One of the GM's own may be a blade."""
    in_hand = [weapon for weapon in unit.weapons if weapon.ready and not weapon.natural]
    if state.weapon == "blade":
        in_hand = [weapon for weapon in in_hand if "blade" in weapon.tags or not (weapon.id or weapon.tags)]
    return sorted(in_hand, key=lambda weapon: weapon is not unit.weapon(unit.attack))


def rival(unit: Character, weapon: Weapon | None, key: str, state: State) -> Lasting | None:
    """The spell on this weapon that does not go with the state of this entry. The same spell may be cast anew."""
    piece = weapon.piece if weapon else ("melee", 0)
    others = (lasting for lasting in unit.lasting if lasting.piece == piece and lasting.key != key)
    return next((lasting for lasting in others if state.group and lasting.state.group == state.group), None)


def known_condition(label: str) -> str:
    """One of ours in any letter case. Any other word stays as it is."""
    return label.casefold() if label.casefold() in CONDITIONS else label


def ends_on(lasting: Lasting, event: str) -> bool:
    wakes = event == "damage" and lasting.state.condition == "asleep"
    return lasting.zone is None and (wakes or event in lasting.state.ends_on)


def slain(unit: Character) -> Character:
    return unit.but(buffer=0).with_life(min(unit.life, -int(max(0, unit.value("body"))) - 1))
