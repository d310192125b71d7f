"""From a recording to a take, for one that has just ended and for one that a crash left behind."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from emoticon_app.channels.names import GENERATED, INDEX, PARTNER
from emoticon_app.formats.journal import Opening
from emoticon_app.live.voice import voice_path, with_voice
from emoticon_app.takes.layering import crossfades, with_layer
from emoticon_app.takes.stretch import Stretch, joined, merged
from emoticon_app.takes.take import Layer, Take

_RECENT_STRETCHES = 300


@dataclass
class Recording:
    opening: Opening
    journal: Path
    stretches: list[Stretch] = field(default_factory=list)
    _merged: int = 0  # how many of the first stretches are long ones

    @property
    def files(self) -> list[Path]:
        return [self.journal, voice_path(self.journal)]

    def add(self, stretch: Stretch) -> None:
        """Older stretches are merged, since short ones take much more memory than their values."""
        self.stretches.append(stretch)
        if len(self.stretches) - self._merged == 2 * _RECENT_STRETCHES:
            older = slice(self._merged, -_RECENT_STRETCHES)
            self.stretches[older] = [merged(self.stretches[older])]
            self._merged += 1

    def recent(self) -> Layer:
        """Only the newest stretches, so that the cost of showing them does not grow with the take."""
        before = sum(len(stretch.values) for stretch in self.stretches[:-_RECENT_STRETCHES])
        return replace(joined(self.stretches[-_RECENT_STRETCHES:]), start=self.opening.start + before)

    def as_take(self, lender: Take | None) -> Take:
        """A new take, with the sound that it was played against."""
        layer = replace(joined(self.stretches), start=self.opening.start, journal=self.journal.stem)
        lent = (lender.sound, lender.markers) if lender and lender.sound else (None, ())
        partners = {name: curve for name, curve in layer.curves.items() if name.startswith(PARTNER)}
        layers = [replace(layer, curves={name: curve for name, curve in layer.curves.items() if name not in partners})]
        layers += [replace(layer, curves=partners, name="Partner")] if partners else []
        return with_voice(Take(tuple(layers), self.opening.recipe.restored(), *lent), self.journal, layer.start)

    def over(self, take: Take) -> Take:
        """A loop's passes arrive muted."""
        opening = self.opening
        layer = joined(self.stretches, opening.replaces)
        played = ", ".join([name for name in layer.channels if not GENERATED[INDEX[name]]][:3]) or "nothing played"
        fade_in, fade_out = crossfades(opening.start, opening.start + layer.length, take.length)
        layer = replace(
            layer,
            name=f"Pass {opening.loop_pass}: {played}" if opening.loop_pass else played,
            start=opening.start,
            fade_in=fade_in,
            fade_out=fade_out,
            replaces=opening.replaces,
            muted=bool(opening.loop_pass),
            journal=self.journal.stem,
        )
        return with_voice(with_layer(take, layer), self.journal, layer.start)
