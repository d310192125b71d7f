"""A show: the rig, the cues, the bindings and the outputs, in one TOML file."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from pydantic import Field

from emoticon_app.files import settings_folder
from emoticon_app.formats.character import bundled_rigs
from emoticon_app.inputs.controls import Controls
from emoticon_app.partner.settings import Partner
from emoticon_app.performance.cues import MOST_CUES, Cue
from emoticon_app.sound.microphone import Voice
from emoticon_app.streams.network import Outputs
from emoticon_app.tables import Table, Versioned, read_table, write_table

SHOW_SUFFIX = ".emoshow"


class Stage(Table):
    colour: Annotated[str, Field(pattern=r"^#[0-9A-Fa-f]{6}$")] = "#000000"
    image: str | None = None
    transparent: bool = False
    screen: str | None = None
    full_screen: bool = False


class Show(Versioned):
    rig: str | None = None
    cues: Annotated[tuple[Cue, ...], Field(max_length=MOST_CUES)] = ()
    controls: Controls = Field(default_factory=Controls)
    outputs: Outputs = Field(default_factory=Outputs)
    stage: Stage = Field(default_factory=Stage)
    voice: Voice = Field(default_factory=Voice)
    partner: Partner | None = None

    @property
    def rigs(self) -> list[str | None]:
        return [self.rig, self.partner.rig] if self.partner else [self.rig]


def working_path() -> Path:
    """Where cues and bindings are kept while no show is open."""
    return settings_folder() / f"working{SHOW_SUFFIX}"


def working_show() -> Show:
    """Without the network and the microphone, which are used only when asked for, and without its cast."""
    show = read_show(working_path()) if working_path().exists() else Show()
    return show.changed(outputs=Outputs(), voice=show.voice.changed(on=False), rig=None, partner=None)


def read_show(path: Path) -> Show:
    show = read_table(Show, path)
    return _with_paths(show, lambda name: str((path.parent / name).resolve()))


def write_show(show: Show, path: Path) -> None:
    """Files in or below the show's folder are named from there, so that the folder can travel."""
    folder = path.parent.resolve()

    def portable(name: str) -> str:
        return f"./{Path(name).relative_to(folder).as_posix()}" if Path(name).is_relative_to(folder) else name

    write_table(_with_paths(show, portable), path)


def _with_paths(show: Show, renamed: Callable[[str], str]) -> Show:
    def rig(name: str | None) -> str | None:
        return name if name is None or name.lower() in bundled_rigs() else renamed(name)

    stage, partner = show.stage.changed(image=show.stage.image and renamed(show.stage.image)), show.partner
    partner = partner and partner.changed(rig=rig(partner.rig), model=partner.model and renamed(partner.model))
    return show.changed(rig=rig(show.rig), stage=stage, partner=partner)
