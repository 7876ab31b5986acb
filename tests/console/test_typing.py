import re
from pathlib import Path

import pytest

from referee.base.errors import Malformed, Refusal
from referee.console import typed
from referee.engine.game import GAMES


@pytest.fixture
def gm(slayers):
    slayers("add hero Borin", 'add foe "Old Man"', "add 2 Goblin", "set Borin melee 12")
    return slayers


@pytest.mark.parametrize(
    "line",
    [
        "SET old MAN Max_Life 7",
        "  set\tOld   Man  max life   7  ",
        'set "Old Man" max_life 7.',
        "set 'Old Man' max_life 7 .",
        "set „Old Man“ max_life +7 # He is frail. dice 3",
        "set “old man” max_life 7.# frail",
    ],
)
def test_case_spaces_quotes_comments_and_full_stops_do_not_matter(gm, line):
    gm(line)
    assert gm.unit("Old Man").max_life == 7


@pytest.mark.parametrize("line", ["", "   ", "# set Borin melee 1", ".", "```"])
def test_a_line_may_hold_no_command(gm, line):
    assert typed.commands_in(line, "slayers", gm.state) == []


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("roll W20 dice 20", 20),
        ("roll 2w6 dice 1, 2.", 3),
        ("roll 1d20 − 2 DICE 5", 3),
        ("roll 4d6kh3 dice 1 2 3 4", 9),
        ("roll 2d20kl1 dice 9 4", 4),
        ("roll 1d6! dice 6 2", 8),
        ("roll (d6 + 1) * 3 / 2 dice 4", 7),
        ("roll d% dice 00", 100),
        ("roll d% dice 00/2", 2),
        ("roll d% dice 00 / 0", 100),
        ("roll d100 dice 90/0", 90),
    ],
)
def test_real_faces(gm, line, total):
    assert gm(line).report["total"] == total


def test_missing_faces_are_rolled(gm):
    first, second = gm("roll 2d6 dice 6").report["faces"]
    assert (first, second in range(1, 7)) == (6, True)


def test_force_overrules_a_refusal_and_says_so(gm):
    gm("place Borin 0 0", "place Old Man 9 9")
    reason = gm.refused("attack Borin Old Man melee", Refusal)
    assert gm("Force attack Borin Old Man melee dice 9 19").report["damage"] == 9
    assert f"The GM overrules: {reason}" in gm.log()
    gm.refused("force roll d6 dice 7", Malformed)


def test_a_secret_roll_stays_out_of_the_players_log(gm):
    before = gm.log(players=True)
    gm("secret roll d6 dice 1", "force secret test Borin melee", "roll d6 dice 2")
    assert gm.log(players=True) == [*before, "Roll d6: [2✎] = 2"]


def test_one_command_is_one_step_and_showing_is_none(gm, wizard):
    for player, doing, showing in (
        (gm, ("add 3 Goblin", "fight", "roll d6"), ("odds test 12", "bestiary", "rules")),
        (wizard, ("install downward stairs", "excavate left 3 times", "progress turn"), ("display monster list",)),
    ):
        for line in doing:
            head = player.table.position.head
            player(line)
            assert player.table.position.head == head + 1
        position = player.table.position
        for line in (*showing, "show", "help", "odds 2d6"):
            assert str(player(line))
        assert player.table.position == position


def test_the_wizards_sentences_run_on(wizard):
    wizard("``` Install Downward Stairs Excavate left twice. Roll d6. Test 12 dice 3. Install Downward Stairs. ```")
    assert wizard.state.wizard.at == (2, 9, 7)
    wizard('set mana 5. modify Wizard st +2 "St. Anne #1". # set mana 6. set mana 7')
    assert (wizard.state.mana, wizard.state.wizard.modifiers[0].name) == (5, "St. Anne #1")


@pytest.mark.parametrize("note", ["It is dark. Undo.", '#1 has a 6" blade', "He plays dice 3 times", "{0} <b> %s"])
def test_a_note_is_kept_as_written(wizard, note):
    assert str(wizard(f"note {note} # not this")) == f"Note: {note}"


@pytest.mark.parametrize(
    "name", ["<b>Bob</b>", "O'Hara", "Dice", "Lucky Dice", "Note", "Force", "7", "{0}", "{", "%s", "Ünal", "龍", "a_b"]
)
def test_odd_names_work_everywhere(gm, name):
    assert str(gm(f"add hero {name}")) == f"GM: added {name}."
    gm(f"place {name} 3 4", "place Borin 3 3", f"set {name} melee 9", f"damage {name} 1")
    assert gm(f"test {name} melee dice 3").report["result"] == 3
    assert gm(f"attack Borin {name} melee dice 5 19").report["damage"] == 5
    gm.reopen()
    assert (gm.unit(name).at, gm.unit(name).life) == ((3, 4), 4)


@pytest.mark.parametrize("name", ["Bob #2", "Jr.", "Roll dice 3", "secret"])
def test_quotes_protect_a_name(gm, name):
    gm(f'add hero "{name}"', f'damage "{name}" 2')
    assert gm.unit(name).life == 8


def test_the_only_one_of_its_kind_needs_no_number_but_takes_no_other(gm):
    gm("delete Goblin 2", "place Goblin 5 5", "place Borin 5 6")
    assert gm.unit("Goblin 1").at == (5, 5)
    assert gm.refused("attack Borin Goblin 2") == "Unknown name “Goblin 2”. Did you mean “Goblin 1”?"
    gm("attack Borin Goblin +2")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("atack Borin", "Unknown command “atack”. Did you mean “attack”?"),
        ("xyzzy", "Unknown command “xyzzy”. “help” lists the commands."),
        ("2d6", "Unknown command “2d6”. Did you mean “roll 2d6”?"),
        ("excavate left", "“excavate” is a command of the other game."),
        ("force", "“force” goes before a command."),
        ("end figt", "Unknown word “figt”. Did you mean “fight”? Usage: end fight"),
        ("add Gobln", "Unknown creature “Gobln”. Did you mean “Goblin”?"),
        ("hide Gobln 1", "Unknown name “Gobln 1”. Did you mean “Goblin 1”? Usage: hide NAME"),
        ("hide Zed", "Unknown name “Zed”. Choose from: Borin, Old Man, Goblin 1, Goblin 2."),
        ("hide Goblin", "“Goblin” could be Goblin 1, Goblin 2."),
        ("attack Borin Old Man mele", "Unknown kind of attack “mele”. Did you mean “melee”?"),
        ("set Borin strenght 3", "Unknown stat “strenght”. Did you mean “strength”?"),
        ("set Borin melee", "The command is unfinished: a number must follow. Usage: set NAME STAT NUMBER"),
        ("set Borin life 10,000", "Expected a number, not “10,000”."),
        ("test twelve", "Expected a whole number or a name, not “twelve”."),
        ("modify Borin melee +2 Holy Light", "A name with spaces goes in quotes."),
        ('add hero "Old Woman', "A quotation mark is not closed."),
        ('add hero " "', "is missing."),
        ("test 12 dice", "After “dice” come the faces as numbers"),
        ("test 12 dice nine", "After “dice” come the faces as numbers"),
        ("test 12 dice 21", "A d20 has no face “21”"),
        ("test 12 dice 0", "A d20 has no face “0”"),
        ("test 12 dice -1", "A d20 has no face “-1”"),
        ("test 12 dice 3 4", "Left over: 4."),
        ("undo dice 3", "Left over: 3."),
        ("add hero \x1b[2JBob", "The line holds the control character U+001B."),
        ("note a\0b", "The line holds the control character U+0000."),
        ("add hero \udc80", "The line is not valid UTF-8."),
        ("help atack", "Unknown command “atack”. Did you mean “attack”?"),
    ],
)
def test_a_mistake_is_named(gm, line, message):
    assert message in gm.refused(line, Malformed)


def test_help_narrows_to_the_words_given(gm):
    assert str(gm("help End Fight")).splitlines()[:-1] == ["end fight"]
    assert "dice F F" in str(gm("help dice"))


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_lists_every_command(game):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8").replace("\\|", "|")
    listed = re.findall(r"`([^`\n]+)`", manual)
    assert [pattern.help for pattern in typed.grammar(game)[0] if pattern.listed and pattern.help not in listed] == []


def test_a_command_takes_several_names_and_dice_for_an_amount(slayers):
    slayers("add hero Ada", "add 2 Goblin", "set Ada Goblin 1 Goblin 2 max_life 20")
    slayers("damage Ada, Goblin 1, Goblin 2 9", "heal Ada Goblin 2 2d6+1 dice 1 2", "modify Ada Goblin 1 Abwehr 30")
    assert [(unit.life, unit.value("defense") >= 30) for unit in slayers.state.units.values()] == [
        (15, True),
        (11, True),
        (15, False),
    ]
    slayers("delete Goblin 1 Goblin 2", "undo")
    assert len(slayers.state.units) == 3
