"""The clips that are playing. Each is one more layer over the hands, mixed as it would be on the timeline."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from emoticon_app.channels.layout import Layout, columns_of
from emoticon_app.channels.names import VISEMES, Floats
from emoticon_app.easing import smoothstep
from emoticon_app.performance.playback import Playback
from emoticon_app.takes.mix import over
from emoticon_app.takes.take import CROSSFADE_TICKS, Clip, Layer

MOST_PLAYING = 8
_NOT_REPLACING = np.zeros(1, np.float32)
_LIPS, _LIPS_EASE_TICKS = columns_of(("jaw", *VISEMES)), 6
_LOST_TICKS, _MOST_LEAN = 30, 0.2


def _eased(along: float) -> float:
    return smoothstep(min(max(along, 0.0), 1.0))


@dataclass
class PlayingClip:
    playback: Playback
    duration: int
    ease: int = 0  # ticks to come in, and to go once it has ended. A `Clip` has fades of its own
    position: float = 0
    presence: float = 1.0
    leaving: float = 0.0  # of its presence, each tick

    def leave(self, ticks: int) -> None:
        self.leaving = max(self.leaving, 1 / ticks)

    def lean_towards(self, position: float) -> None:
        """It jumps only while it can hardly be seen yet, or when it is far out."""
        behind = position - self.position
        jumps = self.position < _LIPS_EASE_TICKS or abs(behind) > _LOST_TICKS
        self.position += behind if jumps else min(max(0.05 * behind, -_MOST_LEAN), _MOST_LEAN)

    def share(self, layout: Layout) -> Floats:
        if not self.ease:
            return np.array(_eased(self.presence), np.float32)
        share = np.full(len(layout.names), self._inside(self.ease), np.float32)
        share[_LIPS] = self._inside(min(_LIPS_EASE_TICKS, self.ease))  # or the first word would be mumbled
        return share * np.float32(_eased(self.presence))

    def _inside(self, ease: int) -> float:
        return _eased(min(self.position, self.duration + ease - self.position) / ease)


class LiveClips:
    def __init__(self) -> None:
        self._playing: list[PlayingClip] = []

    def __len__(self) -> int:
        return len(self._playing)

    def start(self, clip: Clip) -> None:
        alone = Layer({}, clip.duration, clips=(replace(clip, start=0),))
        self._add(PlayingClip(Playback([alone]), clip.duration), clip.fade)

    def start_take(self, layers: Sequence[Layer], length: int, ease: int, wait: int = 0) -> PlayingClip:
        """It holds its last pose while it fades out, so that none of its ending is lost."""
        self._add(playing := PlayingClip(Playback(layers), length, max(ease, 1), -wait), CROSSFADE_TICKS)
        return playing

    def fade_out(self, ticks: int) -> None:
        for each in self._playing:
            each.leave(ticks)

    def over(self, row: Floats, layout: Layout, *, moves_on: bool) -> Floats:
        for each in self._playing:
            above = each.playback.row_at(min(max(each.position, 0), each.duration - 1), layout)
            row = layout.clamp(over(row, above, layout.rest, each.share(layout), _NOT_REPLACING))
            each.position += moves_on
            each.presence -= each.leaving
        if self._playing:
            self._playing = [
                each for each in self._playing if each.position < each.duration + each.ease and each.presence > 0
            ]
        return row

    def _add(self, playing: PlayingClip, giving_way: int) -> None:
        """Past the limit, the oldest give way."""
        for each in self._playing[: 1 - MOST_PLAYING]:
            each.leave(giving_way)
        self._playing = [*self._playing[-2 * MOST_PLAYING :], playing]
