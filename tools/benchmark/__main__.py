"""python -m tools.benchmark [--json] [--rig RIG] [--only NAME...]   The figures in docs/figures.md."""

import argparse
import importlib
import json
import os
import tempfile

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# By module. The usual ones end within a minute.
_USUAL = ("frames.frame", "engine.tick", "exports.speed", "editing.key_edit")
_FURTHER = (
    "launch.start_up", "window.to_frame", "window.scrolling", "streams.fader", "streams.latency", "streams.flood",
    "streams.microphone", "frames.large_rig", "exports.scaling", "exports.keys", "speech.speech", "learning.partner",
    "learning.variety", "window.markers", "guessing.guessing", "words.word_edit", "words.reference",
    "picture.picture", "tracker.phone", "tracker.video", "tracker.feeling", "browser.three", "release.release",
)  # fmt: skip


def main() -> None:
    named = {each.partition(".")[2]: each for each in (*_USUAL, *_FURTHER)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--rig", help="default: a bundled head")
    parser.add_argument("--only", nargs="+", choices=named, help="some need a 1366x768 display, jackd or espeak-ng")
    arguments, figures = parser.parse_args(), dict[str, float]()
    with tempfile.TemporaryDirectory() as home:
        os.environ["EMOTICON_HOME"] = home
        for place in map(named.__getitem__, arguments.only) if arguments.only else _USUAL:
            module, _, name = place.partition(".")
            measured = getattr(importlib.import_module(f"tools.benchmark.{module}"), name)(arguments.rig)
            figures |= {key: round(float(value), 3) for key, value in measured.items()}
            if not arguments.json:
                print(*(f"{key:40}{figures[key]:g}" for key in measured), sep="\n", flush=True)
    if arguments.json:
        print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
