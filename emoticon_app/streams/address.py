"""`HOST[:PORT]`, as people type it."""

import re
import socket
from typing import Any
from urllib.parse import urlsplit

from emoticon_app.errors import EmoticonError

LOOPBACK = "127.0.0.1"


def look_up(text: str, default_port: int) -> tuple[str, int, socket.AddressFamily, Any]:
    """Host, port, and a socket's family and address. A bare port means this computer. A name may be slow."""
    text = text.strip()
    try:
        parts = urlsplit(f"//:{text}" if text.isdecimal() else f"//{text}")
        host, port = parts.hostname or LOOPBACK, default_port if parts.port is None else parts.port
        if not port or parts.path or parts.username:
            raise ValueError
        # IPv4 first: `localhost` is often IPv6 too, where few receivers listen.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM))
    except ValueError:
        raise EmoticonError(f"{text!r} is not HOST or HOST:PORT, with a port from 1 to 65535") from None
    except OSError as error:
        raise EmoticonError(f"{text}: no such computer ({error.strerror})") from error
    return host, port, family, address


def open_tcp(text: str) -> socket.socket:
    """Listening."""
    if not re.search(r"(^|:)\d+$", text.strip()):
        raise EmoticonError(f"{text!r} is not PORT or HOST:PORT, such as 8765")
    host, port, family, address = look_up(text, 0)
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise EmoticonError(f"cannot listen on {host}:{port}: {cause}") from error


def open_udp(text: str, default_port: int, *, listening: bool = False) -> tuple[socket.socket, Any]:
    """A socket that never waits, and the address."""
    host, port, family, address = look_up(text, default_port)
    return (listen_udp(family, address, f"{host}:{port}") if listening else _udp(family)), address


def listen_udp(family: socket.AddressFamily, address: Any, name: str) -> socket.socket:
    udp = _udp(family)
    try:
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
        udp.bind(address)
    except OSError as error:
        udp.close()
        raise EmoticonError(f"cannot listen on {name}: {error.strerror}") from error
    return udp


def _udp(family: socket.AddressFamily) -> socket.socket:
    udp = socket.socket(family, socket.SOCK_DGRAM)
    udp.setblocking(False)
    return udp


def own_address_towards(host: str) -> str:
    """This computer's address on the network that leads there. Nothing is sent."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((host, 9))
        except OSError as error:
            raise EmoticonError(f"no network leads to {host}: {error.strerror}") from error
        return str(probe.getsockname()[0])
