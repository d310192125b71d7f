"""python -m tools.heads WHEEL [NAME...]   Builds heads into rigs/. See docs/heads.md."""

import argparse
from pathlib import Path

from emoticon_app.files import bundled
from emoticon_app.formats.rigs.names import PUPPET
from tools.heads.body.pieces import body
from tools.heads.cast import CAST
from tools.heads.face.eyes import eyeballs, lashes
from tools.heads.face.skin import Atlas, skin
from tools.heads.face.teeth import mouth_pieces
from tools.heads.hair.pieces import hair
from tools.heads.head import Head
from tools.heads.hidden import without_buried, without_hidden
from tools.heads.pack import write_head
from tools.heads.portraits import PORTRAITS
from tools.heads.shapes.brows import brow_shapes
from tools.heads.shapes.eyes import eye_shapes, rest_lids
from tools.heads.shapes.mouth import mouth_shapes, rest_lips
from tools.heads.shapes.stock import stock_shapes
from tools.heads.source import Source
from tools.heads.template import Template
from tools.puppet.pack import write_puppet

# After the shapes of the first release, whose places scripts may count on.
_LAST = ("mouthUpperUpLeft_with_mouthLowerDown", "mouthUpperUpRight_with_mouthLowerDown", "tongueOut_at")


def build(head: Head, atlas: Atlas, path: Path) -> None:
    rest_lids(head)
    rest_lips(head)
    stock = stock_shapes(head)
    shapes = stock | eye_shapes(head) | brow_shapes(head) | mouth_shapes(head, stock["jawOpen"])
    shapes = dict(sorted(shapes.items(), key=lambda each: each[0].startswith(_LAST)))
    locks, wisps = hair(head)
    solid = [eyeballs(head), body(head, path.stem), locks]
    bare = without_hidden(skin(head, atlas, solid), head, locks)
    write_head(
        path,
        [bare, *solid[:-1], without_buried(locks), *mouth_pieces(head), lashes(head), wisps],
        shapes,
        PORTRAITS[path.stem],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="from: pip download --no-deps anny==0.6.2")
    parser.add_argument("names", nargs="*", default=[*CAST, PUPPET])
    parser.add_argument("--into", type=Path, default=bundled("rigs"))
    arguments = parser.parse_args()
    source = Source(arguments.wheel)
    template = Template(source)
    atlas = Atlas(template)
    for name in arguments.names:
        path = arguments.into / f"{name}.glb"
        if name == PUPPET:
            write_puppet(path)
        else:
            build(Head(source, template, CAST[name]), atlas, path)
        print(f"{path}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
