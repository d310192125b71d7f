"""The playing in a Standard MIDI File.

mido's reader refuses a whole file for a key signature or a track's length. Neither matters to a take, so only the
channel messages, tempos and names are decoded here.
"""

import struct
from dataclasses import dataclass, field

from emoticon_app.errors import EmoticonError

_TRACK, _END_OF_TRACK = b"MTrk", b"\xff\x2f\x00"
_META, _SYSEX, _TEMPO, _END, _NAMES = 0xFF, (0xF0, 0xF7), 0x51, 0x2F, (0x03, 0x04, 0x09)
_SYSTEM_LENGTHS = {0xF1: 1, 0xF2: 2, 0xF3: 1}
_USUAL_TEMPO = 500_000  # microseconds a beat


@dataclass
class MidiScore:
    messages: list[tuple[float, bytes]] = field(default_factory=list)  # channel messages, each at its second
    names: list[str] = field(default_factory=list)  # of tracks, instruments and devices
    seconds: float = 0


def read_score(data: bytes) -> MidiScore:
    start = data.find(b"MThd") if data.startswith(b"RIFF") else 0
    if start < 0 or not data.startswith(b"MThd", start):
        raise EmoticonError("not a MIDI file")
    score, events = MidiScore(), list[tuple[int, bytes | int | None]]()
    try:
        kind, tracks, division = struct.unpack_from(">HHh", data, start + 8)
        if kind == 2 and tracks > 1:
            raise EmoticonError("it holds separate sequences (type 2); save it as a MIDI file of type 0 or 1")
        cursor = _Cursor(data, start + 14)
        for _ in range(tracks):
            _read_track(cursor, events, score.names)
    except (IndexError, struct.error) as error:
        raise EmoticonError("cut short, or not a MIDI file") from error
    if not (division if division >= 0 else division & 0xFF):
        raise EmoticonError("damaged: its header gives no length for a beat")
    # A negative division is SMPTE's frames a second and the ticks in each, which no tempo changes.
    smpte_rate = {29: 30000 / 1001}.get(frames := -(division >> 8), frames) * (division & 0xFF)
    tempo, last = _USUAL_TEMPO, 0
    for tick, event in sorted(events, key=lambda each: each[0]):
        score.seconds += (tick - last) * (tempo * 1e-6 / division if division > 0 else 1 / smpte_rate)
        last = tick
        if isinstance(event, bytes):
            score.messages.append((score.seconds, event))
        elif event is not None:
            tempo = event
    return score


@dataclass
class _Cursor:
    data: bytes
    at: int

    def take(self, count: int) -> bytes:
        if (end := self.at + count) > len(self.data):
            raise IndexError(end)
        taken, self.at = self.data[self.at : end], end
        return taken

    def quantity(self) -> int:
        value = 0
        for _ in range(5):
            value = value << 7 | (byte := self.take(1)[0]) & 0x7F
            if byte < 0x80:
                return value
        raise EmoticonError(f"damaged at byte {self.at}")


def _read_track(cursor: _Cursor, events: list[tuple[int, bytes | int | None]], names: list[str]) -> None:
    """Adds each message, each tempo, and None for the end, with its tick. The stated length is only a hint."""
    data = cursor.data
    if (start := data.find(_TRACK, cursor.at)) < 0:
        raise IndexError(cursor.at)
    cursor.at = start + len(_TRACK)
    end = int.from_bytes(cursor.take(4)) + cursor.at
    tick = running = 0
    while cursor.at != end:
        tick += cursor.quantity()
        status = cursor.take(1)[0] if data[cursor.at] >= 0x80 else running
        if status == _META:
            kind, content = cursor.take(1)[0], cursor.take(cursor.quantity())
            if kind == _TEMPO and len(content) >= 3:
                events.append((tick, int.from_bytes(content[:3])))
            elif kind in _NAMES:
                names.append(content.decode("latin-1"))
            # Tracks that were pasted together have an end in the middle, and one where the length says.
            elif kind == _END and (data[end - 3 : end] != _END_OF_TRACK or data.startswith(_TRACK, cursor.at)):
                break
        elif status in _SYSEX:
            cursor.take(cursor.quantity())
        elif status > 0xF0:
            cursor.take(_SYSTEM_LENGTHS.get(status, 0))
        elif running := status:
            values = cursor.take(1 if 0xC0 <= status < 0xE0 else 2)
            events.append((tick, bytes([status, *(min(value, 0x7F) for value in values)])))
        else:
            raise EmoticonError(f"damaged at byte {cursor.at}")
    events.append((tick, None))
