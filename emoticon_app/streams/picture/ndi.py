"""The picture as an NDI source. NDI announces itself to the whole local network."""

import threading
from fractions import Fraction
from importlib.util import find_spec
from typing import Any

import numpy as np

from emoticon_app.errors import EmoticonError
from emoticon_app.extras import missing_extra
from emoticon_app.streams.picture.feed import Feed

_POLL_SECONDS = 0.1


def check_ndi() -> None:
    if not find_spec("cyndilib"):
        raise missing_extra("NDI", "ndi")


class NdiSource:
    def __init__(self, name: str, size: tuple[int, int], fps: int, feed: Feed) -> None:
        check_ndi()
        try:
            import cyndilib

            video = cyndilib.VideoSendFrame()
            video.set_resolution(*size)
            video.set_frame_rate(Fraction(fps))
            video.set_fourcc(cyndilib.FourCC.RGBA)
            self._sender: Any = cyndilib.Sender(name, clock_video=False, clock_audio=False)
            self._sender.set_video_frame(video)
            self._sender.open()
        except Exception as error:  # cyndilib raises plain Exception
            raise EmoticonError(f"NDI does not start: {error}") from error
        self.name: str = self._sender.name  # with the computer's, as receivers list it
        self.receivers = 0
        self._size, self._feed, self._ending = size, feed, threading.Event()
        self._thread = threading.Thread(target=self._send, name="NDI", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._ending.set()
        self._feed.wake()
        self._thread.join()
        self._sender.close()

    def _send(self) -> None:
        while not self._ending.wait(_POLL_SECONDS):
            if self._is_received():
                with self._feed.receiving("ndi", self._ending) as frames:
                    for frame in frames:
                        if not self._is_received():
                            break
                        if frame.size == self._size:
                            # It asks for a buffer that it could write to.
                            self._sender.write_video(np.frombuffer(frame.raw(), np.uint8).copy())

    def _is_received(self) -> bool:
        self.receivers = int(self._sender.get_num_connections(0))
        return self.receivers > 0
