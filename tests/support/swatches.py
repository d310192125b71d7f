"""Tiny glTF rigs of flat cards, for checking what a material does to pixels."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from emoticon_app.formats.rigs.gltf.builder import Builder, sparse
from emoticon_app.formats.rigs.gltf.reader import read_rig
from emoticon_app.render.camera import Camera
from emoticon_app.render.headless import Studio
from emoticon_app.render.quality import Quality
from emoticon_app.rig.structure.model import RigPose
from emoticon_app.rig.structure.skeleton import STILL

SIDE = 40  # pixels, for a view two units high
CORNERS = np.array([[0, 0], [0, 1], [1, 1], [1, 0]], np.float32)


def png(rows):
    Image.fromarray(np.array(rows, np.uint8)).save(encoded := io.BytesIO(), "PNG")
    return encoded.getvalue()


def srgb(*linear):
    linear = np.array(linear, float)
    return 255 * np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


class Swatches(Builder):
    def texture(self, rows, sampler=None, **transform):
        image = self.add("images", {"bufferView": self.add_view(png(rows)), "mimeType": "image/png"})
        sampling = self.add("samplers", {"magFilter": 9728} | (sampler or {}))
        index = self.add("textures", {"source": image, "sampler": sampling})
        return {"index": index, "extensions": {"KHR_texture_transform": transform}}

    def cards(self, material, depths=(0,), normal=(0, 0, 1), colours=((1, 1, 1, 1),)):
        """One mesh of cards that fill the view. The second set of coordinates runs from right to left."""
        uvs = np.tile(CORNERS, (len(depths), 1))
        columns = {
            "POSITION": np.column_stack([uvs * (2, -2) + (-1, 1), np.repeat(depths, 4)]),
            "NORMAL": np.tile(normal, (len(uvs), 1)),
            "TEXCOORD_0": uvs,
            "TEXCOORD_1": uvs * (-1, 1) + (1, 0),
            "COLOR_0": np.repeat(colours, len(uvs) // len(colours), axis=0),
        }
        triangles = np.concatenate([np.array([[0, 1, 2], [0, 2, 3]]) + 4 * each for each in range(len(depths))])
        return self.mesh(material, columns, triangles)

    def diamond(self, material):
        """An octahedron that reaches 10 pixels from the middle."""
        points = np.vstack([np.eye(3), -np.eye(3)])
        triangles = [
            (x, y, z) if (x // 3 + y // 3 + z // 3) % 2 == 0 else (z, y, x)
            for x in (0, 3)
            for y in (1, 4)
            for z in (2, 5)
        ]
        return self.mesh(material, {"POSITION": points / 2, "NORMAL": points}, np.array(triangles))

    def mesh(self, material, columns, triangles):
        columns = {name: values.astype(np.float32) for name, values in columns.items()}
        parts, shapes = {self.add("materials", material): triangles}, {"any": sparse(columns["NORMAL"])}
        self.add_root({"mesh": self.add_mesh("swatch", columns, parts, shapes)})
        return self

    def rig(self):
        return read_rig(self.document(Path("swatches.glb")))

    def pictures(self, *views):
        """Over black. A view is the camera's yaw and the yaw of a head that carries everything."""
        rig = self.rig()
        on_head = np.tile(np.eye(5, dtype=np.float32)[1], (len(rig.positions), 1))
        rig = replace(rig, skeleton=replace(rig.skeleton, weights=on_head))
        with Studio([rig], (SIDE, SIDE), Quality(0, fine_detail=True, mipmaps=False)) as studio:
            made = []
            for camera, head in views:
                turns, (cos, sin) = STILL.copy(), (np.cos(head), np.sin(head))
                turns[1] = [[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]
                studio.camera = Camera((0, 0, 0), 2, camera)
                made.append(np.asarray(studio.picture([RigPose(np.zeros(1, np.float32), turns)], (0, 0, 0, 1)), int))
        return made

    def picture(self):
        return self.pictures((0, 0))[0]

    def middle(self):
        return self.picture()[SIDE // 2, SIDE // 2]
