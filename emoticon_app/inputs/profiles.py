"""Controller profiles: which message plays what. The port's name chooses one, because CC numbers collide."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from emoticon_app.channels.events import FireCue
from emoticon_app.channels.names import EMOTIONS
from emoticon_app.channels.targets import press_of
from emoticon_app.files import bundled, settings_folder
from emoticon_app.inputs.bindings import Binding, Byte, HexBytes, MidiChannel, Playing
from emoticon_app.table_files import read_setting
from emoticon_app.tables import Versioned, read_table

FALLBACK_PROFILE, GAMEPAD_PROFILE = "keyboard", "gamepad"
NamePart = Annotated[str, Field(min_length=1)]


class ControlRow(Playing):
    """Like controls, told apart by `numbers` or by `channels`."""

    numbers: tuple[Byte, ...] = (0,)
    channels: tuple[MidiChannel, ...] = ()
    # One target for each control, or a pattern in which * is each emotion in turn and # counts from 1.
    targets: tuple[str, ...] | str = "*"

    def bindings(self) -> list[Binding]:
        places = [(channel, number) for channel in self.channels or [self.channel] for number in self.numbers]
        targets = self.targets
        if isinstance(targets, str):
            fillings = EMOTIONS if "*" in targets else map(str, range(1, len(places) + 1))
            targets = tuple(targets.replace("*", each).replace("#", each) for each in fillings)
        if len(places) != len(targets):
            raise ValueError(f"{len(places)} controls for {len(targets)} targets")
        shared = {name: getattr(self, name) for name in Playing.model_fields}
        bindings = []
        for place, ((channel, number), target) in enumerate(zip(places, targets, strict=True)):
            own: dict[str, Any] = {"channel": channel, "number": number, "target": target}
            if self.touch is not None:
                own["touch"] = self.touch + place
            if self.light and self.light.number is not None:
                own["light"] = self.light.model_copy(update={"number": (self.light.number + place) % 128})
            bindings.append(Binding(**shared | own))
        return bindings


class Profile(Versioned):
    title: str
    ports: tuple[NamePart, ...] = ()
    spare_ports: tuple[NamePart, ...] = ()  # the device's other ports, which stay closed
    advice: str = ""
    greeting: tuple[HexBytes, ...] = ()
    display: HexBytes | None = None  # how a message to Mackie scribble strips begins
    controls: Annotated[tuple[ControlRow, ...], Field(max_length=200)] = ()
    # What some of its cue pads play while the show has no cue of their number.
    spare_pads: Annotated[tuple[ControlRow, ...], Field(max_length=200)] = ()

    @cached_property
    def bindings(self) -> list[Binding]:
        return [binding for row in self.controls for binding in row.bindings()]

    @cached_property
    def _stand_ins(self) -> dict[int, Binding]:
        """By the place, among `bindings`, of the cue pad that each stands in for."""
        return {
            place: spare
            for row in self.spare_pads
            for spare in row.bindings()
            for place, pad in enumerate(self.bindings)
            if pad.number == spare.number
            and pad.shares_control_with(spare)
            and isinstance(press_of(pad.target), FireCue)
        }

    @property
    def for_gamepad(self) -> bool:
        return any(binding.on_gamepad for binding in self.bindings)

    def bindings_with(self, cue_targets: Collection[str]) -> list[Binding]:
        """In a show that has these cues."""
        return [
            each if each.target in cue_targets else self._stand_ins.get(place, each)
            for place, each in enumerate(self.bindings)
        ]

    @model_validator(mode="after")
    def _expands(self) -> Self:
        _ = self.bindings, self._stand_ins
        return self


def load_profiles() -> dict[str, Profile]:
    """By file name. A user's file replaces the bundled one of the same name."""
    ours = {path.stem: read_table(Profile, path) for path in sorted(bundled("assets/profiles").glob("*.toml"))}
    theirs = {path.stem: read_setting(Profile, path) for path in sorted(settings_folder().glob("profiles/*.toml"))}
    return ours | {name: profile for name, profile in theirs.items() if profile}


def choose_profile(port: str, profiles: dict[str, Profile]) -> str:
    """The longest match wins, so that `X-Touch Mini` is not taken for an `X-Touch`."""
    matches = [
        (len(part), name) for name, each in profiles.items() for part in each.ports if part.lower() in port.lower()
    ]
    return max(matches)[1] if matches else FALLBACK_PROFILE
