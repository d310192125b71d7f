"""From whatever part is selected to the whole character."""

from dataclasses import dataclass
from typing import Any

from .errors import RefusedError, listed
from .neighbours import lying_with


@dataclass(frozen=True)
class Character:
    root: Any  # its armature, if it has one
    objects: list[Any]

    @property
    def armature(self) -> Any:
        return self.root if self.root.type == "ARMATURE" else None

    @property
    def shape_sets(self) -> list[Any]:
        """Blender's `Key` of each mesh, once even if objects share it."""
        return list(dict.fromkeys(each.data.shape_keys for each in self.objects if _has_shapes(each)))

    def titles_of(self, shapes: Any) -> list[str]:
        return [each.name for each in self.objects if _has_shapes(each) and each.data.shape_keys == shapes]


def selected_character(context: Any) -> Character:
    objects = context.view_layer.objects
    chosen = sorted(objects.selected, key=lambda each: each != objects.active)
    if not chosen and not objects.active:
        raise RefusedError("Select the character first: its armature, or any of its meshes")
    chosen = chosen or [objects.active]
    armatures = _armatures(chosen[:1]) or _armatures(chosen)
    if not armatures and not any(map(_has_shapes, chosen)):
        armatures = _armatures([child for each in chosen for child in each.children_recursive])
    if len(armatures) > 1:
        raise RefusedError(f"Select one character, not {listed(each.name for each in armatures)}")
    armature = armatures[0] if armatures else None
    # Meshes without an armature belong together if they are selected together, or share a parent.
    loose = [each for each in chosen if not _armature_of(each)]
    tops = [each.parent if each.type == "MESH" and each.parent else each for each in loose]
    grouped = {part for top in tops for part in (top, *top.children_recursive) if not _armature_of(part)}
    if not armature and len(grouped) == 1 and chosen[0].type == "MESH":
        others = [each for each in objects if each not in grouped and _stands_alone(each)]
        grouped.update(lying_with(chosen[0], others))
    parts = [each for each in context.scene.objects if each in grouped or (armature and _armature_of(each) == armature)]
    if armature:
        return Character(armature, parts)
    if not (faces := [each for each in parts if _has_shapes(each)]):
        if any(each.instance_collection for each in chosen):
            raise RefusedError(f"{chosen[0].name} is a collection's instance; make a library override of it first")
        raise RefusedError(f"{chosen[0].name} has no shape keys and no armature; select the character")
    return Character(max(faces, key=lambda each: len(each.data.shape_keys.key_blocks)), parts)


def _has_shapes(part: Any) -> bool:
    return part.type == "MESH" and part.data.shape_keys is not None


def _stands_alone(part: Any) -> bool:
    return part.type == "MESH" and not part.parent and not _armature_of(part) and part.visible_get()


def _armatures(parts: list[Any]) -> list[Any]:
    return list(dict.fromkeys(filter(None, map(_armature_of, parts))))


def _armature_of(part: Any) -> Any:
    while part:
        if part.type == "ARMATURE":
            return part
        for modifier in part.modifiers:
            if modifier.type == "ARMATURE" and modifier.object:
                return modifier.object
        part = part.parent
    return None
