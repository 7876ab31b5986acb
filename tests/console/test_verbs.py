import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import QT_PROBLEM
from tests.console.shell import COMMAND, real_referee, referee


@pytest.mark.parametrize(
    "arguments",
    [
        "plya",
        "--loud",
        "new x.referee",
        "new x.referee --game chess",
        "new x.referee --game wizard --seed abc",
        "new x.referee --game wizard --rules mine",
        "new x.referee --game slayers --mana 5",
        "play",
        "play x.referee a b",
        "show",
        "import x.referee",
        "export x.referee",
        "roll",
    ],
)
def test_wrong_usage_exits_with_2(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, err = referee(*arguments.split())
    assert (status, out, bool(err), list(tmp_path.iterdir())) == (2, "", True, [])


@pytest.mark.parametrize(("arguments", "opened"), [((), None), (("game.referee",), Path("game.referee"))])
def test_without_a_verb_the_window_opens(arguments, opened):
    seen = []
    assert referee(*arguments, open_window=lambda path: seen.append(path) or 0).status == 0
    assert seen == [opened]


def test_new_never_overwrites(campaign):
    before = campaign.read_bytes()
    assert referee("new", campaign, "--game", "wizard") == (
        1,
        "",
        f"{campaign} already exists, and is not overwritten.\n",
    )
    assert campaign.read_bytes() == before


@pytest.mark.parametrize("option", ["--depth=0", "--depth=100", "--mana=-1", f"--mana={10**400}", f"--st={10**20}"])
def test_new_refuses_an_impossible_start_and_leaves_no_file(tmp_path, option):
    status, _, err = referee("new", tmp_path / "game.referee", "--game", "wizard", option)
    assert (status, list(tmp_path.iterdir())) == (1, [])
    assert "must be at" in err


def test_new_in_a_missing_folder_names_the_cause(tmp_path):
    path = tmp_path / "nowhere" / "game.referee"
    assert referee("new", path, "--game", "wizard") == (1, "", f"Cannot use {path}: No such file or directory.\n")


@pytest.mark.parametrize(
    "name", ["a b#c%20", "Höhle 🐉", *(["a?b", "caf\udce9"] if sys.platform == "linux" else [])], ids=ascii
)
def test_any_file_name_will_do(tmp_path, name):
    path = tmp_path / f"{name}.referee"
    assert referee("new", path, "--game", "slayers").status == 0
    assert referee("play", path, typed="note a") == (0, "Note: a\n", "")
    assert referee("show", path, "--json").objects[0]["title"] == name.replace("\udce9", "?")


@pytest.mark.parametrize(("preset", "success"), [("jsdsh", False), ("rulebook", True)])
def test_the_preset_decides_a_roll_equal_to_the_value(tmp_path, preset, success):
    referee("new", tmp_path / "g", "--game", "slayers", "--rules", preset)
    assert referee("play", tmp_path / "g", "--json", typed="test 12 dice 12").objects[0]["success"] is success


def test_the_seed_decides_the_rolls(tmp_path):
    rolled = []
    for name, seed in (("a", 5), ("b", 5), ("c", 6)):
        referee("new", tmp_path / name, "--game", "wizard", "--seed", seed)
        rolled.append(referee("play", tmp_path / name, typed="roll 9d100").out)
    assert rolled[0] == rolled[1] != rolled[2]


def test_play_stops_at_the_first_refusal_unless_told_to_keep_going(campaign):
    script = "note a\n\nundoo\nnote b"
    complaint = "Line 3: Unknown command “undoo”. Did you mean “undo”? “help” lists the commands.\n"
    assert referee("play", campaign, typed=script) == (1, "Note: a\n", complaint)
    assert referee("play", campaign, "--keep-going", typed=script) == (1, "Note: a\nNote: b\n", complaint)


def test_a_refusal_by_the_rules_points_to_force(campaign):
    assert referee("play", campaign, typed="place Orc 9 9\nattack Ada Orc melee").err.endswith("to do it anyway.\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_script_reads_as_editors_save_it(campaign, tmp_path, encoding, ending):
    script = tmp_path / "script.txt"
    script.write_bytes(ending.join(["add hero „Jürgen Groß“", "", "note 5 €"]).encode(encoding))
    for arguments in ((script, "--json"), ("--json", script)):
        added, noted = referee("play", campaign, *arguments).objects
        assert (added["text"], noted["text"]) == ("GM: added Jürgen Groß.", "Note: 5 €")
        referee("play", campaign, typed="undo\nundo")


def test_standard_input_is_utf8_and_nothing_else_is_saved(campaign):
    assert referee("play", campaign, typed="\ufeffnote ü\r\nnote b\r\n") == (0, "Note: ü\nNote: b\n", "")
    status, _, err = referee("play", campaign, "-", typed="add hero Jürgen".encode("cp1252"))
    assert (status, err[:36]) == (1, "Line 1: The line is not valid UTF-8.")


def test_a_script_may_be_empty_but_not_missing(campaign, tmp_path):
    script = tmp_path / "script.txt"
    assert referee("play", campaign, script) == (1, "", f"Cannot use {script}: No such file or directory.\n")
    script.touch()
    assert referee("play", campaign, script) == (0, "", "")


def test_show_keeps_hidden_units_from_the_players(campaign):
    referee("play", campaign, typed="hide Orc")
    for options in ((), ("--json",)):
        assert "Orc" in referee("show", campaign, *options).out
        shown = referee("show", campaign, "--players", *options).out
        assert ("Ada" in shown, "Orc" in shown) == (True, False)


def test_what_is_exported_can_be_imported_as_one_step(campaign, tmp_path):
    rules = tmp_path / "rules.json"
    referee("play", campaign, typed="rule trap_target 50")
    assert referee("export", campaign, rules).status == 0
    referee("play", campaign, typed="undo")
    assert referee("import", campaign, rules).status == 0
    imported, _, undone = referee("play", campaign, "--json", typed="rules\nundo\nrules").objects
    assert (imported["rules"]["trap_target"], undone["rules"]["trap_target"]) == (50, 70)


@pytest.mark.parametrize(("verb", "name"), [("import", "none.csv"), ("export", "log.xyz"), ("export", "game.referee")])
def test_a_bad_import_or_export_exits_with_1(campaign, tmp_path, verb, name):
    before = campaign.read_bytes()
    status, out, err = referee(verb, campaign, tmp_path / name)
    assert (status, out, name in err, campaign.read_bytes()) == (1, "", True, before)


def test_roll():
    assert referee("roll", "2d6", "+", "3", "dice", "4", "5") == (0, "Roll 2d6 + 3: [4✎, 5✎] + 3 = 12\n", "")
    assert referee("roll", "-d1").out.endswith("= −1\n")
    assert referee("roll", "1/0") == (1, "", "The expression divides by zero.\n")


def test_each_answer_arrives_before_the_next_command_and_is_saved_by_then(campaign):
    quiet = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [*COMMAND, "play", campaign, "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, env=quiet) as player:
        player.stdin.write(b"add hero Bea\n")
        assert json.loads(player.stdout.readline())["text"] == "GM: added Bea."
        assert "Bea" in referee("show", campaign).out
    assert player.returncode == 0


def test_a_reader_that_has_left_gets_no_traceback(campaign):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "play", campaign], **pipes) as player:
        player.stdout.close()
        # On Windows, `communicate` would read from it.
        player.stdout = None
        assert (player.communicate(b"show\n")[1], player.returncode) == (b"", 1)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_to_a_full_disk_is_reported():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "roll", "d6"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "The output cannot be written: No space left on device.\n")


@pytest.mark.skipif(QT_PROBLEM is not None, reason="needs Qt")
def test_an_exported_map_has_text_without_a_window(tmp_path):
    referee("new", tmp_path / "a.referee", "--game", "slayers")
    plain = {name: value for name, value in os.environ.items() if not name.startswith("QT_")}
    assert real_referee("export", tmp_path / "a.referee", tmp_path / "map.pdf", env=plain).status == 0
    fonts = re.findall(rb"/FontName\s*/(\S+)", (tmp_path / "map.pdf").read_bytes())
    assert fonts


def test_output_is_utf8_on_any_terminal():
    ran = real_referee("roll", "d6 dice 4", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert ran == (0, "Roll d6: [4✎] = 4\n", "")


def test_only_the_window_loads_qt(tmp_path):
    program = """
import sys
from ui.launch import main
def run(*arguments):
    sys.argv[1:] = arguments
    try:
        assert main() == 0
    except SystemExit as stop:
        assert stop.code == 0
run("--version"), run("--help")
assert "pydantic" not in sys.modules
for game in ("wizard", "slayers"):
    run("new", game, "--game", game, "--example"), run("play", game), run("show", game, "--players")
run("roll", "d6")
assert not [name for name in sys.modules if name.startswith(("PySide6", "shiboken6"))]
"""
    done = subprocess.run([sys.executable, "-c", program], input=b"roll d6\nshow", capture_output=True, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, b"")
    assert re.match(rb"Referee \d+\.\d+\.\d+\s+usage: referee \[FILE\]", done.stdout)
