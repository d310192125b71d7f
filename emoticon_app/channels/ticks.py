"""Time is a whole number of ticks; frame rates are exact fractions."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from emoticon_app.errors import EmoticonError

TICK_RATE = 120
SAMPLE_RATE = 48_000
MOST_HOURS = 6
MOST_TICKS = MOST_HOURS * 3600 * TICK_RATE

DEFAULT_RATE = Fraction(30)
USUAL_RATES = ("23.976", "24", "25", "29.97", "30", "50", "60")
_NTSC_RATES = {23.976: 24, 23.98: 24, 29.97: 30, 59.94: 60}


def to_ticks(seconds: float) -> int:
    return round(seconds * TICK_RATE)


def on_frame(tick: int, rate: Fraction) -> float:
    """The exact time of the frame that this tick was rounded from, or else the tick itself."""
    frame = float(TICK_RATE / rate)
    exact = round(tick / frame) * frame
    return exact if round(exact) == tick else tick


def timecode(ticks: float, rate: Fraction) -> str:
    """Without dropped frames."""
    seconds, frames = divmod(round(ticks * float(rate) / TICK_RATE), round(rate))
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}:{frames:02}"


def parse_rate(text: str) -> Fraction:
    try:
        rate = Fraction(text) if "/" in text else Fraction(float(text.replace(",", ".")))
    except (ValueError, ZeroDivisionError, OverflowError):
        rate = Fraction(0)
    if not 1 <= rate <= 240:
        raise EmoticonError(f"the frame rate must be a number from 1 to 240, not {text!r}")
    if float(rate) in _NTSC_RATES:
        return Fraction(_NTSC_RATES[float(rate)] * 1000, 1001)
    return rate.limit_denominator(1001)


def frame_ticks(length: int, rate: Fraction) -> NDArray[np.float64]:
    """The fractional tick of each frame, up to the first frame that reaches the last tick."""
    frames = math.ceil(Fraction(max(length - 1, 0), TICK_RATE) * rate) + 1
    return np.arange(frames, dtype=np.float64) * (TICK_RATE * rate.denominator) / rate.numerator
