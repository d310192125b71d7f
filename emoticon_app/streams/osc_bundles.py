"""Our own framing of OSC: python-osc's never returns from a bundle with a negative size."""

import struct
from collections.abc import Iterator

_MOST_NESTING = 8


def messages_in(packet: bytes, depth: int = 0) -> Iterator[bytes]:
    """Time tags are ignored. Raises ValueError or struct.error."""
    if not packet.startswith(b"#bundle\0"):
        yield packet
        return
    start = 16
    while start < len(packet):
        (size,) = struct.unpack_from(">i", packet, start)
        start += 4 + size
        if size <= 0 or start > len(packet) or depth == _MOST_NESTING:
            raise ValueError
        yield from messages_in(packet[start - size : start], depth + 1)
