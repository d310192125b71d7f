"""Controller profiles: which message plays what. The port's name chooses one, because CC numbers collide."""

from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from emoticon_app.channels.events import ActionName
from emoticon_app.channels.names import CHANNELS, EMOTIONS
from emoticon_app.errors import suggestion
from emoticon_app.files import bundled, settings_folder
from emoticon_app.tables import Table, Versioned, read_table

FALLBACK_PROFILE = "keyboard"
TARGETS = (*CHANNELS, *get_args(ActionName))


def _check_target(target: str) -> str:
    if target not in TARGETS:
        raise ValueError(f"{target!r} is neither a channel nor an action{suggestion(target, TARGETS)}")
    return target


class Controls(Table):
    """A row of like controls, each with its target."""

    message: Literal["cc", "note"]
    numbers: tuple[Annotated[int, Field(ge=0, le=127)], ...]
    targets: tuple[Annotated[str, AfterValidator(_check_target)], ...] = EMOTIONS

    @model_validator(mode="after")
    def _paired(self) -> Self:
        if len(self.numbers) != len(self.targets):
            raise ValueError(f"{len(self.numbers)} numbers for {len(self.targets)} targets")
        return self


class Profile(Versioned):
    title: str
    ports: tuple[Annotated[str, Field(min_length=1)], ...] = ()
    controls: tuple[Controls, ...] = ()


def load_profiles() -> dict[str, Profile]:
    """By file name. A user's file replaces the bundled one of the same name."""
    folders = bundled("assets/profiles"), settings_folder() / "profiles"
    paths = {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}
    return {name: read_table(Profile, path) for name, path in paths.items()}


def choose_profile(port: str, profiles: dict[str, Profile]) -> str:
    """The longest match wins, so that `X-Touch Mini` is not taken for an `X-Touch`."""
    matches = [
        (len(part), name) for name, each in profiles.items() for part in each.ports if part.lower() in port.lower()
    ]
    return max(matches)[1] if matches else FALLBACK_PROFILE
