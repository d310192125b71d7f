"""Puts the live layer over the take, just as it will lie there once it is recorded."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.events import Tweak
from emoticon_app.channels.hold import HOLD
from emoticon_app.channels.layout import STANDARD, Layout, column_of, columns_of
from emoticon_app.channels.names import LIFE, PARTNER, Floats, own_name
from emoticon_app.channels.table import TABLE
from emoticon_app.channels.ticks import to_ticks
from emoticon_app.channels.tracked import FOUND, TRACKER
from emoticon_app.easing import clamped, smoothstep
from emoticon_app.performance.playback import Playback
from emoticon_app.performance.transport import Mode, Transport
from emoticon_app.takes.layering import crossfades
from emoticon_app.takes.mix import edge_share, over
from emoticon_app.takes.take import CROSSFADE_TICKS, Layer, channels_of

# The head's following of the eyes is no part of `idle`, and stays as the take has it.
_IDLING = columns_of(name for name in (*LIFE, *HOLD) if not name.startswith("life.follow."))
# The wait is shorter than the second of stillness after which the engine dozes.
_WAIT_TICKS, _WAKING_TICKS, _HANDING_BACK_TICKS = to_ticks(0.75), to_ticks(0.7), to_ticks(0.5)
_ENDING_TICKS = to_ticks(0.6)


def _generated_by(amount: str) -> list[str]:
    """After the channel itself. The tracker's mix goes with its face."""
    return [amount, *(each.name for each in TABLE if each.generated_by == amount or each.name.startswith(amount + "."))]


# Each with the channels that show that a take has its own. A captured face has a life of its own too.
_BROUGHT_IF_NONE = {
    "idle": (*_generated_by("idle"), "head.yaw", "blink", "au43", "au43.left"),
    "variety": _generated_by("variety"),
    TRACKER: (FOUND,),
}


class _Fade:
    def __init__(self) -> None:
        self.ticks, self._ending_for = 0.0, 0

    def towards(self, on: bool, *, ending: bool) -> float:
        self._ending_for = (self._ending_for + 1) * (ending and not on)
        if self._ending_for:
            left = max(1 - self._ending_for / _ENDING_TICKS, 0)
            self.ticks = min(self.ticks, CROSSFADE_TICKS * smoothstep(left))
        else:
            self.ticks = min(max(self.ticks + (1 if on else -1), 0), CROSSFADE_TICKS)
        return self.ticks / CROSSFADE_TICKS


class _PausedLife:
    """How much of the live idle life stands in for the take's, which a pause has frozen."""

    def __init__(self) -> None:
        self._position, self._waited, self._along = 0.0, 0, 0.0

    def advance(self, transport: Transport, *, shows_take: bool) -> float:
        paused = transport.mode is Mode.PAUSED and not transport.plan.exact_pause
        if not shows_take or (paused and transport.position != self._position):
            self._waited, self._along = 0, 0.0
        self._position, self._waited = transport.position, (self._waited + 1) * paused
        change = 1 / _WAKING_TICKS if self._waited > _WAIT_TICKS else -1 / _HANDING_BACK_TICKS
        self._along = along = min(max(self._along + change, 0), 1)
        return smoothstep(along)


class Monitor:
    def __init__(self) -> None:
        self._layout = STANDARD
        self.armed: NDArray[np.bool_] = np.zeros(STANDARD.rest.shape, bool)
        # While paused, each armed channel shows the hand or the take, whichever was touched last.
        self._touched: NDArray[np.bool_] = np.zeros(STANDARD.rest.shape, bool)
        self._leading = np.zeros(STANDARD.rest.shape, int)  # ticks into the hand's crossfade
        self._tweak = Tweak(0, {})
        self._presence = _Fade()
        self._paused_life = _PausedLife()
        self.performed: Floats = STANDARD.rest  # the last row, without the life that goes on through a pause
        self.load(())

    @property
    def shows_take(self) -> bool:
        return self._presence.ticks > 0

    @property
    def presence(self) -> float:
        return self._presence.ticks / CROSSFADE_TICKS

    def load(self, layers: Sequence[Layer]) -> None:
        self._take, used = Playback(layers), set(channels_of(layers))
        self._lacking = [
            prefix + name
            for prefix in ("", PARTNER)
            for amount, signs in _BROUGHT_IF_NONE.items()
            if used.isdisjoint(prefix + each for each in signs)
            for name in _generated_by(amount)
        ]
        self._recorded: dict[tuple[Layout, bool], NDArray[np.bool_]] = {}
        self.let_the_take_lead()

    def widen(self, layout: Layout) -> None:
        if layout is self._layout:
            return
        self._layout, self.armed = layout, layout.widen(self.armed)
        self._touched, self._leading = layout.widen(self._touched), layout.widen(self._leading)

    def touch(self, channels: Iterable[str], *, by_hand: bool = True) -> None:
        for name in filter(self._layout.__contains__, channels):
            self._touched[self._layout[name]] = by_hand

    def tweak(self, tweak: Tweak) -> None:
        self.touch((*self._tweak.values, *tweak.values), by_hand=False)
        self._tweak = tweak

    def let_the_take_lead(self) -> None:
        self._touched[:] = False

    def arm(self, channel: str, armed: bool | None) -> None:
        """With what it has generated, since a take brings its own idle life and variants otherwise."""
        (character, column), self.armed = self._layout[channel], self.armed.copy()
        columns = [column, *map(column_of, _generated_by(own_name(channel))[1:])]
        self.armed[character, columns] = not self.armed[character, column] if armed is None else armed

    def recordable(self, live: Floats, transport: Transport) -> Floats:
        if transport.mode is not Mode.OVERDUBBING:
            return live
        return np.where(self._overdubbed(transport) | self.armed, live, self._layout.rest)

    def advance(self, live: Floats, transport: Transport) -> Floats:
        shown = self._over_take(live, transport)
        # It may be recorded, and a recording holds nothing below a channel's range.
        self.performed = self._layout.clamp(shown) if self.shows_take else shown
        if share := self._paused_life.advance(transport, shows_take=self.shows_take):
            shown = shown.copy()
            shown[:, _IDLING] += share * (live[:, _IDLING] - shown[:, _IDLING])
        return shown

    def _overdubbed(self, transport: Transport) -> NDArray[np.bool_]:
        """A pass from the top also brings the idle life, the variants and the tracked face that the take lacks."""
        layout, whole = self._layout, transport.mode is Mode.OVERDUBBING and not transport.window.start
        if (layout, whole) not in self._recorded:
            self._recorded[layout, whole] = places = layout.overdubbed.copy()
            for name in self._lacking * whole:
                places[layout[name]] = True
        return self._recorded[layout, whole]

    def _over_take(self, live: Floats, transport: Transport) -> Floats:
        layout, presence = self._layout, self._presence.towards(transport.mode.shows_take, ending=transport.ran_out)
        paused = transport.mode is Mode.PAUSED
        if transport.mode is Mode.RECORDING:
            self._presence.ticks = 0
        if not self.shows_take:
            self._leading[:] = 0
            return layout.rest + (live - layout.rest)
        self._leading = clamped(self._leading + 2 * (self._touched & paused) - 1, 0, CROSSFADE_TICKS)
        lead: NDArray[np.floating] | float = self._leading / CROSSFADE_TICKS
        added = 1.0
        if transport.mode is Mode.OVERDUBBING:
            self._presence.ticks, presence = CROSSFADE_TICKS, 1.0
            window, at = transport.window, np.array([transport.position - transport.window.start])
            fades = crossfades(window.start, window.end, transport.length)
            added = lead = float(edge_share(at, window.end - window.start, *fades)[0])
        away, overdubbed = 1 - presence, self._overdubbed(transport)
        adding = np.where(self.armed, away + presence * lead, np.where(overdubbed, added, away)).astype(np.float32)
        replacing = np.where(self.armed, adding, away).astype(np.float32)
        below = self._take.row_at(transport.position, layout)
        if paused and self._tweak.values and transport.position == self._tweak.tick:
            below = below.copy()
            for name in filter(layout.__contains__, self._tweak.values):
                below[layout[name]] = self._tweak.values[name]
        mixed = over(below, live, layout.rest, adding, replacing)
        return np.asarray(clamped(mixed, np.minimum(below, layout.lowest), 1), np.float32)
