"""A small dungeon in a real window, and short ways of reading it."""

from tests.wizard.dungeons import draw


def dungeon(play, *rows, wizard="1 0 1", **settings):
    """Floor 1 as drawn, with 500 mana. Nothing is found and nobody comes by chance.

    Parties go by their numbers, and the defeated wait to be dismissed.
    """
    hands = play("wizard", **settings)
    draw(hands.gm, *rows)
    hands.set_up("rule party_names off", "rule claim_defeated off")
    hands.set_up("rule find_chance 0", "rule arrival_chance 0", "set mana 500", f"place Wizard at {wizard}")
    return hands


def clicks(hands):
    """The clicks since this was last asked."""
    count, hands.clicks = hands.clicks, 0
    return count


def kinds(hands, y, z=1, width=4):
    return [hands.state.tile((z, y, x)).kind for x in range(width)]


def hint(hands):
    return hands.view.status.message.text()


def on_pad(hands):
    return set(hands.texts(hands.view.pad))


def quotients(hands):
    """Steps 3 and 4 for each side, as `total/enemies = average`."""
    rows = {key[0]: row.cells for key, row in hands.view.pad.fight.steps.widgets.items()}
    return {"{}/{} = {}".format(*(rows[key][side].text() for key in (3, "enemies", 4))) for side in (0, 1)}
