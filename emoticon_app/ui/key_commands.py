"""Keys: from a pose, from a curve, and one at a time."""

import numpy as np

from emoticon_app.channels.events import Arm, Seek
from emoticon_app.channels.names import CHANNELS, INDEX, REST
from emoticon_app.errors import EmoticonError
from emoticon_app.live.entry import Entry
from emoticon_app.performance.cues import mix_of
from emoticon_app.takes import keys, ranges
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Layer, Take
from emoticon_app.ui.editing import Editing


class KeyCommands(Editing):
    def key_pose(self) -> None:
        """The keyed channels become armed, so that the hand sets the next pose outright."""
        snapshot = self._owner.snapshot()
        if self._owner.current is None:
            self._owner.add(Entry(self._owner.shelf.next_name(), Take((), self._owner.setup.recipe)))
        take, row = self.take, snapshot.channels
        below = mix(take.audible, snapshot.position)[0]
        posed = take.layers[-1].keys if take.layers and take.layers[-1].name == keys.POSE_LAYER else {}
        changed = mix_of(REST + row - below if snapshot.shows_take else row).keys() | posed.keys()
        changed |= {
            partner
            for name in changed
            for one, partner in (("valence", "arousal"), ("arousal", "valence"))
            if name == one
        }
        if not changed:
            raise EmoticonError("Make a pose first, with the circumplex, the faders or any other control.")
        values, earlier = ({name: float(each[INDEX[name]]) for name in changed} for each in (row, below))
        self.apply("Key the pose", keys.with_pose_key(take, snapshot.position, values, earlier))
        for name in changed:
            self._owner.send(Arm(name, True))
        self._owner.send(Seek(snapshot.position))
        self._window.status.tell("Keyed. Move the playhead, make the next pose, and press K again.")

    def arm_curves(self, *, on: bool) -> None:
        for name in (
            self.channels if on else [CHANNELS[column] for column in np.flatnonzero(self._owner.snapshot().armed)]
        ):
            self._owner.send(Arm(name, on))

    def to_keys(self) -> None:
        def keyed(layer: Layer, channels: tuple[str, ...], _: ranges.Span) -> Layer:
            for name in channels:
                layer = keys.with_keys(layer, name, keys.fitted(layer.curves[name]))
            return layer

        self.change_layer("Curves to keys", keyed)

    def move_key(self, channel: str, before: int, tick: int, value: float, continuing: bool = False) -> None:
        self._rekey("Move key", channel, before, [[tick, value]], continuing)

    def delete_key(self, channel: str, tick: int) -> None:
        self._rekey("Delete key", channel, tick, [], False)

    def add_key(self) -> None:
        layer, here = self.layer, self.here
        if not (keyed := [name for name in self.channels if name in layer.keys]) or here < layer.start:
            raise EmoticonError("Turn the curve into keys first, and put the playhead on its layer.")
        for number, name in enumerate(keyed):
            self._rekey(
                "Add key",
                name,
                here,
                [[here, float(layer.curves[name][min(here - layer.start, layer.length - 1)])]],
                number > 0,
            )

    def _rekey(self, title: str, channel: str, without: int, added: list[list[float]], continuing: bool) -> None:
        layer = self.layer
        kept = layer.keys[channel][layer.keys[channel][:, 0] != without - layer.start]
        self.swap_layer(
            title,
            keys.with_keys(layer, channel, np.vstack([kept, np.reshape(added, (-1, 2)) - (layer.start, 0)])),
            continuing,
        )
