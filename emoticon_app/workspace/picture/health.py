"""How each way out for the picture is doing."""

from dataclasses import dataclass

from emoticon_app.streams.picture.settings import PictureOut
from emoticon_app.workspace.show.health import Light

PAGE, STREAM, NDI = "Browser source", "Media source", "NDI"


@dataclass(frozen=True)
class Outlet:
    name: str
    address: str = ""  # to paste, once it is open
    receivers: int = 0
    problem: str = ""

    @property
    def is_starting(self) -> bool:
        return not (self.address or self.problem)

    @property
    def state(self) -> str:
        if not self.address:
            return self.problem or "starting"
        return f"{self.receivers or 'nobody'} receiving"


Health = tuple[Outlet, ...]


def unopened(settings: PictureOut, problem: str = "") -> Health:
    names = (PAGE, STREAM) * bool(settings.out) + (NDI,) * bool(settings.ndi)
    return tuple(Outlet(name, problem=problem) for name in names)


def lights_of(health: Health) -> list[Light]:
    """The page and the stream share a port, so one light does for both."""
    ways = {"OBS": [each for each in health if each.name != NDI], NDI: [each for each in health if each.name == NDI]}
    counts = {name: sum(each.receivers for each in outlets) for name, outlets in ways.items() if outlets}
    return [
        Light(f"{name}: {count or 'nobody'}", max(each.problem for each in ways[name]), doubtful=not count)
        for name, count in counts.items()
    ]
