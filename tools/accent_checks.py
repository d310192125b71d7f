"""python -m tools.accent_checks SOUND...   Rates and sizes of the accents, from files and as heard live."""

import sys
from pathlib import Path

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import find_peaks

from emoticon_app.channels.names import ACCENTS
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.facs.pose import HEAD_RANGE
from emoticon_app.formats.media.audio import read_sound, samples_of, sound_of
from emoticon_app.offline.lip_sync import accent_layer
from emoticon_app.takes.take import Layer
from tools.lip_checks import overheard


def accent_figures(layer: Layer) -> dict[str, float]:
    """As real speakers were measured: dips over 1.5° and raises over 0.2, with the head smoothed over 50 ms."""
    brows, blink, *turns, breath = map(layer.samples, ACCENTS)
    head = gaussian_filter1d(np.transpose(turns) * np.degrees(HEAD_RANGE), 0.05 * TICK_RATE, axis=0)
    dips, raises, blinks, breaths = (
        find_peaks(curve, prominence=least)[1]["prominences"]
        for curve, least in ((-head[:, 1], 1.5), (brows, 0.2), (blink, 0.5), (breath, 0.15))
    )
    minutes = layer.length / TICK_RATE / 60
    return {
        "head_degrees_a_second": float(np.linalg.norm(np.diff(head, axis=0), axis=1).mean()) * TICK_RATE,
        "dips_a_minute": len(dips) / minutes,
        "dip_degrees": float(np.median(dips)),
        "raises_a_minute": len(raises) / minutes,
        "raise_height": float(np.median(raises)),
        "blinks_a_minute": len(blinks) / minutes,
        "breaths_a_minute": len(breaths) / minutes,
    }


def main() -> None:
    sound = sound_of(
        "all", (block for name in sys.argv[1:] for block in samples_of(read_sound(Path(name)), channels=1))
    )
    from_file, live = accent_figures(accent_layer(sound)), accent_figures(overheard(sound))
    print(f"{sound.length / TICK_RATE:.0f} s".ljust(24), " file  live")
    print(*(f"{name:24}{from_file[name]:6.2f}{live[name]:6.2f}" for name in live), sep="\n")


if __name__ == "__main__":
    main()
