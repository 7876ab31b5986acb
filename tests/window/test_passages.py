"""The players read what the GM reads."""

import pytest

from referee.slayers.commands.adventure import rooms


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (
            "> **13. Mai:** Rain.\n>\n> **17. Mai:** Fog.\n>\n> **21. Mai:** Wolves.",
            ["13. Mai: Rain.", "17. Mai: Fog.", "21. Mai: Wolves."],
        ),
        ("> Roses are red,  \n> the well is deep.", ["Roses are red,", "the well is deep."]),
        ("> 3. Knock.\n> 4. Wait.\n>    - not long", ["3. Knock.", "4. Wait.", "• not long"]),
        ("> \\- a dash, \\~\\~no\\~\\~ &amp;amp; a \\| bar\\\n> \\===", ["- a dash, ~~no~~ &amp; a | bar", "==="]),
    ],
)
def test_a_passage_keeps_its_numbers_and_lines(play, written, read):
    hands = play("slayers")
    hands.set_up("room new 1 Study")
    hands.view.desk.do(rooms.edit, next(iter(hands.state.rooms)), {"text": written})
    hands.keys("F11")
    hands.view.command_line.line.setFocus()
    hands.window.activateWindow()
    hands.settle()
    hands.type("room 1 show")
    assert hands.view.audience.window.handout.passage.toPlainText().splitlines() == read
    assert [line for line in hands.gm.log(players=True)[-1].splitlines() if line][-1].endswith(read[-1])
