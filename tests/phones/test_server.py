"""The real server on 127.0.0.1: its guards, its limits, and phones that are slow, doubled or gone."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from referee.base import limits
from referee.campaign.host import Host
from referee.campaign.table import Table
from referee.storage.settings import Settings
from tests.phones.client import Client
from ui.phones import hosting


@pytest.fixture
def served(slayers):
    """A table of Ada and Bea, and a way to a new phone."""
    slayers("add hero Ada", "add hero Bea")
    clients = []

    def phone():
        clients.append(Client(slayers.host.phones.url, lambda act: slayers.host.phones.serve_during(act)))
        return clients[-1]

    start(slayers)
    yield phone
    slayers.host.phones.close()
    for client in clients:
        client.hang_up()


def start(gm):
    gm.host = Host(gm.table, Settings(), hosting.without_a_window)
    return gm("phones on at 127.0.0.1").report["url"]


def whisper(phone, words):
    for label in ("Story", "Whispers"):
        phone.send(phone.tap_on(label))
    return phone.tap_on("Send") | {"fields": {"words": words}}


def test_without_the_code_or_a_cookie_nothing_is_answered_but_a_refusal(served):
    stranger, ada = served(), served().join("Ada")
    paths = ("/", "/events", "/phone.css", "/phone.js", "/picture/1", "/join/", "/join/wrong", "/join/%C3%A4", "/else")
    for stranger.cookie in ("", ada.cookie[:-1], ada.cookie.partition("=")[0] + "="):
        answers = [stranger.ask(path) for path in paths] + [stranger.ask("/tap", "{}")]
        assert {(status, body) for status, _, body in answers} == {(403, b"To join, scan the code that the GM shows.")}
    assert len(stranger.invitation.removeprefix("/join/")) * 6 >= 128


def test_another_host_or_origin_is_refused_and_every_answer_has_a_policy(served):
    ada = served().join("Ada")
    tap = json.dumps(ada.tap_on("Story"))
    refused = [
        ada.ask("/", host="table.example"),
        ada.ask(ada.invitation, host=f"localhost:{ada.port}"),
        ada.ask("/tap", tap, origin="http://table.example"),
        ada.ask("/tap", tap, origin="null"),
        ada.ask("/tap", tap, origin=""),
    ]
    answers = [*refused, ada.ask("/"), ada.ask("/tap", tap), ada.ask("/top.html"), ada.ask("/../pyproject.toml")]
    assert [status for status, *_ in answers] == [403] * 5 + [200, 200, 404, 404]
    assert all("default-src 'none'" in headers["content-security-policy"] for _, headers, _ in answers)


def test_a_malformed_or_oversized_tap_is_refused_and_harms_nobody(served, slayers):
    ada, position = served().join("Ada"), slayers.table.position
    tap = whisper(ada, "Hello")
    spoilt = [{"offer": -1}, {"offer": "x"}, {"unit": 2}, {"fields": {"words": 3}}, {"square": [1]}, {"id": "x" * 99}]
    bodies = ["", "[", "null", "[" * 5000, b"\xff\xfe", *(json.dumps(tap | change) for change in spoilt)]
    assert {ada.ask("/tap", body)[0] for body in bodies} == {400}
    assert ada.ask("/tap", " " * (limits.PHONE_REQUEST_BYTES + 1))[0] == 413
    for change in ({"offer": 999}, {"part": "none"}, {"version": "0"}, {"fields": {"words": "x" * 10_001}}):
        assert ada.send(tap | change)
    assert slayers.table.position == position
    assert not ada.send(tap)


def test_a_phone_fills_in_only_the_fields_that_it_was_given_and_cannot_take_a_held_hero(served, slayers):
    late, ada = served().join(), served().join("Ada")
    assert "taken" in late.send(late.tap_on("Ada"))
    ada.send(whisper(ada, "") | {"fields": {"words": "It was me", "hero": str(slayers.unit("Bea").id)}})
    assert slayers.log()[-2] == "Ada whispers: It was me"


def test_too_many_taps_are_refused_and_the_others_go_on(served):
    ada, bea = served().join("Ada"), served().join("Bea")
    plain = Client(f"http://127.0.0.1:{ada.port}")
    plain.cookie = ada.cookie
    assert 429 in (plain.ask("/tap", "{}")[0] for _ in range(100 * limits.PHONE_TAPS_A_SECOND))
    assert not bea.send(bea.tap_on("Story"))


def test_a_retry_acts_once_and_an_outdated_tap_is_refused_plainly(served, slayers):
    ada = served().join("Ada")
    tap = whisper(ada, "Once")
    assert [ada.send(tap), ada.send(tap)] == ["", ""]
    assert "moved on" in ada.send(tap | {"id": "another"})
    assert [said.words for said in slayers.state.whispers.values()] == ["Once"]


def test_two_players_and_the_gm_in_the_same_instant_each_get_a_result(served, slayers):
    phones = [served().join(name) for name in ("Ada", "Bea")]
    taps = [whisper(phone, words) for phone, words in zip(phones, ("A", "B"), strict=True)]
    service = slayers.host.phones
    for phone in phones:
        phone.wait = lambda act: act()
    with ThreadPoolExecutor() as pool:
        answers = pool.map(Client.send, phones, taps)
        slayers("note Meanwhile")
        assert service.serve_during(lambda: list(answers)) == ["", ""]
    assert sorted(said.words for said in slayers.state.whispers.values()) == ["A", "B"]


def test_a_silent_phone_holds_up_nobody(served, slayers):
    ada, deaf = served().join("Ada"), served().join("Bea")
    with closing(socket.create_connection(("127.0.0.1", ada.port))) as half:
        head = f"Host: 127.0.0.1:{ada.port}\r\nOrigin: http://127.0.0.1:{ada.port}\r\nCookie: {deaf.cookie}"
        half.sendall(f"POST /tap HTTP/1.1\r\n{head}\r\nContent-Length: 100\r\n\r\n{{".encode())
        slayers("whisper Ada Bea Are you there?")
        while "Are you there?" not in ada.text:
            assert ada.update() < 20_000


def test_a_phone_keeps_only_its_newest_streams(served):
    first = served().join("Ada")
    for _ in range(limits.PHONE_STREAMS):
        tab = served()
        tab.cookie = first.cookie
        tab.listen()
    while first.update():
        pass
    assert "Ada" in tab.text


def test_after_a_restart_the_phone_is_back_at_its_hero_and_no_file_holds_a_secret(served, slayers, home):
    ada = served().join("Ada")
    slayers("phones off")
    assert ada.update() is None or ada.update() is None
    slayers.reopen()
    url = start(slayers)
    ada.listen()
    assert ("Ada" in ada.text, "Whom do you play" in ada.text) == (True, False)
    saved = b"".join(path.read_bytes() for path in home.parent.rglob("*") if path.is_file())
    secrets = (ada.cookie.partition("=")[2], ada.invitation.removeprefix("/join/"), url.rpartition("/")[2])
    assert not any(secret.encode() in saved for secret in secrets)


def test_a_freed_player_is_shut_out_by_a_new_code_and_the_others_stay(served, slayers):
    ada, bea = served().join("Ada"), served().join("Bea")
    slayers("phones free Ada", "phones new code")
    assert [ada.ask(ada.invitation)[0], ada.ask("/")[0], bea.ask("/")[0]] == [403, 403, 200]
    assert "Ada" in served().join().text


def test_the_table_has_room_for_so_many_phones(slayers):
    slayers(*(f"add hero H{number}" for number in range(limits.PHONES)))
    guests = hosting.without_a_window(slayers.host).guests
    for hero in guests.free_heroes():
        guests.take(guests.phones[guests.with_cookie(guests.admit("en"))], hero)
    assert guests.admit("en") is None


def test_a_port_in_use_or_another_address_is_refused_with_its_cause(served, slayers):
    with closing(socket.create_server(("127.0.0.1", 0))) as other:
        assert "cannot listen" in slayers.refused(f"phones on at 127.0.0.1 {other.getsockname()[1]}")
    assert "65535" in slayers.refused("phones on at 127.0.0.1 70000")
    assert "no private" in slayers.refused("phones on at nowhere")


def test_referee_play_serves_for_as_long_as_its_input_is_open(tmp_path):
    Table.create(path := tmp_path / "evening.referee", "slayers").close()
    command = [sys.executable, "-m", "ui", "play", path, "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as referee:

        def typed(line):
            print(line, file=referee.stdin, flush=True)
            return json.loads(referee.stdout.readline())

        typed("add hero Ada")
        ada = Client(typed("phones on at 127.0.0.1 0")["url"]).join("Ada")
        assert typed("whisper Ada The miller's hands")["ok"]
        while "The miller's hands" not in ada.text:
            assert ada.update()
        referee.stdin.close()
        assert referee.wait(60) == 0
    ada.hang_up()
