"""The parts of a face that are posed, held and saved together. Left is the character's own."""

from emoticon_app.channels.names import GAZE, HEAD, SIDES, own_name
from emoticon_app.channels.table import channel_of


def _units(numbers: tuple[int, ...], sides: tuple[str, ...] = SIDES) -> tuple[str, ...]:
    return tuple(f"au{number}.{side}" for number in numbers for side in sides)


def _paired(both: str, one: str, *numbers: int) -> dict[str, tuple[str, ...]]:
    return {both: _units(numbers)} | {f"{side} {one}": _units(numbers, (side,)) for side in SIDES}


REGIONS = {
    **_paired("brows", "brow", 1, 2, 4),
    **_paired("lids", "lid", 5, 7, 43),
    **_paired("cheeks", "cheek", 6, 11),
    "nose": _units((9, 38)),
    "mouth": _units((10, 12, 14, 15, 16, 17, 18, 20, 22, 23, 24, 25, 26, 27, 28)),
    "gaze": GAZE,
    "head": HEAD,
}


def sides_of(channel: str) -> tuple[str, ...]:
    """An action unit's two sides, or else the channel alone."""
    return tuple(f"{channel}.{side}" for side in SIDES) if is_unit(channel) and "." not in channel else (channel,)


def region_of(channels: tuple[str, ...]) -> str | None:
    """The smallest that has them all."""
    wanted = {side for name in channels for side in sides_of(name)}
    having = [region for region, members in REGIONS.items() if wanted and wanted <= set(members)]
    return min(having, key=lambda region: len(REGIONS[region]), default=None)


def is_unit(channel: str) -> bool:
    return channel_of(channel).group == "Action unit"


def is_posable(channel: str) -> bool:
    """Not the mixer's switches and master, nor manners and what they generate."""
    row = channel_of(channel)
    return row.overdubbed and not row.switch and own_name(channel) != "master"
