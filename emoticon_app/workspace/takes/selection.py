"""What edits apply to. It holds ids, so it stays on its layer or clip wherever that moves."""

from collections.abc import Iterable

from psygnal import Signal

from emoticon_app.channels.names import own_name
from emoticon_app.channels.table import channel_of
from emoticon_app.channels.tracked import TRACKED_FACE
from emoticon_app.takes.blinks import Blink
from emoticon_app.takes.clips import find_clip
from emoticon_app.takes.curves import TICK
from emoticon_app.takes.key_sets import KeySet, rows_of
from emoticon_app.takes.take import Clip, Layer
from emoticon_app.workspace.takes.take_list import TakeList


class Selection:
    changed = Signal()

    def __init__(self, takes: TakeList) -> None:
        self._takes = takes
        self._layer_id = 0
        self._channels: frozenset[str] = frozenset()
        self._known_layers: set[int] = set()
        self.filter, self.soloed = "", frozenset[str]()
        self._keys: KeySet = {}
        self._existing: KeySet = {}
        self._checked_against: Layer | None = None
        self._clip_id = 0
        self.blink: Blink | None = None
        takes.chosen.connect(self._follow)
        takes.edited.connect(self._follow)

    @property
    def layer(self) -> Layer | None:
        """The topmost, unless another is chosen."""
        layers = self._takes.take.layers if self._takes.take else ()
        return next((each for each in layers if each.id == self._layer_id), layers[-1] if layers else None)

    @property
    def listed(self) -> tuple[str, ...]:
        """The layer's channels that pass the filter, by their names or their titles."""
        words, channels = self.filter.casefold().split(), self.layer.channels if self.layer else ()
        return tuple(
            name for name in channels if all(word in f"{name} {channel_of(name).title}".casefold() for word in words)
        )

    @property
    def shown(self) -> tuple[str, ...]:
        listed = self.listed
        return tuple(name for name in listed if name in self.soloed) or listed

    @property
    def named(self) -> tuple[str, ...]:
        """The channels that are chosen by name."""
        return tuple(name for name in self.shown if name in self._channels)

    @property
    def channels(self) -> tuple[str, ...]:
        """Without any that are named, all that are shown. What was generated counts only when it is singled out."""
        singled_out = self.filter.strip() or not self.soloed.isdisjoint(self.shown)
        return self.named or tuple(
            name
            for name in self.shown
            if singled_out or not channel_of(name).generated_by or own_name(name) in TRACKED_FACE
        )

    @property
    def keys(self) -> KeySet:
        """In the layer's own time. A key that has gone, or is hidden, is not chosen."""
        if (layer := self.layer) is not self._checked_against:
            shown, self._checked_against = set(self.shown), layer
            rows = rows_of(layer, {name: self._keys[name] for name in self._keys.keys() & shown}) if layer else {}
            self._existing = {name: keys[:, TICK] for name, keys in rows.items()}
        return self._existing

    @property
    def clip(self) -> tuple[Layer, Clip] | None:
        return find_clip(self._takes.take, self._clip_id) if self._takes.take and self._clip_id else None

    def choose_layer(self, layer_id: int) -> None:
        self._layer_id = layer_id
        self._choose_nothing()
        self.changed.emit()

    def choose_channels(self, channels: Iterable[str]) -> None:
        self._channels = frozenset(channels)
        self._choose_nothing()
        self.changed.emit()

    def show_only(self, text: str, soloed: Iterable[str]) -> None:
        self.filter, self.soloed, self._checked_against = text, frozenset(soloed), None
        self.changed.emit()

    def choose_keys(self, keys: KeySet, *, quietly: bool = False) -> None:
        """`quietly` is for just before the edit that makes them, which announces both."""
        if keys or self._keys or self._clip_id or self.blink:
            self._choose_nothing()
            self._keys = keys
            if not quietly:
                self.changed.emit()

    def choose_clip(self, clip_id: int) -> None:
        self._choose_nothing()
        self._clip_id = clip_id
        self.changed.emit()

    def choose_blink(self, blink: Blink) -> None:
        self._choose_nothing()
        self.blink = blink
        self.changed.emit()

    def _choose_nothing(self) -> None:
        self._keys, self._existing, self._checked_against, self._clip_id, self.blink = {}, {}, None, 0, None

    def _follow(self) -> None:
        """A layer that has just come is the one to work on."""
        ids = [layer.id for layer in (self._takes.take.layers if self._takes.take else ())]
        if new := [each for each in ids if each not in self._known_layers]:
            self._layer_id, self._keys, self._checked_against = new[-1], {}, None
        self._known_layers, self.blink = set(ids), None
        self.changed.emit()
