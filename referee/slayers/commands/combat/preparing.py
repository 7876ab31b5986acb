"""The actions that attack nobody: aiming, changing the spell, breaking free, waking someone."""

from referee.base.errors import Impossible
from referee.base.text import text
from referee.engine import rolls
from referee.slayers.commands.characters import roster
from referee.slayers.commands.effects import clock, conditions, happenings, spending, turn_actions
from referee.slayers.model.character import Character
from referee.slayers.model.fight import Fight
from referee.slayers.model.gear import Spell
from referee.slayers.model.holdings import Held
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.combat.means import is_active
from referee.slayers.queries.effects import status
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import space


def aim(play: SlayersPlay, unit_id: int) -> None:
    unit, rules, fight = play.state.units[unit_id], play.state.rules, play.state.fight
    if not rules.combat_details:
        raise Impossible("attack.aiming_is_off")
    _use_action(play, unit_id)
    if fight and fight.active == unit_id and fight.turn.walked > unit.value("walk") / 2:
        play.refuse("attack.walked_too_far", name=unit.name)
    play.put(play.state.units[unit_id].but(aimed=unit.aimed + 1))
    bonus = min((unit.aimed + 1) * rules.aim_bonus, rules.aim_limit)
    play.log(text("attack.aims", name=unit.name, bonus=bonus), about=(unit_id,), public=True)


def switch_spell(play: SlayersPlay, unit_id: int, index: int) -> None:
    """In a fight this takes the action and a test. Outside one there is time to try until it works."""
    unit, fight = play.state.units[unit_id], play.state.fight
    spell = unit.spells[index]
    is_at_hand = is_active(unit, spell)
    if fight and not is_at_hand and not _switches(play, unit, spell, fight):
        return
    if not spell.ready:
        # Beside those that are always at hand, one spell stays active.
        for other in unit.spells:
            is_kept = other.held_back or (other.ready and not is_active(unit, other.but(ready=False)))
            spending.change_spell(play, unit_id, other, held_back=is_at_hand and is_kept and other is not spell)
    roster.ready(play, unit_id, "spells", index)


def _switches(play: SlayersPlay, unit: Character, spell: Spell, fight: Fight) -> bool:
    if spending.waive(play, Situation.about(unit, spell), "switch", occasion=text("uses.switching")):
        return True
    turn_actions.use_action(play, unit)
    if reason := status.hindrance(play.state, unit, "act", by_spell=True):
        play.refuse(reason.key, **reason.args)
    rolled = rolls.check(play, named_tests.trial(unit, "change_spell"))
    if rolled.ever_success and play.state.rules.combat_details:
        turn_actions.put_turn(play, fight.turn)
        play.log(text("spell.keeps_action", name=unit.name), "good", about=(unit.id,), public=True)
    return rolled.success


def escape(play: SlayersPlay, unit_id: int) -> None:
    unit = play.state.units[unit_id]
    grip = status.grip_on(unit)
    if grip is None or grip.state.escape is None:
        raise Impossible("deed.not_held", name=unit.name)
    turn_actions.use_action(play, unit)
    source = play.state.units.get(grip.source or 0, unit)
    held = Held(grip.state, grip.title, "lasting", grip, grip.values)
    if happenings.withstands(play, grip.state.escape, held, Situation(source, unit), Situation(unit, source)):
        conditions.end_these(play, unit_id, [grip])


def wake(play: SlayersPlay, unit_id: int, helper_id: int | None = None) -> None:
    """A sleeper wakes at once. One who is unconscious must pass body + hardness."""
    unit = play.state.units[unit_id]
    if unit.state != "unconscious" and not unit.has("asleep"):
        raise Impossible("deed.not_asleep", name=unit.name)
    if helper_id is not None:
        helper = play.state.units[helper_id]
        _use_action(play, helper_id)
        if helper.at and unit.at and (helper.map != unit.map or space.steps_between(helper, unit) > 1):
            play.refuse("deed.not_beside", name=helper.name, target=unit.name)
    if unit.state == "unconscious":
        clock.shake_awake(play, unit_id)
    else:
        conditions.set_condition(play, unit_id, "asleep", False)


def _use_action(play: SlayersPlay, unit_id: int) -> None:
    unit = play.state.units[unit_id]
    turn_actions.use_action(play, unit)
    conditions.refuse_hindered(play, unit, "act")
    conditions.end_concentration(play, unit_id)
