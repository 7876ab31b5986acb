import shutil
from contextlib import closing
from datetime import datetime, timedelta

from referee.campaign import table as tables
from referee.campaign.table import Table
from referee.storage import backups
from tests.gm import Gm


def heads(gm, reason):
    """At which step each backup of this kind stands, newest first."""
    found = []
    for backup in backups.of(gm.table.file.path):
        if backup.reason == reason:
            with closing(Table(backup.path)) as table:
                found.append(table.position.head)
    return found


def block_backups(home):
    shutil.rmtree(home / "backups", ignore_errors=True)
    home.mkdir(exist_ok=True)
    (home / "backups").write_text("A file where the folder should be")


def test_a_session_is_backed_up_before_and_after_but_no_moment_twice(slayers):
    slayers("note a", "note b")
    slayers.reopen()
    slayers("note c")
    slayers.reopen()
    assert heads(slayers, "routine") == [3, 2, 0]


def test_only_looking_makes_no_backup(slayers):
    slayers("show", "odds d6")
    slayers.reopen()
    assert backups.every() == []


def test_a_long_session_is_backed_up_on_the_way(slayers):
    slayers(*["note a"] * (tables.STEPS_BETWEEN_BACKUPS + 1))
    assert heads(slayers, "routine") == [200, 0]


def test_the_ten_newest_stay_and_the_first_of_the_day(slayers):
    for _ in range(14):
        slayers("note a")
        slayers.reopen()
    assert heads(slayers, "routine") == [*range(14, 4, -1), 0]


def test_the_first_backups_of_thirty_days_of_play_stay(slayers):
    slayers("note a")
    path = slayers.table.file.path
    today = backups.of(path)[0]
    mornings = [today.made.replace(hour=9) - timedelta(weeks=week) for week in range(1, 41)]
    evenings = [morning + timedelta(hours=9) for morning in mornings]
    for made in mornings + evenings:
        shutil.copy(today.path, today.path.with_name(f"{made:%Y-%m-%d_%H-%M-%S-%f} routine 0.referee"))
    slayers.reopen()
    assert {backup.made for backup in backups.of(path)[1:]} == {today.made, *mornings[:29], *evenings[:4]}


def test_what_a_killed_backup_left_is_never_offered_and_is_cleared_later(slayers):
    slayers("note a")
    folder = backups.every()[0].path.parent
    old, new = (
        folder / f"{when:%Y-%m-%d_%H-%M-%S-%f} routine 1.part" for when in (datetime(2020, 1, 1), datetime.now())
    )
    old.touch()
    new.touch()
    slayers.reopen()
    assert (old.exists(), new.exists(), heads(slayers, "routine")) == (False, True, [1, 0])


def test_campaigns_of_one_name_keep_their_backups_apart(tmp_path):
    for folder in ("one", "two"):
        (tmp_path / folder).mkdir()
        gm = Gm.create(tmp_path / folder / "My [1st] game.referee", "slayers")
        gm(f"note {folder}")
        gm.table.close()
    assert [backup.campaign for backup in backups.every()] == ["My [1st] game"] * 4
    assert heads(gm, "routine") == [1, 0]


def test_undo_and_a_backup_both_bring_back_a_wrecked_campaign(slayers):
    slayers("add hero Ada", "add 2 Goblin", "place Ada 3 3")
    good = slayers.state
    slayers.reopen()
    slayers("delete Ada", "delete Goblin 1", "draw wall 0 0 to 29 19")
    slayers.reopen()
    earlier = backups.of(slayers.table.file.path)[1]
    restored = [backups.restore(earlier), backups.restore(earlier)]
    assert restored[0] != restored[1]
    with closing(Table(restored[0])) as table:
        assert (table.state, table.position.head) == (good, 3)
    assert slayers.state != good
    slayers("undo", "undo", "undo")
    assert slayers.state == good


def test_going_on_after_a_jump_keeps_the_dropped_steps(slayers):
    slayers("add hero Ada", "add hero Bea")
    dropped = slayers.state
    slayers("jump to 1")
    slayers.reopen()
    assert heads(slayers, "dropped") == []
    slayers("add hero Cid")
    assert not slayers.table.can_redo
    [backup] = [backup for backup in backups.every() if backup.reason == "dropped"]
    with closing(Table(backups.restore(backup))) as table:
        table.redo()
        assert table.state == dropped


def test_five_undos_are_worth_a_backup_and_four_are_not(slayers):
    slayers(*["note a"] * 9, *["undo"] * 4, "note b")
    assert heads(slayers, "dropped") == []
    slayers(*["undo"] * 5, "note c")
    assert heads(slayers, "dropped") == [1]


def test_dropped_steps_are_kept_beside_the_campaign_while_no_backup_can_be_made(slayers, home):
    slayers("note a", "note b", "jump to 0")
    block_backups(home)
    slayers("note c")
    kept = slayers.table.file.path.with_stem("campaign 1 (undone steps)")
    assert [str(warning) for warning in slayers.table.warnings()] == [
        f"No backups can be made, so the 2 undone steps are kept in {kept}."
    ]
    with closing(Table(kept)) as table:
        table.jump(2)
        assert (Gm(table).log(), slayers.log()) == (["Note: a", "Note: b"], ["Note: c"])


def test_a_routine_backup_that_fails_is_logged_and_play_goes_on(slayers, home):
    block_backups(home)
    slayers("note a")
    assert slayers.log() == ["Note: a"]
    assert "FileProblem" in (home / "errors.log").read_text()
    slayers(*["note b"] * tables.STEPS_BETWEEN_BACKUPS)
    [warning] = slayers.table.warnings()
    assert str(warning).startswith("Your actions are saved, but no backups can be made.")
