"""`HOST[:PORT]`, as people type it."""

import socket
from typing import Any
from urllib.parse import urlsplit

from emoticon_app.errors import EmoticonError

LOOPBACK = "127.0.0.1"


def open_udp(text: str, default_port: int, *, listening: bool = False) -> tuple[socket.socket, Any]:
    """A socket that never waits, and the address. A bare port means this computer. A name may be slow to look up."""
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
    udp = socket.socket(family, socket.SOCK_DGRAM)
    udp.setblocking(False)
    try:
        if listening:
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
            udp.bind(address)
    except OSError as error:
        udp.close()
        raise EmoticonError(f"cannot listen on {host}:{port}: {error.strerror}") from error
    return udp, address
