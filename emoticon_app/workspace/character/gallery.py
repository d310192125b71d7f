"""What the walk-through needs that is slow: rankings of shapes, and pictures. Jobs make them as they are wanted."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from PIL import Image
from psygnal import Signal

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.character import Character, open_character
from emoticon_app.offline.frames import Progress
from emoticon_app.offline.shape_pictures import close_ups, control_alone, shapes_alone
from emoticon_app.rig.guessing import likeliest_shapes
from emoticon_app.rig.halves import halves
from emoticon_app.rig.mapping import OwnMapping
from emoticon_app.rig.naming.controls import CONTROLS
from emoticon_app.workspace.base.jobs import Job, Jobs

T = TypeVar("T")
Shapes = tuple[str, ...]
Picture = Image.Image | None  # there is none without OpenGL


@dataclass
class Findings:
    character: Character
    halves: dict[str, dict[str, str]] = field(default_factory=dict)
    rankings: dict[str, list[str]] = field(default_factory=dict)
    pictures: dict[Shapes, Picture] = field(default_factory=dict)


class Gallery:
    """Runs one job at a time, and ignores what is asked meanwhile. Whoever still wants it asks again on `grew`."""

    grew = Signal()

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._job: Job | None = None
        self._findings: Findings | None = None
        self.examples: dict[str, Picture] = {}  # each control, on a bundled head

    def of(self, character: Character) -> Findings:
        """They outlast every edit of the mapping but a new front."""
        before = self._findings.character if self._findings else None
        same = before and before.document is character.document
        if not (self._findings and before and same and np.array_equal(before.rig.turned, character.rig.turned)):
            self._findings = Findings(character)
        return self._findings

    def rank(self, character: Character) -> None:
        found, rig = self.of(character), character.rig

        def work(_: Progress) -> tuple[dict[str, dict[str, str]], dict[str, list[str]]]:
            rankings = {each: likeliest_shapes(rig, each, len(rig.shapes)) for each in CONTROLS}
            return halves(rig, character.mapping), rankings

        def commit(both: tuple[dict[str, dict[str, str]], dict[str, list[str]]]) -> None:
            found.halves, found.rankings = both

        if not found.rankings:
            self._start(work, commit)

    def draw_shapes(self, character: Character, mixes: Iterable[Shapes]) -> None:
        found = self.of(character)

        def work(progress: Progress) -> dict[Shapes, Picture]:
            faces = [shapes_alone(character.rig, each) for each in wanted]
            # As it was at first, so that all are framed alike.
            return dict(zip(wanted, _drawn(found.character, faces, progress), strict=True))

        if wanted := [each for each in dict.fromkeys(mixes) if each not in found.pictures]:
            self._start(work, found.pictures.update)

    def draw_examples(self, controls: Iterable[str]) -> None:
        def work(progress: Progress) -> dict[str, Picture]:
            head = open_character().mapped(OwnMapping())
            faces = [control_alone(head, each) for each in wanted]
            return dict(zip(wanted, _drawn(head, faces, progress), strict=True))

        if wanted := [each for each in dict.fromkeys(controls) if each not in self.examples]:
            self._start(work, self.examples.update)

    def _start(self, work: Callable[[Progress], T], commit: Callable[[Any], None]) -> None:
        def finish(result: T) -> None:
            commit(result)
            self._job = None
            self.grew.emit()

        if not self._job or (self._job.result.done() and self._job.result.exception()):
            self._job = self._jobs.start("", work, finish)


def _drawn(character: Character, faces: Sequence[Floats], progress: Progress) -> Sequence[Picture]:
    try:
        return close_ups(character, faces, progress)
    except EmoticonError:
        return [None] * len(faces)  # the names alone can still be chosen from
