"""Turns the state of the staging into what a scene is drawn with. Its pictures are opened on a thread."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

import numpy as np
from PIL import ImageColor

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.media.backdrop_file import read_picture
from emoticon_app.live.show import Stage
from emoticon_app.performance.staging.moods import light_of
from emoticon_app.performance.staging.settings import PAINTED, USUAL_BACKDROP
from emoticon_app.performance.staging.state import StageState
from emoticon_app.render.painted import painted_picture
from emoticon_app.render.scene import Colour, Dressing
from emoticon_app.render.sheets import Sheet

Source = Path | str  # a file, or the name of a painted one


def _opened(source: Source) -> Sheet:
    picture = read_picture(source) if isinstance(source, Path) else painted_picture(source)
    return Sheet(picture.size, picture.tobytes())


class Scenery:
    def __init__(self, stage: Stage, complain: Callable[[str], object]) -> None:
        self._stage, self._complain = stage, complain
        self._opening: dict[Source, Future[Sheet]] = {}
        self._sheets: dict[Source, Sheet | None] = {}  # None did not open
        self._shown: tuple[tuple[str, float], ...] = ((USUAL_BACKDROP, 1.0),)

    @property
    def busy(self) -> bool:
        """Whether a picture is still to arrive."""
        return bool(self._opening)

    def use(self, stage: Stage) -> None:
        """Pictures that did not open are tried again."""
        if stage != self._stage:
            self._stage = stage
            used = {self._source(each) for each in stage.all_backdrops}
            self._sheets = {source: sheet for source, sheet in self._sheets.items() if sheet and source in used}

    def prepare(self, backdrops: Iterable[str]) -> None:
        known = {None, *self._sheets, *self._opening}
        if sources := [each for each in dict.fromkeys(map(self._source, backdrops)) if each and each not in known]:
            loader = ThreadPoolExecutor(1)
            self._opening |= {source: loader.submit(_opened, source) for source in sources}
            loader.shutdown(wait=False)

    def wait(self) -> None:
        wait(self._opening.values())

    def poll(self) -> bool:
        """Returns whether a picture has arrived."""
        arrived = [source for source, opening in self._opening.items() if opening.done()]
        for source in arrived:
            try:
                self._sheets[source] = self._opening.pop(source).result()
            except EmoticonError as error:
                self._sheets[source] = None
                self._complain(str(error))
        return bool(arrived)

    def dressing(self, state: StageState, bare: Sheet | Colour | None) -> tuple[Colour, Dressing]:
        """`bare` shows where the show sets no backdrop. The backdrop before holds while a picture is opening."""
        self.prepare(name for name, _ in state.backdrops)
        if not any(self._source(name) in self._opening for name, _ in state.backdrops):
            self._shown = state.backdrops
        colour, sheets = np.zeros(4), []
        for name, share in self._shown:
            fill = self._fill(name, bare)
            if isinstance(fill, Sheet):
                sheets.append((fill, share))
            else:
                colour += np.multiply(fill, share)
        red, green, blue, alpha = colour.tolist()
        return (red, green, blue, alpha), Dressing(tuple(sheets), light_of(state.lights), state.darkness)

    def _is_plain(self, name: str) -> bool:
        """One that was deleted while it showed is plain too."""
        return name == USUAL_BACKDROP or name not in self._stage.all_backdrops

    def _source(self, name: str) -> Source | None:
        stage = self._stage
        if image := stage.image if self._is_plain(name) else stage.all_backdrops[name].image:
            return Path(image)
        return name if name in PAINTED and all(each.id != name for each in stage.backdrops) else None

    def _fill(self, name: str, bare: Sheet | Colour | None) -> Sheet | Colour:
        stage, plain = self._stage, self._is_plain(name)
        if plain and bare and (stage.transparent or (stage.colour, stage.image) == ("#000000", None)):
            return bare
        red, green, blue, *_ = ImageColor.getrgb(stage.colour if plain else stage.all_backdrops[name].colour)
        return self._sheets.get(self._source(name) or "") or (red / 255, green / 255, blue / 255, 1.0)
