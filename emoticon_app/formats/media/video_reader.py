"""The picture that a video file shows at a time."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import dropwhile, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming

VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".mpeg")
# Playlists and the like would make FFmpeg open other files, or the network.
_CONTAINERS = {"format_whitelist": "mov,matroska,avi,mpeg,mpegvideo,h264", "protocol_whitelist": "none"}
MOST_PIXELS = 8192 * 4320
_KEPT_PIXELS, _MOST_KEPT = 16 * 1920 * 1080, 60  # of the latest frames, so that a step back seldom means a seek
_BILINEAR, _EXACTLY = 0x2, 0x40000  # swscale's flags
_ROUNDING = 0.001  # seconds; Matroska keeps whole milliseconds


class Picture(NamedTuple):
    pixels: NDArray[np.uint8]  # (row, column, blue green red and alpha), upright
    seconds: float  # at which it comes up


class _Frame(NamedTuple):
    seconds: float
    decoded: Any


class VideoReader:
    """It goes by the frames' own times, so the rate may vary. Use it from one thread."""

    def __init__(self, path: Path) -> None:
        import av  # slow to import

        self.path = path
        with self._blaming(), ExitStack() as stack:
            if not path.is_file():  # a pipe or a device might never answer
                raise EmoticonError("there is no such file")
            self._bytes = path.stat().st_size
            if not self._bytes:
                raise EmoticonError("damaged, or not a video file")
            self._file = file = stack.enter_context(path.open("rb"))
            container: Any = stack.enter_context(
                av.open(file, "r", container_options=_CONTAINERS, metadata_errors="ignore")
            )
            self._container, self._stream = container, container.streams.best("video")
            if self._stream is None or self._stream.codec_context is None:
                raise EmoticonError("it has no picture that can be decoded")
            codec = self._stream.codec_context
            if (pixels := codec.width * codec.height) > MOST_PIXELS:
                raise EmoticonError("its picture is larger than the limit of 8192 by 4320")
            codec.options = {"max_pixels": str(2 * MOST_PIXELS)}  # for frames that outgrow the header, with padding
            codec.thread_type, codec.thread_count = "AUTO", 2
            self._kept: deque[_Frame] = deque(maxlen=min(max(_KEPT_PIXELS // max(pixels, 1), 2), _MOST_KEPT))
            self._frames, self._ended, self._key_gap = self._decoded(), False, 1.0
            if not self._advance():
                raise EmoticonError("it has no picture that can be decoded")
            self._first = self._kept[0].seconds
            # A picture that begins after its sound keeps its distance, in whole frames.
            rate = float(self._stream.average_rate or 30)
            late = max(self._first - (container.start_time or 0) / av.time_base, 0)
            late *= container.format.name != "avi"  # whose picture is late only by the decoder's delay
            self._zero = self._first - math.floor(late * rate) / rate
            self._shown: tuple[object, Picture] | None = None
            self.close = stack.pop_all().close

    def picture(self, seconds: float, box: tuple[int, int], wanted: Callable[[], bool] = lambda: True) -> Picture:
        """Fitted into the box. It holds its first and last frames. Once it is not `wanted`, any frame will do."""
        time = max(self._zero + seconds, self._first) + _ROUNDING
        with self._blaming():
            if time < self._kept[0].seconds or (time > self._kept[-1].seconds + self._key_gap and not self._ended):
                self._seek(time)
            while self._kept[-1].seconds <= time and wanted() and self._advance():
                pass
            frame = next((each for each in reversed(self._kept) if each.seconds <= time), self._kept[0])
            if not self._shown or self._shown[0] != (frame.seconds, box):
                self._shown = (
                    (frame.seconds, box),
                    Picture(self._fitted(frame.decoded, box), frame.seconds - self._zero),
                )
            return self._shown[1]

    def pictures(self, longest_side: int, most_rate: float) -> Iterator[Picture]:
        """From a new reader: every frame once, but for those that come faster than `most_rate`."""
        last = -math.inf
        with self._blaming():
            while not self._ended:
                if (frame := self._kept[-1]).seconds - last > 0.7 / most_rate:
                    last, side = frame.seconds, min(max(frame.decoded.width, frame.decoded.height), longest_side)
                    yield Picture(self._fitted(frame.decoded, (side, side)), frame.seconds - self._zero)
                self._advance()

    @property
    def share_read(self) -> float:
        return min(self._file.tell() / self._bytes, 1)

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        import av

        with blaming(self.path):
            try:
                yield
            except (av.FFmpegError, ValueError) as error:
                raise EmoticonError("damaged, or not a video file") from error

    def _seek(self, time: float) -> None:
        """A file without an index may land late, or past its end; then it tries further back."""
        back = 0.0
        while True:
            self._container.seek(int(max(time - back, self._first - 1) / self._stream.time_base), stream=self._stream)
            self._kept.clear()
            self._frames, self._ended, at_start = self._decoded(), False, time - back < self._first - 1
            if self._container.format.name == "mpeg" and not at_start:
                # Its times are guesses until the next key frame.
                self._frames = dropwhile(lambda each: not each.decoded.key_frame, islice(self._frames, 1, None))
            if self._advance() and self._kept[0].seconds <= time:
                return
            if at_start:
                break
            back = 2 * back + 0.5
        if not self._kept:
            raise EmoticonError("damaged, or not a video file")

    def _advance(self) -> bool:
        if frame := next(self._frames, None):
            self._kept.append(frame)
        self._ended = not frame
        return bool(frame)

    def _decoded(self) -> Iterator[_Frame]:
        """From a key frame on. A damaged packet costs only its own frames."""
        import av

        key, seconds = None, 0.0
        for packet in self._container.demux(self._stream):
            try:
                frames = packet.decode()
            except av.InvalidDataError:
                continue
            for frame in frames:
                # AVI has only the times of decoding, and none for the frames that are left in the decoder at the end.
                stamp = frame.dts if self._container.format.name == "avi" else frame.pts
                step = 1 / float(self._stream.average_rate or 30)
                seconds = seconds + step if stamp is None else float(stamp * self._stream.time_base)
                key = seconds if frame.key_frame or key is None else key
                self._key_gap = max(self._key_gap, seconds - key)
                yield _Frame(seconds, frame)

    def _fitted(self, frame: Any, box: tuple[int, int]) -> NDArray[np.uint8]:
        turns = round(frame.rotation / 90)
        width, height = frame.width * float(self._stream.sample_aspect_ratio or 1), frame.height
        across, down = box[::-1] if turns % 2 else box
        scale = min(across / width, down / height)
        size = max(round(width * scale), 2), max(round(height * scale), 2)
        # FFmpeg's quick way for a frame that keeps its size writes past the last row, unless the width suits it.
        overruns = size == (frame.width, frame.height) and frame.width % 32
        pixels = frame.reformat(*size, "bgra", interpolation=_BILINEAR | _EXACTLY * bool(overruns)).to_ndarray()
        return np.ascontiguousarray(np.rot90(pixels, turns))
