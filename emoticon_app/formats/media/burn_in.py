"""A take's name and the frame number, along the bottom of a picture."""

import math

from PIL import Image, ImageDraw

from emoticon_app.formats.media.lettering import runs_of

_PLATE, _INK = (16, 16, 18, 255), (255, 255, 255, 255)
_LINES, _LEAST_SIZE = 24, 10  # the text is as high as one of so many lines, in pixels
_MOST_LETTERS = 255


class BurnIn:
    def __init__(self, name: str, size: tuple[int, int], last_frame: int) -> None:
        self._size, self._digits = max(min(size) // _LINES, _LEAST_SIZE), max(len(str(last_frame)), 4)
        self._margin, (_, self._font) = self._size // 2, runs_of("0", self._size)[0]
        self._digit_width = math.ceil(max(map(self._font.getlength, "0123456789")))
        room = size[0] - self._digits * self._digit_width - 7 * self._margin
        self._name = self._shortened(self._line(name[:_MOST_LETTERS]), max(room, 0))

    def on(self, picture: Image.Image, frame: int) -> Image.Image:
        marked, margin, number = picture.convert("RGBA"), self._margin, self._number(frame)
        top = marked.height - number.height - margin
        for left, line in ((margin, self._name), (marked.width - number.width - 3 * margin, number)):
            marked.paste(_PLATE, (left, top, left + line.width + 2 * margin, top + line.height))
            marked.paste(_INK, (left + margin, top), line)
        return marked

    def _number(self, frame: int) -> Image.Image:
        """Each digit has its own place, so that nothing shifts as the movie plays."""
        line = self._blank(self._digits * self._digit_width)
        for place, digit in enumerate(f"{frame:0{self._digits}}"):
            ImageDraw.Draw(line).text(((place + 0.5) * self._digit_width, self._baseline), digit, 255, self._font, "ms")
        return line

    def _line(self, text: str) -> Image.Image:
        runs, left = runs_of(text, self._size), 0.0
        line = self._blank(sum(font.getlength(run) for run, font in runs))
        for run, font in runs:
            ImageDraw.Draw(line).text((left, self._baseline), run, 255, font, "ls")
            left += font.getlength(run)
        return line

    def _shortened(self, line: Image.Image, room: int) -> Image.Image:
        """Its middle goes, since the names of a scene's takes differ at their ends."""
        if line.width <= room:
            return line
        dots, short = self._line(" ... "), self._blank(room)
        half = max(room - dots.width, 0) // 2
        short.paste(line, (room - line.width, 0))
        short.paste(line.crop((0, 0, half, line.height)))
        short.paste(dots, (half, 0))
        return short

    def _blank(self, width: float) -> Image.Image:
        return Image.new("L", (math.ceil(width), round(1.6 * self._size)))

    @property
    def _baseline(self) -> int:
        return round(1.15 * self._size)
