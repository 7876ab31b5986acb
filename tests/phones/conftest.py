import os

import pytest

from tests.phones import handset
from tests.window.conftest import launch, play  # noqa: F401


@pytest.fixture(autouse=True)
def _paints(qapp):
    """The maps need Qt."""


@pytest.fixture(scope="module")
def browser(qapp):
    if handset.CHROMIUM is None:
        (pytest.fail if os.environ.get("REFEREE_NEEDS_BROWSER") else pytest.skip)("Chromium is not installed")
    opened = handset.Browser()
    yield opened
    opened.close()


@pytest.fixture
def scan(browser):
    """Scans a window's code with a new phone, and takes the hero of this name."""
    handsets = []

    def join(hands, hero=None, **options):
        url = hands.view.desk.host.phone_server().start("127.0.0.1", 0)
        handsets.append(phone := handset.Handset(browser, url, **options))
        if hero:
            phone.do(phone.page.locator("#main button", has_text=hero).tap)
            phone.do(phone.page.locator("#tabs button").first.wait_for)
            phone.do(lambda: phone.page.wait_for_timeout(370))
        return phone

    yield join
    for phone in handsets:
        phone.close()
    assert [error for phone in handsets for error in phone.errors] == []
