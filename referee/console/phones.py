"""The typed commands for the players' phones."""

from collections.abc import Callable, Iterator
from typing import Any

from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.campaign.host import Host, PhoneServer
from referee.campaign.table import Outcome
from referee.console import arguments
from referee.console.patterns import Cursor, Pattern, Slot
from referee.engine import whispers
from referee.engine.rolls import Trial


def _address(cursor: Cursor, at: int) -> Iterator[tuple[str, int]]:
    cursor.expect(at, "address")
    if at < len(cursor.words):
        yield cursor.words[at].text, at + 1


def _on(host: Host, at: str | None, port: int | None) -> Outcome:
    if at is None and port is not None:
        raise Impossible("phones.port_alone")
    return _invitation(host.phone_server().start(at, port))


def _off(host: Host) -> Outcome:
    if host.phones:
        host.phones.close()
    return Outcome(answers=[text("phones.are_off")])


def _invitation(url: str) -> Outcome:
    return Outcome(answers=[text("phones.are_on", url=url)], report={"url": url})


def _server(host: Host) -> PhoneServer:
    if not host.serves_phones:
        raise Impossible("phones.are_off")
    return host.phone_server()


def _free(host: Host, hero: int) -> Outcome:
    _server(host).free(hero)
    return Outcome(answers=[text("phones.freed", name=host.table.state.units[hero].name)])


def _hold(host: Host, switch: str) -> Outcome:
    _server(host)
    host.hold_phones(switch == "on")
    return Outcome(answers=[Text(f"phones.hold_{switch}")])


def _walk(host: Host, switch: str) -> Outcome:
    host.let_players_walk(switch == "on")
    return Outcome(answers=[Text(f"phones.walk_{switch}")])


def _ask(host: Host, units: tuple[int, ...], test: Callable[[Any], Trial], modifier: int | None) -> Outcome:
    rolled = host.ask_for(units, lambda unit: test(unit).modified(modifier))
    waiting = len(units) - len(rolled)
    entries = [entry for outcome in rolled for entry in outcome.entries]
    return Outcome(entries, [text("request.asked", count=waiting)] if waiting else [])


SLOTS: dict[str, Slot] = {"ADDRESS": _address, "PORT": arguments.SLOTS["N"]}
PATTERNS = [
    Pattern("phones on [at ADDRESS] [PORT]", _on, on_host=True),
    Pattern("phones off", _off, on_host=True),
    Pattern("phones new code", lambda host: _invitation(_server(host).new_code()), on_host=True),
    Pattern("phones free NAME", _free, on_host=True),
    Pattern("phones hold on|off", _hold, on_host=True),
    Pattern("phones walk on|off", _walk, on_host=True),
    Pattern("ask NAMES TEST [MODIFIER]", _ask, on_host=True),
    Pattern("whisper NAMES TEXT", whispers.whisper),
]
