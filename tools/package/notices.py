"""Gathers the licences of what a build really holds."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

from tools.package.contents import ROOT

_LICENCE = re.compile(r"licen[cs]e|copying|notice|copyright", re.IGNORECASE)


def write_notices(sources: Iterable[str], folder: Path) -> None:
    bundled = {Path(each) for each in sources}
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(Path(__file__).with_name("licences"), folder)
    shutil.copy(ROOT / "LICENSE", folder / "EmotiCon.txt")
    shutil.copy(ROOT / "rigs/README.md", folder / "Heads.md")
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    shutil.copy(next(path for home in homes if (path := home / "LICENSE.txt").exists()), folder / "Python.txt")
    lines = [f"Python {platform.python_version()}: PSF-2.0"]
    for package in sorted(distributions(), key=lambda each: each.name.lower()):
        files = {Path(str(each.locate())) for each in package.files or ()}
        if package.name != "emoticon-app" and files & bundled:
            lines.append(_copy_licences(package, folder / package.name))
    for name in _debian_packages(bundled):
        if (text := Path("/usr/share/doc", name, "copyright")).exists():
            (folder / "system").mkdir(exist_ok=True)
            shutil.copy(text, folder / "system" / f"{name}.txt")
        lines.append(f"{name}: from the system that built this")
    with (folder / "README.txt").open("a", encoding="utf-8") as index:
        index.writelines(f"{line}\n" for line in lines)


def _copy_licences(package: Distribution, folder: Path) -> str:
    """Returns a line for the index. The metadata goes too, since some wheels name their licence only there."""
    folder.mkdir(exist_ok=True)
    for file in package.files or ():
        if file.name == "METADATA" or (_LICENCE.search(str(file)) and file.suffix not in (".py", ".pyc")):
            shutil.copy(str(file.locate()), folder / "-".join(file.parts[1:] or file.parts)[-100:])
    fields = package.metadata.json
    classified = [each.rpartition(" :: ")[2] for each in fields.get("classifier", ()) if each.startswith("License")]
    named = fields.get("license_expression") or ", ".join(classified) or fields.get("license") or "see its folder"
    return f"{package.name} {package.version}: {str(named).splitlines()[0]}"


def _debian_packages(bundled: set[Path]) -> list[str]:
    names = [
        f"*/{each.resolve().name}" for each in bundled if each.parts[1:2] in (("lib",), ("usr",)) and ".so" in each.name
    ]
    if not names or not shutil.which("dpkg-query"):
        return []
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
    return sorted({line.partition(":")[0] for line in owners.splitlines() if not line.startswith("diversion")})
