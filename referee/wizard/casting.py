"""The wizard's spells, and any other effect that the GM writes on the pad."""

from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.engine.flash import Flash
from referee.engine.units import ids
from referee.wizard import combat, study, traits
from referee.wizard.catalogue import Spell
from referee.wizard.mana import log_action, pay, spend_action
from referee.wizard.places import Place, key, where
from referee.wizard.results import show
from referee.wizard.rules import Camp
from referee.wizard.state import Fighter, WizardPlay, WizardState


def cast(play: WizardPlay, spell: Spell, on: int | None = None) -> None:
    """Healing goes to the friend named, or else to the one who is hurt most."""
    state, place = play.state, play.state.wizard.at
    enemies = state.standing(place, "adventurers")
    if spell.damage and not enemies:
        raise Impossible("combat.no_enemy_here", place=where(place))
    friends = state.standing(place, "dungeon") or [state.wizard]
    friend = max(friends, key=lambda unit: unit.max_life - unit.life) if on is None else state.units[on]
    if spell.healing and friend not in friends:
        play.refuse("combat.out_of_reach", name=friend.name)
    if spell.healing and not spell.damage and friend.life >= friend.max_life:
        play.refuse("combat.unhurt", name=friend.name)
    power, spell = study.power_terms(state, spell), study.as_cast(state, spell)
    if casts_freely(state):
        pay(play, spell.price)
    else:
        spend_action(play, spell.price, intervention=True)
    log_action(play, text("deed.cast", spell=spell.name), spell.price, power)
    if not play.secret:
        play.store(
            "pads",
            key(place),
            combat.pad_at(state, place).but(spells=(*combat.pad_at(state, place).spells, spell.name)),
        )
    if spell.healing:
        _heal(play, spell.name, spell.healing, [friend])
    if warded := traits.warded(state, spell.damage, enemies):
        line = text("combat.warded", spell=spell.name, damage=warded)
        play.log(line, about=ids(enemies), public=state.players_are_wizard)
        combat.note(play, place, line)
    if spell.damage:
        combat.split_damage(play, spell.name, spell.damage - warded, enemies, on_pad=True)


def casts_freely(state: WizardState) -> bool:
    """Whether his next spell takes no action."""
    at = state.wizard.at
    return len(combat.pad_at(state, at).spells) < state.rules.free_spells and state.fight_waits and at in state.fights()


def spell_outlook(state: WizardState, spell: Spell, place: Place) -> Text | None:
    """What it would do, were it cast on this tile now."""
    spell, enemies = study.as_cast(state, spell), state.standing(place, "adventurers")
    if spell.damage and enemies:
        damage = spell.damage - traits.warded(state, spell.damage, enemies)
        each = combat.share(damage, len(enemies), state.rules.least_damage)
        return text("combat.would_deal", each=each, falling=sum(enemy.life <= each for enemy in enemies))
    return text("price.healing", hp=spell.healing) if spell.healing else None


def cast_favouring(play: WizardPlay, spell: Spell, favourite: int | None) -> None:
    """Healing goes to the favourite only if that one is a hurt friend in reach."""
    hurt = [unit for unit in play.state.standing(play.state.wizard.at, "dungeon") if unit.life < unit.max_life]
    cast(play, spell, favourite if favourite in ids(hurt) else None)


def hand_effect(play: WizardPlay, name: str, side: Camp, amount: int, place: Place | None) -> None:
    """Any other effect, at no cost: so much HP for each unit of one side, or so much less."""
    units = play.state.standing(combat.fight_at(play.state, place), side)
    name = Spell.checked({"name": name, "damage": abs(amount)}).name
    if amount >= 0:
        _heal(play, name, amount, units)
    else:
        combat.split_damage(play, name, -amount * len(units), units, on_pad=True)


def _heal(play: WizardPlay, cause: str, amount: int, units: list[Fighter]) -> None:
    for unit in units:
        life = max(unit.life, min(unit.max_life, unit.life + amount))
        play.put(unit.with_life(life))
        line = text("combat.heals", cause=cause, name=unit.name, old=unit.life, new=life)
        play.log(line, "good", about=(unit.id,), public=play.state.life_is_known(unit))
        combat.note(play, unit.at, line)
        show(play, unit.at, Flash(cause, change=life - unit.life, life=(unit.life, life)), [unit])
