"""Who is reached where that is not known before the dice: by lot, by a question, or by sparing companions."""

from collections.abc import Sequence

from referee.base.text import text
from referee.engine import rolls
from referee.engine.units import ids
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.combat import areas
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.effects import uses


def targets(play: SlayersPlay, plan: Plan) -> tuple[int, ...]:
    """Empty if the plan's own stand."""
    means, area, doer = plan.means, plan.means.use.area, plan.attacker
    if area is None or plan.refusal or plan.action.target != doer.id:
        return ()
    if area.shape == "goal" and doer.at:
        friends = [unit for unit in areas.in_range(play.state, means, area) if unit.sides_with(doer)]
        friends.sort(key=lambda unit: unit.id != doer.id)
        question = text("uses.for_whom", what=means.title)
        return (play.choices.pick(question, friends, lambda unit: unit.name, doer.id).id,)
    among = areas.in_range(play.state, means, area) if area.by_lot and plan.action.at is None else []
    return ids(_drawn(play, plan, among)) if len(among) > len(plan.each) else ()


def spare(play: SlayersPlay, plan: Plan) -> set[int]:
    """Those in the area whom its user passes over: so many as a talent allows, and each for whom a test succeeds."""
    doer, test = plan.attacker, plan.means.use.spares
    count = int(plan.situation.values.get("spared", 0))
    if not (count or test):
        return set()
    named = [unit_id for key in plan.spends for unit_id in uses.spent_of(doer, key).whom]
    inside = [part.target for part in plan.each]
    spared = set(named[:count]).intersection(ids(inside))
    friends = [unit for unit in inside if not unit.opposes(doer) and unit.id not in spared]
    while friends and not named and len(spared) < count:
        friend = friends[0]
        if len(friends) > count - len(spared):
            friend = play.choices.pick(text("uses.spare_whom"), friends, lambda unit: unit.name, doer.id)
        friends.remove(friend)
        spared.add(friend.id)
    for friend in friends:
        if test and friend.sides_with(doer) and rolls.side_check(play, named_tests.trial(doer, test.tested)).success:
            spared.add(friend.id)
    for unit_id in sorted(spared):
        play.log(text("uses.spared", name=play.state.units[unit_id].name), "quiet", about=(unit_id,), public=True)
    return spared


def _drawn(play: SlayersPlay, plan: Plan, among: Sequence[Character]) -> list[Character]:
    doer, left = plan.attacker, list(among)
    purpose = text("uses.by_lot", what=plan.means.title)
    return [
        left.pop(play.dice.roll(len(left), purpose, play.state.is_hero(doer), doer.id).value - 1) for _ in plan.each
    ]
