"""Proposed encounters, held against forecasts of the same groups once they are in the game."""

import pytest

from referee.base.errors import Impossible
from referee.slayers.queries.characters import bands, bestiary
from referee.slayers.tactics import proposals
from tests.slayers.asking import at_once


@pytest.fixture
def pair(new_gm):
    gm = new_gm("slayers", "rulebook")
    at_once(gm, "add ready-made fighter", "add ready-made scout")
    return gm


def test_every_creature_of_a_band_ships(slayers):
    members = {name for band in bands.of_kind(slayers.state, None) for name in (*band.troops, *band.leaders)}
    assert members - bestiary.makers(slayers.state).keys() == set()


def test_three_groups_of_a_kind_are_as_hard_as_asked(pair):
    before = pair.table.position
    groups = pair("encounter hard of raiders").report["encounters"]
    assert pair.table.position == before
    assert len({tuple(group["creatures"].items()) for group in groups}) == 3
    raiders = [{*band.troops, *band.leaders} for band in bands.of_kind(pair.state, "raiders")]
    for group in groups:
        assert 0.7 <= group["chance"] <= 0.9
        assert any(band >= group["creatures"].keys() for band in raiders)
    pair(*(f"add {count} {name}" for name, count in groups[0]["creatures"].items()))
    assert pair("forecast").report["chance"] == pytest.approx(groups[0]["chance"], abs=0.07)


def test_a_leader_who_is_too_much_alone_is_said_to_be(pair):
    outcome = pair("encounter easy led by Iron golem")
    assert outcome.report["encounters"] == []
    assert "The nearest is 1 × Iron golem, against which the party wins 0 %" in str(outcome)


def test_an_encounter_needs_a_party(slayers):
    assert "needs a hero" in slayers.refused("encounter fair", Impossible)


def test_a_proposal_says_who_alone_can_harm_a_creature(new_gm):
    gm = new_gm("slayers", "rulebook")
    at_once(gm, "add hero Ann", "add hero Bob", "give Ann Longsword", "give Bob Longsword")

    def warning(*creatures):
        return str(proposals.immunity(gm.state, tuple((bestiary.find(gm.state, name), 1) for name in creatures)) or "")

    assert (warning("Goblin"), warning("Ghost")) == ("", "Nobody can harm the Ghost")
    gm("take Ann Longsword", "give Ann Longsword +1")
    assert warning("Goblin", "Ghost") == "Only Ann can harm the Ghost"


def test_a_caster_of_many_spells_is_not_tried_unasked(pair, monkeypatch):
    [band] = [band for band in bands.of_kind(pair.state, None) if "Eyeball" in band.troops]
    monkeypatch.setattr(bands, "of_kind", lambda *_: [band._replace(troops=("Eyeball",))])
    assert str(pair("encounter deadly of monsters")) == "No such group was found."
