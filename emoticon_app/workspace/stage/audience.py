"""The audience's picture, drawn into any framebuffer: the stage window's, or a stream's."""

from collections.abc import Callable

import moderngl

from emoticon_app.live.ipc.snapshot import Snapshot
from emoticon_app.offline.actor import Actor
from emoticon_app.performance.evaluate import evaluate_cast
from emoticon_app.performance.staging.settings import USUAL_BACKDROP
from emoticon_app.render.camera import Camera
from emoticon_app.render.quality import QUALITIES, Quality, automatic_quality
from emoticon_app.render.wings import Wings
from emoticon_app.rig.staging import rig_poses_of
from emoticon_app.rig.structure.model import RigPose
from emoticon_app.workspace.stage.company import Company
from emoticon_app.workspace.stage.production import Production
from emoticon_app.workspace.stage.scenery import Scenery


class AudiencePicture:
    """Files are opened on a thread, and the old cast plays on meanwhile. Only `draw` and `release` touch OpenGL."""

    def __init__(self, production: Production, complain: Callable[[str], object]) -> None:
        """`complain` is told of each rig or picture that does not open."""
        self._production = production
        self._company, self._scenery, self._wings = Company(complain), Scenery(production.stage, complain), Wings()
        self._actors: list[Actor] = []  # those who are on
        self._automatic, self._rehearsing = "", False
        self._seen: Snapshot | None = None
        self._poses: list[RigPose] = []
        self._company.open(production)
        self._open_pictures()

    @property
    def ready(self) -> bool:
        """Whether there is a cast to draw."""
        return bool(self._actors)

    def use(self, production: Production) -> None:
        before, self._production, self._seen = self._production, production, None
        if (before.cast, before.guests) != (production.cast, production.guests):
            self._company.open(production)
        self._open_pictures()

    def wait(self) -> None:
        """Until the files are open."""
        self._company.wait()
        self._scenery.wait()

    def update(self, snapshot: Snapshot) -> bool:
        """Returns whether the picture has changed since the last update."""
        company, production, seen, before = self._company, self._production, self._seen, self._poses
        arrived = company.poll() | self._scenery.poll()
        if snapshot is seen and not arrived:
            return self._rehearsing
        self._seen, self._actors, recipe = snapshot, company.starting, production.recipe
        if self._actors and snapshot.character in company.guests:
            guest, recipe = company.guests[snapshot.character]
            self._actors = [guest, *company.starting[1:]]
        if self._actors:
            recipe = production.take_recipe if snapshot.shows_take else recipe
            poses = evaluate_cast(snapshot.channels, recipe, len(self._actors), snapshot.layout, snapshot.sway)
            self._poses = rig_poses_of(poses, [actor.character.mapping for actor in self._actors], production.view)
        restaged = seen is None or (seen.staging, seen.character) != (snapshot.staging, snapshot.character)
        return arrived or restaged or self._rehearsing or not all(map(RigPose.same_as, self._poses, before))

    def draw(
        self,
        context: moderngl.Context,
        target: moderngl.Framebuffer,
        snapshot: Snapshot,
        *,
        alpha: bool = False,
        quality: Quality | None = None,
    ) -> None:
        """Premultiplied. With `alpha`, it is clear round the cast unless the show sets a backdrop."""
        self.update(snapshot)
        production, staging, wings = self._production, snapshot.staging, self._wings
        self._automatic = self._automatic or automatic_quality(context)
        quality = quality or QUALITIES[production.quality or self._automatic]
        morphers = [actor.morpher for actor in self._actors]
        wings.waiting = [tuple(actor.morpher for actor in actors) for actors in self._company.possible]
        wings.has_moods = production.has_moods
        scene = wings.scene_of(context, morphers)
        self._rehearsing = bool(self._poses) and wings.rehearse(context, target, self._poses[0], quality)
        camera = Camera.framing(morphers[0].rig).at(staging.framing) if morphers else Camera((0, 0, 0), 1)
        colour, dressing = self._scenery.dressing(staging, (0, 0, 0, 0) if alpha else None)
        scene.draw(target, self._poses, camera, quality, colour, production.view, dressing)

    def release(self) -> None:
        """Frees what it holds in the context, which must be current. It may draw again afterwards, in any context."""
        self._wings.release()

    def _open_pictures(self) -> None:
        stage = self._production.stage
        self._scenery.use(stage)
        self._scenery.prepare(
            [*self._production.cued_backdrops, USUAL_BACKDROP, *(each.id for each in stage.backdrops)]
        )
