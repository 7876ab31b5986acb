"""Invite the players: the code to scan, who has joined, and what the phones may do."""

import io
from collections.abc import Callable
from functools import partial

import segno
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from referee.base.errors import RefereeError
from referee.base.text import local_name, tr
from ui.audience.audience import Audience
from ui.desk import AnyDesk
from ui.panels.side_panel import Page
from ui.phones import addresses
from ui.phones.addresses import Address
from ui.phones.service import Phones
from ui.widgets.basics import Button, Choice, Label, boxed, column, heading, row, scrolling
from ui.widgets.fields import Picker
from ui.widgets.stable_groups import Buttons, Keyed

_CODE_SIDE, _LARGE_CODE_SIDE = 250, 1000
_PATIENCE_MS = 45_000


def qr_code(url: str, side: int) -> QPixmap:
    """With whole pixels for each module, at most so large."""
    code, written, picture = segno.make_qr(url, error="m"), io.BytesIO(), QPixmap()
    code.save(written, kind="png", scale=side // int(code.symbol_size()[0]))
    picture.loadFromData(written.getvalue())
    return picture


class _HeroRow(QWidget):
    def __init__(self, free: Callable[[], object]) -> None:
        super().__init__()
        self.name, self.status = Label(bold=True, elide=True), Label()
        self.free = Button(tr("invite.free"), free, "link")
        row(self.name, self.status, self.free, on=self).setStretch(0, 1)


class InvitePage(Page):
    def __init__(self, desk: AnyDesk, audience: Audience, whisper: Callable[[], object]) -> None:
        super().__init__()
        self.title = tr("invite.title")
        phones = desk.host.phone_server()
        assert isinstance(phones, Phones)
        self._desk, self._host, self._phones = desk, desk.host, phones
        self._audience, self._whisper = audience, whisper
        self._shown_url = ""
        self._offered = addresses.offered(phones.address or desk.settings.phones_address)
        self.address = Picker(tr("invite.address"), lambda _: self._move())
        self.address.put([(each.ip, _described(each)) for each in self._offered], self._offered[0].ip)
        self._before = boxed(
            column(Label(tr("invite.firewall"), wrap=True), Button(tr("invite.start"), self._start, "strong"))
        )
        self.code, self.url = QLabel(), Label(colour="dim", size=10, wrap=True)
        self.code.setAccessibleName(tr("invite.scan"))
        self.code.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.url.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.advice = Label(colour="accent", wrap=True)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self.refresh)
        self.heroes = Keyed(lambda hero: _HeroRow(partial(phones.free, hero)))
        self.newcomers, self.switches, self.buttons = Label(colour="dim", wrap=True), Buttons(1), Buttons(2)
        joined = (heading(tr("invite.joined")), self.heroes, self.newcomers)
        self._during = boxed(column(self.code, self.url, self.advice, *joined, self.switches, self.buttons))
        trust = Label(tr("invite.trust"), "dim", 11, wrap=True)
        column(scrolling(Label(tr("invite.how"), wrap=True), self.address, self._before, self._during, trust), on=self)
        desk.dice_changed.connect(self.refresh)
        audience.changed.connect(self.refresh)

    def begin(self) -> None:
        """On an address that the GM has used before, the firewall has had its answer."""
        if not self._phones.url and self.address.value == self._desk.settings.phones_address:
            self._start()

    def end(self) -> None:
        self._desk.dice_changed.disconnect(self.refresh)
        self._audience.changed.disconnect(self.refresh)
        self._audience.show_invitation(None)

    def refresh(self) -> None:
        url = self._phones.url
        self._before.setVisible(not url)
        self._during.setVisible(bool(url))
        if url != self._shown_url:
            self._shown_url = url
            self._show_code(url)
        if url:
            self._show_guests()
            self._show_buttons()

    def _show_code(self, url: str) -> None:
        self._audience.show_invitation(qr_code(url, _LARGE_CODE_SIDE) if url else None)
        if url:
            self.code.setPixmap(qr_code(url, _CODE_SIDE))
            self.url.put(url)
            self._patience.start()

    def _show_guests(self) -> None:
        guests, state = self._phones.guests, self._desk.state
        heroes = self._desk.table.game.ownership.heroes(state)
        for hero, line in zip(heroes, self.heroes.keep(heroes), strict=True):
            phone = guests.holder_of(hero)
            line.name.put(local_name(state.units[hero].name))
            if phone is None:
                line.status.put(tr("invite.no_phone"), "dim")
            elif phone.streams:
                line.status.put(tr("invite.connected"), "good")
            else:
                line.status.put(tr("invite.away"), "accent")
            line.free.setVisible(phone is not None)
        connected = [phone for phone in guests.phones.values() if phone.streams]
        choosing = sum(not phone.guest.heroes for phone in connected)
        self.newcomers.put(tr("invite.choosing", count=choosing))
        self.newcomers.setVisible(choosing > 0)
        is_local = self._phones.address == addresses.THIS_COMPUTER
        self.advice.put(tr("invite.no_phone_reaches" if is_local else "invite.nobody_yet"))
        self.advice.setVisible(not connected and (is_local or not self._patience.isActive()))

    def _show_buttons(self) -> None:
        host = self._host
        walk = tr("action.phones_go_on" if host.table.game.name == "wizard" else "action.phones_walk")
        self.switches.put(
            [
                Choice(walk, partial(host.let_players_walk, not host.lets_players_walk), host.lets_players_walk),
                Choice(tr("action.phones_hold"), partial(host.hold_phones, not host.holds_phones), host.holds_phones),
            ]
        )
        self.buttons.put(
            [
                Choice(tr("action.players"), self._audience.toggle, self._audience.is_open),
                Choice(tr("action.whisper"), self._whisper),
                Choice(tr("invite.new_code"), self._phones.new_code),
                Choice(tr("invite.stop"), self._phones.stop),
            ]
        )

    def _move(self) -> None:
        if self._phones.url:
            self._start()

    def _start(self) -> None:
        try:
            self._phones.start(self.address.value)
        except RefereeError as error:
            self._desk.complain(error)
        else:
            self._desk.settings.phones_address = self.address.value
            self._desk.settings.save()


def _described(address: Address) -> str:
    if address.ip == addresses.THIS_COMPUTER:
        return tr("invite.this_computer")
    return tr("invite.virtual" if address.is_virtual else "invite.network", ip=address.ip, adapter=address.adapter)
