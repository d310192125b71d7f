"""Places the microphone's samples on a recording's ticks, whenever it starts, stops, stalls or drifts."""

from statistics import median_low

from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE

_SAMPLES_A_TICK = SAMPLE_RATE // TICK_RATE
_GAP = SAMPLE_RATE // 10  # later than any sound card's buffer explains
_DRIFT = SAMPLE_RATE // 50
_WINDOW_TICKS = TICK_RATE // 2


class VoiceSync:
    """Samples and ticks both arrive unevenly, so the voice runs on unbroken unless it is clearly out of step."""

    def __init__(self) -> None:
        self._ticks = self._cursor = 0
        self._leads: list[int] = []  # how far the voice was ahead of the ticks at each arrival in this window
        self._last_lead = 0

    def place(self, count: int) -> int:
        """Call it every tick, with the number of samples that arrived. Returns where the first of them belongs."""
        self._ticks += 1
        if self._ticks % _WINDOW_TICKS == 0 and self._leads:
            self._correct_drift()
        if count:
            lead = self._cursor + count - self._ticks * _SAMPLES_A_TICK
            if lead < (-_GAP if self._cursor else 0):
                self._cursor -= lead
                self._leads, self._last_lead, lead = [], 0, 0
            self._leads.append(lead)
        self._cursor += count
        return self._cursor - count

    def _correct_drift(self) -> None:
        """Only a steady lead counts: one that shrinks is the engine making up late ticks."""
        lead = median_low(self._leads)
        if min(abs(lead), abs(self._last_lead)) > _DRIFT > abs(lead - self._last_lead):
            self._cursor, lead = self._cursor - lead, 0
        self._leads, self._last_lead = [], lead
