import pytest

from tests.console.shell import referee


@pytest.fixture
def campaign(tmp_path):
    """A new game of Dungeonslayers by `jsdsh`, with a hero and a foe."""
    path = tmp_path / "game.referee"
    assert referee("new", path, "--game", "slayers", "--rules", "jsdsh", "--seed", 1) == (0, f"Made {path}.\n", "")
    setup = "add hero Ada\nadd foe Orc\nset Ada melee 12\nset Orc defense 15\nplace Ada 1 1\nplace Orc 2 1"
    assert referee("play", path, typed=setup).status == 0
    return path
