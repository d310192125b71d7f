"""ufbx's materials as glTF's. An unknown shader gives what can be told from the names of its textures."""

import io
import re
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PureWindowsPath
from typing import Any

from PIL import Image

from emoticon_app.formats.rigs.gltf.builder import Builder
from emoticon_app.rig.structure.material import MOST_TEXTURE_PIXELS

NEUTRAL = (0.55, 0.55, 0.55)
_FORMATS = ("PNG", "JPEG", "TGA", "BMP", "TIFF")
# The first that matches says what a texture is for.
_USES = {
    "normal": r"normal|nrm|_n$",
    "emission": r"emissi|glow|incandesc",
    "other": r"spec|rough|gloss|metal|occlu|_ao|ambient|bump|height|displace|reflect|mask|env|cube|brdf|ramp|shade",
    "colour": r"diffuse|albedo|base|main|(?<!transparent)colou?r|_d$",
    "opacity": r"opacity|alpha|transparen",
}


class FbxMaterials:
    """Prints its warnings, as the rest of the child process does."""

    def __init__(self, builder: Builder, folder: Path) -> None:
        self._builder, self._folder = builder, folder
        self._images: dict[str, bytes | None] = {}

    def add(self, material: Any) -> int:
        pbr, textures = material.pbr, _textures(material)
        images = self._images_of(textures)
        image, stated = images.get("colour"), pbr.base_color if pbr.base_color.has_value else material.fbx.diffuse_color
        colour = (1.0,) * 3 if image else _colour(stated) if stated.has_value and "colour" not in textures else NEUTRAL
        opacity = _opacity(material)
        alpha = "BLEND" if opacity < 1 else "OPAQUE"
        if "opacity" in textures:
            cut_out = _cut_out(image, images["opacity"])
            image, opacity, alpha = cut_out or image, 1.0, "BLEND" if cut_out else "OPAQUE"
            if not image and not images["opacity"]:
                # Hair cards without their texture would hide the face.
                opacity, alpha = 0.0, "MASK"
        strength = _share(pbr.emission_factor.value_vec4.x) if pbr.emission_factor.has_value else 1.0
        glow = (float(bool(images["emission"])),) * 3 if "emission" in textures else _colour(pbr.emission_color)
        return self._builder.add_material(
            material.name,
            [*colour, opacity],
            image,
            alpha,
            normal=images.get("normal"),
            emission=[each * strength for each in glow],
            emission_image=images.get("emission"),
        )

    def _images_of(self, textures: dict[str, Any]) -> dict[str, bytes | None]:
        """Side by side, since turning a large TGA into a PNG is most of the time that a rig takes to open."""
        keys = {use: each.relative_filename or each.filename or str(each.element_id) for use, each in textures.items()}
        new = {key: bytes(textures[use].content) for use, key in keys.items() if key not in self._images}
        with ThreadPoolExecutor() as pool:
            loaded = pool.map(self._load, [PureWindowsPath(key).name for key in new], new.values())
            self._images.update(zip(new, loaded, strict=True))
        return {use: self._images[key] for use, key in keys.items()}

    def _load(self, name: str, embedded: bytes) -> bytes | None:
        try:
            data = embedded or self._find(name).read_bytes()
            with Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
                if picture.width * picture.height > MOST_TEXTURE_PIXELS:
                    raise ValueError("it has more pixels than 8192 x 8192")
                picture.load()
                if picture.format in ("PNG", "JPEG") and picture.mode in ("RGB", "RGBA"):
                    return data
                return _png(picture.convert("RGBA" if picture.has_transparency_data else "RGB"))
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
            # One write, so that the threads' lines stay whole.
            sys.stdout.write(f"the texture {name} is left out: {getattr(error, 'strerror', None) or error}\n")
            return None

    def _find(self, name: str) -> Path:
        """By its name, in or below the rig's own folder."""
        for depth in ("*", "*/*", "*/*/*"):
            for each in self._folder.glob(depth):
                if each.name.lower() == name.lower() and each.resolve().is_relative_to(self._folder) and each.is_file():
                    return each
        raise ValueError("No such file or directory")


def _textures(material: Any) -> dict[str, Any]:
    pbr, fbx = material.pbr, material.fbx
    known = {
        "colour": pbr.base_color.texture or fbx.diffuse_color.texture,
        "normal": pbr.normal_map.texture or fbx.normal_map.texture,
        "emission": pbr.emission_color.texture or fbx.emission_color.texture,
        "opacity": pbr.opacity.texture or fbx.transparency_color.texture or fbx.transparency_factor.texture,
    }
    found = {use: texture for use, texture in known.items() if texture}
    # ufbx takes a bump map for a normal map, though it may hold heights.
    if (
        "normal" in found
        and fbx.bump.texture
        and not fbx.normal_map.texture
        and _use(_stem(found["normal"])) != "normal"
    ):
        del found["normal"]
    if not pbr.base_color.has_value or not material.shader_type:
        for each in material.textures:
            use = _use(each.material_prop.rpartition("|")[2]) or _use(_stem(each.texture)) or "colour"
            if use in known:
                found.setdefault(use, each.texture)
    return found


def _stem(texture: Any) -> str:
    return PureWindowsPath(texture.relative_filename or texture.filename).stem


def _use(name: str) -> str | None:
    return next((use for use, pattern in _USES.items() if re.search(pattern, name.lower())), None)


def _share(value: float) -> float:
    return min(value, 1.0) if value > 0 else 0.0


def _colour(stated: Any) -> tuple[float, ...]:
    value = stated.value_vec4
    return _share(value.x), _share(value.y), _share(value.z)


def _opacity(material: Any) -> float:
    """Exporters disagree on transparency, and some write opaque as wholly clear. Only a part of the way is believed."""
    factor, colour = material.fbx.transparency_factor, material.fbx.transparency_color
    clear = _share(factor.value_vec4.x)
    if material.pbr.opacity.has_value:
        clear = 1 - _share(material.pbr.opacity.value_vec4.x)
    elif clear == 1:
        clear = sum(_colour(colour)) / 3
    elif colour.has_value and not any(_colour(colour)):
        clear = 0
    return 1 - clear if clear < 1 else 1.0


def _cut_out(colour: bytes | None, opacity: bytes | None) -> bytes | None:
    """The colour image with the opacity as its alpha, unless all of it is opaque."""
    if not (source := opacity or colour):
        return None
    mask = Image.open(io.BytesIO(source))
    if mask.mode == "RGBA" and mask.getchannel("A").getextrema()[0] != 255:
        alpha = mask.getchannel("A")
    elif source == colour or (alpha := mask.convert("L")).getextrema()[0] == 255:
        return None
    if source == colour:
        return colour
    picture = Image.open(io.BytesIO(colour)).convert("RGB") if colour else Image.new("RGB", (1, 1), "white")
    size = max(picture.size, alpha.size, key=lambda each: each[0] * each[1])
    picture = picture.resize(size)
    picture.putalpha(alpha.resize(size))
    return _png(picture)


def _png(picture: Image.Image) -> bytes:
    picture.save(encoded := io.BytesIO(), "PNG", compress_level=1, compress_type=zlib.Z_RLE)
    return encoded.getvalue()
