"""A rig with its animation as UsdSkel, through usd-core."""

import tempfile
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.extras import missing_extra
from emoticon_app.files import plain_text, suffix_of_image
from emoticon_app.rig.structure.material import Material
from emoticon_app.rig.structure.model import Rig, Shape
from emoticon_app.rig.structure.skeleton import ALL_JOINTS, PARENTS, quaternions

try:
    from pxr import Gf, Sdf, Tf, Usd, UsdGeom, UsdShade, UsdSkel, UsdUtils, Vt
except ImportError as error:
    raise missing_extra("USD", "usd") from error


Beside = Callable[[str, Callable[[BinaryIO], object]], Path]  # writes a file beside the export, and says where
KeepTexture = Callable[[str, bytes], str]  # gives the path that the stage refers to it by


def write_usd(
    file: BinaryIO,
    path: Path,
    beside: Beside,
    rig: Rig,
    shapes: Sequence[Shape],
    weights: Floats,
    turns: Floats,
    shoulders: Floats,
    rate: Fraction,
) -> None:
    """Textures go inside a USDZ, and otherwise into a folder beside `path`."""
    suffix = path.suffix.lower()
    with tempfile.TemporaryDirectory() as folder:

        def textures(name: str, data: bytes) -> str:
            if suffix == ".usdz":
                (kept := Path(folder, "textures", name)).parent.mkdir(exist_ok=True)
                kept.write_bytes(data)
            else:
                kept = beside(
                    f"{Tf.MakeValidIdentifier(plain_text(path.stem))}_textures/{name}", lambda copy: copy.write(data)
                )
            return f"./{kept.parent.name}/{kept.name}"

        stage = Usd.Stage.CreateInMemory()
        UsdGeom.SetStageUpAxis(stage, UsdGeom.Tokens.y)
        UsdGeom.SetStageMetersPerUnit(stage, 1)
        stage.SetTimeCodesPerSecond(float(rate))
        stage.SetFramesPerSecond(float(rate))
        stage.SetStartTimeCode(0)
        stage.SetEndTimeCode(len(weights) - 1)
        stage.SetDefaultPrim(UsdSkel.Root.Define(stage, "/Character").GetPrim())
        names = _unique([Tf.MakeValidIdentifier(shape.name) for shape in shapes])
        _skeleton(stage, rig, names, weights, turns, shoulders)
        _mesh(stage, rig, dict(zip(names, shapes, strict=True)), textures)
        stage.GetRootLayer().Export(str(made := Path(folder, "character" + suffix.replace("z", "c"))))
        if suffix == ".usdz":
            UsdUtils.CreateNewUsdzPackage(str(made), str(made := made.with_suffix(suffix)))
        file.write(made.read_bytes())


def _unique(names: list[str]) -> list[str]:
    return [name if name not in names[:place] else f"{name}_{place}" for place, name in enumerate(names)]


def _vectors(values: Floats) -> Any:
    return Vt.Vec3fArray.FromNumpy(np.ascontiguousarray(values, np.float32))


def _skeleton(stage: Any, rig: Rig, names: list[str], weights: Floats, turns: Floats, shoulders: Floats) -> None:
    """A root that stays still, then our joints."""
    pivots = np.vstack([np.zeros(3), rig.skeleton.pivots])
    parents, turns = PARENTS[: len(pivots) - 1], rig.skeleton.all_turns(turns, shoulders)
    offsets = pivots - pivots[[0, *(parent + 1 for parent in parents)]]
    paths = ["root"]
    for joint, parent in zip(ALL_JOINTS, parents, strict=False):
        paths.append(f"{paths[parent + 1]}/{joint.replace('.', '_')}")
    skeleton = UsdSkel.Skeleton.Define(stage, "/Character/Skeleton")
    skeleton.CreateJointsAttr(paths)
    skeleton.CreateBindTransformsAttr([Gf.Matrix4d().SetTranslate(each) for each in pivots.tolist()])
    skeleton.CreateRestTransformsAttr([Gf.Matrix4d().SetTranslate(each) for each in offsets.tolist()])
    animation = UsdSkel.Animation.Define(stage, "/Character/Skeleton/Take")
    UsdSkel.BindingAPI.Apply(skeleton.GetPrim()).CreateAnimationSourceRel().SetTargets([animation.GetPath()])
    animation.CreateJointsAttr(paths)
    animation.CreateBlendShapesAttr(names)
    placing = animation.CreateTranslationsAttr(_vectors(offsets))
    if (shifts := rig.skeleton.neck_shift(shoulders)).any():
        for frame, shift in enumerate(shifts):
            placing.Set(_vectors(np.vstack([offsets[0], offsets[1] + shift, offsets[2:]])), frame)
    animation.CreateScalesAttr([(1, 1, 1)] * len(paths))
    still = np.broadcast_to(np.eye(3, dtype=np.float32), (len(turns), 3, 3))
    rotations = np.stack([quaternions(each) for each in (still, *turns.swapaxes(0, 1))], axis=1)
    weighting, turning = animation.CreateBlendShapeWeightsAttr(), animation.CreateRotationsAttr()
    for frame, (row, turned) in enumerate(zip(weights, rotations, strict=True)):
        weighting.Set(Vt.FloatArray.FromNumpy(np.ascontiguousarray(row)), frame)
        turning.Set(Vt.QuatfArray.FromNumpy(turned), frame)


def _mesh(stage: Any, rig: Rig, shapes: dict[str, Shape], textures: KeepTexture) -> None:
    mesh = UsdGeom.Mesh.Define(stage, "/Character/Face")
    triangles = rig.triangles.astype(np.int32)
    mesh.CreatePointsAttr(_vectors(rig.positions))
    mesh.CreateExtentAttr(_vectors(np.stack([rig.positions.min(axis=0), rig.positions.max(axis=0)])))
    mesh.CreateFaceVertexCountsAttr(Vt.IntArray.FromNumpy(np.full(len(triangles), 3, np.int32)))
    mesh.CreateFaceVertexIndicesAttr(Vt.IntArray.FromNumpy(triangles.ravel()))
    # USD has it for a whole mesh only.
    mesh.CreateDoubleSidedAttr(any(part.material.double_sided for part in rig.parts))
    mesh.CreateSubdivisionSchemeAttr(UsdGeom.Tokens.none)
    if (lengths := np.linalg.norm(rig.normals, axis=1, keepdims=True)).all():
        mesh.CreateNormalsAttr(_vectors(rig.normals / lengths))
    mesh.CreateDisplayColorPrimvar(UsdGeom.Tokens.vertex).Set(_vectors(rig.colours[:, :3]))
    uvs = UsdGeom.PrimvarsAPI(mesh).CreatePrimvar("st", Sdf.ValueTypeNames.TexCoord2fArray, UsdGeom.Tokens.vertex)
    uvs.Set(Vt.Vec2fArray.FromNumpy(np.column_stack([rig.uvs[:, 0], 1 - rig.uvs[:, 1]])))

    binding = UsdSkel.BindingAPI.Apply(mesh.GetPrim())
    binding.CreateSkeletonRel().SetTargets(["/Character/Skeleton"])
    binding.CreateGeomBindTransformAttr(Gf.Matrix4d())
    shares = np.column_stack([np.maximum(1 - rig.skeleton.weights.sum(axis=1), 0), rig.skeleton.weights])
    strongest = np.argsort(-shares, axis=1)[:, :4]
    binding.CreateJointIndicesPrimvar(False, 4).Set(Vt.IntArray.FromNumpy(strongest.astype(np.int32).ravel()))
    binding.CreateJointWeightsPrimvar(False, 4).Set(
        Vt.FloatArray.FromNumpy(np.take_along_axis(shares, strongest, 1).ravel())
    )
    binding.CreateBlendShapesAttr(list(shapes))
    for name, shape in shapes.items():
        target = UsdSkel.BlendShape.Define(stage, mesh.GetPath().AppendChild(name))
        target.CreateOffsetsAttr(_vectors(shape.offsets))
        target.CreatePointIndicesAttr(Vt.IntArray.FromNumpy(shape.vertices.astype(np.int32)))
        binding.CreateBlendShapeTargetsRel().AddTarget(target.GetPath())

    first = 0
    for number, part in enumerate(rig.parts):
        faces = Vt.IntArray.FromNumpy(np.arange(first, first := first + len(part.triangles), dtype=np.int32))
        subset = UsdShade.MaterialBindingAPI.Apply(mesh.GetPrim()).CreateMaterialBindSubset(f"part_{number}_", faces)
        tint = rig.colours[part.triangles[:, 0], :3].mean(axis=0) * part.material.colour[:3]
        material = _material(stage, f"/Character/Materials/Material{number}", part.material, tint.tolist(), textures)
        UsdShade.MaterialBindingAPI.Apply(subset.GetPrim()).Bind(material)


def _material(stage: Any, where: str, source: Material, tint: list[float], textures: KeepTexture) -> Any:
    kinds = Sdf.ValueTypeNames

    def shader(name: str, identity: str) -> Any:
        made = UsdShade.Shader.Define(stage, f"{where}/{name}")
        made.CreateIdAttr(identity)
        return made

    material, surface = UsdShade.Material.Define(stage, where), shader("Surface", "UsdPreviewSurface")
    material.CreateSurfaceOutput().ConnectToSource(surface.CreateOutput("surface", kinds.Token))
    surface.CreateInput("roughness", kinds.Float).Set(source.roughness)
    (colour := surface.CreateInput("diffuseColor", kinds.Color3f)).Set(Gf.Vec3f(*tint))
    if source.alpha != "OPAQUE":
        surface.CreateInput("opacity", kinds.Float).Set(float(source.colour[3]))
    if source.alpha == "MASK":
        surface.CreateInput("opacityThreshold", kinds.Float).Set(source.cutoff)
    if data := source.textures.get("colour"):
        image = textures(where.rpartition("/")[2] + suffix_of_image(data), data)
        coordinates, texture = shader("Coordinates", "UsdPrimvarReader_float2"), shader("Colour", "UsdUVTexture")
        coordinates.CreateInput("varname", kinds.String).Set("st")
        texture.CreateInput("file", kinds.Asset).Set(image)
        for axis, wrap in zip(("wrapS", "wrapT"), source.sampling("colour").wrap, strict=True):
            texture.CreateInput(axis, kinds.Token).Set(wrap)
        texture.CreateInput("st", kinds.Float2).ConnectToSource(coordinates.CreateOutput("result", kinds.Float2))
        texture.CreateInput("scale", kinds.Float4).Set(Gf.Vec4f(*tint, source.colour[3]))
        colour.ConnectToSource(texture.CreateOutput("rgb", kinds.Float3))
        if source.alpha != "OPAQUE":
            surface.GetInput("opacity").ConnectToSource(texture.CreateOutput("a", kinds.Float))
    return material
