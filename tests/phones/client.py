"""A phone that speaks HTTP by hand, to the test's own server."""

import json
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlsplit

from bs4 import BeautifulSoup

_tap_ids = count()


class Client:
    def __init__(self, url, wait=lambda act: act()):
        """`wait` runs a call that blocks, while the table's thread answers it."""
        parts = urlsplit(url)
        assert parts.hostname == "127.0.0.1"
        self.port, self.invitation, self.wait = parts.port, parts.path, wait
        self.cookie, self.screen, self.received = "", {}, b""
        self._stream = None

    def ask(self, path, body=None, **headers):
        """The status, the headers and the body."""

        def call():
            connection, response = self._open(path, body, headers)
            answer = response.status, response.headers, response.read()
            connection.close()
            return answer

        return self.wait(call)

    def join(self, hero=None):
        self.cookie = self.ask(self.invitation)[1]["set-cookie"].partition(";")[0]
        self.listen()
        if hero:
            self.send(self.tap_on(hero))
        return self

    def listen(self):
        self.hang_up()
        self._stream = self.wait(lambda: self._open("/events", None, {}))
        self.screen = {}
        self.update()

    def update(self):
        """Waits for the next update that is no heartbeat. Returns its size, or None if the stream has ended."""

        def read():
            while line := self._stream[1].readline():
                if line.strip() not in (b"", b"data: {}"):
                    return line
            return b""

        line = self.wait(read)
        self.received += line
        self.screen |= json.loads(line.removeprefix(b"data: ") or "{}")
        return len(line) or None

    def hang_up(self):
        for part in self._stream or ():
            part.close()
        self._stream = None

    @property
    def text(self):
        return BeautifulSoup("".join(html for _, _, html in self.screen.values()), "html.parser").get_text(" ")

    def tap_on(self, label):
        for name in ("front", "tabs", "main"):
            _, version, html = self.screen[name]
            for button in BeautifulSoup(html, "html.parser").select("[data-does], [data-opens]"):
                if label in button.get_text(" "):
                    offer = int(button.get("data-does") or button["data-opens"])
                    return {"id": str(next(_tap_ids)), "part": name, "version": version, "offer": offer}
        raise AssertionError(f"no button says {label!r} in: {self.text}")

    def send(self, tap):
        """Returns the refusal, if there is one."""
        status, _, body = self.ask("/tap", json.dumps(tap))
        assert status == 200, body
        answer = json.loads(body)
        self.screen |= answer["parts"]
        return answer["toast"]

    def _open(self, path, body, headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        usual = {"cookie": self.cookie, "origin": f"http://127.0.0.1:{self.port}" if body is not None else ""}
        given = {name: value for name, value in (usual | headers).items() if value}
        connection.request("GET" if body is None else "POST", path, body, given)
        return connection, connection.getresponse()
