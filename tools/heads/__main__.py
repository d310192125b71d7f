"""python -m tools.heads WHEEL [NAME...]   Builds heads into rigs/. See docs/heads.md."""

import argparse
from pathlib import Path

from emoticon_app.files import bundled
from tools.heads.cast import CAST
from tools.heads.eyes import eyeballs, lashes
from tools.heads.hair import hair, padding
from tools.heads.head import Head
from tools.heads.mesh import vertex_normals
from tools.heads.pack import write_head
from tools.heads.sculpt_brows import brow_shapes
from tools.heads.sculpt_eyes import eye_shapes, rest_lids
from tools.heads.sculpt_mouth import mouth_shapes, rest_lips
from tools.heads.shirt import shirt
from tools.heads.skin import Atlas, skin
from tools.heads.source import Source
from tools.heads.stock_shapes import stock_shapes
from tools.heads.teeth import mouth_pieces
from tools.heads.template import Template


def build(head: Head, atlas: Atlas, path: Path) -> None:
    rest_lids(head)
    rest_lips(head)
    shapes = stock_shapes(head) | eye_shapes(head) | brow_shapes(head) | mouth_shapes(head)
    solid = [eyeballs(head), shirt(head)]
    scalp_normals = vertex_normals(head.skin + padding(head), head.template.triangles)
    write_head(
        path, [skin(head, atlas, solid), *solid, *mouth_pieces(head), lashes(head), hair(head, scalp_normals)], shapes
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="from: pip download --no-deps anny==0.6.2")
    parser.add_argument("names", nargs="*", default=list(CAST))
    parser.add_argument("--into", type=Path, default=bundled("rigs"))
    arguments = parser.parse_args()
    source = Source(arguments.wheel)
    template = Template(source)
    atlas = Atlas(template)
    for name in arguments.names:
        path = arguments.into / f"{name}.glb"
        build(Head(source, template, CAST[name]), atlas, path)
        print(f"{path}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
