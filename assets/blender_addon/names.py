"""Which shape key or bone a name means, whatever its case, separators, prefix and order of words."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+")
_SIDES = dict.fromkeys(("l", "lf", "left", "左"), "left") | dict.fromkeys(("r", "rt", "right", "右"), "right")
# A prefix with one of these changes the meaning: `fix_jawOpen` is not `jawOpen`.
_MEANINGFUL = {
    *("no", "not", "anti", "half", "fix", "corr", "corrective", "neg", "hide", "in", "out", "up", "down", "upper"),
    *("lower", "inner", "outer", "brow", "eye", "nose", "cheek", "mouth", "jaw", "tail", "ear", "hair", *_SIDES),
}
# How EmotiCon tells apart the numbered keys of separate objects: `Mouth: Key 1`, or `Head+Teeth: Key 1`.
_OWNED = re.compile(
    r"(?i)(.+): ((?:key|target|morph|morphtarget|shape|blendshape|clé|clave|chave|ключ|キー|键)?[ _.]?\d+)"
)
# The narrowest part comes first, as in `Head_Eye_L`.
_PARTS = {
    "eye": {"eye", "eyeball", "目"},
    "jaw": {"jaw", "mandible", "顎"},
    "shoulder": {"shoulder", "clavicle", "collar", "collarbone", "shldr", "肩"},
    "arm": {"arm", "upperarm", "uparm", "腕"},
    "neck": {"neck", "首"},
    "head": {"head", "頭"},
}
_HELPERS = {
    *("end", "top", "tip", "nub", "target", "aim", "look", "ik", "pole", "lid", "lash", "brow", "blink", "socket"),
    *("corner", "inner", "outer", "hair", "fore", "tweak", "mch", "org", "vis", "parent", "master", "pad"),
}


def words_of(name: str) -> list[str]:
    """Without the number that Blender gives a second of the same name."""
    name = unicodedata.normalize("NFKC", re.sub(r"\.\d{3}$", "", name[-200:]))
    return [word.lower() for word in _WORD.findall(re.sub(r"^([左右])", r"\1 ", name))]


def side_and_rest(name: str) -> tuple[str, list[str]]:
    words = words_of(name)
    sides = [_SIDES[word] for word in words if word in _SIDES]
    if len(sides) == 1:
        return sides[0], [word for word in words if word not in _SIDES]
    if not sides and words and (joined := re.fullmatch(r"(.{4,})(left|right)", words[-1])):
        return joined[2], [*words[:-1], joined[1]]
    return "", [_SIDES.get(word, word) for word in words]


def joint_of(bone: str) -> str | None:
    """Such as head or eye.left."""
    side, words = side_and_rest(bone.rpartition(":")[2])
    part = next((part for part, known in _PARTS.items() if known.intersection(words)), None)
    if not part or _HELPERS.intersection(words) or bool(side) != (part in ("eye", "shoulder", "arm")):
        return None
    return f"{part}.{side}" if side else part


def match_shapes(wanted: Sequence[str], keys: Sequence[str], titles: Sequence[str] = ()) -> dict[str, tuple[str, ...]]:
    """For one mesh: each shape key that has a match, with the shape that it follows, or the two halves.

    `titles` are the names of the objects that use the mesh.
    """
    found: dict[str, tuple[str, ...]] = {key: (key,) for key in keys if key in wanted}
    index: dict[tuple[str, str], list[tuple[int, str]]] = {}
    for name in wanted:
        if owned := _OWNED.fullmatch(name):
            if owned[2] in keys and any(f"+{title}+" in f"+{owned[1]}+" for title in titles):
                found[owned[2]] = (name,)
            continue
        for cost, spelling in _spellings(name):
            index.setdefault(spelling, []).append((cost, name))
    offers: list[tuple[int, str, tuple[str, ...], str]] = []
    for key in keys:
        for cost, (side, plain) in _spellings(key):
            offers += [(cost + more, key, (name,), "") for more, name in index.get((side, plain), ())]
            if side:
                offers += [(100 + cost + more, key, (name,), side) for more, name in index.get(("", plain), ())]
            elif all(halves := [index.get((each, plain), []) for each in ("left", "right")]):
                offers.append((100 + cost, key, (min(halves[0])[1], min(halves[1])[1]), ""))
    # A shape moves a mesh once, or once on each side, however many of its keys look alike.
    taken = {(key, side) for key in found for side in ("left", "right")}
    for _, key, names, side in sorted(offers):
        needs = {(name, each) for name in names for each in ([side] if side else ["left", "right"])}
        if key not in found and taken.isdisjoint(needs):
            found[key] = names
            taken |= needs
    return {key: found[key] for key in keys if key in found}


def _spellings(name: str) -> Iterator[tuple[int, tuple[str, str]]]:
    """Its side and its letters, then its words in any order; whole, and then without each prefix."""
    name = name[-200:]
    for dropped, start in enumerate([0, *(gap.end() for gap in re.finditer(r"[._ :|/-]+", name))]):
        prefix, (side, words) = name[:start], side_and_rest(name[start:])
        named_mesh = prefix[-1:] in (".", ":", "|", "/")
        if not "".join(words).strip("0123456789") and start:
            continue
        if start and (_MEANINGFUL.intersection(words_of(prefix)) or not (named_mesh or len("".join(words)) > 3)):
            continue
        if words:
            yield 2 * dropped, (side, "".join(words))
            yield 2 * dropped + 1, (side, " ".join(sorted(words)))
