"""Rows of tiles, and several monsters at once."""

from referee.base.errors import Refusal
from tests.storage.test_sizes import stored
from tests.wizard.dungeons import cost, draw, kind


def test_a_row_digs_and_installs_as_far_as_the_actions_reach(wizard):
    draw(wizard, "<.")
    wizard("place Wizard at 1 0 0")
    outcome = wizard("install circle east 5 times")
    assert [kind(wizard, 1, 0, x) for x in range(1, 5)] == ["circle", "circle", "floor", "earth"]
    assert outcome.report == {"price": 30, "left": ((1, 0, 3), (1, 0, 4), (1, 0, 5))}
    wizard.refused("install circle east twice", Refusal)
    wizard("undo")
    assert kind(wizard, 1, 0, 1) == "floor"


def test_several_are_summoned_ordered_and_dismissed_or_none(wizard):
    wizard.refused("summon 5 goblin", Refusal)
    assert cost(wizard, "summon 3 orc") == (60, 3)
    wizard("summon goblin", "order all orcs to 0 9 8", "progress turn")
    assert "Orc × 3 now goes to (0, 9, 8)." in wizard.log()
    wizard.refused("dismiss all", Refusal)
    wizard("order Orc 1 Orc 2 follow", "progress turn")
    assert cost(wizard, "dismiss Orc 1 Orc 2 Goblin") == (-50, 0)


def test_like_monsters_are_one_phrase_and_one_line_of_the_pad(wizard):
    wizard(*["add orc at 0 5 5"] * 25, "add ogre at 0 5 5", "party E 4 at 0 5 5", "progress turn")
    assert wizard.log()[-1].startswith("Party 1 against Orc × 25, Ogre 1 at")
    assert "Orc × 25: ST 8, DP 8, HP 12 → 11" in str(wizard("pad"))


def test_every_step_but_a_whole_turn_stores_at_most_3_kb(wizard):
    draw(wizard, "<^.......C", *["o" * 10] * 3)
    wizard("rules siege", "rule stop_at_traps on", "set mana 9000")
    wizard("rule actions 100", "place Wizard at 1 0 2", "paint trap 500 at 1 0 1")
    lines = [
        *["summon 4 ogre"] * 6,
        *("summon orc", "order all patrol 1 0 5", "order all hold", "study st", "party C 9 at 1 0 1", "hide Orc"),
        *("fog sight", "step", "break traps", "party A 9 at 1 0 2", "cast bolt", "pad dungeon 900", "step"),
        *("dismiss defeated", "force dismiss all", "force repair west", "force install circle south 4 times"),
        "rules jsdsh",
    ]
    sizes = {(number, line): stored(wizard) for number, line in enumerate(lines) if wizard(line)}
    assert {line: size for line, size in sizes.items() if size > 3000} == {}
