"""A spell that is typed as a few fields is an entry like any other."""

from referee.base.errors import Refusal
from tests.slayers.asking import stats
from tests.slayers.own_spells import BARK, DART, MEND


def test_its_fields_can_be_changed_afterwards(duel):
    duel(f"give Ann {DART}", "gear Ann Dart effect healing kind chant bonus 3", "damage Ann 9")
    assert duel("cast Ann dice 9").report["value"] == 4 + 3 + 3
    assert stats(duel, "Ann", "life") == 20


def test_a_spell_of_the_book_has_no_such_fields(duel):
    duel("give Ann Fire ray", "gear Ann Feuerstrahl bonus 4")
    assert "effect" in duel.refused("gear Ann Feuerstrahl effect healing")
    assert duel("odds cast Ann on Orc").report["hit"] > 0.55


def test_its_modifier_lasts_for_the_result_and_its_cooldown_runs_on_the_clock(duel):
    duel(f"give Ann {BARK}", "cast Ann dice 4", "pass 3 rounds")
    assert stats(duel, "Ann", "defense") == 13
    assert "cooling down" in duel.refused("cast Ann", Refusal)
    duel("pass 2 rounds")
    assert stats(duel, "Ann", "defense") == 10
    duel("cast Ann dice 4")


def test_talents_count_for_it(duel):
    duel(f"give Ann {MEND}", "give Ann 2 Carer")
    assert duel("cast Ann dice 4").report["value"] == 4 + 3 + 1 + 2
