import pytest

from referee.campaign.table import Table
from referee.console import examples
from referee.storage.settings import Settings
from tests.window.hands import Hands
from ui.window import Window


@pytest.fixture
def launch(qtbot):
    """Opens the window as `referee [FILE]` does."""

    def open_window(path=None, **settings):
        window = Window(Settings.read().model_copy(update={"language": "en", **settings}), path)
        qtbot.addWidget(window)
        window.resize(1366, 768)
        with qtbot.waitActive(window):
            window.show()
        hands = Hands(qtbot, window)
        hands.settle()
        return hands

    return open_window


@pytest.fixture
def play(launch, tmp_path):
    """Opens a new campaign, or a game's example."""

    def open_new(game, preset="jsdsh", example=False, **settings):
        path = tmp_path / f"{game} {len(list(tmp_path.iterdir()))}.referee"
        (examples.create if example else Table.create)(path, game, preset, 1).close()
        return launch(path, **settings)

    return open_new
