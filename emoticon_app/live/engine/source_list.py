"""The instrument's sources, in the order in which they are polled and reported."""

from collections.abc import Collection
from typing import NamedTuple

from emoticon_app.inputs.gamepad.source import Gamepads, GamepadSettings
from emoticon_app.inputs.midi import MidiInputs, MidiSettings
from emoticon_app.inputs.profiles import Profile
from emoticon_app.inputs.spacemouse import SpaceMice
from emoticon_app.live.show import Show
from emoticon_app.sound.microphone import Microphone
from emoticon_app.sources.outlet import Outlet
from emoticon_app.sources.supervisor import Entry
from emoticon_app.streams.osc_in import OscInput
from emoticon_app.streams.osc_out import OscOutput, OscRoute
from emoticon_app.streams.trackers.livelink_in import LiveLinkInput
from emoticon_app.streams.trackers.phone_apps import IFacialMocapInput, VTubeStudioInput
from emoticon_app.streams.trackers.receiver import Listening, Receiver
from emoticon_app.streams.trackers.vmc_in import VmcInput
from emoticon_app.vision.webcam import Webcam


class SourceSettings(NamedTuple):
    show: Show
    profiles: dict[str, Profile]

    @property
    def cue_targets(self) -> frozenset[str]:
        return frozenset(f"cue.{cue.number or place}" for place, cue in enumerate(self.show.cues, 1))


SOURCES: list[Entry[SourceSettings]] = [
    (MidiInputs, lambda settings: MidiSettings(settings.profiles, settings.show.controls, settings.cue_targets)),
    (SpaceMice, lambda settings: settings.show.controls.puck),
    (Gamepads, lambda settings: GamepadSettings(settings.profiles, settings.show.controls)),
    (OscInput, lambda settings: settings.show.outputs.osc_in),
    (OscOutput, lambda settings: OscRoute(settings.show.outputs.osc_out, settings.show.outputs.osc_in)),
    (LiveLinkInput, lambda settings: Listening(settings.show.tracker.livelink_in, (settings.show.outputs.livelink,))),
    (IFacialMocapInput, lambda settings: settings.show.tracker.ifacialmocap),
    (VTubeStudioInput, lambda settings: settings.show.tracker.vtube_studio),
    (VmcInput, lambda settings: Listening(settings.show.tracker.vmc_in, settings.show.outputs.vmc_streams)),
    (Webcam, lambda settings: settings.show.tracker.camera),
    (Microphone, lambda settings: settings.show.voice),
]


def check_receivers(show: Show, kinds: Collection[str]) -> None:
    """Opens and closes those of the network's trackers. A phone is asked for nothing until the first poll."""
    for source, pick in SOURCES:
        if issubclass(source, Receiver) and source.tracker in kinds:
            source(pick(SourceSettings(show, {})), Outlet()).close()
