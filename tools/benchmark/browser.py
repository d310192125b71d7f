"""The same frame by three.js in Chromium, on the same rasteriser. It needs a display, npm and chromium."""

import json
import queue
import shutil
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.render.headless import Studio
from emoticon_app.render.quality import QUALITIES
from emoticon_app.rig.retarget import retarget
from tools.benchmark.frames import RECIPE, SIZE, changing_rows, our_frames
from tools.picture.receivers import running

_THREE = "three@0.180.0"
# Mesa's OpenGL in place of Chromium's own SwiftShader, and no name but ours resolves.
_FLAGS = (
    "--no-sandbox", "--no-first-run", "--use-gl=angle", "--use-angle=gl", "--ignore-gpu-blocklist",
    "--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)  # fmt: skip


@contextmanager
def _page(folder: str) -> Iterator[tuple[str, Callable[[str], Any]]]:
    """Its rasteriser, and a function that has it draw one frame."""
    wishes, answers = queue.Queue[str](), queue.Queue[Any]()

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            answers.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            wish = wishes.get()
            self.send_response(200)
            self.end_headers()
            self.wfile.write(wish.encode())

        def log_message(self, *_: object) -> None:
            pass

    def draw(wish: str) -> Any:
        wishes.put(wish)
        return answers.get(timeout=120)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = f"--app=http://127.0.0.1:{server.server_port}/three.html"
        with running(["chromium", *_FLAGS, f"--user-data-dir={folder}/profile", page]):
            yield answers.get(timeout=120)["rasteriser"], draw
        server.shutdown()


def three(rig: str | None) -> dict[str, float]:
    character = open_character(rig)
    rows = changing_rows(character)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Studio([character.rig], SIZE, QUALITIES["low"]) as studio,
    ):
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, _THREE], check=True)
        shutil.copy(Path(__file__).with_name("three.html"), folder)
        shutil.copy(character.document.path, Path(folder, "rig.glb"))
        camera, weights = studio.camera, retarget(evaluate(rows, RECIPE), character.mapping).tolist()
        job = {"size": SIZE, "eye": camera.eye.tolist(), "target": camera.target, "height": camera.height}
        Path(folder, "job.json").write_text(json.dumps(job | {"weights": weights}), encoding="utf-8")
        ours, times = our_frames(character, studio, rows)[0], dict[str, list[float]](shapes=[], bare=[], ours=[])

        def draw_ours(_: str) -> dict[str, float]:
            began = time.perf_counter()
            ours()
            return {"ms": 1000 * (time.perf_counter() - began)}

        with _page(folder) as (rasteriser, draw):
            if (own := studio.context.info["GL_RENDERER"].split()[0]) not in rasteriser:
                raise SystemExit(f"Chromium draws with {rasteriser}, and EmotiCon with {own}")
            covered = draw("shapes")["covered"]
            for name in [*times] * 10:
                times[name] += [(draw_ours if name == "ours" else draw)(name)["ms"] for _ in range(5)][1:]
    shapes, bare, own_frame = map(statistics.median, times.values())
    return {
        "three_vs_frame": shapes / own_frame,
        "three_ms": shapes,
        "three_shapes_add_ms": shapes - bare,
        "three_picture_covered": covered,
    }
