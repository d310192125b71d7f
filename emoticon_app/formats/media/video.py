"""Pictures and sound to a movie, through PyAV."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, BinaryIO

from PIL import Image

from emoticon_app.channels.ticks import SAMPLE_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.media.audio import Samples, audio_frame

# Video codec, pixel format, its options, and audio codec.
_CODECS = {
    "mp4": ("libx264", "yuv420p", {"crf": "18", "preset": "fast"}, "aac"),
    "mov": ("prores_ks", "yuva444p10le", {"profile": "4444"}, "pcm_s16le"),
}
_BT709 = 1


def write_video(
    file: BinaryIO,
    kind: str,
    pictures: Iterable[Image.Image],
    size: tuple[int, int],
    rate: Fraction,
    sound: Iterator[Samples] | None,
) -> None:
    import av  # slow to import

    codec, pixels, options, audio_codec = _CODECS[kind]
    if size[0] % 2 or size[1] % 2:
        raise EmoticonError("a video's width and height must be even")
    try:
        with av.open(file, "w", kind) as container:
            video: Any = container.add_stream(codec, rate, options, width=size[0], height=size[1], pix_fmt=pixels)
            video.codec_context.colorspace = video.codec_context.color_primaries = _BT709
            audio: Any = sound and container.add_stream(audio_codec, SAMPLE_RATE, layout="stereo")
            samples = 0
            for number, picture in enumerate(pictures):
                frame = av.VideoFrame.from_bytes(picture.convert("RGBA").tobytes(), *size, "rgba")
                frame = frame.reformat(format=pixels, dst_colorspace="ITU709", dst_color_range="MPEG")
                frame.pts, frame.time_base = number, 1 / rate
                container.mux(video.encode(frame))
                while (
                    sound and samples < (number + 1) / rate * SAMPLE_RATE and (block := next(sound, None)) is not None
                ):
                    container.mux(audio.encode(audio_frame(block, samples)))
                    samples += len(block)
            for stream in filter(None, (video, audio)):
                container.mux(stream.encode())
    except av.FFmpegError as error:
        raise EmoticonError(f"the video cannot be written ({error.strerror})") from error
