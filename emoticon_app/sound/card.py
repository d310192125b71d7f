"""The sound card, through PortAudio, which may be missing."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from emoticon_app.errors import EmoticonError

# PortAudio cannot open two streams at once.
_ONE_AT_A_TIME = threading.Lock()


@contextmanager
def sound_card() -> Iterator[Any]:
    """Yields sounddevice. The first use takes long enough to need a thread of its own."""
    with _ONE_AT_A_TIME:
        yield from _card()


def _card() -> Iterator[Any]:
    try:
        import sounddevice
    except OSError as error:
        raise EmoticonError("PortAudio is missing; on Debian and Ubuntu, apt install libportaudio2") from error
    try:
        yield sounddevice
    except (sounddevice.PortAudioError, ValueError) as error:
        raise EmoticonError(f"the audio device does not open ({error})") from error
