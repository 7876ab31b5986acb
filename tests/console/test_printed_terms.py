"""Tests and difficulties are typed as the German and the English book print them."""

from referee.base.shipped import shipped_table
from referee.slayers.book import rulebook

# Each stat has another figure, so that a sum tells which were taken.
ILSA = "sheet Ilsa body 8 agility 6 spirit 4 strength 2 hardness 3 movement 1 skill 5 mind 7 aura 9"
PRINTED = {
    **dict.fromkeys(("GEI+VE", "gei + ve", "(GEI+VE)", "Geist+Verstand", "MND+IN", "Mind+Intellect"), 11),
    **dict.fromkeys(("Bemerken", "perception", "Bemerken-Probe", "Bemerken (GEI+VE)", "Wissen (Geschichte)"), 11),
    **dict.fromkeys(("KÖR+ST", "KOER+ST", "BOD+ST", "Kraftakt", "Melee Attack", "Schlagen"), 10),
    **dict.fromkeys(("MOB+AG", "Mobility+Agility", "AGI+BE", "Probe Schleichen", "Probe auf Schleichen"), 7),
    **dict.fromkeys(("GEI+VE/+AU", "GEI+VE oder AU", "GEI+VE+2", "Bemerken (+2)", "Bemerken leicht"), 13),
    **dict.fromkeys(("KÖR+HÄ−4", "Gift trotzen sehr schwer", "Defy poison very difficult"), 7),
    "Schlösser öffnen äußerst schwer": 1,
    "Targeted Spellcasting normal": 9,
    "GEI+VE+Alchemie": 13,
}


def test_a_test_is_typed_as_it_is_printed(slayers):
    slayers("add hero Ilsa", ILSA, "force learn Ilsa Alchemie 2")
    assert {test: slayers(f"test Ilsa {test} dice 5").report["value"] for test in PRINTED} == PRINTED


def test_stats_classes_and_conditions_are_typed_as_they_are_printed(slayers):
    slayers("add hero Ada", "sheet Ada KÖR 8 mobility 6 klasse sorcerer", "set Ada HÄ 2", "set Ada HP 5")
    slayers("modify Ada DEF 2", "condition Ada Geblendet for 2 Runden")
    ada = slayers.unit("Ada")
    assert (ada.body, ada.agility, ada.hardness, ada.life, ada.calling) == (8, 6, 2, 5, "black mage")
    assert (ada.modifiers[0].stat, slayers.shown()["units"][0]["conditions"]) == ("defense", ["blinded"])
    slayers("add Orc")
    assert slayers("odds attack Orc Ada Schlagen").report == slayers("odds attack Orc Ada melee").report


def test_the_english_editions_names_find_what_ships(slayers):
    table = shipped_table("slayers/english_edition.toml")
    for kind in ("talent", "spell"):
        for ours, printed in table[kind].items():
            assert {rulebook.find(name, kind).name for name in printed} == {ours}
    slayers("add hero Ada", "give Ada Sword, long", "give Ada Shield, wooden", "give Ada Fire Beam")
    ada = slayers.unit("Ada")
    assert [thing.name for thing in (*ada.weapons, *ada.armour, *ada.spells)] == [
        "Longsword",
        "Wooden shield",
        "Fire ray",
    ]
