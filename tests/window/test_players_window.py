"""The players' window and the players' exports are the same, to the pixel, with and without each kind of secret."""

import pytest
from PySide6.QtGui import QGuiApplication, QImage

from tests.window.hands import LEFT

SLAYERS = [
    "map resize 13 8",
    "draw wall 10 0 to 10 7",
    "add Borin at 3 3",
    "add Goblin at 4 3",
    "fight",
    "force attack Borin Goblin melee dice 9 4",
]
SLAYERS_SECRETS = {
    "hidden unit": ["add Ogre at 6 6 hidden", "test Ogre melee", "damage Ogre 3"],
    "unit hidden afterwards": ["add Ogre at 6 6", "test Ogre melee", "hide Ogre"],
    "unfound trap": ["trap 5 5"],
    "secret door": ["door 10 4 secret"],
    "secret modifiers": ['modify Goblin melee +3 "Rage" secret', 'modify Borin max_life +5 "Boon" secret'],
    "secret roll": ["secret roll 2d6", "secret test Borin notice"],
    "a foe's numbers": ["set Goblin defense 19", "set Goblin max_life 40", "damage Goblin 2"],
    "notes": ["note The goblin is the miller.", "draw note 2 2 A loose stone"],
}
WIZARD = [
    "rule find_chance 0",
    "install downward stairs",
    "excavate left 3 times",
    "party E 3 at 1 9 9",
    "damage Apprentice 1 1",
]
WIZARD_SECRETS = {
    "hidden unit": ["add ogre at 1 9 8", "test Ogre st", "hide Ogre"],
    "unfound trap": ["paint trap 20 at 1 9 7"],
    "secret modifier": ['modify Wizard mhp +5 "Boon" secret'],
    "secret roll": ["secret roll 2d6"],
    "a foe's numbers": ["set Apprentice 1 st 9", "damage Apprentice 1 1"],
    "note": ["note They are scouts."],
}
CASES = [pytest.param("slayers", SLAYERS, lines, id=f"slayers: {name}") for name, lines in SLAYERS_SECRETS.items()]
CASES += [pytest.param("wizard", WIZARD, lines, id=f"wizard: {name}") for name, lines in WIZARD_SECRETS.items()]


def what_the_players_get(hands, folder):
    hands.settle()
    for name in ("map.png", "log.html", "log.md", "log.csv"):
        hands.view.files.export(folder / name, players=True)
        hands.settle()
    files = [(folder / name).read_bytes() for name in ("map.png", "log.html", "log.md", "log.csv")]
    return hands.window.players.grab().toImage(), files, hands.gm.shown(players=True)


@pytest.mark.parametrize("fog", ["off", "sight"])
@pytest.mark.parametrize(("game", "scene", "secret"), CASES)
def test_a_secret_changes_nothing_for_the_players(play, tmp_path, game, scene, secret, fog):
    hands = play(game)
    hands.set_up(*scene, f"fog {fog}")
    if secret is WIZARD_SECRETS["unfound trap"]:
        # The wizard's own player knows his traps.
        hands.set_up("rule players_side adventurers")
    hands.press("Players' window")
    before, for_the_gm = what_the_players_get(hands, tmp_path), hands.window.grab().toImage()
    hands.set_up(*secret)
    assert what_the_players_get(hands, tmp_path) == before
    assert hands.window.grab().toImage() != for_the_gm


def test_what_is_open_does_reach_the_players(play, tmp_path):
    hands = play("slayers")
    hands.set_up(*SLAYERS)
    hands.press("Players' window")
    players = hands.window.players
    assert {item.title: item.detail for item in players.roster.items} == {"Borin": "22/22", "Goblin 1": "hurt"}
    assert players.lines[-1].text().startswith("Borin attacks Goblin 1, Melee: d20 [9✎] succeeds with 9.")
    before = what_the_players_get(hands, tmp_path)
    hands.set_up("place Goblin 5 5")
    after = what_the_players_get(hands, tmp_path)
    assert (after[0] != before[0], after[1][0] != before[1][0]) == (True, True)


def test_it_gives_way_when_its_screen_is_unplugged(play):
    hands = play("slayers")
    hands.press("Players' window")
    players = hands.window.players
    hands.qtbot.mouseDClick(players, LEFT)
    assert players.isFullScreen()
    QGuiApplication.instance().screenRemoved.emit(players.screen())
    assert not players.isVisible()
    assert hands.notice.startswith("The players' screen is gone")
    hands.press("Players' window")
    assert (players.isVisible(), players.isFullScreen()) == (True, False)


def test_the_map_exports_as_a_picture_and_for_print(play, tmp_path):
    hands = play("slayers", example=True)
    for name in ("map.png", "map.pdf"):
        hands.view.files.export(tmp_path / name)
        hands.settle()
    assert QImage(str(tmp_path / "map.png")).size().toTuple() == (24 * 96, 14 * 96)
    assert (tmp_path / "map.pdf").read_bytes().startswith(b"%PDF")
