"""A phone without a browser or a socket: it reads the real pages, and taps by what the buttons say."""

from functools import lru_cache
from itertools import count

from bs4 import BeautifulSoup

from referee.campaign.host import Host
from referee.storage.settings import Settings
from ui.phones import hosting
from ui.phones.wire import Tap

_tap_ids = count()


def serve(gm, **settings):
    """Gives a GM's table phones, without listening anywhere. His typed commands then go to the same host."""
    gm.host = Host(gm.table, Settings(**settings))
    gm.host.phones = hosting.without_a_window(gm.host)
    gm.host.put_on_phones(gm.host.phones.guests.held_heroes())
    return gm.host.phones


class Pocket:
    def __init__(self, gm, hero=None, language="en"):
        """It joins, and takes the hero of this name."""
        self.phones = gm.host.phones or serve(gm)
        self.guest = self.phones.guest_with(self.phones.admit(language))
        self.phones.connect(self.guest, +1)
        # The refusal of the last tap.
        self.toast = ""
        if hero:
            self.tap(hero)

    @property
    def screen(self):
        self.phones.catch_up()
        return dict(self.phones.guests.phones[self.guest].screen)

    def part(self, name):
        return _parsed(self.screen[name].html)

    @property
    def text(self):
        """What can be read: whatever is in front covers the page."""
        return " ".join(filter(None, (_words(self.part(name)) for name in self._reachable())))

    @property
    def buttons(self):
        return [_words(button) for name in self._reachable() for button in self.part(name).select("button:enabled")]

    def find(self, label):
        """The tap on the first button that says this: wholly, or else at its beginning, or else anywhere."""
        buttons = [(name, button) for name in self._reachable() for button in self.part(name).select(_OFFERS)]
        for fits in (str.__eq__, str.startswith, str.__contains__):
            for name, button in buttons:
                if button.name != "form" and fits(button.get("aria-label") or _words(button), label):
                    return self._tap_on(name, button)
        raise AssertionError(f"no button says {label!r} in: {self.text}")

    def tap(self, *labels):
        """All but the last must be taken. Returns the refusal of the last, if there is one."""
        for index, label in enumerate(labels):
            assert not (index and self.toast), self.toast
            self.send(self.find(label))
        return self.toast

    def tap_square(self, x, y):
        return self.send(Tap(id=str(next(_tap_ids)), part="main", version=self.screen["main"].version, square=(x, y)))

    def fill(self, **fields):
        """Sends the form that has the first of these fields, with its other fields as they are."""
        for name in self._reachable():
            if field := self.part(name).select_one(f"form [name={next(iter(fields))}]"):
                form = field.find_parent("form")
                given = {each["name"]: each.get("value", "") for each in form.select("input[name]")}
                return self.send(self._tap_on(name, form).but(fields=given | fields))
        raise AssertionError(f"no form has {fields} in: {self.text}")

    def send(self, tap):
        self.toast, _ = self.phones.tap(self.guest, tap)
        return self.toast

    def _reachable(self):
        return ("top", "front" if self.screen["front"].html.strip() else "main", "tabs")

    def _tap_on(self, name, element):
        offer = int(element.get("data-does") or element["data-opens"])
        return Tap(id=str(next(_tap_ids)), part=name, version=self.screen[name].version, offer=offer)


_OFFERS = "[data-does], [data-opens]"


@lru_cache(32)
def _parsed(html):
    return BeautifulSoup(html, "html.parser")


def _words(element):
    return " ".join(element.get_text(" ").split())
