"""Checks that `uv run` needs no compiler on any supported system: python -m tools.wheels [pyproject.toml]"""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

PYTHONS = ((3, 11), (3, 12))
# Published as source only, with nothing in them to compile.
PURE_SOURCE = {"easyhid", "pylivelinkface", "timecode"}

Package = dict[str, Any]


@dataclass(frozen=True)
class System:
    name: str
    sys_platform: str
    platform_system: str
    machine: str
    release: str
    platforms: Sequence[str]

    def markers(self, python: tuple[int, int]) -> dict[str, str]:
        version = "{}.{}".format(*python)
        return {
            "os_name": "nt" if self.sys_platform == "win32" else "posix",
            "sys_platform": self.sys_platform,
            "platform_system": self.platform_system,
            "platform_machine": self.machine,
            "platform_release": self.release,
            "python_version": version,
            "python_full_version": f"{version}.9",
        }

    def accepted(self, python: tuple[int, int]) -> set[tags.Tag]:
        name = "cp{}{}".format(*python)
        return {
            *tags.cpython_tags(python, [name], self.platforms),
            *tags.compatible_tags(python, name, self.platforms),
        }


_GLIBCS = ("1", "2010", "2014", *(f"_2_{minor}" for minor in range(5, 32)))
SYSTEMS = (
    System("Windows x64", "win32", "Windows", "AMD64", "10", ["win_amd64"]),
    *(
        System(f"macOS 13 {chip}", "darwin", "Darwin", chip, "22.0.0", [*tags.mac_platforms((13, 0), chip)])
        for chip in ("arm64", "x86_64")
    ),
    System("Linux x86_64, glibc 2.31", "linux", "Linux", "x86_64", "5.4", [f"manylinux{v}_x86_64" for v in _GLIBCS]),
)


def locked(pyproject: Path) -> list[Package]:
    """What a fresh checkout gets today: one lock for all systems, with the default groups."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(pyproject, Path(folder, "pyproject.toml"))
        command = ["uv", "export", "--quiet", "--format", "pylock.toml", "--no-emit-project"]
        lock = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout
    return list(tomllib.loads(lock)["packages"])


def without_wheel(packages: Sequence[Package], system: System, python: tuple[int, int]) -> Iterator[str]:
    accepted = system.accepted(python)
    for package in packages:
        if "marker" in package and not Marker(package["marker"]).evaluate(system.markers(python)):
            continue
        if package["name"] in PURE_SOURCE and "sdist" in package:
            continue
        names = (wheel.get("name") or wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", ()))
        if not any(parse_wheel_filename(name)[3] & accepted for name in names):
            yield f"{package['name']} {package.get('version', '')}".strip()


def main(pyproject: str = "pyproject.toml") -> int:
    packages, failed = locked(Path(pyproject)), False
    for system in SYSTEMS:
        for python in PYTHONS:
            lacking = ", ".join(without_wheel(packages, system, python))
            print(f"{system.name}, Python {python[0]}.{python[1]}:", f"no wheel for {lacking}" if lacking else "ok")
            failed |= bool(lacking)
    if failed:
        print("Bound each to a version that has one, with a marker for that system in pyproject.toml.")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
