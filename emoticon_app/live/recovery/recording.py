"""From a recording to a take, for one that has just ended and for one that a crash left behind."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from emoticon_app.channels.table import channel_of
from emoticon_app.channels.tracked import is_trackers
from emoticon_app.formats.native.journal import Opening
from emoticon_app.live.recovery.sounds import FEEDS, with_sounds
from emoticon_app.takes.chunks import Chunk, joined, merged, sorted_into_layers, with_tracked_face_apart
from emoticon_app.takes.layering import crossfades, with_layer
from emoticon_app.takes.take import TRACKED_LAYER, Layer, Take, is_voiced

_RECENT_CHUNKS = 300


@dataclass
class Recording:
    opening: Opening
    journal: Path
    chunks: list[Chunk] = field(default_factory=list)
    _merged: int = 0  # how many of the first chunks are long ones

    @property
    def files(self) -> list[Path]:
        return [self.journal, *(feed.path(self.journal) for feed in FEEDS)]

    def add(self, chunk: Chunk) -> None:
        """Older chunks are merged, since short ones take much more memory than their values."""
        self.chunks.append(chunk)
        if len(self.chunks) - self._merged == 2 * _RECENT_CHUNKS:
            older = slice(self._merged, -_RECENT_CHUNKS)
            self.chunks[older] = [merged(self.chunks[older])]
            self._merged += 1

    def recent(self) -> Layer:
        """Only the newest chunks, so that the cost of showing them does not grow with the take."""
        before = sum(len(chunk.values) for chunk in self.chunks[:-_RECENT_CHUNKS])
        return replace(joined(self.chunks[-_RECENT_CHUNKS:]), start=self.opening.start + before)

    def as_take(self, lender: Take | None) -> Take:
        """A new take, with the sound that it was played against and all that goes with that."""
        layer = replace(joined(self.chunks), start=self.opening.start, journal=self.journal.stem)
        take = Take(
            sorted_into_layers(layer), self.opening.recipe.restored(), reference=lender.reference if lender else None
        )
        if lender and lender.sound:
            spoken = [each for each in lender.layers if is_voiced(each) and each.curves.keys().isdisjoint(layer.curves)]
            take = replace(lender, layers=(*spoken, *take.layers), recipe=take.recipe, starred=False, export=None)
        return with_sounds(take, self.journal, layer.start)

    def over(self, take: Take) -> Take:
        """A loop's passes arrive muted."""
        opening = self.opening
        layer = joined(self.chunks, opening.replaces)
        names = [name for name in layer.channels if not (channel_of(name).generated_by or is_trackers(name))]
        played = ", ".join([*names, *dict.fromkeys(clip.name for clip in layer.clips)][:3]) or "nothing played"
        fade_in, fade_out = crossfades(opening.start, opening.start + layer.length, take.length)
        layer = replace(
            layer,
            name=played,
            start=opening.start,
            fade_in=fade_in,
            fade_out=fade_out,
            replaces=opening.replaces,
            muted=bool(opening.loop_pass),
            journal=self.journal.stem,
        )
        hands, *face = with_tracked_face_apart(layer)
        if earlier := sum(each.name.startswith(TRACKED_LAYER) for each in take.layers):
            face = [replace(each, name=f"{TRACKED_LAYER} {earlier + 1}") for each in face]
        for each in (*face, *[hands] * bool(hands.curves or hands.clips or not face)):
            take = with_layer(
                take, replace(each, name=f"Pass {opening.loop_pass}: " * bool(opening.loop_pass) + each.name)
            )
        return with_sounds(take, self.journal, layer.start)
