"""A show: the rig, the cues, the bindings and the outputs, in one TOML file."""

import copy
import logging
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import Field, field_validator

from emoticon_app.channels.durations import TYPED_TIME
from emoticon_app.channels.targets import CUE_ID
from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, from_folder, relative_to_folder, settings_folder
from emoticon_app.formats.rigs.names import is_bundled
from emoticon_app.inputs.controls import Controls
from emoticon_app.partner.settings import Partner
from emoticon_app.performance.cue_stack import USUAL_GUARD_SECONDS
from emoticon_app.performance.cues import MOST_CUES, Cue, new_cue_id
from emoticon_app.performance.staging.settings import HexColour, Staging
from emoticon_app.saving import unused_name
from emoticon_app.sound.microphone import Voice
from emoticon_app.sound.speaker import SoundOutput
from emoticon_app.streams.network import Outputs
from emoticon_app.streams.picture.settings import PictureOut
from emoticon_app.table_files import write_table
from emoticon_app.tables import Upgrader, Versioned, read_table
from emoticon_app.tracking.settings import Tracker

log = logging.getLogger(__name__)

SHOW_SUFFIX = ".emoshow"
_CONNECTIONS = {
    "livelink": "Live Link Face to {}",
    "vmc": "VMC to {}",
    "partner_vmc": "the partner's VMC to {}",
    "osc_in": "OSC input on {}",
    "osc_out": "OSC to {}",
    "microphone": "the microphone",
}
_TRACKER_CONNECTIONS = {
    "livelink_in": "Live Link Face input on {}",
    "ifacialmocap": "iFacialMocap on the phone at {}",
    "vtube_studio": "VTube Studio on the phone at {}",
    "vmc_in": "VMC input on {}",
    "camera": "the camera {}",
}
_PICTURE_CONNECTIONS = {"out": "the picture on {}", "ndi": "the picture as the NDI source {}"}


class Stage(Staging):
    colour: HexColour = "#000000"
    image: str | None = None
    transparent: bool = False
    screen: str | None = None
    full_screen: bool = False

    @property
    def pictures(self) -> list[str]:
        return [image for image in (self.image, *(each.image for each in self.backdrops)) if image]


def _to_version_2(show: dict[str, Any]) -> dict[str, Any]:
    """Cues gain ids and numbers, and a control that was learned for a cue holds that id instead of a position."""
    show = copy.deepcopy(show)
    ids = {f"cue.{number}": cue.setdefault("id", f"c{number}") for number, cue in enumerate(show.get("cues", ()), 1)}
    for number, cue in enumerate(show.get("cues", ()), 1):
        cue.setdefault("number", str(number))
    for device in show.get("controls", {}).get("devices", {}).values():
        for binding in device.get("bindings", ()):
            if cue_id := ids.get(str(binding.get("target")).strip().lower()):
                binding["target"] = CUE_ID + cue_id
    return show


class Show(Versioned):
    upgraders: ClassVar[tuple[Upgrader, ...]] = (_to_version_2,)

    version: int = 2
    rig: str | None = None
    cues: Annotated[tuple[Cue, ...], Field(max_length=MOST_CUES)] = ()
    go_guard: Annotated[float, Field(ge=0, le=10), TYPED_TIME] = USUAL_GUARD_SECONDS  # the least time between two GOs
    controls: Controls = Field(default_factory=Controls)
    outputs: Outputs = Field(default_factory=Outputs)
    stage: Stage = Field(default_factory=Stage)
    voice: Voice = Field(default_factory=Voice)
    sound: SoundOutput = Field(default_factory=SoundOutput)
    partner: Partner | None = None
    picture: PictureOut = Field(default_factory=PictureOut)
    tracker: Tracker = Field(default_factory=Tracker)

    @field_validator("cues")
    @classmethod
    def _distinct(cls, cues: tuple[Cue, ...]) -> tuple[Cue, ...]:
        """A cue that was copied in a text editor gets an id of its own."""
        firsts = {cue.id: place for place, cue in reversed(list(enumerate(cues)))}
        return tuple(cue if firsts[cue.id] == place else cue.changed(id=new_cue_id()) for place, cue in enumerate(cues))

    @property
    def rigs(self) -> list[str | None]:
        return [self.rig, self.partner.rig] if self.partner else [self.rig]

    @property
    def guests(self) -> list[str]:
        """The rigs that cues put in the lead's place."""
        return list(dict.fromkeys(need.source for cue in self.cues for need in cue.needs if need.kind == "character"))


def working_path() -> Path:
    """Where cues and bindings are kept while no show is open."""
    return settings_folder() / f"working{SHOW_SUFFIX}"


def working_show() -> Show:
    """Without the network, the microphone and the camera, which are used only when asked for, and without its cast."""
    path, show = working_path(), Show()
    try:
        show = read_show(path) if path.exists() else show
    except EmoticonError as error:
        # Out of the way, or the first new cue would replace it.
        with blaming(path):
            kept = path.rename(unused_name(path.with_stem("damaged")))
        log.warning("%s. Its cues and controls are left out, and it is kept as %s", error, kept.name)
    return with_connections(show, {}).changed(outputs=Outputs(), picture=PictureOut(), rig=None, partner=None)


def connections(show: Show) -> dict[str, Any]:
    """What it opens beyond the screen: addresses, the microphone and the camera."""
    settings = {name: getattr(show.outputs, name, None) for name in _CONNECTIONS} | {"microphone": show.voice.on}
    settings |= {name: getattr(show.picture, name) for name in _PICTURE_CONNECTIONS}
    settings |= {name: getattr(show.tracker, name) for name in _TRACKER_CONNECTIONS}
    return {name: value for name, value in settings.items() if value}


def connections_in_words(show: Show) -> list[str]:
    words = _CONNECTIONS | _PICTURE_CONNECTIONS | _TRACKER_CONNECTIONS
    return [words[name].format(value) for name, value in connections(show).items()]


def with_connections(show: Show, wanted: Mapping[str, Any]) -> Show:
    """And with no others."""
    addresses = {name: wanted.get(name) for name in _CONNECTIONS if name != "microphone"}
    show = show.changed(picture=show.picture.changed(**{name: wanted.get(name) for name in _PICTURE_CONNECTIONS}))
    show = show.changed(tracker=show.tracker.changed(**{name: wanted.get(name) for name in _TRACKER_CONNECTIONS}))
    return show.changed(outputs=show.outputs.changed(**addresses), voice=show.voice.changed(on="microphone" in wanted))


def read_show(path: Path) -> Show:
    show = read_table(Show, path)
    return _with_paths(show, partial(from_folder, folder=path.parent))


def write_show(show: Show, path: Path) -> None:
    write_table(_with_paths(show, partial(relative_to_folder, folder=path.parent)), path)


def _with_paths(show: Show, renamed: Callable[[str], str]) -> Show:
    def rig(name: str | None) -> str | None:
        return name if name is None or is_bundled(name) else renamed(name)

    def with_files(cue: Cue) -> Cue:
        files = {kind: rig(name) if kind == "character" else renamed(name) for kind, name in cue.needs}
        return cue.changed(**files) if files else cue

    show = show.changed(cues=tuple(map(with_files, show.cues)))
    stage, partner = show.stage.changed(image=show.stage.image and renamed(show.stage.image)), show.partner
    stage = stage.changed(
        backdrops=[each.changed(image=each.image and renamed(each.image)) for each in stage.backdrops]
    )
    partner = partner and partner.changed(rig=rig(partner.rig), model=partner.model and renamed(partner.model))
    return show.changed(rig=rig(show.rig), stage=stage, partner=partner)
