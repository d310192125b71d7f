"""The channels by which idle life moves a held face, with their titles. Each is from -1 to 1."""

HOLD_TITLES = {
    "life.upper": "Idle ebb and swell of the feeling in the brows and eyes",
    "life.lower": "Idle ebb and swell of the feeling in the cheeks and mouth",
    "life.brow.inner": "Idle inner brows, knitted to raised",
    "life.brow.outer": "Idle outer brows, dropped to raised",
    "life.lids": "Idle lids, narrowed to wide",
    "life.nose": "Idle nose, wrinkled to flared",
    "life.lips": "Idle lips, pressed to parted",
    "life.corners": "Idle corners of the mouth, tucked in to lifted",
    "life.chin": "Idle lower lip, stretched to pushed up",
    "life.skew": "Idle stronger side of the face, its right to its left",
    "life.shoulders": "Idle shoulders, sunk to raised",
}
HOLD = tuple(HOLD_TITLES)
