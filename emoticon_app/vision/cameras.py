"""Cameras by number, and on Linux by name."""

from pathlib import Path

from emoticon_app.errors import EmoticonError


def camera_names() -> dict[int, str]:
    """Only Linux tells them without opening each. A camera's later nodes there carry no pictures."""
    nodes = Path("/sys/class/video4linux").glob("video*")
    return {
        int(node.name.removeprefix("video")): (node / "name").read_text(encoding="utf-8", errors="replace").strip()
        for node in sorted(nodes)
        if (node / "index").read_bytes().strip() == b"0"
    }


def number_of(name: str) -> int:
    if (number := name.removeprefix("/dev/video")).isdecimal() and len(number) < 3:
        return int(number)
    known = camera_names()
    for place, each in known.items():
        if name.casefold() in each.casefold():
            return place
    listed = "".join(f"; {place} is {each}" for place, each in known.items())
    raise EmoticonError(f"no camera or video file is called {name!r}. Cameras have numbers from 0{listed}")
