"""The picture's own process. It reads the engine's snapshots, and draws only while somebody receives."""

import time
from contextlib import closing

from emoticon_app.errors import EmoticonError
from emoticon_app.live.ipc.snapshot import SnapshotBoard
from emoticon_app.live.ipc.wire import Wire
from emoticon_app.render.headless import windowless_context
from emoticon_app.render.heap import share_one_heap
from emoticon_app.streams.picture.feed import Feed
from emoticon_app.streams.picture.settings import PictureOut
from emoticon_app.workspace.picture.health import unopened
from emoticon_app.workspace.picture.outlets import Outlets
from emoticon_app.workspace.picture.painter import Painter
from emoticon_app.workspace.stage.audience import AudiencePicture
from emoticon_app.workspace.stage.production import Production

_IDLE_SECONDS = 0.1


def run_picture(wire: Wire, board: SnapshotBoard, settings: PictureOut) -> None:
    """Hears settings, productions, and None to end. Says complaints, and health with the settings that it is of."""
    share_one_heap()
    try:
        context = windowless_context()
    except EmoticonError as error:
        return _refuse(wire, settings, str(error))
    feed, painter, picture, due = Feed(), None, None, 0.0
    with closing(Outlets(settings, feed, lambda *report: wire.send(report))) as outlets:
        while not wire.broken:
            # Before the snapshot is read, which keeps that fresh.
            time.sleep(min(max(due - time.monotonic(), 0), _IDLE_SECONDS))
            wanted = feed.wanted(_IDLE_SECONDS)
            for message in wire.received():
                match message:
                    case None:
                        return None
                    case PictureOut():
                        outlets.settings = message
                    case Production() if picture:
                        picture.use(message)
                    case Production():
                        picture = AudiencePicture(message, wire.send)
                        painter = Painter(context, picture)
            if wanted and (now := time.monotonic()) >= due:
                # A late frame is not made up for.
                period = 1 / outlets.settings.fps
                due = due + period if now < due + period else now + period
                if painter and (frame := painter.frame(board.read(), outlets.settings.sides)):
                    feed.post(frame)
    return None


def _refuse(wire: Wire, settings: PictureOut, why: str) -> None:
    """It stays, since another start would only fail again."""
    wire.send((settings, unopened(settings, why)))
    while not wire.broken:
        for message in wire.received():
            if message is None:
                return
            if isinstance(message, PictureOut):
                wire.send((message, unopened(message, why)))
        time.sleep(_IDLE_SECONDS)
