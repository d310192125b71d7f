"""What covers the whole view: pictures behind the cast, and the veil of a blackout before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import moderngl

from emoticon_app.render.painted import painted_picture
from emoticon_app.render.programs import set_uniform, shader_text

_MOST_TEXTURES = 4


@dataclass(frozen=True, eq=False)
class Sheet:
    size: tuple[int, int]
    pixels: bytes  # opaque RGBA, top row first


@cache
def cyclorama() -> Sheet:
    """What stands behind the cast where nobody has chosen anything."""
    picture = painted_picture("cyclorama")
    return Sheet(picture.size, picture.tobytes())


class SheetPainter:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._textures: dict[Sheet, moderngl.Texture] = {}  # the last used comes last
        self._meshes: list[moderngl.VertexArray] = []
        self._fitted: tuple[Sheet, moderngl.Framebuffer] | None = None

    def fill(
        self,
        canvas: moderngl.Framebuffer,
        colour: tuple[float, float, float, float],
        sheets: Sequence[tuple[Sheet, float]],
    ) -> None:
        """Clears the canvas to the colour plus each sheet by its weight, and leaves it in use."""
        whole = next((sheet for sheet, weight in sheets if weight == 1 and not canvas.samples), None)
        if whole:
            # A software rasteriser copies ten times as quickly as it draws.
            self._context.copy_framebuffer(canvas, self._fit(whole, canvas.size))
        canvas.use()
        canvas.viewport = (0, 0, *canvas.size)
        canvas.color_mask = (not whole,) * 4
        canvas.clear(*colour)
        canvas.color_mask = (True,) * 4
        canvas.use()  # moderngl applies the mask only here
        if not whole:
            self._add(canvas.size, sheets)

    def _add(self, size: tuple[int, int], sheets: Sequence[tuple[Sheet, float]]) -> None:
        """Adds each by its weight to what is there, cropped to fill the view."""
        for sheet, weight in sheets:
            wider = sheet.size[0] * size[1] / (sheet.size[1] * size[0])
            self._texture(sheet).use(0)
            set_uniform(self._picture.program, "shown", (min(1, 1 / wider), min(1, wider)))
            set_uniform(self._picture.program, "weight", weight)
            self._context.enable_only(moderngl.BLEND if weight < 1 else moderngl.NOTHING)
            self._context.blend_func = moderngl.ONE, moderngl.ONE
            self._picture.render(vertices=3)

    def darken(self, darkness: float, cover: float) -> None:
        """Towards black, with `cover` as its alpha: where there is no backdrop, the cast fades away."""
        self._context.enable_only(moderngl.BLEND)
        for weight, blend in (
            (darkness, (moderngl.ZERO, moderngl.ONE_MINUS_SRC_ALPHA)),
            (min(darkness * cover * 1.01, 1), (moderngl.ONE, moderngl.ONE)),  # rounding must not let the desktop in
        ):
            self._context.blend_func = blend
            set_uniform(self._veil.program, "weight", weight)
            self._veil.render(vertices=3)

    def release(self) -> None:
        self._drop_fitted()
        for mesh in self._meshes:
            mesh.program.release()
            mesh.release()
        for texture in self._textures.values():
            texture.release()

    @cached_property
    def _picture(self) -> moderngl.VertexArray:
        return self._mesh("picture.frag")

    @cached_property
    def _veil(self) -> moderngl.VertexArray:
        return self._mesh("veil.frag")

    def _fit(self, sheet: Sheet, size: tuple[int, int]) -> moderngl.Framebuffer:
        if not self._fitted or (self._fitted[0], self._fitted[1].size) != (sheet, size):
            self._drop_fitted()
            self._fitted = sheet, self._context.framebuffer(self._context.renderbuffer(size))
            self._fitted[1].use()
            self._add(size, [(sheet, 1)])
        return self._fitted[1]

    def _drop_fitted(self) -> None:
        if self._fitted:
            self._fitted[1].color_attachments[0].release()
            self._fitted[1].release()
        self._fitted = None

    def _mesh(self, fragment: str) -> moderngl.VertexArray:
        program = self._context.program(shader_text("sheet.vert"), shader_text(fragment))
        self._meshes.append(self._context.vertex_array(program, []))
        return self._meshes[-1]

    def _texture(self, sheet: Sheet) -> moderngl.Texture:
        texture = self._textures.pop(sheet, None) or self._context.texture(sheet.size, 4, sheet.pixels)
        texture.repeat_x = texture.repeat_y = False
        self._textures[sheet] = texture
        if len(self._textures) > _MOST_TEXTURES:
            self._textures.pop(next(iter(self._textures))).release()
        return texture
