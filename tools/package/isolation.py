"""A copy of the built folder, run as on a computer that has neither Python nor the checkout."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tools.package.contents import ROOT

_OF_WINDOWS = ("SYSTEMROOT", "USERPROFILE", "TEMP")


class IsolatedApp:
    def __init__(self, built: Path, scratch: Path) -> None:
        self.folder, self.work = scratch / "Moved appé", scratch / "work"
        shutil.copytree(built, self.folder, symlinks=True)
        self.work.mkdir()
        self.log = self.work / "settings/emoticon.log"
        self.environment = {"PATH": "/nowhere", "HOME": str(self.work), "EMOTICON_HOME": str(self.log.parent)}
        self.environment["LANG"] = "C.UTF-8"
        self.environment |= {name: os.environ[name] for name in _OF_WINDOWS if name in os.environ}
        self.hiding = _hiding()

    def command(self, program: str, *words: object) -> list[str]:
        inside = "EmotiCon.app/Contents/MacOS" if sys.platform == "darwin" else ""
        return [*self.hiding, str(self.folder / inside / program), *map(str, words)]

    def run(self, *words: object) -> subprocess.CompletedProcess[str]:
        """The command line, which must succeed."""
        with self.started("emoticon-cli", *words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            output, errors = process.communicate(timeout=180)
        assert not process.returncode and "Traceback" not in errors, errors
        return subprocess.CompletedProcess(process.args, 0, output, errors)

    @contextmanager
    def started(
        self, program: str, *words: object, environment: dict[str, str] | None = None, **streams: Any
    ) -> Iterator[subprocess.Popen[str]]:
        options: dict[str, Any] = {"cwd": self.work, "env": self.environment | (environment or {})} | streams
        with subprocess.Popen(self.command(program, *words), encoding="utf-8", errors="replace", **options) as process:
            try:
                yield process
            finally:
                process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(10)
                process.kill()


def _hiding() -> list[str]:
    """A prefix that covers the checkout and Python with empty folders, for one command, where Linux allows it."""
    unshare, mount = shutil.which("unshare"), shutil.which("mount")
    if not unshare or not mount:
        return []
    python = sysconfig.get_path("stdlib") if sys.base_prefix in ("/usr", "/usr/local") else sys.base_prefix
    hidden = (shlex.quote(str(each)) for each in (sys.prefix, python, ROOT))
    script = "".join(f"{mount} -t tmpfs none {each} && " for each in hidden) + 'exec "$@"'
    prefix = [unshare, "--map-root-user", "--mount", "/bin/sh", "-c", script, "sh"]
    return [] if subprocess.run([*prefix, "true"], capture_output=True).returncode else prefix
