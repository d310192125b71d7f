"""A cue's staging in words, and what will not work in it."""

from collections.abc import Mapping
from functools import cache

from emoticon_app.channels.events import STAGE_PARTS, Restage
from emoticon_app.channels.targets import press_of
from emoticon_app.formats.media.backdrop_file import fault_in_picture
from emoticon_app.live.show import Show, Stage
from emoticon_app.performance.cues import Cue
from emoticon_app.performance.staging.moods import USUAL_MOOD
from emoticon_app.performance.staging.settings import USUAL_BACKDROP


def staging_in_words(cue: Cue, stage: Stage) -> str:
    """Such as `Shot Close, light Noir, blackout`. Empty if it changes none."""
    words = [
        _titled(part, stage.names(part).get(stage.find(part, name) or "", "(missing)"))
        for part in STAGE_PARTS
        if (name := getattr(cue, part))
    ]
    text = ", ".join(words + ([] if cue.blackout is None else ["blackout" if cue.blackout else "up from black"]))
    return text[:1].upper() + text[1:]


def staging_problems(show: Show, besides: Mapping[str, str] | None = None) -> dict[str, str]:
    """By cue id, why its staging will not work, after what is wrong with it `besides`. It looks at cued pictures."""
    stage, problems, fault_in = show.stage, {}, cache(fault_in_picture)
    for cue in show.cues:
        faults = [besides[cue.id]] if besides and cue.id in besides else []
        for part in STAGE_PARTS:
            if not (name := getattr(cue, part)):
                continue
            if (found := stage.find(part, name)) is None:
                faults.append(f"its {part} {name!r} is not in the show")
            elif part == "backdrop":
                image = stage.image if found == USUAL_BACKDROP else stage.all_backdrops[found].image
                faults += [fault] if image and (fault := fault_in(image)) else []
        if faults:
            problems[cue.id] = "; ".join(faults)
    return problems


def title_of_target(target: str, stage: Stage) -> str | None:
    """None unless it is a shot's, a light's or a backdrop's."""
    if not isinstance(press := press_of(target), Restage):
        return None
    name = stage.names(press.part).get(stage.find(press.part, press.name) or "")
    return _titled(press.part, name) if name else f"a deleted {press.part}"


def _titled(part: str, name: str) -> str:
    return name if name.lower().startswith(f"{part} ") else f"{part} {name}"


def uses_moods(show: Show) -> bool:
    learned = (binding.target for device in show.controls.devices.values() for binding in device.bindings)
    cued = show.stage.opening.light != USUAL_MOOD or any(cue.light for cue in show.cues)
    return cued or any(target.startswith("light.") for target in learned)


def cued_backdrops(show: Show) -> frozenset[str]:
    """Their ids, with the opening's."""
    names = {show.stage.opening.backdrop, *(cue.backdrop for cue in show.cues if cue.backdrop)}
    return frozenset(found for name in names if (found := show.stage.find("backdrop", name)))
