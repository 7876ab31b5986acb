"""The phones as a front end of the host. All of it runs on the table's thread, to which the server sends errands."""

import errno
import secrets
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from PySide6.QtGui import QImage

from referee.base.errors import FileProblem, Forbidden, Impossible, Malformed, RefereeError
from referee.base.text import Text, speaking, text
from referee.campaign import rights
from referee.campaign.host import Host
from referee.campaign.requests import Attempt
from referee.campaign.table import Outcome
from referee.engine.intents import Intent
from referee.storage import error_log
from ui.phones import addresses, rendering
from ui.phones.guests import Guests
from ui.phones.page import Page
from ui.phones.phone import Phone
from ui.phones.screens import Screens
from ui.phones.server import Server
from ui.phones.wire import Picture, Screen, Tap

T = TypeVar("T")
_USUAL_PORT = 8420


class Phones:
    def __init__(self, host: Host, wake: Callable[[bool], object] = lambda is_asked: None) -> None:
        """`wake` is called from any thread when there is work, and says whether a phone has asked for it.

        The table's thread then calls `work`.
        """
        self._host, self._wake = host, wake
        self.guests = Guests(host)
        self.cookie_name = self.guests.cookie_name
        self.screens = Screens(host, self.guests)
        self.server: Server | None = None
        self._ending: Server | None = None
        self.address = ""
        self._code = _new_code()
        self._errands: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._stale: deque[str] = deque()
        self._revision = host.revision
        host.watchers.append(self)

    @property
    def url(self) -> str:
        return f"http://{self.server.host}/join/{self._code}" if self.server else ""

    def start(self, address: str | None = None, port: int | None = None) -> str:
        address = address or addresses.offered(self._host.settings.phones_address)[0].ip
        if not addresses.may_serve(address):
            raise Impossible("phones.not_private", address=address[:60])
        if port is not None and not 0 <= port < 2**16:
            raise Impossible("phones.no_port", port=port)
        if self.server and address == self.address and port in (None, 0, self.server.port):
            return self.url
        self.close()
        self.server, self.address = self._listening(address, port), address
        self.guests.port = self.server.port
        self.guests.save()
        table = self._host.table
        self._host.put_on_phones(self.guests.held_heroes())
        self._host.hold_phones(table.position.jumped and table.can_redo)
        return self.url

    def stop(self) -> None:
        if self.server:
            self._ending, self.server = self.server, None
            self._ending.stop()
            self._host.put_on_phones(None)

    def close(self) -> None:
        self.stop()
        self.catch_up()
        if self._ending:
            self._ending.wait()
            self._ending = None
        # What the streams have left must be done before the campaign closes.
        self.catch_up()

    def new_code(self) -> str:
        """Those who hold a hero stay. Everyone else must scan again."""
        self._code = _new_code()
        for guest in self.guests.dismiss_those_without_heroes():
            if self.server:
                self.server.shut_out(guest)
        self._host.tell_watchers()
        return self.url

    def free(self, hero: int) -> None:
        self.guests.free(hero)

    def show(self, title: str, content: str | QImage | None) -> None:
        self.screens.handouts.show(title, content)
        self._redraw()

    # The table's thread.

    def work(self) -> bool:
        """Does one small thing, so that the window gets its turn in between. Says whether there was one."""
        self._notice_steps()
        if self._stale:
            self._draw(self._stale.popleft())
            return True
        try:
            self._errands.get_nowait()()
        except Empty:
            return False
        return True

    def catch_up(self) -> None:
        while self.work():
            pass

    def serve_during(self, wait: Callable[[], str | None]) -> str | None:
        if self.server is None:
            return wait()
        found: Future[str | None] = Future()

        def wait_and_wake() -> None:
            _fulfil(found, wait)
            self.soon(lambda: None)

        threading.Thread(target=wait_and_wake, daemon=True).start()
        while True:
            self.catch_up()
            if found.done():
                return found.result()
            # The pause lets Ctrl+C through on Windows.
            with suppress(Empty):
                self._errands.get(timeout=1)()
            with suppress(FileProblem):
                self._host.catch_up()

    def carried_out(self, attempt: Attempt, outcome: Outcome) -> None:
        self.screens.news.note(outcome)
        self._redraw()

    def gave_up(self, attempt: Attempt, error: RefereeError) -> None:
        for hero in attempt.by.heroes[:1]:
            if phone := self.guests.holder_of(hero):
                phone.notice = self._as_told(phone, error)
        self._redraw()

    def waiting_changed(self) -> None:
        self._redraw()

    def _notice_steps(self) -> None:
        """What is saved beside the history reaches no watcher."""
        if self._revision != self._host.revision:
            self._redraw()

    def _redraw(self) -> None:
        self._revision = self._host.revision
        self.screens.forget()
        self._stale.clear()
        if self._host.serves_phones:
            self._stale.extend(key for key, phone in self.guests.phones.items() if phone.streams)
            self._wake(False)

    def _draw(self, guest: str, always: bool = False) -> None:
        if not self._host.holds_phones:
            self.guests.free_the_gone()
        phone = self.guests.phones.get(guest)
        if phone is None:
            return
        try:
            is_different = self.screens.draw(phone)
        except Exception as error:
            # One page's fault must not stop the other phones, or this one for good.
            error_log.record(error)
            phone.start_over()
            return
        if self.server and (is_different or always):
            self.server.show(guest, dict(phone.screen))

    def _listening(self, address: str, port: int | None) -> Server:
        usual = 0 if addresses.only_address() else _USUAL_PORT
        try:
            return Server(self, address, (self.guests.port or usual) if port is None else port)
        except OSError as error:
            if port is None and error.errno in (errno.EADDRINUSE, errno.EACCES):
                return self._listening(address, 0)
            cause = (error.strerror or "").partition(" (while")[0]
            raise Impossible("phones.cannot_listen", address=address, cause=cause) from error

    # What the server asks.

    def is_code(self, code: str) -> bool:
        return secrets.compare_digest(code.encode(errors="replace"), self._code.encode())

    def guest_with(self, cookie: str) -> str | None:
        return self.guests.with_cookie(cookie)

    def soon(self, errand: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._errands.put(lambda: _fulfil(future, errand))
        self._wake(True)
        return future

    def admit(self, language: str) -> str | None:
        return self.guests.admit(language)

    def file(self, name: str) -> tuple[str, str] | None:
        return rendering.own_file(name, self._host.table.game.name)

    def picture(self, name: str) -> Picture | None:
        return self.screens.gallery.picture(name)

    def connect(self, guest: str, change: int) -> None:
        if phone := self.guests.phones.get(guest):
            phone.streams += change
            if change > 0:
                self._draw(guest, always=True)
            self._host.tell_watchers()

    def tap(self, guest: str, tap: Tap) -> tuple[str, Screen]:
        """Returns a refusal, or nothing, and the screen as it is afterwards."""
        phone, refusal = self.guests.phones.get(guest), None
        if phone is None or not self._host.serves_phones:
            return "", {}
        try:
            if not self._host.has_taken(f"{guest}/{tap.id}"):
                self._take(phone, tap, f"{guest}/{tap.id}")
        except RefereeError as error:
            refusal = self._as_told(phone, error)
        except Exception as error:
            error_log.record(error)
            refusal = text("phones.failed")
        self.guests.keep_half_made(phone)
        self._draw(guest)
        with speaking(phone.guest.language):
            return str(refusal or ""), dict(phone.screen)

    def _take(self, phone: Phone, tap: Tap, intent_id: str) -> None:
        shown, page = phone.touched(tap), self.screens.page_of(phone)
        if tap.square and shown.board and page:
            if tap.square[0] < shown.board.scene.width and tap.square[1] < shown.board.scene.height:
                with speaking(phone.guest.language):
                    phone.open(page.tapped(self.screens.look(phone), tap.square))
            return
        if tap.offer is None or tap.offer >= len(shown.offers):
            raise Malformed("phones.malformed")
        what, allowed = shown.offers[tap.offer]
        fields = {name: tap.fields.get(name, "") for name in allowed}
        if isinstance(what, Page):
            phone.open(what.edited(fields) if fields else what)
        elif isinstance(what, Intent):
            intent = what.edited(fields) if fields else what
            self._submit(phone, intent.but(revision=shown.revision), intent_id)
        else:
            what(**fields)

    def _submit(self, phone: Phone, intent: Intent, intent_id: str) -> None:
        table, page = self._host.table, self.screens.page_of(phone)
        before = set(table.state.units)
        self._host.submit(intent, phone.viewer, intent_id)
        phone.notice = None
        phone.open(page.done() if page else None)
        for hero in self.guests.free_heroes() if intent.makes_hero else ():
            if hero not in before:
                self.guests.take(phone, hero)

    def _as_told(self, phone: Phone, error: RefereeError) -> Text:
        """A trouble with the file is the GM's, and names his folders."""
        table = self._host.table
        if isinstance(error, Forbidden):
            return error.text
        if isinstance(error, FileProblem):
            return text("phones.not_saved")
        return rights.in_players_words(table.game, table.state, phone.viewer, error.text) or text("rights.refused")


def _new_code() -> str:
    return secrets.token_urlsafe(18)


def _fulfil(future: Future[T], errand: Callable[[], T]) -> None:
    """An errand is left undone if its phone has gone meanwhile."""
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(errand())
        except Exception as error:
            future.set_exception(error)
