"""The example adventure, played to its end."""

import random

import pytest

from referee.slayers.queries.combat import targeting
from tests.window.hands import RIGHT


def take_turn(hands):
    """A foe's turn is played as suggested. A hero walks up to the nearest enemy, and attacks."""
    actor = hands.state.active
    if actor.side == "hero" and actor.standing and (targets := targeting.likely_targets(hands.state, actor)):
        hands.click_square(*targets[0].at, RIGHT)


def settle_dice(hands, dice):
    while hands.view.desk.needed or hands.view.desk.question:
        hands.type(str(dice.randint(1, 20)) if hands.view.desk.needed else "")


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
