"""`emoticon_app.Take`"""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from emoticon_app.api import arguments as check
from emoticon_app.api.arguments import Name
from emoticon_app.channels.names import Floats
from emoticon_app.channels.table import check_channel, check_value
from emoticon_app.channels.ticks import TICK_RATE, parse_rate
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import recipe_of
from emoticon_app.files import protecting
from emoticon_app.formats.native.take_file import TAKE_SUFFIX, is_take, read_take, write_take
from emoticon_app.formats.rigs.character import source_of
from emoticon_app.formats.rigs.names import DEFAULT_RIG
from emoticon_app.gestures.firing import Gesture
from emoticon_app.gestures.keeping import gesture_of
from emoticon_app.gestures.table import load_gesture, name_for, own_path
from emoticon_app.offline.exporting.options import CURVES, WHO, ExportOptions
from emoticon_app.offline.exporting.take import export_take
from emoticon_app.offline.importing import ImportOptions, import_take
from emoticon_app.performance.placed_gestures import gesture_clip, with_gesture
from emoticon_app.rig.staging import View
from emoticon_app.table_files import write_table
from emoticon_app.takes import clips, keys, ranges
from emoticon_app.takes import take as stored
from emoticon_app.takes.curves import Interpolation
from emoticon_app.takes.mix import sample

_INTERPOLATIONS = {each.name.lower(): each for each in Interpolation if each is not Interpolation.BEZIER}
Rate = float | str | Fraction


class Take:
    """A performance. Times are seconds. Every edit returns a new take, and bad input raises `EmoticonError`."""

    def __init__(self) -> None:
        self._take = stored.Take((), recipe_of(DEFAULT_RIG))
        self._opened: tuple[Path, ...] = ()  # no export may replace it
        self._imported: tuple[Path, ...] = ()  # nor may a save

    @classmethod
    def open(
        cls, path: Name, *, text: str | None = None, language: str = "en", accents: bool = False, face: bool = False
    ) -> Self:
        """A take, or anything that `emoticon import` reads. `text` is what is said in a sound, in `language`."""
        source = check.path_of(path)
        if source.suffix.lower() == TAKE_SUFFIX or is_take(source):
            return cls._of(read_take(source), (source.absolute(),), ())
        options = ImportOptions(
            text=None if text is None else check.text("what is said", text),
            language=check.text("a language", language).lower(),
            accents=bool(accents),
            face=bool(face),
        )
        return cls._of(import_take(source, recipe_of(DEFAULT_RIG), options), (), (source.absolute(),))

    @property
    def duration(self) -> float:
        return (self._take.length - 1) / TICK_RATE

    @property
    def channels(self) -> tuple[str, ...]:
        return self._take.channels

    @property
    def transcript(self) -> str:
        return self._take.transcript

    @property
    def rig(self) -> str | None:
        """The one chosen for this take, which `export` uses unless it is given another."""
        return self._take.rig

    @property
    def fps(self) -> float | None:
        return None if self._take.rate is None else float(self._take.rate)

    def sample(self, channel: str, times: ArrayLike) -> Floats:
        """In the shape of `times`."""
        try:
            seconds = np.asarray(times, np.float64)
        except (TypeError, ValueError, OverflowError):
            seconds = np.array(np.nan)
        if not np.isfinite(seconds).all():
            raise EmoticonError("the times to sample must be numbers of seconds")
        ticks = (np.clip(seconds.ravel(), 0, self.duration) * TICK_RATE).round(6)
        return sample(self._take.audible, ticks, [check_channel(channel)]).reshape(seconds.shape)

    def key(self, channel: str, values: Mapping[float, float], interpolation: str = "smooth") -> Self:
        """From seconds to values. After each key, the curve is `smooth`, `linear` or `stepped`."""
        if not isinstance(values, Mapping) or not values:
            raise EmoticonError(f"keys are a map of seconds to values, such as {{0: 0, 1.5: 1}}, not {values!r}")
        channel, kind = check_channel(channel), check.one_of("an interpolation", interpolation, _INTERPOLATIONS)
        points = [(check.ticks("a key's time", at), check_value(channel, value)) for at, value in values.items()]
        return self._edited(keys.with_channel_keys(self._take, channel, points, _INTERPOLATIONS[kind]))

    def clip(self, other: "Take", at: float = 0.0, gain: float = 1.0, speed: float = 1.0) -> Self:
        """Another take's motion, added to this one's."""
        if not isinstance(other, Take):
            raise EmoticonError(f"a clip is made from a Take, not from {other!r}")
        gain, speed = check.number("a gain", gain, 0, stored.MOST_GAIN), check.number("a speed", speed, *stored.SPEEDS)
        clip = replace(clips.clip_of(other._take, "Clip"), gain=gain, speed=speed)
        return self._edited(clips.with_clip(self._take, clip, round(check.ticks("a clip's time", at))))

    def gesture(
        self,
        name: str,
        at: float = 0.0,
        gain: float = 1.0,
        *,
        hold: float = 0.0,
        seed: int | None = None,
        who: str = "lead",
    ) -> Self:
        """Coloured by what is felt there. A laugh or a sob goes on for `hold` seconds. A seed repeats a firing."""
        name, tick = name_for(check.text("a gesture", name)), round(check.ticks("a gesture's time", at))
        clip = gesture_clip(
            self._take,
            Gesture(name, load_gesture(name)),
            tick,
            None if seed is None else check.whole("a seed", seed, 2**53, least=0),
            hold=check.ticks("hold", hold),
            partner=check.one_of("who", who, ("lead", "partner")) == "partner",
        )
        gain = check.number("a gain", gain, 0, stored.MOST_GAIN)
        return self._edited(with_gesture(self._take, replace(clip, gain=gain), tick))

    def save_gesture(self, name: str, start: float = 0.0, end: float | None = None) -> None:
        """Keeps a range as a gesture of your own, in place of any that you have of this name."""
        title = check.text("a gesture's name", name)
        span = round(check.ticks("start", start)), round(check.ticks("end", self.duration if end is None else end))
        write_table(gesture_of(self._take, span, title), own_path(name_for(title)))

    def trim(self, start: float, end: float) -> Self:
        return self._edited(
            ranges.trimmed(self._take, (round(check.ticks("start", start)), round(check.ticks("end", end))))
        )

    def choose(self, *, rig: Name | None = None, fps: Rate | None = None) -> Self:
        """The rig and the frame rate that the take is saved with, and that its exports then follow."""
        chosen = self._take.rig if rig is None else source_of(check.text("a rig", rig))
        return self._edited(
            replace(self._take, rig=chosen, rate=self._take.rate if fps is None else parse_rate(str(fps)))
        )

    def save(self, path: Name) -> None:
        with protecting(self._imported):
            write_take(self._take, check.path_of(path))

    def export(
        self,
        path: Name,
        *,
        rig: Name | None = None,
        fps: Rate | None = None,
        format: str | None = None,
        start: float = 0.0,
        end: float | None = None,
        size: tuple[int, int] | str = ExportOptions.size,
        max_shapes: int | None = None,
        partner: Name | None = None,
        who: str | None = None,
        view: str = ExportOptions.view,
        curves: str = ExportOptions.curves,
        animation_only: bool = False,
        burn_in: bool | str = False,
    ) -> None:
        """With the options of `emoticon export`. `burn_in` may be the name to show, in place of the take's file's."""
        options = ExportOptions(
            rig=None if rig is None else check.text("a rig", rig),
            partner=None if partner is None else check.text("a rig", partner),
            fps=None if fps is None else parse_rate(str(fps)),
            format=None if format is None else check.text("a format", format).lower(),
            start=check.ticks("start", start) / TICK_RATE,
            end=None if end is None else check.number("end in seconds", end, 0, 10**9),
            size=check.size_of(size),
            max_shapes=None if max_shapes is None else check.whole("max_shapes", max_shapes, 10**9),
            who=None if who is None else check.one_of("who", who, WHO),
            view=check.one_of("view", view, get_args(View)),
            curves=check.one_of("curves", curves, CURVES),
            animation_only=bool(animation_only),
            burn_in=bool(burn_in),
        )
        sources = (*self._opened, *self._imported)
        name = burn_in if isinstance(burn_in, str) else next((source.stem for source in sources), None)
        with protecting(sources):
            export_take(self._take, check.path_of(path), options, name=name)

    def __repr__(self) -> str:
        return f"<Take of {self.duration:g} s: {', '.join(self.channels) or 'empty'}>"

    def _edited(self, take: stored.Take) -> Self:
        return self._of(take, self._opened, self._imported)

    @classmethod
    def _of(cls, take: stored.Take, opened: tuple[Path, ...], imported: tuple[Path, ...]) -> Self:
        made = cls.__new__(cls)
        made._take, made._opened, made._imported = take, opened, imported
        return made
