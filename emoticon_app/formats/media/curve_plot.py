"""A precision-variety curve as a picture."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from emoticon_app.formats.media.pictures import save_picture
from emoticon_app.variety.pvl import CurvePoint

_SIZE, _LEFT, _TOP, _RIGHT, _BOTTOM = (1440, 960), 150, 60, 1380, 830


def write_curve_plot(curve: Sequence[CurvePoint], chosen: CurvePoint, path: Path) -> None:
    picture = Image.new("RGB", _SIZE, "white")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(28)
    widest = max(round(max(point.variety for point in curve) + 0.05, 1), 0.1)

    def place(variety: float, precision: float) -> tuple[float, float]:
        return _LEFT + (_RIGHT - _LEFT) * variety / widest, _BOTTOM - (_BOTTOM - _TOP) * precision

    for share in (step / 5 for step in range(6)):
        x, y = place(share * widest, share)
        pen.line([(x, _TOP), (x, _BOTTOM)], "#dddddd", 2)
        pen.line([(_LEFT, y), (_RIGHT, y)], "#dddddd", 2)
        pen.text((x, _BOTTOM + 16), f"{share * widest:.2f}", "black", font, "mt")
        pen.text((_LEFT - 16, y), f"{share:.1f}", "black", font, "rm")
    pen.text(((_LEFT + _RIGHT) / 2, _BOTTOM + 70), "variety", "black", font, "mt")
    pen.text((20, 12), "precision", "black", font)
    pen.line([place(point.variety, point.precision) for point in curve], "#2457c5", 5, "curve")
    pen.circle(at := place(chosen.variety, chosen.precision), 12, "#d9480f")
    pen.text((at[0] + 16, at[1] + 16), f"m = {chosen.m}", "#d9480f", font)
    save_picture(picture.reduce(2), path)
