"""The options that bring in a tracked face."""

import sys
from argparse import Namespace
from pathlib import Path

from emoticon_app.cli.progress import progress_bar
from emoticon_app.live.show import Show
from emoticon_app.tracking.settings import KINDS
from emoticon_app.vision.model import QUESTION, download_model, find_model, required_model


def with_tracker_asked_for(show: Show, arguments: Namespace, *, has_window: bool) -> Show:
    """Fails now, where the engine would only raise an alarm."""
    given = {name: value for name in (*KINDS, "mirror") if (value := getattr(arguments, name)) is not None}
    if camera := given.get("camera"):
        given["camera"] = _camera(camera, has_window)
    show = show.changed(tracker=show.tracker.changed(**given))
    if given.keys() & set(KINDS):
        from emoticon_app.live.engine.source_list import check_receivers  # a window starts without the devices

        check_receivers(show, given)
    return show


def offer_model() -> None:
    """Asks on a terminal, if the model is not here yet."""
    if not find_model() and sys.stdin and sys.stdin.isatty():
        print(QUESTION, "[y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            with progress_bar("Downloading") as progress:
                download_model(progress)


def _camera(name: str, has_window: bool) -> str:
    from emoticon_app.vision.cameras import number_of

    if not (is_file := Path(name).is_file()):
        number_of(name)
    offer_model()
    if not has_window:
        required_model()
    return str(Path(name).resolve()) if is_file else name
