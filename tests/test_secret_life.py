"""A secret change of a hero's maximum life does not show in the numbers that the players read."""


def test_the_players_never_read_a_life_above_the_known_maximum(slayers):
    slayers("add Borin", "add Goblin", 'modify Borin max_life +9 "Boon" secret', "damage Borin 3")
    slayers("attack Goblin Borin melee dice 4 20")
    assert slayers.unit("Borin").life == 24
    assert slayers.shown(players=True)["units"][0]["stats"] == {"life": 22, "max_life": 22}
    assert [line.partition(".")[0] for line in slayers.log(players=True)] == ["4 damage to Borin"]
