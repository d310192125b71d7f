"""Puts the live layer over the take, just as it will lie there once it is recorded."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import CHANNELS, GENERATED, INDEX, MANNERS, REST, Floats, clamp, mask_of, own_name
from emoticon_app.performance.transport import Mode, Transport
from emoticon_app.takes.layering import crossfades
from emoticon_app.takes.mix import edge_share, mix, over
from emoticon_app.takes.take import CROSSFADE_TICKS, Layer

_BLOCK_TICKS = 64
# A take brings its own idle life and variants, so the live ones stay out unless they are armed.
_STANDING = mask_of(MANNERS) | GENERATED
_GENERATED_BY = {"idle": "life.", "variety": "variant."}


class _Fade:
    def __init__(self) -> None:
        self.ticks = 0

    def towards(self, on: bool) -> float:
        self.ticks = min(max(self.ticks + (1 if on else -1), 0), CROSSFADE_TICKS)
        return self.ticks / CROSSFADE_TICKS


class Monitor:
    def __init__(self) -> None:
        self.armed: NDArray[np.bool_] = np.zeros(len(REST), bool)
        # While paused, armed channels show the hand or the take, whichever was touched last.
        self.hand_leads = False
        self._presence, self._lead = _Fade(), _Fade()
        self.load(())

    @property
    def shows_take(self) -> bool:
        return self._presence.ticks > 0

    def load(self, layers: Sequence[Layer]) -> None:
        self._layers = layers
        self._block_start, self._block = 0, np.zeros((0, len(REST)), np.float32)

    def arm(self, channel: str, armed: bool | None) -> None:
        self.armed = self.armed.copy()
        self.armed[INDEX[channel]] = not self.armed[INDEX[channel]] if armed is None else armed
        if group := _GENERATED_BY.get(own_name(channel)):
            prefix = channel.removesuffix(own_name(channel)) + group
            self.armed[[name.startswith(prefix) for name in CHANNELS]] = self.armed[INDEX[channel]]

    def recordable(self, live: Floats, transport: Transport) -> Floats:
        return np.where(_STANDING & ~self.armed, REST, live) if transport.mode is Mode.OVERDUBBING else live

    def advance(self, live: Floats, transport: Transport) -> Floats:
        presence = self._presence.towards(transport.mode.shows_take)
        lead = self._lead.towards(transport.mode is Mode.PAUSED and self.hand_leads)
        if transport.mode is Mode.RECORDING:
            self._presence.ticks = 0
        if not self.shows_take:
            return REST + (live - REST)
        added = 1.0
        if transport.mode is Mode.OVERDUBBING:
            self._presence.ticks, presence = CROSSFADE_TICKS, 1.0
            window, at = transport.window, np.array([transport.position - transport.window.start])
            fades = crossfades(window.start, window.end, transport.length)
            added = lead = float(edge_share(at, window.end - window.start, *fades)[0])
        away = 1 - presence
        adding = np.where(self.armed, away + presence * lead, np.where(_STANDING, away, added)).astype(np.float32)
        replacing = np.where(self.armed, adding, away).astype(np.float32)
        return clamp(over(self._take_at(transport.position), live, REST, adding, replacing))

    def _take_at(self, position: float) -> Floats:
        """Mixed a block at a time, which costs little more than one tick does."""
        tick, along = divmod(position, 1)
        if not 0 <= tick - self._block_start < len(self._block) - 1:
            self._block_start, self._block = int(tick), mix(self._layers, tick + np.arange(_BLOCK_TICKS))
        before, after = self._block[int(tick) - self._block_start :][:2]
        row: Floats = before + (after - before) * np.float32(along) if along else before
        return row
