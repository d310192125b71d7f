"""Speech to test with, from the espeak-ng program."""

import subprocess
from pathlib import Path


def speak(text: str, path: Path, voice: str = "en-us", speed: int = 150) -> Path:
    """The text may hold SSML, such as `<break time="1s"/>`."""
    subprocess.run(["espeak-ng", "-m", "-v", voice, "-s", str(speed), "-w", path, text], check=True)
    return path
