"""Each person's figure and stance, in millimetres from between the eyes. Bodies are drawn small, to favour the head."""

from dataclasses import dataclass

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Build:
    yoke: tuple[float, float, float]  # the first ring's height at the back, the side and the front
    rings: list[tuple[float, float, float]]  # half width, back and front: at the yoke, and then at each height
    heights: tuple[float, ...]  # armpit, chest, ribs, waist, hip bone, seat, and below the hem
    bust: tuple[float, float]  # its height, and how far it stands out
    drape: float  # the depth of the folds that hang from the chest
    shoulder: Point
    elbow: Point
    wrist: Point
    sleeve: tuple[float, ...]  # radii: shoulder, upper arm, elbow, forearm, above the cuff, cuff
    ground: float


# fmt: off
ADA = Build(
    yoke=(-166, -170, -190),
    rings=[(108, -156, -26), (128, -170, -8), (124, -168, 0), (110, -156, 0), (97, -140, -2), (128, -160, 8),
           (148, -180, 12), (150, -180, 12)],
    heights=(-242, -297, -357, -422, -502, -582, -692),
    bust=(-295, 37), drape=4,
    shoulder=(128, -218, -94), elbow=(190, -420, -122), wrist=(178, -592, -14),
    sleeve=(41, 39, 36, 36, 30, 23), ground=-1380,
)
KOFI = Build(
    yoke=(-168, -171, -200),
    rings=[(128, -180, -38), (152, -204, -6), (152, -206, 2), (140, -196, 0), (132, -186, 2), (136, -184, 6),
           (134, -186, -2), (140, -190, -4)],
    heights=(-267, -327, -397, -472, -552, -637, -752),
    bust=(-304, 13), drape=5,
    shoulder=(154, -234, -110), elbow=(220, -452, -138), wrist=(192, -636, -14),
    sleeve=(50, 51, 46, 46, 40, 27), ground=-1540,
)
MEI = Build(
    yoke=(-152, -165, -190),
    rings=[(106, -164, -20), (128, -192, 2), (134, -196, 12), (128, -186, 18), (126, -172, 26), (142, -174, 34),
           (150, -184, 24), (146, -182, 16)],
    heights=(-230, -287, -347, -407, -482, -562, -672),
    bust=(-304, 30), drape=6,
    shoulder=(122, -217, -76), elbow=(188, -402, -106), wrist=(176, -574, 8),
    sleeve=(43, 43, 42, 43, 40, 23), ground=-1310,
)
# fmt: on
