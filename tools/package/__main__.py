"""python -m tools.package   Builds dist/EmotiCon, a self-contained folder for this platform."""

import argparse
import importlib.util
import shutil
import subprocess
import sys
import time
from pathlib import Path

from tools.package.contents import EXTRAS, FOLDER, ICON, ROOT, WORK, megabytes


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if missing := [name for name in ("PyInstaller", *EXTRAS) if not importlib.util.find_spec(name)]:
        sys.exit(f"{', '.join(missing)} missing; run `uv run --group package python -m tools.package`")
    began, built = time.monotonic(), WORK / "built"
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={built}"]
    recipe = Path(__file__).with_name("emoticon.spec")
    if subprocess.run([sys.executable, "-m", "PyInstaller", *options, recipe], cwd=ROOT).returncode:
        sys.exit("PyInstaller failed")
    if FOLDER.exists():
        shutil.rmtree(FOLDER)
    if sys.platform == "darwin":
        FOLDER.mkdir(parents=True)
        shutil.move(built / "EmotiCon.app", FOLDER)
        (FOLDER / "emoticon-cli").symlink_to("EmotiCon.app/Contents/MacOS/emoticon-cli")
    else:
        FOLDER.parent.mkdir(exist_ok=True)
        shutil.move(built / "EmotiCon", FOLDER)
    if sys.platform == "linux":
        # A Linux program holds no icon; this one is for a launcher.
        shutil.copy(ICON, FOLDER / "EmotiCon.png")
        shutil.copy(ROOT / "assets/70-emoticon.rules", FOLDER)
    shutil.copy(ROOT / "docs/app.md", FOLDER / "README.md")
    shutil.move(WORK / "licences", FOLDER)
    print(f"{FOLDER}: {megabytes(FOLDER)} MB, built in {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
