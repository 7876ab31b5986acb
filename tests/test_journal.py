"""The journal writes itself, follows undo, and tells the players only what they know."""

from datetime import date

import pytest

from referee.campaign import journal
from referee.engine import evenings
from referee.engine import journal as writing
from referee.exchange import exporting

PARTY = "add hero Ann", "add hero Bob", "sheet Ann body 8", "sheet Bob body 8"


def told(gm, players=False):
    return [each["lines"] for each in gm("journal players" if players else "journal").report["evenings"]]


@pytest.fixture
def turn_calendar(monkeypatch):
    def turn(day):
        for module in (evenings, writing):
            monkeypatch.setattr(module, "today", lambda: date(2030, 3, day))

    turn(12)
    return turn


@pytest.fixture
def evening(slayers):
    slayers(*PARTY, "room new 1 Stairs", "room new 2 Traitor's den", "room 2 creatures 3 goblins")
    slayers("room 2 text > Smoke hangs under the beams.", "room 1 enter", "room 2 enter", "room 2 show", "room 2 fight")
    slayers("add Orc hidden", "damage Bob 20", "heal Bob 5", "damage Goblin 1 Goblin 2 Orc 1 99", "leave Goblin 3")
    slayers("end fight", "note Ann owes the ferryman.", "award heroes 60", "award heroes 50")
    return slayers


def test_an_evening_is_a_few_lines_of_story(evening):
    assert told(evening) == [
        [
            "Stairs, Traitor's den. Bob fell, and got up again.",
            "They defeated 2 × Goblin and Orc in 1 round. Goblin got away.",
            "Ann owes the ferryman.",
            "110 experience each.",
            "Ann and Bob reached level 2.",
        ]
    ]


def test_the_players_read_only_what_they_know(evening, tmp_path):
    assert told(evening, players=True) == [
        [
            "Stairs. “Smoke hangs under the beams.”",
            "Bob fell, and got up again.",
            "They defeated 2 × Goblin in 1 round. Goblin got away.",
            "110 experience each.",
            "Ann and Bob reached level 2.",
        ]
    ]
    for name in ("theirs.md", "theirs.html"):
        exporting.export_journal(evening.table, tmp_path / name, players=True)
        written = (tmp_path / name).read_text("utf-8")
        assert [word for word in ("Goblin", "Orc", "Traitor", "ferryman") if word in written] == ["Goblin"]


def test_the_gm_shares_rewrites_and_strikes_out_lines(evening):
    evening("evening 1 line 5 public", "evening 1 line 6 text <b>A reward</b>", "evening 1 line 7 delete")
    assert told(evening, players=True)[0][-2:] == ["Ann owes the ferryman.", "<b>A reward</b>"]
    assert "6 lines" in evening.refused("evening 1 line 7 private")


def test_it_follows_undo_and_outlasts_a_restart(evening):
    whole = told(evening)
    evening("undo")
    assert told(evening)[0][-1] == "60 experience each."
    evening.reopen()
    evening("redo")
    assert told(evening) == whole


@pytest.mark.parametrize("game", ["slayers", "wizard"])
def test_ending_an_evening_begins_the_next_with_its_first_line(new_gm, game):
    gm = new_gm(game)
    gm("end evening", "note One.", "end evening", "end evening", "note Two.", "evening 1 note More.")
    assert told(gm) == [["One.", "More."], ["Two."]]
    assert told(gm, players=True) == []


def test_a_later_day_is_another_evening_and_preparing_is_none(slayers, turn_calendar):
    slayers(*PARTY, "give Ann Torch", "use Ann Torch", "pass 70 minutes", "award heroes 100")
    assert not journal.is_due(slayers.table)
    turn_calendar(15)
    slayers("note Bring the map.")
    turn_calendar(19)
    assert journal.is_due(slayers.table)
    assert " ".join(map(str, journal.standing(slayers.table))) == (
        "Day 1, 9:10. Ann's light (Torch) has 50 minutes left. Ann and Bob have points to spend."
    )
    slayers("award Ann 5")
    assert [str(each.date) for each in journal.evenings(slayers.table)] == ["12 March 2030", "19 March 2030"]
    assert told(slayers)[1] == ["Bring the map.", "5 experience for Ann."]


def test_a_secret_deed_and_a_hidden_hero_stay_out_of_the_players_journal(slayers):
    slayers(*PARTY, "award heroes 5", "secret award heroes 7", "add hero Spy", "award Spy 9", "hide Spy")
    assert told(slayers, players=True) == [["5 experience each."]]


def test_the_wizards_journal_tells_of_visitors_and_ranks(wizard):
    wizard("rule party_names off", "party E 1 at 0 0 0")
    visitor = list(wizard.state.units.values())[-1].name
    wizard(f'damage "{visitor}" 999')
    assert told(wizard)[0][0] == "Party 1 came, and was wiped out."
    assert len(told(wizard, players=True)[0]) == len(told(wizard)[0])
    assert "The wizard has 200 mana" in str(journal.standing(wizard.table)[0])


@pytest.mark.parametrize(
    ("title", "is_told"),
    [
        ("The storeroom", True),
        ("Die Zellen", True),
        ("Große Halle", True),
        ("Secret chamber", False),
        ("Fallenraum", False),
        ("The mimic's hall", False),
        ("???", False),
    ],
)
def test_the_players_read_a_rooms_title_only_if_it_can_spoil_nothing(slayers, title, is_told):
    slayers(*PARTY, f"room new 1 {title}", "room 1 enter", "award Ann 5")
    assert (title in told(slayers, players=True)[0][0]) == is_told
    assert (title in str(journal.standing(slayers.table, players=True)[0])) == is_told


def test_the_gm_tells_the_places_so_far_in_one_step(slayers):
    slayers(*PARTY, "adventure new The False Abbot", "room new 1 Lair", "room new 2 Ambush", "room 1 enter")
    slayers("evening 1 places public", "room 2 enter")
    theirs = journal.evening(slayers.table, 1, players=True)
    assert (theirs.title, [str(line.whole) for line in theirs.lines]) == ("The False Abbot", ["Lair."])
    assert list(map(str, journal.untold_titles(slayers.table, 1))) == ["Ambush"]


def test_a_journey_has_a_line_of_its_own_and_the_day_is_named_once(slayers):
    slayers(*PARTY, "room new 1 Hall", "room 1 enter", "pass 1 hour", "travel 50 km to Eschbach", "award Ann 5")
    assert [(str(line.time), str(line.whole)) for line in journal.evening(slayers.table, 1).lines] == [
        ("Day 1, 8:10", "Hall."),
        ("9:10", "They travelled 50 km on foot along the road to Eschbach."),
        ("Day 2, 12:10", "5 experience for Ann."),
    ]
    assert str(journal.standing(slayers.table)[0]) == "They are in Eschbach. Day 2, 12:10."
