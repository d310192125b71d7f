"""Raw RGBA in a NUT container, which OBS's media source and anything else built on FFmpeg reads with its alpha."""

import itertools
import time
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from emoticon_app.streams.picture.frame import Frame

_MILLISECOND = Fraction(1, 1000)


class _Pieces(list[bytes]):
    write = list.append


def nut_of(frames: Iterator[Frame]) -> Iterator[bytes]:
    """A piece for each frame. It ends when the size changes, which a stream cannot follow."""
    import av

    if (first := next(frames, None)) is None:
        return
    pieces: Any = _Pieces()
    room = len(first.raw()) + 4096
    with av.open(pieces, "w", "nut", options={"flush_packets": "1", "write_index": "0"}, buffer_size=room) as container:
        stream: Any = container.add_stream("rawvideo")
        (stream.width, stream.height), stream.pix_fmt, stream.time_base = first.size, "rgba", _MILLISECOND
        began, stamp = time.monotonic(), -1
        for frame in itertools.takewhile(lambda each: each.size == first.size, itertools.chain([first], frames)):
            stamp = max(stamp + 1, round(1000 * (time.monotonic() - began)))
            packet = av.Packet(frame.raw())
            packet.stream, packet.time_base, packet.is_keyframe = stream, _MILLISECOND, True
            packet.pts = packet.dts = stamp
            container.mux(packet)
            yield b"".join(pieces)
            pieces.clear()
