import pytest

from tests.slayers.asking import at_once


@pytest.fixture(params=["jsdsh", "rulebook"])
def either(request, new_gm):
    """An empty campaign in each preset, for what must hold in both."""
    return new_gm("slayers", request.param)


def _duel(gm):
    ann = "sheet Ann body 8 strength 4 hardness 2 agility 6 movement 2 skill 5 spirit 4 mind 1 aura 3"
    at_once(gm, "add hero Ann", ann, "add foe Orc", "sheet Orc body 10 hardness 5 agility 4 experience 75")
    return gm


@pytest.fixture
def duel(either):
    """Ann has melee 12, shoot 11, defense 10, life 20, initiative 8 and walk 4. Orc has defense 15 and life 25."""
    return _duel(either)


@pytest.fixture
def plain(slayers):
    """The same two, in the `jsdsh` preset only."""
    return _duel(slayers)


@pytest.fixture
def detailed(new_gm):
    """The same two, in the `rulebook` preset only."""
    return _duel(new_gm("slayers", "rulebook"))


@pytest.fixture
def trio(slayers):
    """A fight in which A, B and C act in this order, and it is A's turn."""
    agilities = ("set A agility 9", "set B agility 6", "set C agility 3")
    at_once(slayers, "add hero A", "add foe B", "add hero C", *agilities, "fight")
    return slayers
