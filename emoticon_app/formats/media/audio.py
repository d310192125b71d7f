"""Sound in any format that FFmpeg reads, kept in a take as FLAC at 48 kHz."""

import gc
import io
import itertools
import logging
import wave
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS, SAMPLE_RATE, TICK_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming
from emoticon_app.takes.take import Sound

log = logging.getLogger(__name__)

Samples = NDArray[np.int16]  # (sample, channel)
SOUND_SUFFIXES = (".wav", ".flac", ".mp3", ".ogg", ".opus", ".m4a", ".aif", ".aiff", ".mp4", ".mov", ".mkv", ".webm")
# Playlists and the like would make FFmpeg open other files, or the network.
_CONTAINERS = {"format_whitelist": "wav,w64,flac,mp3,ogg,mov,aiff,matroska,aac,avi,mpeg", "protocol_whitelist": "none"}
_MOST_PADDING = 0.2  # seconds that an encoder may count and not play


class NoSoundError(EmoticonError):
    pass


def sound_track(path: Path, progress: Callable[[float], None] = lambda _: None) -> Sound | None:
    """Of a video, which may have none."""
    with blaming(path), path.open("rb") as file:
        try:
            with _opened(file):
                pass
        except NoSoundError:
            return None
    return read_sound(path, progress)


def read_sound(path: Path, progress: Callable[[float], None] = lambda _: None) -> Sound:
    with blaming(path), path.open("rb") as file:
        size = path.stat().st_size or 1

        def cut_short(seconds: float) -> None:
            log.warning("%s: the sound is cut short, so only its first %.2f s were read", path.name, seconds)

        def blocks() -> Iterator[Samples]:
            for block in _decoded(file, SAMPLE_RATE, None, cut_short):
                progress(min(file.tell() / size, 1))
                yield block

        return sound_of(path.name, blocks())


def sound_of(name: str, blocks: Iterable[Samples]) -> Sound:
    import av  # slow to import

    count = 0
    stream: av.AudioStream | None = None
    with av.open(memory := io.BytesIO(), "w", "flac") as container:
        for block in blocks:
            if stream is None:
                added: Any = container.add_stream("flac", SAMPLE_RATE, layout=_layout(block.shape[1]), format="s16")
                stream = added  # its type differs between PyAV's versions
            container.mux(stream.encode(audio_frame(block, count)))
            if (count := count + len(block)) * TICK_RATE > MOST_TICKS * SAMPLE_RATE:
                raise EmoticonError(f"the sound is longer than the limit of {MOST_HOURS} hours")
        if stream is None:
            raise EmoticonError("it holds no sound")
        container.mux(stream.encode())
    return Sound(name, memory.getvalue(), min(count * TICK_RATE // SAMPLE_RATE + 1, MOST_TICKS))


def audio_frame(block: Samples, first_sample: int) -> Any:
    import av

    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(block).reshape(1, -1), "s16", _layout(block.shape[1]))
    frame.sample_rate, frame.pts = SAMPLE_RATE, first_sample
    return frame


def samples_of(
    sound: Sound | None, span: tuple[float, float] | None = None, rate: int = SAMPLE_RATE, channels: int = 2
) -> Iterator[Samples]:
    """From one tick of the take to another, with silence wherever there is no sound."""
    start, end = (round(tick * rate / TICK_RATE) for tick in span or (0, sound.length if sound else 0))
    if sound:
        at, last = -sound.skip * rate // TICK_RATE, min(end, sound.length * rate // TICK_RATE)
        for block in _decoded(io.BytesIO(sound.flac), rate, channels):
            if len(wanted := block[max(start - at, 0) : max(last - at, 0)]):
                yield wanted
                start += len(wanted)
            if (at := at + len(block)) >= last:
                break
    for at in range(start, end, rate):
        yield np.zeros((min(rate, end - at), channels), np.int16)


def write_wave(file: BinaryIO, blocks: Iterable[Samples]) -> None:
    with wave.open(file, "wb") as output:
        output.setparams((2, 2, SAMPLE_RATE, 0, "NONE", ""))
        for block in blocks:
            output.writeframesraw(block.tobytes())


def _layout(channels: int) -> str:
    return "mono" if channels == 1 else "stereo"


@contextmanager
def _opened(file: BinaryIO) -> Iterator[Any]:
    import av

    try:
        with av.open(file, "r", container_options=_CONTAINERS) as container:
            if not container.streams.audio:
                raise NoSoundError("it has no sound track")
            if container.streams.audio[0].codec_context is None:
                raise EmoticonError("damaged, or its sound is in a format that cannot be decoded")
            yield container
    except (av.FFmpegError, ValueError) as error:
        raise EmoticonError("damaged, or not a sound or video file") from error


def _frames(container: Any, stream: Any, cut_short: Callable[[float], None]) -> Iterator[Any]:
    """Damage at the very end costs only the end. Anywhere else it would shift what follows, so it is refused."""
    import av

    seconds, failure = 0.0, None
    try:
        for packet in container.demux(stream):
            try:
                frames = packet.decode()
            except av.FFmpegError as error:
                failure, frames = error, []
            if failure and frames and packet.size:
                raise EmoticonError(f"the sound is damaged at {seconds:.2f} s; convert it again from its source")
            seconds += sum(frame.samples / frame.sample_rate for frame in frames)
            yield from frames
    except av.FFmpegError as error:
        failure = error
    if failure and not seconds:
        raise failure
    # FFmpeg can only estimate the length of raw AAC, and of an MP3 without the header that also gives it a start.
    stated = 0 if container.format.name in ("mp3", "aac") and not stream.start_time else stream.duration or 0
    if failure or seconds < stated * stream.time_base - _MOST_PADDING:
        cut_short(seconds)


def _decoded(
    file: BinaryIO, rate: int, channels: int | None, cut_short: Callable[[float], None] | None = None
) -> Iterator[Samples]:
    """Without `cut_short`, any damage is refused."""
    import av

    with _opened(file) as container:
        stream = container.streams.audio[0]
        if (container.duration or 0) / av.time_base > MOST_HOURS * 3600:
            raise EmoticonError(f"the sound is longer than the limit of {MOST_HOURS} hours")
        channels = channels or min(stream.channels, 2)
        # A video's sound may begin after its picture.
        late = float((stream.start_time or 0) * stream.time_base) - (container.start_time or 0) / av.time_base
        if 0.002 < late < 600:
            yield np.zeros((round(late * rate), channels), np.int16)
        resampler = av.AudioResampler("s16", _layout(channels), rate, frame_size=rate)
        try:
            frames = _frames(container, stream, cut_short) if cut_short else container.decode(stream)
            for frame in itertools.chain(frames, [None]):
                if frame is not None:
                    frame.pts = None
                for each in resampler.resample(frame):
                    yield np.asarray(each.to_ndarray(), np.int16).reshape(-1, channels)
        finally:
            # Its filter graph is in a reference cycle, and has threads that would last until the next collection.
            del resampler
            gc.collect()
