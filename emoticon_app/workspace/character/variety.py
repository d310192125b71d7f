"""The precision-variety curve of an emotion or a class of smile, and a contact sheet of its variants."""

from collections.abc import Sequence

import numpy as np
from PIL import Image
from psygnal import Signal

from emoticon_app.channels.events import Event, SetDesk, WearVariant
from emoticon_app.channels.names import EMOTIONS, UNITS
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.errors import EmoticonError
from emoticon_app.offline.contact_sheet import thumbnails
from emoticon_app.offline.frames import Progress
from emoticon_app.offline.sampling import drawn_smiles, smile_pvl, variant_channels
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.variety import smile
from emoticon_app.variety.pool import FULL_SIZE_VARIETY, Pool, precision_for, way_of
from emoticon_app.variety.pvl import CurvePoint
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.character.ratings import RatedSet
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.show.open_show import OpenShow

SUBJECTS = (*EMOTIONS, *(f"{kind} smile" for kind in smile.CLASSES[1:]))
_LEVEL = 0.8
Sheet = list[tuple[Image.Image, list[Event], str]]  # each picture, with what wears it and the name of its way


class Variety:
    changed = Signal()
    drawn = Signal()

    def __init__(self, services: Services, console: Console, show: OpenShow) -> None:
        self._services, self.console, self._show = services, console, show
        self.subject = SUBJECTS[0]
        self.sheet: Sheet = []
        for signal in (services.engine.setup_changed, console.switched):
            signal.connect(self.changed)

    @property
    def pool(self) -> Pool | None:
        pools = self._services.engine.setup.pools[self.console.role]
        return pools[EMOTIONS.index(self._emotion)] if pools else None

    def curve(self) -> Sequence[CurvePoint]:
        return smile_pvl(self._smile_class).curve if self._smile_class else self.pool.curve if self.pool else ()

    def rated_set(self) -> RatedSet:
        return RatedSet(self._services.user, self.console, self._show, self._emotion)

    def choose(self, subject: str) -> None:
        self.subject = subject
        self.changed.emit()

    def draw_sheet(self, count: int, size: tuple[int, int]) -> None:
        character, recipe, on_partner = self.console.character, self.console.recipe, bool(self.console.role)
        kind, emotion, pool, random = self._smile_class, self._emotion, self.pool, np.random.default_rng()
        variety = max(self.console.snapshot.focused_level("variety"), FULL_SIZE_VARIETY)
        if not (kind or pool):
            raise EmoticonError(f"There is no usable rated set for {emotion} yet. Rate some faces.")

        def draw(progress: Progress) -> Sheet:
            events: list[list[Event]]
            if pool and not kind:
                variants = pool.assortment(variety, count, random)
                ways = dict(enumerate(recipe.table.feelings[FEELINGS[EMOTIONS.index(emotion)]].ways))
                names = [ways.get(way_of(each), "") for each in variants]
                faces = [{emotion: _LEVEL, "variety": 1} | variant_channels(emotion, each) for each in variants]
                locking = SetDesk("lock", 1), SetDesk("variety", variety)
                events = [[WearVariant(emotion, tuple(each.tolist()), on_partner), *locking] for each in variants]
            else:
                faces = drawn_smiles(character, recipe, kind, precision_for(variety), count, random)
                names = [""] * len(faces)
                events = [[SetDesk(unit, face.get(unit, 0)) for unit in UNITS] for face in faces]
            pictures = thumbnails(character, [pose_of(face, recipe) for face in faces], size, progress)
            return list(zip(pictures, events, names, strict=True))

        self._services.jobs.start("Drawing variants", draw, self._use_sheet)

    def wear(self, place: int) -> None:
        for event in self.sheet[place][1] if place < len(self.sheet) else ():
            self.console.play(event)

    @property
    def _smile_class(self) -> str:
        return "" if self.subject in EMOTIONS else self.subject.removesuffix(" smile")

    @property
    def _emotion(self) -> str:
        return "joy" if self._smile_class else self.subject

    def _use_sheet(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.drawn.emit()
