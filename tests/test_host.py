"""The host alone: waiting dice, rights and languages, with no window and no server."""

import threading

import pytest

from referee.base.errors import Forbidden, Malformed
from referee.base.text import speaking, text, tr
from referee.campaign.host import Host
from referee.campaign.requests import Attempt
from referee.console import typed
from referee.engine import by_hand, expressions
from referee.engine.intents import GM, Intent, Viewer
from referee.storage.settings import Settings


class Hurt(Intent):
    """A deed that rolls a d6, and takes that from the hero's life."""

    unit: int

    @property
    def acts_for(self):
        return self.unit

    def run(self, play):
        by_hand.change_life(play, self.unit, -expressions.roll(play, "d6"))


class Stroll(Hurt):
    timing = "walk"


class Ponder(Hurt):
    timing = "any"


def seat(gm, real_dice="heroes"):
    gm("add hero Ada", "add hero Bea", "add Goblin", "set Ada initiative 30", "set Bea initiative 20")
    gm("set Ada Bea max_life 50")
    gm.host = Host(gm.table, Settings(real_dice=real_dice))
    gm.host.put_on_phones(frozenset(gm.unit(name).id for name in ("Ada", "Bea")))
    return gm.host, Viewer((gm.unit("Ada").id,)), Viewer((gm.unit("Bea").id,))


def begin(gm, line, **how):
    return gm.host.run(Attempt(typed.parse(line, "slayers", gm.state), **how))


def test_several_wait_at_once_and_each_is_answered_by_its_own_player_or_the_gm(slayers):
    host, ada, bea = seat(slayers)
    slayers("set Ada Bea body 10", "ask Ada Bea body")
    (for_ada,), (for_bea,) = host.requests_for(ada), host.requests_for(bea)
    assert host.requests_for(GM) == []
    with pytest.raises(Forbidden):
        host.answer(for_ada.id, "3", bea)
    host.answer(for_bea.id, "17", bea)
    host.answer(for_ada.id, "3")
    with pytest.raises(Forbidden, match="already"):
        host.answer(for_ada.id, "20", ada)
    beas, adas, tally = slayers.log()[-3:]
    assert tally.startswith("Group test")
    assert ("Bea" in beas, "17✎" in beas, "Ada" in adas, "3✎" in adas, host.requests) == (True, True, True, True, {})


def test_a_waiting_command_keeps_the_apps_dice_whatever_is_rolled_meanwhile(new_gm):
    def totals(rolls_between):
        gm = new_gm("slayers")
        host, *_ = seat(gm, "all")
        begin(gm, "roll d1000 + d6")
        host.answer(*host.requests, "")
        others = [gm("roll d1000").report["total"] for _ in range(rolls_between)]
        host.answer(*host.requests, "4")
        return int(gm.log()[-1].rpartition("= ")[2]) - 4, others

    alone, _ = totals(0)
    disturbed, others = totals(3)
    assert disturbed == alone
    assert len({alone, *others}) == 4


def test_a_face_that_cannot_be_costs_none_that_was_given_before(slayers):
    host, *_ = seat(slayers, "all")
    begin(slayers, "roll 2d6")
    host.answer(*host.requests, "5")
    with pytest.raises(Malformed):
        host.answer(*host.requests, "7")
    host.answer(*host.requests, "2")
    assert slayers.log()[-1].endswith("= 7")


def test_a_player_acts_only_for_his_own_and_in_a_fight_only_on_their_turn(slayers):
    host, ada, bea = seat(slayers, "off")
    for other in ("Bea", "Goblin 1"):
        with pytest.raises(Forbidden, match="not yours"):
            host.submit(Hurt(unit=slayers.unit(other).id), ada)
    with pytest.raises(Forbidden, match="not yours"):
        host.submit(Intent(), ada)
    slayers("fight")
    with pytest.raises(Forbidden, match="not your turn"):
        host.submit(Hurt(unit=bea.heroes[0]), bea)
    assert [unit.life for unit in map(slayers.unit, ("Ada", "Bea"))] == [50, 50]
    host.submit(Ponder(unit=bea.heroes[0]), bea)
    host.submit(Stroll(unit=ada.heroes[0]), ada)
    assert all(unit.life < 50 for unit in map(slayers.unit, ("Ada", "Bea")))


def test_outside_a_fight_players_walk_only_with_leave_and_do_nothing_while_held(slayers):
    host, ada, _ = seat(slayers, "off")
    with pytest.raises(Forbidden, match="GM moves"):
        host.submit(Stroll(unit=ada.heroes[0]), ada)
    slayers("phones walk on")
    host.submit(Stroll(unit=ada.heroes[0]), ada)
    slayers("jump to 5")
    with pytest.raises(Forbidden, match="holding"):
        host.submit(Ponder(unit=ada.heroes[0]), ada)
    assert slayers.table.can_redo


def test_a_deed_acts_once_is_one_step_and_says_who_did_it(slayers):
    host, ada, _ = seat(slayers, "off")
    deed, head = Hurt(unit=ada.heroes[0], revision=host.revision), slayers.table.position.head
    host.submit(deed, ada, "tap 1")
    host.submit(deed, ada, "tap 1")
    with pytest.raises(Forbidden, match="moved on"):
        host.submit(deed, ada, "tap 2")
    assert slayers.table.position.head == head + 1
    assert slayers.log()[-1] == "Done by the player of Ada."
    slayers("undo")
    assert slayers.unit("Ada").life == 50


def test_a_deed_that_waits_is_given_up_when_its_turn_is_over(slayers):
    host, ada, _ = seat(slayers)
    slayers("fight")
    host.submit(Hurt(unit=ada.heroes[0]), ada)
    with pytest.raises(Forbidden, match="still waiting"):
        host.submit(Hurt(unit=ada.heroes[0]), ada)
    slayers("note It rains")
    assert len(host.requests_for(ada)) == 1
    slayers("next")
    assert (host.requests, slayers.unit("Ada").life) == ({}, 50)


def test_the_gms_attack_waits_for_the_defenders_player_but_a_secret_roll_does_not(slayers):
    host, ada, _ = seat(slayers)
    slayers("set Goblin 1 melee 19", "set Ada defense 8")
    begin(slayers, "secret test Ada body", secret=True)
    assert (len(host.requests_for(GM)), host.requests_for(ada)) == (1, [])
    host.cancel(*host.requests)
    begin(slayers, "attack Goblin 1 Ada +1")
    (request,) = host.requests_for(ada)
    # JSDSH wants a roll under the value.
    assert request.need.stakes.succeeds_up_to == 7
    with pytest.raises(Forbidden):
        host.cancel(request.id, ada)


def test_a_viewers_language_is_nobody_elses():
    heard = []
    with speaking("de"):
        other = threading.Thread(target=lambda: heard.append(tr("window.cancel")))
        other.start()
        other.join()
        heard.append(tr("window.cancel"))
    assert [*heard, tr("window.cancel")] == ["Cancel", "Abbrechen", "Cancel"]


class Trespass(Hurt):
    def run(self, play):
        play.dice.roll(20, text("word.plain", value="Ambush by the miller"))


def test_a_die_for_the_gms_tables_is_his_even_in_a_players_deed(slayers):
    host, ada, _ = seat(slayers)
    host.submit(Trespass(unit=ada.heroes[0]), ada)
    assert (len(host.requests_for(GM)), host.requests_for(ada)) == (1, [])
