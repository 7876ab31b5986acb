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
