"""The sound card, through PortAudio, which may be missing."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from emoticon_app.errors import EmoticonError
from emoticon_app.sources.stderr import quietly

# PortAudio cannot open two streams at once.
_ONE_AT_A_TIME = threading.Lock()


class Output(Protocol):
    """The owner of a stream that a rescan would cut."""

    @property
    def playing(self) -> bool: ...
    def close_stream(self) -> bool:
        """Returns whether one was open."""

    def reopen(self) -> None: ...


_outputs: set[Output] = set()


@contextmanager
def sound_card(*, afresh: bool = False) -> Iterator[Any]:
    """Yields sounddevice. The first use takes long enough to need a thread of its own.

    `afresh` finds what has been plugged in since. No microphone may be open in this process.
    """
    with _ONE_AT_A_TIME:
        yield from _card(afresh and "sounddevice" in sys.modules)


def keep_output(output: Output) -> None:
    with _ONE_AT_A_TIME:
        _outputs.add(output)


def forget_output(output: Output) -> None:
    with _ONE_AT_A_TIME:
        _outputs.discard(output)


def rescan(card: Any) -> None:
    """PortAudio lists devices only as it starts, so this restarts it. Call it within `sound_card`."""
    # Stopping PortAudio aborts the process if its JACK server has gone.
    if any(output.playing for output in _outputs) or any("JACK" in api["name"] for api in card.query_hostapis()):
        return
    for output in _outputs:
        if output.close_stream():
            output.reopen()  # its thread waits for the card
    with quietly():
        card._terminate()
        card._initialize()


def _card(stale: bool) -> Iterator[Any]:
    try:
        with quietly():
            import sounddevice
    except OSError as error:
        raise EmoticonError("PortAudio is missing; on Debian and Ubuntu, apt install libportaudio2") from error
    try:
        if stale:
            rescan(sounddevice)
        yield sounddevice
    except (sounddevice.PortAudioError, ValueError) as error:
        raise EmoticonError(f"the audio device does not open ({error})") from error
