"""Videos whose frames show their own numbers."""

from fractions import Fraction

import av
import numpy as np

_BITS, _CELL = 10, 16


def numbered_video(path, times, codec="libx264", upright=False, clock=Fraction(1, 90_000), **options):
    """`times` are in seconds. The number is in bars along the top half, and the bottom half is red."""
    with av.open(str(path), "w") as container:
        rate = Fraction((len(times) - 1) / (times[-1] - times[0])).limit_denominator(1001)
        stream = container.add_stream(codec, rate, {"g": "24", "bf": "2"} | options, width=_BITS * _CELL, height=64)
        stream.codec_context.time_base = clock
        for number, seconds in enumerate(times):
            pixels = np.zeros((64, _BITS * _CELL, 3), np.uint8)
            pixels[:32] = np.repeat(255 * (number >> np.arange(_BITS) & 1), _CELL)[:, None]
            pixels[32:, :, 0] = 255
            frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
            frame.pts, frame.time_base = round(seconds / clock), clock
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    if upright:
        _turn_clockwise(path)
    return path


def _turn_clockwise(path):
    """As a phone that is held upright marks its MP4."""
    data = bytearray(path.read_bytes())
    matrix = data.rindex(b"tkhd") + 44
    data[matrix : matrix + 20] = (np.array([0, 1, 0, -1, 0]) << 16).astype(">i4").tobytes()
    path.write_bytes(data)


def number_in(pixels):
    height, width, _ = pixels.shape
    return sum(int(pixels[height // 4, int((bit + 0.5) * width / _BITS), 1] > 128) << bit for bit in range(_BITS))
