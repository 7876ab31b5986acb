"""The addresses of this computer on which the phones can be served."""

import os
import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

THIS_COMPUTER = "127.0.0.1"
# With this set to an address, Referee offers no other and takes any free port.
ONLY_ADDRESS = "REFEREE_PHONES_ADDRESS"
# Home routers hand out the first, and Docker and most VPNs the last two.
_PRIVATE = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL = re.compile(
    r"(?i)^(tun|tap|utun|wg|ppp|ipsec|zt|br-|bridge|veth|virbr|vmnet|vboxnet|lx[cd]br)"
    r"|vpn|virtual(?!.*direct)|docker|wireguard|wintun|tailscale|zerotier|nordlynx|vmware|hyper-v|anyconnect"
)
_WIRELESS = re.compile(r"(?i)^wl|wi-?fi|wireless|wlan")


class Address(NamedTuple):
    ip: str
    # The network adapter's name.
    adapter: str = ""

    @property
    def is_virtual(self) -> bool:
        """Phones can rarely reach a VPN or a virtual machine."""
        return bool(_VIRTUAL.search(self.adapter))


def only_address() -> str | None:
    return os.environ.get(ONLY_ADDRESS) or None


def offered(remembered: str = "") -> list[Address]:
    """The best guess comes first."""
    if only := only_address():
        return [Address(only)]
    found = (
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )
    return ranked(found, remembered)


def ranked(found: Iterable[Address], remembered: str = "") -> list[Address]:
    """Only private addresses, and this computer. A VPN's is never the guess, unless the GM has chosen it before."""
    private = sorted((address for address in found if _range_of(address.ip) is not None), key=_rank)
    real = [address for address in private if not address.is_virtual]
    virtual = [address for address in private if address.is_virtual]
    return sorted([*real, Address(THIS_COMPUTER), *virtual], key=lambda address: address.ip != remembered)


def may_serve(ip: str) -> bool:
    """Never the internet, and never all addresses at once."""
    if only := only_address():
        return ip == only
    return ip == THIS_COMPUTER or _range_of(ip) is not None


def _range_of(ip: str) -> int | None:
    try:
        address = IPv4Address(ip)
    except ValueError:
        return None
    return next((index for index, network in enumerate(_PRIVATE) if address in network), None)


def _rank(address: Address) -> tuple[bool, int | None]:
    return not _WIRELESS.search(address.adapter), _range_of(address.ip)
