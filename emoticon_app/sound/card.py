"""The sound card, through PortAudio, which may be missing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from emoticon_app.errors import EmoticonError


@contextmanager
def sound_card() -> Iterator[Any]:
    """Yields sounddevice. The first use takes long enough to need a thread of its own."""
    try:
        import sounddevice
    except OSError as error:
        raise EmoticonError("PortAudio is missing; on Debian and Ubuntu, apt install libportaudio2") from error
    try:
        yield sounddevice
    except (sounddevice.PortAudioError, ValueError) as error:
        raise EmoticonError(f"the audio device does not open ({error})") from error
