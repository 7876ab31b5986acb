"""The choice of address, on made-up lists. Nothing here listens."""

import pytest

from ui.phones import addresses
from ui.phones.addresses import Address

HERE = "127.0.0.1"


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        ({"10.8.0.2": "tun0", "172.17.0.1": "docker0", "192.168.1.7": "wlp3s0"}, ["192.168.1.7", HERE]),
        ({"192.168.56.1": "VirtualBox Host-Only Ethernet Adapter", "10.0.0.5": "Intel(R) Wi-Fi 6"}, ["10.0.0.5", HERE]),
        ({"10.2.0.2": "utun4", "172.20.10.3": "en0"}, ["172.20.10.3", HERE]),
        ({"192.168.0.4": "eth0", "10.42.0.1": "wlan0"}, ["10.42.0.1", "192.168.0.4"]),
        ({"10.5.0.2": "NordLynx Tunnel", "172.28.0.1": "Hyper-V Virtual Ethernet Adapter"}, [HERE, "10.5.0.2"]),
    ],
)
def test_the_guess_is_the_tables_own_network_and_never_a_vpn(found, expected):
    assert [address.ip for address in addresses.ranked(map(Address, found, found.values()))][:2] == expected


def test_no_address_that_the_internet_reaches_is_offered():
    found = [Address("203.0.113.9", "eth0"), Address("100.64.0.1", "eth1"), Address(HERE, "lo")]
    assert addresses.ranked(found) == [Address(HERE)]


def test_the_address_of_last_time_comes_first_if_it_is_still_there():
    found = [Address("192.168.1.7", "wlan0"), Address("10.8.0.2", "tun0")]
    assert [addresses.ranked(found, last)[0].ip for last in ("10.8.0.2", HERE, "10.0.0.9")] == [
        "10.8.0.2",
        HERE,
        "192.168.1.7",
    ]


def test_only_a_private_address_may_be_served(monkeypatch):
    assert not addresses.may_serve("192.168.1.7")
    monkeypatch.delenv(addresses.ONLY_ADDRESS)
    asked = ("192.168.1.7", HERE, "0.0.0.0", "203.0.113.9", "::", "table.example", "")
    assert [ip for ip in asked if addresses.may_serve(ip)] == ["192.168.1.7", HERE]
