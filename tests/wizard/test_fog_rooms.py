"""Lifting the fog from a whole room."""


def test_a_room_ends_at_earth_and_at_its_floor(wizard):
    wizard("install downward stairs", "excavate left twice", "paint floor at 1 9 5", "paint down at 1 9 7")
    wizard("fog reveal room 1 9 8")
    assert wizard.state.revealed == {1: (*["0" * 10] * 8, "0000001111", "0000001111")}
