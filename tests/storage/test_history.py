import pytest

from referee.base.errors import Impossible, Unreadable
from referee.base.text import text
from tests.console.shell import referee

ROLL = "roll 8d1000"


def test_four_undos_after_a_restart_give_the_first_state(slayers):
    slayers("add hero Ada", "add foe Bob", "place Ada 1 1")
    first = slayers.state, slayers.log()
    slayers("walk Ada 2 1", "walk Ada 2 2", "set Ada strength 3", "delete Bob")
    slayers.reopen()
    slayers(*["undo"] * 4)
    assert (slayers.state, slayers.log()) == first


def test_a_jump_goes_from_any_step_to_any_other(slayers):
    moments = [(slayers.state, [])]
    for line in ("add hero Ada", "add foe Bob", "fight", "damage Ada 3", "delete Bob", "delete Ada"):
        slayers(line)
        moments.append((slayers.state, slayers.log()))
    for start in range(7):
        for step in range(7):
            slayers(f"jump to {start}", f"jump to {step}")
            assert (slayers.state, slayers.log()) == moments[step]
    for step in (-1, 7):
        assert slayers.refused(f"jump to {step}", Impossible).endswith("the history runs from 0 to 6.")


def test_undo_and_redo_say_what_they_did_and_where_they_end(slayers):
    assert slayers.refused("undo") == "There is nothing to undo."
    slayers("note a")
    assert slayers.refused("redo") == "There is nothing to redo."
    assert [str(slayers(line)) for line in ("undo", "redo")] == ["Undone: Note: a", "Redone: Note: a"]


def test_undo_does_not_reveal_the_next_roll(new_gm):
    gm, twin = new_gm("slayers"), new_gm("slayers")
    first = gm(ROLL).report["faces"]
    gm("undo")
    gm.reopen()
    second = gm(ROLL).report["faces"]
    assert first != second
    assert [twin(ROLL).report["faces"] for _ in range(2)] == [first, second]


def test_redo_never_rolls(slayers):
    slayers("add 6 Goblin", "fight", ROLL)
    rolled = slayers.state, slayers.log(), slayers.table.position.rolls
    slayers("undo", "undo")
    slayers.reopen()
    slayers("redo", "redo")
    assert (slayers.state, slayers.log(), slayers.table.position.rolls) == rolled


def test_a_long_log_reads_in_both_directions(slayers):
    slayers.table.perform(lambda play: [play.log(text("word.plain", value=number)) for number in range(450)])
    assert slayers.log() == [str(number) for number in range(450)]
    assert [str(entry.text) for entry in slayers.table.log(newest_first=True)] == slayers.log()[::-1]


@pytest.mark.parametrize("value", [None, float("inf"), "\ud800"], ids=["none", "infinite", "surrogate"])
def test_a_line_that_could_not_be_read_back_is_not_saved(slayers, value):
    def faulty(play):
        play.update(title="Changed")
        play.log(text("word.plain", value=value))

    before = slayers.state
    with pytest.raises(ValueError) as caught:
        slayers.table.perform(faulty)
    assert not isinstance(caught.value, Unreadable)
    slayers.table.perform(lambda play: play.log(text("gm.note", note="a")))
    slayers.reopen()
    assert (slayers.state, slayers.log()) == (before, ["Note: a"])


def test_an_unexpected_exception_is_logged_and_the_campaign_goes_on(slayers, home):
    slayers("add hero Ada")
    # No command leads here: the map that the state calls current does not exist.
    slayers.table.perform(lambda play: play.update(current_map=99))
    status, out, err = referee(
        "play", slayers.table.file.path, "--keep-going", typed="place Ada 1 1\nundo\nplace Ada 1 1"
    )
    log = home / "errors.log"
    assert (status, err) == (
        1,
        f"Line 1: Something went wrong (KeyError). The campaign is safe. Details are in {log}.\n",
    )
    assert out.endswith("Ada is placed at (1, 1).\n")
    assert "Traceback" in log.read_text()
