"""Where the board's controls lie. Each moves the way its muscle pulls, and the character's left is on the right."""

from dataclasses import dataclass

from emoticon_app.channels.names import SHAPE, UNIT_TITLES

Point = tuple[float, float]
SIZE, MIDDLE = (500, 252), 244
TONGUE = SHAPE + "tongueOut"


@dataclass(frozen=True)
class Control:
    title: str
    origin: Point
    axes: tuple[tuple[str, Point], ...]  # each channel, and how far from the origin the handle is at 1
    label: str = ""  # on the board, for one that is not on the face
    centred: bool = False  # it goes as far the other way

    @property
    def channels(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.axes)


# On the left side: from the middle line, down from the top, and the track.
_PAIRED = {
    "au1": (20, 42, 0, -28), "au4": (52, 32, -8, 26), "au2": (84, 42, 6, -26),
    "au7": (34, 106, 0, -26), "au43": (57, 76, 0, 28), "au5": (80, 90, 0, -28),
    "au9": (11, 126, 0, -28), "au38": (22, 137, 24, 0), "au11": (60, 146, 10, -24), "au6": (100, 136, 0, -30),
    "au10": (22, 174, 0, -22), "au12": (52, 170, 28, -18), "au14": (86, 168, 22, -4),
    "au20": (58, 184, 32, 2), "au15": (50, 197, 20, 20), "au16": (22, 194, 0, 26),
}  # fmt: skip
_CENTRAL = {"au25": (0, 170, 0, 24), "au26": (0, 208, 0, 34)}
_BESIDE = {
    "au18": "Pucker", "au22": "Funnel", "au23": "Tighten", "au24": "Press", "au28": "Suck", "au17": "Chin up",
    "au27": "Jaw wide", TONGUE: "Tongue",
}  # fmt: skip

CONTROLS = (
    *(
        Control(f"{UNIT_TITLES[unit]}, {side}", (MIDDLE + sign * x, y), ((f"{unit}.{side}", (sign * across, down)),))
        for unit, (x, y, across, down) in _PAIRED.items()
        for side, sign in (("left", 1), ("right", -1))
    ),
    *(
        Control(UNIT_TITLES[unit], (MIDDLE + x, y), ((unit, (across, down)),))
        for unit, (x, y, across, down) in _CENTRAL.items()
    ),
    *(
        Control(UNIT_TITLES.get(name, label), (398, 26 + 30 * row), ((name, (88, 0)),), label)
        for row, (name, label) in enumerate(_BESIDE.items())
    ),
    Control("Gaze", (54, 50), (("gaze.x", (40, 0)), ("gaze.y", (0, -30))), "Gaze", centred=True),
    Control("Head", (54, 136), (("head.yaw", (40, 0)), ("head.pitch", (0, -32))), "Head", centred=True),
    Control("Head tilt", (54, 200), (("head.roll", (40, 0)),), "Tilt", centred=True),
    Control("Blink", (14, 236), (("blink", (80, 0)),), "Blink"),
)
