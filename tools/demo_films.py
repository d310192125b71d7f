"""python -m tools.demo_films   Films the demo takes for docs/pictures."""

from fractions import Fraction
from functools import partial

from emoticon_app.files import bundled
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.offline.exporting.filming import pictures_of
from emoticon_app.offline.exporting.formats import export
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.frames import Frames


def main() -> None:
    demo, duet = (read_take(bundled(f"assets/{name}.emotake")) for name in ("demo", "duet"))
    job = ExportJob(Frames(demo, Fraction(20)), open_character, bundled("docs/pictures/demo.webp"), size=(400, 400))
    first, *others = pictures_of(job, transparent=False)
    first.save(job.path, save_all=True, append_images=others, duration=50, quality=75)
    both = {"size": (768, 432), "open_partner": partial(open_character, "kofi")}
    export(ExportJob(Frames(duet, Fraction(24)), open_character, bundled("docs/pictures/duet.mp4"), **both))  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
