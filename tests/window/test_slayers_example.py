"""The example adventure, played to its end."""

import random

import pytest

from referee.slayers.combat import targeting
from referee.slayers.maps import walking
from referee.slayers.maps.ground import distance
from tests.window.hands import RIGHT


def take_turn(hands):
    """Walks up to the nearest enemy if need be, and attacks."""
    actor, reach = hands.state.active, walking.reach(hands.state, hands.state.active)
    if not targeting.does_harm(actor):
        hands.click(hands.view.inspector.attacks.widgets[0])

    def in_range(target):
        strike = targeting.Strike(actor.id, target.id, hands.state.active.attack)
        return not targeting.plan(hands.state, strike).refusal

    target = targeting.likely_targets(hands.state, hands.state.active)[0]
    if not in_range(target):
        squares = [square for square, steps in reach.steps.items() if steps <= reach.walk]
        if nearest := min(squares, key=lambda square: distance(square, target.at), default=None):
            hands.click_square(*nearest)
    if in_range(target) and hands.state.active.standing:
        hands.click_square(*target.at, RIGHT)


def settle_dice(hands, dice):
    while hands.view.desk.needed:
        hands.type(str(dice.randint(1, 20)))


@pytest.mark.parametrize("real_dice", ["off", "heroes"])
def test_every_room_is_cleared(play, real_dice):
    hands, dice = play("slayers", example=True, real_dice=real_dice), random.Random(3)
    for door, beyond in ((None, None), ((10, 4), (17, 5)), ((18, 7), (18, 9))):
        if door:
            hands.pick(hands.view.roster, "Heroes")
            hands.click_square(*door)
            for _ in range(2):
                hands.click_square(*beyond)
                settle_dice(hands, dice)
                hands.pick(hands.view.roster, "Heroes")
        assert hands.view.top.primary.accessibleName() == "Start fight"
        for _ in range(150):
            hands.primary()
            settle_dice(hands, dice)
            if hands.state.fight is None:
                break
            take_turn(hands)
            settle_dice(hands, dice)
        while hands.state.aftermath:
            hands.primary()
    assert not any(unit.standing for unit in hands.state.units.values() if unit.side == "foe")
    assert hands.gm.unit("Borin").experience
