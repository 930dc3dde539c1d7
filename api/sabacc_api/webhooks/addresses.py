"""Which addresses a webhook may have, so that a host cannot reach the operator's own network."""

import socket
from collections.abc import Callable, Sequence
from functools import cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from gevent import monkey
from gevent.threadpool import ThreadPool

RESOLVER_THREADS = 256

_PORTS = {"http": 80, "https": 443}
_IPV6_UNICAST, _NAT64 = ip_network("2000::/3"), ip_network("64:ff9b::/96")
# Some releases of Python take these for global. They are relays, tunnels and Azure's own host.
_NOT_PUBLIC = [
    ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "2002::/16")
]

Resolver = Callable[[str], list[str]]  # a name's addresses. It raises OSError if there are none.


class NoAllowedAddress(Exception):
    """It does not say whether the name exists, which would tell of the operator's network."""

    def __init__(self) -> None:
        super().__init__("The URL's host has no public address.")


class Url(NamedTuple):
    secure: bool
    name: str
    port: int
    authority: str
    path: str  # with the query

    @classmethod
    def read(cls, text: str) -> "Url":
        """Raises a ValueError that says what is wrong."""
        if not (text.isascii() and text.isprintable()) or " " in text or "\\" in text:
            raise ValueError("Must be ASCII with no spaces: use percent-encoding and punycode.")
        try:
            parts = urlsplit(text)
            name, port = parts.hostname, parts.port
        except ValueError:
            raise ValueError("Must have a well-formed host and port.") from None
        if parts.scheme not in _PORTS or not name or port == 0:
            raise ValueError("Must be an http or https URL, such as https://club.example/sabacc.")
        if "@" in parts.netloc:
            raise ValueError("Must not hold a user or a password. Check the signature instead.")
        path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        return cls(parts.scheme == "https", name, port or _PORTS[parts.scheme], parts.netloc, path)


def resolve(name: str) -> list[str]:
    """Uses threads of its own, or slow names would hold up the look-up of the database's."""
    found = _threads().apply(_look_up, (name,))
    if not found:
        raise OSError("The name does not resolve.")
    return list(found)


class AddressGuard:
    def __init__(
        self, networks: Sequence[IPv4Network | IPv6Network], resolver: Resolver = resolve
    ) -> None:
        self._networks, self._resolver = networks, resolver

    def allows(self, text: str) -> bool:
        return self.is_operators(text) or _is_public(_unwrapped(text))

    def is_operators(self, text: str) -> bool:
        """Whether the address is in one of the networks that the operator has listed."""
        return any(_unwrapped(text) in network for network in self._networks)

    def addresses(self, name: str) -> list[str]:
        """Those of the name's addresses that may be called. There is at least one."""
        try:
            allowed = [address for address in self._resolver(name) if self.allows(address)]
        except OSError:
            allowed = []
        if not allowed:
            raise NoAllowedAddress
        return allowed


def _unwrapped(text: str) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one stands for, if it does."""
    address = ip_address(text)
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        return IPv4Address(address.packed[-4:])
    return address


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    return (
        address.is_global
        and not address.is_multicast
        and (address.version == 4 or address in _IPV6_UNICAST)
        and not any(address in network for network in _NOT_PUBLIC)
    )


@cache
def _threads() -> ThreadPool:
    return ThreadPool(RESOLVER_THREADS)


def _look_up(name: str) -> list[str]:
    """Runs in a thread, where gevent would print an exception, and the name with it."""
    try:
        found = monkey.get_original("socket", "getaddrinfo")(name, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    return list(dict.fromkeys(address[0] for *_, address in found))
