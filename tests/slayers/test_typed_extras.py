"""Portraits and the library by typed command."""

import pytest
from PIL import Image

from referee.storage import library


def test_a_creature_goes_to_another_campaign_with_its_portrait(new_gm, tmp_path):
    Image.new("RGB", (40, 60), "red").save(tmp_path / "a face.png")
    first, second = new_gm("slayers"), new_gm("slayers")
    first("add foe Warden", "set Warden body 9", f"portrait Warden from {tmp_path / 'a face.png'}")
    first("bestiary keep Warden", "bestiary share Warden")
    second("add Warden")
    warden = second.unit("Warden 1")
    assert (warden.max_life, warden.portrait) == (19, first.unit("Warden").portrait)
    assert second.table.file.picture(warden.portrait) == first.table.file.picture(warden.portrait) != b""
    second("portrait Warden off")
    assert second.unit("Warden 1").portrait is None


@pytest.mark.parametrize(
    ("creature", "plural"),
    [
        ("Giant rat", "Riesenratten"),
        ("Skeleton", "Skelette"),
        ("Wolf", "Wölfe"),
        ("Wolf", "wolves"),
        ("Mummy", "mummies"),
    ],
)
def test_all_of_a_kind_are_found_by_their_plural_in_either_language(slayers, creature, plural):
    slayers(f"add 2 {creature}", "add Orc", f"delete all {plural}")
    assert [unit.name for unit in slayers.state.units.values()] == ["Orc 1"]


def test_sharing_a_creature_loses_no_other_of_that_name(new_gm):
    first, second = new_gm("slayers"), new_gm("slayers")
    for gm, body in ((first, 3), (second, 9)):
        gm("add foe Gnasher", f"sheet Gnasher body {body}", "bestiary keep Gnasher", "bestiary share Gnasher")
    assert [creature.body for creature in library.read().creatures] == [9]
    assert {each.name: each.body for each in second.state.bestiary.values()} == {"Gnasher": 9, "Gnasher (2)": 3}
