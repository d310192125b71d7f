"""Watches the streams, beside a control."""

import math
import select
import socket
import struct
import time
from multiprocessing.connection import Connection

import psutil

from emoticon_app.streams.livelink import STREAM_RATE

_SO_TIMESTAMP = 29  # Linux
_NOTED_SECONDS = 0.04


def bare_stream(port: int, core: int) -> None:
    """A control: a gap in this one is the machine's, since it does nothing else. A host may stop one core alone."""
    psutil.Process().cpu_affinity([core])
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        while True:
            sender.sendto(b".", ("127.0.0.1", port))
            time.sleep(1 / STREAM_RATE)


def watch_streams(connection: Connection, count: int) -> None:
    """By the kernel's times of arrival, so that the watcher's own pauses are not counted against the streams.

    Answers with each stream's long gaps and its longest, as when each began on `time.monotonic`, and its seconds.
    """
    sockets = [socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(count)]
    for each in sockets:
        each.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMP, 1)
        each.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        each.bind(("127.0.0.1", 0))
    connection.send([each.getsockname()[1] for each in sockets])
    last, gaps, ended = dict[socket.socket, float](), {each: [(0.0, 0.0)] for each in sockets}, math.inf
    while min(last.values(), default=0) < ended and time.time() < ended + 5:
        for each in select.select(sockets, [], [], 0.1)[0]:
            seconds, microseconds = struct.unpack("ll", each.recvmsg(4096, 64)[1][0][2])
            now = seconds + microseconds / 1e6
            gap, last[each] = now - last.get(each, now), now
            if gap > min(gaps[each][-1][1], _NOTED_SECONDS):
                gaps[each].append((now - gap - time.time() + time.monotonic(), gap))
        if connection.poll():
            ended = connection.recv()
    connection.send([[*gaps[each], (0.0, ended - last.get(each, 0))] for each in sockets])
