"""Tests and difficulties are typed as the German and the English book print them."""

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
