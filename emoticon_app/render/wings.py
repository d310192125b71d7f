"""Scenes for the cast that is on and for those that a cue may bring on, so that a change costs no frame."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import moderngl
import numpy as np

from emoticon_app.performance.staging.moods import MOODS, USUAL_MOOD, Light
from emoticon_app.render.camera import Camera
from emoticon_app.render.heap import return_free_memory
from emoticon_app.render.morph import Morpher
from emoticon_app.render.quality import Quality
from emoticon_app.render.scene import Dressing, Scene
from emoticon_app.rig.structure.model import RigPose

Cast = tuple[Morpher, ...]


class Wings:
    def __init__(self) -> None:
        self.waiting: list[Cast] = []
        self.has_moods = False  # their shaders are made ready too
        self._scenes: dict[Cast, Scene] = {}
        self._freed = False
        self._lit: WeakKeyDictionary[Scene, set[Quality]] = WeakKeyDictionary()

    def scene_of(self, context: moderngl.Context, morphers: Sequence[Morpher]) -> Scene:
        """Frees those that are neither on nor waiting."""
        cast = tuple(morphers)
        if self._freed:  # by now their arrays have gone too
            return_free_memory()
        self._freed = bool(leaving := self._scenes.keys() - {cast, *self.waiting})
        for gone in leaving:
            self._scenes.pop(gone).release()
        if cast not in self._scenes:
            self._scenes[cast] = Scene(context, cast)
        return self._scenes[cast]

    def rehearse(
        self, context: moderngl.Context, target: moderngl.Framebuffer, like: RigPose, quality: Quality
    ) -> bool:
        """Draws one that has never been drawn, and returns whether there was one. Draw over `target` afterwards."""
        lights: tuple[Light | None, ...] = (None,)
        if cast := next((each for each in self.waiting if each not in self._scenes), None):
            self._scenes[cast] = Scene(context, cast)
        elif self.has_moods:
            unlit = (each for each, scene in self._scenes.items() if each and quality not in self._lit.get(scene, ()))
            if cast := next(unlit, None):
                self._lit.setdefault(self._scenes[cast], set()).add(quality)
                lights = (None, MOODS[USUAL_MOOD])
        if cast:
            poses = [RigPose(np.zeros(len(each.rig.shapes), np.float32), like.turns) for each in cast]
            for light in lights:
                camera = Camera.framing(cast[0].rig)
                self._scenes[cast].draw(target, poses, camera, quality, dressing=Dressing(light=light))
        return cast is not None

    def release(self) -> None:
        while self._scenes:
            self._scenes.popitem()[1].release()
