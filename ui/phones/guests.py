"""Which phones have joined, and which heroes each holds."""

import secrets
from contextlib import suppress

from pydantic import ValidationError

from referee.base import limits
from referee.base.errors import FileProblem, Forbidden
from referee.campaign.host import Host
from referee.storage import guests
from referee.storage.guests import Guest, GuestList
from ui.phones.page import Page
from ui.phones.phone import Phone


class Guests:
    def __init__(self, host: Host) -> None:
        self._host, table = host, host.table
        self._campaign = table.file.path, table.position.seed
        saved = guests.read(*self._campaign)
        self.port = saved.port
        read = len(table.state.whispers)
        self.phones = {key: Phone(guest, whispers_read=read) for key, guest in saved.guests.items()}
        # A browser has one set of cookies for all the campaigns that are served from one address.
        self.cookie_name = f"referee-{guests.digest(str(self._campaign))[:8]}"

    def with_cookie(self, cookie: str) -> str | None:
        key = guests.digest(cookie)
        return key if key in self.phones else None

    def admit(self, language: str) -> str | None:
        """Returns a new cookie, or None if the table is full. One who only looked in and went gives way."""
        if len(self.phones) >= limits.PHONES:
            idle = (key for key, phone in self.phones.items() if not phone.guest.heroes and not phone.streams)
            if self.phones.pop(next(idle, ""), None) is None:
                return None
        cookie, guest = secrets.token_urlsafe(24), Guest.checked({"language": language})
        self.phones[guests.digest(cookie)] = Phone(guest, whispers_read=len(self._host.table.state.whispers))
        self.save()
        return cookie

    def holder_of(self, hero: int) -> Phone | None:
        return next((phone for phone in self.phones.values() if hero in phone.guest.heroes), None)

    def free_heroes(self) -> list[int]:
        game, state = self._host.table.game, self._host.table.state
        return [
            hero for hero in game.ownership.heroes(state) if game.players_see(state, hero) and not self.holder_of(hero)
        ]

    def take(self, phone: Phone, hero: int) -> None:
        """It comes to the front of those that the phone holds."""
        if hero not in (*phone.guest.heroes, *self.free_heroes()):
            raise Forbidden("phones.taken")
        self._give(phone, (hero, *(other for other in phone.guest.heroes if other != hero)))

    def free(self, hero: int) -> None:
        if phone := self.holder_of(hero):
            self._give(phone, tuple(other for other in phone.guest.heroes if other != hero))

    def free_the_gone(self) -> None:
        """A hero who was deleted or has changed sides is nobody's, and after an undo his id may become another's."""
        table = self._host.table
        for hero in self.held_heroes() - set(table.game.ownership.heroes(table.state)):
            self.free(hero)

    def held_heroes(self) -> frozenset[int]:
        return frozenset(hero for phone in self.phones.values() for hero in phone.guest.heroes)

    def set_language(self, phone: Phone, language: str) -> None:
        phone.guest = phone.guest.edited({"language": language})
        self.save()

    def keep_half_made(self, phone: Phone) -> None:
        """The only page that a phone without a hero can have open is that for making one."""
        making = phone.page.model_dump_json() if phone.page and not phone.guest.heroes else ""
        if making != phone.guest.making:
            phone.guest = phone.guest.but(making=making)
            self.save()

    def bring_back_half_made(self, making: Page) -> None:
        for phone in self.phones.values():
            if phone.guest.making and not phone.guest.heroes:
                with suppress(ValidationError):
                    phone.open(making.model_validate_json(phone.guest.making))

    def dismiss_those_without_heroes(self) -> list[str]:
        gone = [key for key, phone in self.phones.items() if not phone.guest.heroes]
        for key in gone:
            del self.phones[key]
        self.save()
        return gone

    def save(self) -> None:
        """If it cannot be saved, play goes on, and after a restart the players scan again."""
        listed = GuestList(port=self.port, guests={key: phone.guest for key, phone in self.phones.items()})
        with suppress(FileProblem):
            guests.save(*self._campaign, listed)

    def _give(self, phone: Phone, heroes: tuple[int, ...]) -> None:
        if heroes[:1] != phone.guest.heroes[:1]:
            phone.start_over()
        phone.guest = phone.guest.but(heroes=heroes)
        self.save()
        self._host.put_on_phones(self.held_heroes())
